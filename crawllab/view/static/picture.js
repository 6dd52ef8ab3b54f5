// Paints any picture that marks.py describes. A step touches only the marks that changed.
import { at, svg } from "./dom.js";

/** A shape is a path's text, the number of a point in the picture's tree, or a box. */
function shapeElement(shape, tree) {
  if (typeof shape === "string") return svg("path", { d: shape });
  if (typeof shape === "number") {
    const points = [];
    for (let joint = tree[shape]; joint; joint = tree[joint[1]]) points.push(joint[0]);
    return svg("polyline", { points: points.reverse() });
  }
  const [x, y, width, height, isRound] = shape;
  const corner = { x: x - width / 2, y: y - height / 2 };
  return svg("rect", { ...corner, width, height, rx: isRound ? height / 2 : 0 });
}

/** A figure has the numbers of its shape, its look and any text in the scene's pool. */
function repaint(element, figure, before, pool, tree) {
  if (!figure || !before) element.style.display = figure ? "" : "none";
  if (!figure) return element.replaceChildren();
  const [shape, look, text] = figure.map((number) => pool[number]);
  element.setAttribute("data-look", look); // faster than `dataset`, for thousands of marks
  element.setAttribute("data-state", look.split(":")[0]); // "visited:7" is a shade of "visited"
  if (before?.[0] === figure[0] && before[2] === figure[2]) return; // so its colour can fade
  const words = text ? svg("text", { x: shape[0], y: shape[1] }, text) : "";
  element.replaceChildren(shapeElement(shape, tree), words);
}

export const isShownIn = (modes, part) => !part.hidden_in.some((mode) => modes.includes(mode));

export function pictureView(picture, pool, attributes = {}) {
  const element = svg("svg", { viewBox: picture.bounds.join(" "), ...attributes });
  element.classList.add("cl-picture-marks");
  const layers = picture.layers.map((layer) => {
    const style = `font-size: ${layer.font}px; --scale: ${layer.weight}`;
    const group = element.appendChild(svg("g", { class: `cl-${layer.name}`, style }));
    const elements = layer.marks.map(() => group.appendChild(svg("g")));
    return { ...layer, group, elements, painted: [] };
  });

  function paint(step, modes = []) {
    const hidesUnknown = modes.includes("eye");
    for (const layer of layers) {
      const { marks, elements, painted } = layer;
      const isShown = isShownIn(modes, layer);
      marks.forEach(([figures, known], i) => {
        const figure = isShown && !(hidesUnknown && step < known) ? at(figures, step, null) : null;
        if (figure !== painted[i]) repaint(elements[i], figure, painted[i], pool, picture.tree);
        painted[i] = figure;
      });
    }
  }
  return { element, paint, layer: (name) => layers.find((layer) => layer.name === name) };
}
