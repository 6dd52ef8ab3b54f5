// Paints the rows: a frontier in its own shape, the visited set, or a function's variables.
import { count, html, svg } from "./dom.js";
import { chipElement, contentsAt, lookOf } from "./entries.js";

const MAX_CHIPS = 24; // at each end of a row
const HEAP_SIZE = 7; // three levels
const CHOICES_AT_EACH_END = 6;
// The words at the end where entries leave, and at the other. CSS adds the arrows.
const ENDS = { queue: ["out", "in"], stack: ["top", ""], heap: ["smallest", ""] };

const small = (text) => html("small", {}, text);
const moreNote = (leftOut) => small(`${count(leftOut)} more`);
const overflows = (box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight;

/** The entries to show before and after the count of those left out. */
function twoEnds(row, { type, entries, last }) {
  if (type === "output") return [[], [...entries, ...last]];
  if (row.kind === "visited") return [[], entries.slice(-MAX_CHIPS)];
  const front = entries.slice(0, MAX_CHIPS);
  if (row.shape === "queue") {
    const newest = last.at(-1) ?? entries.at(-1);
    return [front.filter((entry) => entry !== newest), newest ? [newest] : []];
  }
  if (row.shape) return [front, []];
  return last.length ? [front, last] : [entries.slice(0, -1), entries.slice(-1)];
}

/** How many lines some widths take. In an upright frontier, every chip is as wide as its line. */
function linesTaken(widths, lineWidth, gap) {
  let lines = 1;
  let used = 0;
  for (const width of widths) {
    if (used && used + width > lineWidth) [lines, used] = [lines + 1, 0];
    used += width + gap;
  }
  return lines;
}

/** Show as many chips as the box holds, and count the others. Measuring is slow, so it is done once. */
function fillLine(box, front, back, size) {
  // With only the newest entries shown, the count in the heading is enough.
  const noteFor = front.length ? moreNote : () => small("…");
  const note = noteFor(size);
  box.replaceChildren(...front, note, ...back);
  const boxes = new Map([...box.children].map((part) => [part, part.getBoundingClientRect()]));
  const style = getComputedStyle(box);
  const gap = parseFloat(style.rowGap);
  const width = box.clientWidth - 2 * parseFloat(style.paddingLeft);
  const height = box.clientHeight - parseFloat(style.paddingBottom);
  const chipHeight = boxes.get(front[0] ?? back[0]).height;
  const isOneLine = style.flexFlow === "row nowrap";
  const lines = isOneLine ? 1 : Math.max(1, Math.floor((height + gap + 1) / (chipHeight + gap)));

  const shown = () => front.length + back.length;
  const parts = () => [...front, ...(shown() < size ? [note] : []), ...back];
  const widths = () => parts().map((part) => boxes.get(part).width);
  while (shown() > 1 && linesTaken(widths(), width, gap) > lines) {
    if (front.length > back.length) front.pop();
    else back.shift();
  }
  note.replaceChildren(...noteFor(size - shown()).childNodes);
  box.replaceChildren(...parts());
}

/** As in a heap's list, the children of place i are at 2i + 1 and 2i + 2. */
function heapBranch(chips, place) {
  const children = [2 * place + 1, 2 * place + 2].filter((child) => child < chips.length);
  const branch = html("div", { class: "cl-branch" }, chips[place]);
  if (!children.length) return branch;
  const lines = svg("path", { d: children.length === 2 ? "M1 1 2 0 3 1" : "M1 1 2 0" });
  branch.append(
    svg("svg", { viewBox: "0 0 4 1", preserveAspectRatio: "none", "aria-hidden": true }, lines),
    html("div", { class: "cl-children" }, ...children.map((child) => heapBranch(chips, child))),
  );
  return branch;
}

/** Show as many levels as the box holds, or a sorted column if names do not fit side by side. */
function fillHeap(box, chips, size) {
  box.replaceChildren(
    heapBranch(chips, 0),
    size > chips.length ? moreNote(size - chips.length) : "",
  );
  if ([...box.querySelectorAll("bdi, b")].some(overflows)) fillLine(box, chips, [], size);
  else if (overflows(box) && chips.length > 1) fillHeap(box, chips.slice(0, -1), size);
}

/** A quiz must show both ends. A heap's answer may be anywhere, so its row scrolls instead. */
function choices(entries, makeChip) {
  const leftOut = entries.length - 2 * CHOICES_AT_EACH_END;
  if (leftOut <= 0 || entries[0].priority) return entries.map(makeChip);
  return [
    ...entries.slice(0, CHOICES_AT_EACH_END).map(makeChip),
    moreNote(leftOut),
    ...entries.slice(-CHOICES_AT_EACH_END).map(makeChip),
  ];
}

function sizeNote(row, { type, size }) {
  if (row.kind === "costs") return "";
  if (type === "calls") return `${count(size)} deep`;
  if (type === "flags") return "is True at";
  if (type === "output" || type === "numbers") return "";
  if (row.kind !== "variable" || row.shape) return count(size);
  return type ? `${type} of ${count(size)}` : "=";
}

/** With `onPick`, the chips are a quiz's choices. `shown` maps the entries' keys to their chips. */
export function rowView(row, scene, graph, onPick) {
  const heading = html("strong");
  const box = html("div", { class: "cl-chips" });
  const [exit, entrance] = ENDS[row.shape] ?? [onPick ? row.hint : "", ""];
  const holder = html(
    "div",
    { class: "cl-holder" },
    html("small", { class: "cl-exit" }, exit),
    box,
    html("small", { class: "cl-entrance" }, entrance),
  );
  const shape = row.shape ?? undefined;
  const element = html("div", { class: "cl-row", "data-shape": shape }, heading, holder);
  element.classList.toggle("cl-costs", row.kind === "costs");
  element.style.setProperty("--lines", row.lines);
  element.classList.toggle("cl-choices", Boolean(onPick));
  const view = { element, paint, shown: new Map(), entries: [] };
  let paintedStep;
  let paintedLook;

  function fill(contents, makeChip) {
    const { entries, size } = contents;
    if (!size) {
      box.replaceChildren(
        small(row.when_empty ?? (contents.type === "flags" ? "no place" : "empty")),
      );
    } else if (onPick) {
      const drawn = entries.filter(({ node }) => node < scene.diagram.size);
      box.replaceChildren(...choices(drawn, makeChip));
    } else if (row.shape === "heap") {
      fillHeap(box, entries.slice(0, HEAP_SIZE).map(makeChip), size);
    } else {
      const [front, back] = twoEnds(row, contents);
      fillLine(box, front.map(makeChip), back.map(makeChip), size);
    }
  }
  function paint(step) {
    paintedStep = step;
    const contents = contentsAt(row, step);
    view.entries = [...contents.entries, ...contents.last];
    element.hidden = Boolean(contents.isMissing) && !row.shape;
    element.classList.toggle("cl-plain", contents.type === "");
    element.classList.toggle("cl-changed", step in (row.values ?? {}));
    // Most steps leave a row as it is, and filling it makes the browser measure the page.
    const isNew = (entry) => row.kind === "costs" && step > 0 && entry.key === step;
    const shown = [...view.entries.slice(0, MAX_CHIPS), ...view.entries.slice(-MAX_CHIPS)];
    const chips = shown.map((entry) => [entry.key, lookOf(row, entry, step, graph), isNew(entry)]);
    const look = JSON.stringify([contents.type, contents.size, chips]);
    if (look === paintedLook) return;
    paintedLook = look;
    view.shown = new Map();
    heading.replaceChildren(row.title, " ", small(sizeNote(row, contents)));
    fill(contents, (entry) => {
      const chip = chipElement(entry, lookOf(row, entry, step, graph), scene, onPick);
      chip.classList.toggle("cl-new", isNew(entry));
      view.shown.set(entry, chip);
      return chip;
    });
  }
  // What fits is known only once the row is on the page.
  function refit() {
    if (!holder.clientWidth) return; // JupyterLab hides the page while its theme changes
    paintedLook = undefined;
    paint(paintedStep);
  }
  if (!onPick && row.state !== null)
    new ResizeObserver(() => requestAnimationFrame(refit)).observe(holder);
  return view;
}
