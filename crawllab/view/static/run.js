// One run: its picture, its containers and its sentence; and its side panel, if it is shown alone.
import { cardView, tallyView } from "./card.js";
import { codeView } from "./code.js";
import { at, html } from "./dom.js";
import { graphView } from "./graph.js";
import { motionView } from "./motion.js";
import { isShownIn, pictureView } from "./picture.js";
import { rowView } from "./rows.js";

const MAX_VARIABLE_LINES = 5;
const MAX_NODES_WITH_MOTION = 3000; // over more, a moving entry makes each step slow
const MAIN_WIDTH = 822; // pixels, in a cell of 848
const CHIP_FONT = 14;
const MAX_CHIP_SCALE = 1.4;
const LONG_SENTENCE = 180; // letters in the width of the player; a longer one is set smaller

/** No line breaks inside "lost: 0". */
const keepFiguresTogether = (text) => text.replace(/: (?=\d)/g, ":\u00a0");
const elementsOf = (views) => views.map((view) => view.element);

/** A line for each container and one for all plain values, kept free so that nothing jumps. */
function variablesBox(rows, views) {
  const containers = rows.filter((row) => row.state).length;
  const lines = containers < rows.length ? containers + 1 : containers;
  const style = `--lines: ${Math.min(lines, MAX_VARIABLE_LINES)}`;
  const label = { role: "group", "aria-label": "Variables", tabindex: 0 };
  return html("div", { class: "cl-variables", style, ...label }, ...elementsOf(views));
}

export function chartView(chart, pool) {
  return pictureView(chart, pool, { class: "cl-chart", role: "img", "aria-label": "A chart" });
}

/** Each key is a small picture, whose text is as large as any other small text. */
export function legendView({ legend, pool }) {
  const keys = legend.map((key) => pictureView(key, pool, { style: `--length: ${key.bounds[2]}` }));
  const element = html("div", { class: "cl-legend" }, ...elementsOf(keys));
  function paint(_step, modes) {
    keys.forEach((key, i) => {
      key.paint(0);
      key.element.style.display = isShownIn(modes, legend[i]) ? "" : "none";
    });
  }
  return { element, paint };
}

/** The side panel comes first in the page, so that Tab reaches it before all the nodes. */
function arrangeAlone(scene, head, { graph, tally, rows, sentence }) {
  const [run] = scene.runs;
  const code = codeView(run.code, run.is_watched);
  const pageViews = [];
  if (at(run.cards, scene.last_step) && !scene.diagram.wide) {
    pageViews.push(cardView(run.cards));
    if (run.chart) pageViews.push(chartView(run.chart, scene.pool));
  }
  // A graph with large labels has few nodes, so its chips have room to be large too.
  const scale = run.is_watched ? 1 : graph.font / CHIP_FONT;
  const style = `--chip-scale: clamp(1, ${scale}, ${MAX_CHIP_SCALE})`;
  const isVariable = (row) => row.kind === "variable" && !row.shape;
  const variables = run.rows.filter(isVariable);
  const table = run.rows.at(-1)?.kind === "costs" ? rows.slice(-1) : [];
  const beside = rows.slice(0, rows.length - variables.length - table.length);
  const side = html(
    "div",
    { class: pageViews.length ? "cl-side cl-on-site" : "cl-side", style },
    code.element,
    ...elementsOf(pageViews),
    tally.element,
    html("div", { class: "cl-rows" }, ...elementsOf(beside)),
  );
  const picture = html("div", { class: "cl-picture" }, head, graph.element);
  if (variables.length) picture.append(variablesBox(variables, rows.slice(beside.length)));
  const main = html("div", { class: "cl-main" }, side, picture);
  const legend = legendView(scene);
  const children = [main, ...elementsOf(table), legend.element, sentence];
  side.style.setProperty("--side-width", `${(100 * run.code.width) / MAIN_WIDTH}%`);
  if (run.is_watched) {
    // Beside a student's own code, the picture may be too narrow for the title.
    picture.classList.add("cl-untitled");
    children.unshift(head);
  }
  return { children, views: [code, legend, ...pageViews] };
}

function arrangeCompared(run, index, { graph, tally, rows, sentence }) {
  const name = html("strong", { class: `cl-name cl-run-${index}`, title: run.title }, run.title);
  const frontier = html("div", { class: "cl-rows" }, ...elementsOf(rows), tally.element);
  const main = html("div", { class: "cl-main" }, graph.element, frontier);
  const result = html("strong", { class: "cl-result" });
  function paint(step) {
    result.textContent = at(run.result, step, "");
  }
  const heading = html("div", { class: "cl-heading" }, name, result);
  return { children: [heading, main, sentence], views: [{ paint }] };
}

/** `head` is the title's line, which a run that is shown alone puts over its picture. */
export function runView(scene, index, quiz, head) {
  const run = scene.runs[index];
  const { captions } = run;
  const alone = !scene.chart;
  const graph = graphView(scene, run, quiz?.pick);
  const tally = tallyView(run.tally);
  const rows = run.rows.map((row) =>
    rowView(row, scene, graph, row.kind === "frontier" ? quiz?.pick : undefined),
  );
  const hasMotion = run.rows[0]?.shape && scene.diagram.size <= MAX_NODES_WITH_MOTION;
  const motion = motionView(graph, hasMotion ? rows[0] : null);
  const sentence = html("p", { class: "cl-sentence", role: "status", "aria-live": "polite" });
  const parts = { graph, tally, rows, sentence };
  const { children, views } = alone
    ? arrangeAlone(scene, head, parts)
    : arrangeCompared(run, index, parts);
  // Not a <section>, which reveal.js would take for a slide.
  const element = html("div", { class: "cl-run" }, ...children, motion.element);

  function paintSentence(step, byPage, badges) {
    let caption = (byPage && captions.by_page[step]) || scene.pool[captions.by_line[step]];
    if (badges === "times" && captions.on_times[step]) caption += ` ${captions.on_times[step]}`;
    const warning =
      step === captions.by_line.length - 1 ? keepFiguresTogether(captions.warning) : "";
    sentence.textContent = keepFiguresTogether(quiz ? quiz.sentence(step, caption) : caption);
    if (warning) {
      // The warning stands out where the sentence has it, or else follows the sentence.
      const [before, after = ""] = `${sentence.textContent} `.split(warning);
      sentence.replaceChildren(before, html("span", { class: "cl-warning" }, warning), after);
    }
    const letters = sentence.textContent.length * scene.runs.length;
    sentence.classList.toggle("cl-long", letters > LONG_SENTENCE);
  }
  function paint(sceneStep, modes, isNextStep) {
    const step = alone ? sceneStep : run.steps[sceneStep];
    motion.around(() => {
      // The rows measure themselves, which is quicker before the picture has changed.
      for (const view of [...views, tally, ...rows]) view.paint(step, modes);
      paintSentence(step, modes.includes("by page"), modes[0]);
      graph.paint(step, modes);
    }, isNextStep);
  }
  return { element, paint, graph };
}
