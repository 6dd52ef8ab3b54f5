// Puts the parts together and keeps the one piece of state that matters: the step.
import { controlsView, listenForKeys } from "./controls.js";
import { count, html } from "./dom.js";
import { guardKeys } from "./keyboard.js";
import { quizMaster } from "./quiz.js";
import { chartView, legendView, runView } from "./run.js";

const ZOOM_STEP = 1.4;
const JUPYTER_SCROLL_TIME = 250; // milliseconds in which Jupyter itself scrolls for a new output
const MIN_PAUSE = 40; // milliseconds; to play faster, one picture takes in several visits
const MAZE_PAUSES = 16; // at 1×, a maze takes as long to play as this many visits of a graph

/** A maze has hundreds of visits, so each gets only a part of the usual pause. */
function haste(scene) {
  return scene.diagram.style === "maze" ? Math.max(1, scene.page_steps.length / MAZE_PAUSES) : 1;
}

function emptyPlayer() {
  return html("div", {
    // MathJax would otherwise typeset whatever stands between two dollar signs.
    class: "crawllab-player cl-keys tex2jax_ignore mathjax_ignore",
    tabindex: 0,
    role: "group",
  });
}

/** A player that follows a `previous` one takes its element, and so its theme and full screen. */
export function mount(scene, onStep, previous) {
  const root = previous?.root ?? emptyPlayer();
  const listeners = new AbortController();
  const state = {
    playing: false,
    byPage: false,
    eye: scene.found_only,
    badges: scene.badges,
    code: scene.shows_code,
  };
  if (previous?.scene.title === scene.title) {
    // The same crawl, with more pages.
    state.code = previous.state.code;
    state.eye = previous.state.eye;
    const wasChosen = previous.state.badges !== previous.scene.badges;
    if (wasChosen && scene.badge_menu[previous.state.badges]) state.badges = previous.state.badges;
  }
  let step = 0;
  let timer;
  const lookAt = (node, when) => runs[0].graph.lookAt(node, when);
  const quiz = scene.quiz && quizMaster(scene, seek, () => step, lookAt);
  const counter = html("span", { class: "cl-counter" });
  const title = html("strong", { title: scene.title }, scene.title);
  const head = html("div", { class: "cl-head" }, title, quiz?.score ?? "", counter);
  const runs = scene.runs.map((_, index) => runView(scene, index, quiz, head));
  const footer = scene.chart ? [legendView(scene), chartView(scene.chart, scene.pool)] : [];
  const limit = () => quiz?.limit() ?? scene.last_step;

  function go(to, byPage = state.byPage, isHasty = false) {
    const target = Math.max(0, Math.min(to, limit()));
    const isNextStep = target > step && target <= (byPage || quiz ? nextStop() : step + 1);
    step = target;
    state.byPage = byPage;
    state.playing &&= step < limit();
    const focused = root.querySelector(":focus");
    root.classList.toggle("cl-no-code", !state.code);
    const hidesUnknown = state.eye || (quiz && scene.found_only);
    const modes = [state.badges, hidesUnknown && "eye", (byPage || scene.chart) && "by page"];
    for (const part of [...runs, ...footer]) part.paint(step, modes, isNextStep && !isHasty);
    controls.paint(step, state);
    counter.textContent = `step ${count(step)} of ${count(scene.last_step)}`;
    root.dataset.step = step;
    // What had the focus may now be removed or hidden.
    if (focused?.getClientRects().length === 0) root.focus({ preventScroll: true });
    onStep?.(step);
  }
  function seek(to, byPage = false) {
    state.playing = false;
    go(to, byPage);
  }
  function nextStop(stops = 1) {
    return scene.page_steps.filter((stop) => stop > step)[stops - 1] ?? scene.last_step;
  }
  function tick() {
    if (!state.playing || !root.isConnected) return;
    const byPage = controls.byPage();
    const pause = controls.pause() / (byPage ? haste(scene) : 1);
    const stops = Math.ceil(MIN_PAUSE / pause);
    timer = setTimeout(tick, pause * stops);
    go(byPage ? nextStop(stops) : step + 1, byPage, pause < controls.pause());
  }
  const flip = (name) => () => {
    state[name] = !state[name];
    go(step);
  };
  const zoom = (factor) => () => {
    for (const run of runs) run.graph.zoom(factor);
  };

  const actions = {
    seek,
    start: () => seek(0),
    end: () => seek(scene.last_step),
    back: () => seek(step - 1),
    forward: () => seek(step + 1),
    pageBack: () => seek(scene.page_steps.findLast((stop) => stop < step) ?? 0, true),
    pageForward: () => seek(nextStop(), true),
    differ() {
      if (scene.first_difference) seek(scene.first_difference);
    },
    restart: quiz?.restart,
    play() {
      clearTimeout(timer);
      state.playing = !state.playing;
      if (state.playing && step === scene.last_step) step = -1;
      if (state.playing) tick();
      else go(step);
    },
    faster: () => controls.shiftSpeed(1),
    slower: () => controls.shiftSpeed(-1),
    badges(kind) {
      state.badges = kind;
      go(step);
    },
    eye: flip("eye"),
    code: flip("code"),
    zoomIn: zoom(ZOOM_STEP),
    zoomOut: zoom(1 / ZOOM_STEP),
    fit: zoom(0),
    theme() {
      const dark = getComputedStyle(root).colorScheme === "dark";
      root.style.colorScheme = dark ? "light" : "dark";
    },
    fullScreen: () =>
      document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen(),
  };
  const controls = controlsView(scene, actions);
  counter.before(controls.badges);
  // The controls are shown last, but Tab reaches them before the nodes, which may be thousands.
  const body = html(
    "div",
    { class: `cl-body cl-runs-${runs.length}` },
    controls.element,
    scene.chart ? head : "",
    html("div", { class: "cl-runs" }, ...runs.map((run) => run.element)),
    quiz?.rules ?? "",
    scene.chart ? html("div", { class: "cl-under" }, ...footer.map((part) => part.element)) : "",
  );
  body.classList.add(scene.short_names ? "cl-short-names" : "cl-long-names");
  if (!scene.last_step) body.classList.add("cl-alone");
  if (!scene.diagram.size) body.classList.add("cl-no-picture");
  if (scene.diagram.style === "maze") {
    const [, , , height] = scene.runs[0].picture.bounds;
    body.classList.add("cl-mazes");
    body.style.setProperty("--maze-height", height);
  }
  root.setAttribute("aria-label", `${scene.title}. The arrow keys step, and Space plays.`);
  root.dataset.steps = scene.last_step;
  root.replaceChildren(body);
  const onLetter = quiz && ((event) => quiz.onLetter(event, root));
  listenForKeys(root, actions, onLetter, listeners.signal);
  go(scene.opening_step);

  function stop() {
    clearTimeout(timer);
    listeners.abort();
  }
  return { root, scene, state, seek, stop, step: () => step };
}

