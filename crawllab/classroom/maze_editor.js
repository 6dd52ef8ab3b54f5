// The browser's half of maze_editor.py.
//
// Each edit replaces the picture, so the listeners are on the window, where a drag outlives it.

const WALL = "#";
const FLOOR = ".";
const MARKS = ["S", "G"];
const BRUSHES = { walls: WALL, "mud, cost 3": "3", "mud, cost 9": "9", start: "S", goal: "G" };
const MOVES = { ArrowUp: [-1, 0], ArrowRight: [0, 1], ArrowDown: [1, 0], ArrowLeft: [0, -1] };
const SIGN_KEY = /^[#.1-9SG]$/i;
const KEYS_HINT = "Arrows move. Space draws or erases. You can also type # . 1-9 S G";

const cellsOf = (text) => text.split("\n").map((line) => [...line]);

function lookOf(sign) {
  if (MARKS.includes(sign)) return "cl-new-mark";
  return { [WALL]: "cl-new-wall", [FLOOR]: "cl-new-floor" }[sign] ?? "cl-new-mud";
}

/** What S or G stands on: the sign that its cell last had in these earlier texts. */
function under(mark, text, history) {
  const place = text.indexOf(mark);
  const signs = history.map((earlier) => earlier[place]);
  return signs.findLast((sign) => ![WALL, ...MARKS].includes(sign)) ?? FLOOR;
}

/** The text with a sign written on some cells. Nothing is written over S or G. */
function written(text, sign, places, history) {
  let cells = cellsOf(text);
  const signAt = ([row, column]) => cells[row]?.[column];
  let targets = places.filter((place) => signAt(place));
  if (MARKS.includes(sign)) {
    // S or G moves to the last free cell that it came to.
    const isFree = (old) => old === sign || ![WALL, ...MARKS].includes(old);
    targets = targets.filter((place) => isFree(signAt(place))).slice(-1);
    if (targets.length) cells = cellsOf(text.replace(sign, under(sign, text, history)));
  }
  for (const [row, column] of targets) {
    if (!MARKS.includes(cells[row][column])) cells[row][column] = sign;
  }
  return cells.map((line) => line.join("")).join("\n");
}

/** The cells on a straight line, as a quick pointer jumps over some. */
function cellsBetween([fromRow, fromColumn], [toRow, toColumn]) {
  const steps = Math.max(Math.abs(toRow - fromRow), Math.abs(toColumn - fromColumn));
  return Array.from({ length: steps }, (_, i) => [
    Math.round(fromRow + ((toRow - fromRow) * (i + 1)) / steps),
    Math.round(fromColumn + ((toColumn - fromColumn) * (i + 1)) / steps),
  ]);
}

function render({ model, el }) {
  const brush = document.createElement("select");
  for (const [name, sign] of Object.entries(BRUSHES)) brush.append(new Option(name, sign));
  brush.ariaLabel = "Draw";
  const label = document.createElement("label");
  label.append("Draw ", brush);
  const keys = document.createElement("button");
  Object.assign(keys, { type: "button", textContent: "Use keys", title: KEYS_HINT });
  const undo = document.createElement("button");
  Object.assign(undo, { type: "button", textContent: "Undo", disabled: true });
  el.classList.add("cl-editor");
  el.append(label, keys, undo);
  const history = []; // the text before each edit

  const overlay = document.createElementNS("http://www.w3.org/2000/svg", "g");
  const picture = () =>
    model.get("text") ? el.closest(".cl-panel")?.querySelector(".cl-maze") : null;
  const signAt = ([row, column]) => cellsOf(model.get("text"))[row]?.[column];
  let stroke = null; // the text before it, the sign that it writes, and its cells so far
  let cursor = [0, 0];

  function square([row, column], className) {
    const side = Number(picture().dataset.side);
    const rect = document.createElementNS(overlay.namespaceURI, "rect");
    const box = { x: column * side, y: row * side, width: side, height: side, class: className };
    for (const name in box) rect.setAttribute(name, box[name]);
    return rect;
  }
  /** Shows the keyboard's cursor, and the edits that the kernel has not drawn yet. */
  function paintOverlay() {
    if (!picture()) return;
    const drawn = cellsOf(model.get("drawn"));
    const squares = [];
    cellsOf(model.get("text")).forEach((line, row) => {
      line.forEach((sign, column) => {
        if (sign !== drawn[row]?.[column]) squares.push(square([row, column], lookOf(sign)));
      });
    });
    if (document.activeElement === keys) squares.push(square(cursor, "cl-cursor"));
    overlay.replaceChildren(...squares);
    picture().append(overlay);
  }
  /** While the kernel is busy, ipywidgets holds changes back, and then sends only the latest. */
  function write(text, sign, places) {
    model.set("text", written(text, sign, places, history));
    model.save_changes();
  }
  function remember() {
    history.push(model.get("text"));
    undo.disabled = false;
  }
  undo.onclick = () => {
    write(history.pop(), FLOOR, []);
    undo.disabled = !history.length;
  };
  /** A mark is picked up, a cell that has the brush's sign is erased, and any other is drawn on. */
  function signFor(place) {
    const sign = signAt(place);
    if (MARKS.includes(sign)) return sign;
    return sign === brush.value ? FLOOR : brush.value;
  }

  function placeOf({ clientX, clientY }) {
    const toMaze = picture().getScreenCTM().inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toMaze);
    return [y, x].map((length) => Math.floor(length / picture().dataset.side));
  }
  function onDown(event) {
    if (event.button || event.shiftKey) return; // with Shift, a drag pans as in any picture
    if (!picture()?.contains(event.target)) return;
    const place = placeOf(event);
    if (!signAt(place)) return;
    event.stopPropagation();
    el.closest(".cl-panel").setPointerCapture(event.pointerId);
    remember();
    stroke = { text: model.get("text"), sign: signFor(place), places: [place] };
    write(stroke.text, stroke.sign, stroke.places);
  }
  function onMove(event) {
    if (!event.buttons || !picture()) stroke = null;
    if (!stroke) return;
    stroke.places.push(...cellsBetween(stroke.places.at(-1), placeOf(event)));
    write(stroke.text, stroke.sign, stroke.places);
  }
  function onKey({ detail: event }) {
    if (event.target !== keys || event.ctrlKey || event.metaKey || !picture()) return;
    if (event.key in MOVES) {
      const next = cursor.map((index, axis) => index + MOVES[event.key][axis]);
      if (signAt(next)) cursor = next;
    } else if (event.key === " " || SIGN_KEY.test(event.key)) {
      const sign = event.key === " " ? signFor(cursor) : event.key.toUpperCase();
      remember();
      write(model.get("text"), sign, [cursor]);
    } else {
      return;
    }
    event.preventDefault();
    paintOverlay();
  }
  function onClick({ target }) {
    const undoAll = el.closest(".cl-panel")?.querySelector(".cl-undo-all");
    if (undoAll?.contains(target)) remember(); // so that Undo brings the edits back
  }
  function showCursor() {
    if (!signAt(cursor)) cursor = [0, 0];
    keys.textContent = document.activeElement === keys ? "Arrows, Space" : "Use keys";
    paintOverlay();
  }

  const listeners = new AbortController();
  const options = { capture: true, signal: listeners.signal };
  window.addEventListener("pointerdown", onDown, options);
  window.addEventListener("pointermove", onMove, options);
  window.addEventListener("pointerup", () => (stroke = null), options);
  window.addEventListener("click", onClick, options);
  window.addEventListener("cl-key", onKey, options);
  keys.addEventListener("click", () => keys.focus()); // Safari does not focus a button
  for (const type of ["focus", "blur"]) keys.addEventListener(type, showCursor);
  model.on("change:text", paintOverlay);
  model.on("change:name", () => {
    history.length = 0; // those were the edits of another maze
    undo.disabled = true;
  });
  model.on("change:drawn", () => requestAnimationFrame(paintOverlay));
  return () => listeners.abort();
}

export default { render };
