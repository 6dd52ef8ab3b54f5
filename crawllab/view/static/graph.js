// A run's picture, which can be zoomed and pointed at. Hover and Tab show a node's full name.
import { at, html } from "./dom.js";
import { pictureView } from "./picture.js";
import { zoomAndPan } from "./zoom.js";

const REACH = 12; // a dot is too small to hit, so the pointer may be this many pixels away
const TIP_GAP = 8;

/** The tip stands over or under a node's box, and inside the picture. */
function placeTip(tip, picture, box) {
  tip.style.left = 0;
  const frame = picture.getBoundingClientRect();
  const left = box.left + box.width / 2 - frame.left - tip.offsetWidth / 2;
  const above = box.top - frame.top - TIP_GAP - tip.offsetHeight;
  tip.style.left = `${Math.max(0, Math.min(left, frame.width - tip.offsetWidth))}px`;
  tip.style.top = `${above >= 0 ? above : box.bottom - frame.top + TIP_GAP}px`;
}

/** While the pointer is on a group's label, all other dots fade. */
function fadeOthers(label, members, nodes) {
  const mark = (isOn) => () => {
    for (const member of members) nodes.elements[member].classList.toggle("cl-member", isOn);
    nodes.group.classList.toggle("cl-members-only", isOn);
  };
  label.onpointerenter = mark(true);
  label.onpointerleave = mark(false);
}

/** With `onPick`, a click picks a node. */
export function graphView(scene, run, onPick) {
  const { diagram, names, pool } = scene;
  const about = { class: `cl-${diagram.style}`, role: "group", "aria-label": run.title };
  const picture = pictureView(run.picture, pool, about);
  const canvas = picture.element;
  const layer = picture.layer("nodes");
  const nodes = layer.elements;
  const shapes = layer.marks.map(([figures]) => pool[figures[0][0]]);
  const tip = html("div", { class: "cl-tip", role: "tooltip", hidden: "" });
  const lookAt = (node, step) => layer.marks[node] && pool[at(layer.marks[node][0], step)[1]];
  const boxOf = (node) => nodes[node]?.getBoundingClientRect();
  let described;
  let now;

  nodes.forEach((node, i) => {
    node.classList.add("cl-node");
    node.role = onPick ? "button" : "img";
    node.ariaLabel = names[i];
    node.ariaDescription = scene.neighbours[i];
    node.tabIndex = diagram.style === "maze" ? -1 : 0;
  });
  diagram.groups.forEach((members, i) => {
    fadeOthers(picture.layer("groups").elements[i], members, layer);
  });
  canvas.dataset.side = shapes[0]?.[2]; // of a maze's cells, for its editor

  function describe(node) {
    const { state } = nodes[node].dataset;
    const isExplained = !["waiting", "linked", "unseen", "white"].includes(state);
    const meaning = (isExplained && run.reasons[node]) || scene.meanings[state];
    const text = meaning ? `${names[node]} (${meaning})` : names[node];
    const badge = at(run.badges[now.badges]?.[node] ?? {}, now.step);
    const isPlain = now.badges === "visit" && diagram.has_room.length;
    return badge && !isPlain ? `${text}, ${scene.badge_menu[now.badges]}: ${badge}` : text;
  }
  function show(node) {
    described = node;
    tip.hidden = !nodes[node];
    if (tip.hidden) return;
    tip.textContent = describe(node);
    placeTip(tip, canvas, boxOf(node));
  }
  function under(event) {
    let best = nodes.indexOf(event.target.closest(".cl-node"));
    if (best >= 0 || diagram.style === "maze" || !(event instanceof MouseEvent)) return best;
    const toScreen = canvas.getScreenCTM();
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(toScreen.inverse());
    let shortest = REACH / toScreen.a;
    shapes.forEach(([x, y], i) => {
      const distance = Math.hypot(x - point.x, y - point.y);
      if (distance < shortest && layer.painted[i]) [best, shortest] = [i, distance];
    });
    return best;
  }
  for (const type of ["pointermove", "focusin"]) {
    canvas.addEventListener(type, (event) => show(under(event)));
  }
  for (const type of ["pointerleave", "focusout"]) canvas.addEventListener(type, () => show());
  canvas.addEventListener("click", (event) => {
    const node = under(event);
    show(onPick ? undefined : node);
    if (node >= 0) onPick?.(node, event);
  });

  function paint(step, modes) {
    now = { step, badges: modes[0] };
    picture.paint(step, modes);
    if (diagram.style === "named")
      for (const [i, node] of nodes.entries()) node.ariaLabel = describe(i);
    show(described);
  }
  const element = html("div", { class: "cl-graph" }, canvas, tip);
  const zoom = zoomAndPan(canvas, run.picture.bounds);
  return { element, paint, zoom, boxOf, lookAt, font: layer.font };
}
