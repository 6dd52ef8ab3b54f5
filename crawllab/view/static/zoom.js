// Zoom and pan for an SVG picture.

const MAX_ZOOM = 60;
const SLIP = 10; // pixels that the pointer may move during a click
const WHEEL_PIXELS = 300; // turning the wheel this far zooms by a factor of e

/** Returns a function that zooms by a factor; 0 shows the whole picture again. */
export function zoomAndPan(picture, [left, top, width, height]) {
  const whole = { left, top, width, height };
  let view = { ...whole };
  function show() {
    picture.setAttribute("viewBox", `${view.left} ${view.top} ${view.width} ${view.height}`);
  }
  function pointAt(event) {
    const onScreen = new DOMPoint(event.clientX, event.clientY);
    return onScreen.matrixTransform(picture.getScreenCTM().inverse());
  }
  const middle = () => ({ x: view.left + view.width / 2, y: view.top + view.height / 2 });
  function zoom(factor, { x, y } = middle()) {
    const shrink = Math.max(1 / factor, whole.width / MAX_ZOOM / view.width);
    view = {
      left: x - (x - view.left) * shrink,
      top: y - (y - view.top) * shrink,
      width: view.width * shrink,
      height: view.height * shrink,
    };
    if (view.width >= whole.width) view = { ...whole };
    show();
  }
  // A plain wheel must go on scrolling the notebook.
  picture.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / WHEEL_PIXELS), pointAt(event));
  });
  let grip;
  let pressed;
  picture.addEventListener("pointerdown", (event) => ([grip, pressed] = [pointAt(event), event]));
  // A node moves with the pointer, so a drag ends on it. That must not answer a quiz.
  function isDrag({ clientX, clientY, detail }) {
    return detail && Math.hypot(clientX - pressed?.clientX, clientY - pressed?.clientY) > SLIP;
  }
  picture.addEventListener("click", (event) => isDrag(event) && event.stopPropagation(), true);
  picture.addEventListener("pointermove", (event) => {
    const mainButtonIsDown = event.buttons & 1;
    if (!mainButtonIsDown) grip = undefined;
    if (!grip) return;
    const now = pointAt(event);
    view.left += grip.x - now.x;
    view.top += grip.y - now.y;
    show();
  });
  show();
  return zoom;
}
