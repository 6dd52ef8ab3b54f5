// Paints the code, and lights the lines that ran in this step.
import { html } from "./dom.js";

/** CSS narrows the indent, and hangs the rest of a long line under its start. */
function lineElement(text, index) {
  const code = text.trimStart();
  const indent = text.length - code.length;
  return html(
    "div",
    { "data-line": index + 1, style: `--indent: ${indent}` },
    html("span", {}, text.slice(0, indent)),
    // A line may break after an opening bracket, as it would in a file.
    ...(code || " ").split(/(?<=\()(?!\))/).flatMap((piece) => [piece, html("wbr")]),
  );
}

export function codeView(code, isNumbered) {
  const lines = code.lines.map(lineElement);
  const label = { role: "group", "aria-label": "The running code", tabindex: 0 };
  const element = html("div", { class: "cl-code", ...label }, ...lines);
  element.classList.toggle("cl-numbered", isNumbered);
  let running = [];
  function scrollToRunning() {
    const line = running.at(-1);
    if (!line) return;
    const below = line.offsetTop - element.scrollTop;
    const room = element.clientHeight - line.offsetHeight;
    if (below < 0 || below > room) element.scrollTop += below - room / 2;
  }
  function paint(step) {
    for (const line of running) line.classList.remove("cl-running");
    running = code.running[step].map((number) => lines[number - 1]).filter(Boolean);
    for (const line of running) line.classList.add("cl-running");
    requestAnimationFrame(scrollToRunning);
  }
  return { element, paint };
}