/** Notebook 6 runs a copy of each script in the head. The original stays in the cell's output. */
function findHost(script) {
  if (script.parentElement !== document.head) return script.parentElement;
  const waiting = document.querySelectorAll(".crawllab-host:not(:has(.crawllab-player)) > script");
  return [...waiting].find((original) => original.text === script.text).parentElement;
}

/** After Shift+Enter, JupyterLab keeps the next cell in view, which often hides the picture. */
function revealIfJustRun(root) {
  const isJustRun = root.closest(".jp-Cell")?.nextElementSibling?.matches(".jp-mod-active");
  const { top, bottom } = root.getBoundingClientRect();
  const isPartlyOnScreen = bottom > 0 && top < innerHeight;
  if (isJustRun && isPartlyOnScreen) root.scrollIntoView({ block: "nearest" });
}

/** In HTML: the player takes the place of the still that stands beside its script. */
export function replaceStill(script, scene) {
  const host = findHost(script);
  guardKeys();
  const { root } = mount(scene);
  for (const old of host.querySelectorAll("img, .crawllab-player")) old.remove();
  host.append(root);
  setTimeout(() => revealIfJustRun(root), JUPYTER_SCROLL_TIME);
  if (host.matches(".crawllab-page .crawllab-host:first-child")) root.focus();
}

/** In a widget: the step is a trait, but stepping never waits for the kernel. */
export function renderWidget({ model, el }) {
  let player;
  let built; // the text of the scene on show
  function tell(step) {
    if (!player || step === model.get("step")) return;
    model.set("step", step);
    model.save_changes();
  }
  function follow() {
    // A new step may be announced before the new scene that it belongs to.
    if (!player || built !== model.get("scene")) return;
    if (player.step() !== model.get("step")) player.seek(model.get("step"));
  }
  function build() {
    built = model.get("scene");
    const scene = JSON.parse(built);
    if (!scene.runs) return;
    const hadFocus = el.contains(document.activeElement);
    const previous = player;
    previous?.stop();
    player = undefined; // so that the opening step is not sent back to the kernel
    player = mount(scene, tell, previous);
    if (!previous) el.replaceChildren(player.root);
    if (hadFocus) player.root.focus({ preventScroll: true });
    follow();
  }
  guardKeys();
  model.on("change:scene", build);
  model.on("change:step", follow);
  build();
}
