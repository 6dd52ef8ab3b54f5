// Buttons, the slider and the keys. All of them only call the player's actions.
import { html, svg } from "./dom.js";

const ICONS = {
  start: "M4 3v10M13 3 7 8l6 5",
  pageBack: "M8 3 3 8l5 5M13 3 8 8l5 5",
  back: "M10.5 3l-5 5 5 5",
  play: "M5 3v10l8-5z",
  pause: "M5.5 3v10M10.5 3v10",
  forward: "M5.5 3l5 5-5 5",
  pageForward: "M8 3l5 5-5 5M3 3l5 5-5 5",
  end: "M12 3v10M3 3l6 5-6 5",
  zoomIn: "M3 8h10M8 3v10",
  zoomOut: "M3 8h10",
  theme: "M13 9.5A5.5 5.5 0 0 1 6.5 3 5.5 5.5 0 1 0 13 9.5z",
  fullScreen: "M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4",
};

const KEYS = {
  ArrowRight: "forward",
  ArrowLeft: "back",
  ArrowDown: "pageForward",
  ArrowUp: "pageBack",
  PageDown: "pageForward", // what a presenter's clicker sends
  PageUp: "pageBack",
  Home: "start",
  End: "end",
  " ": "play",
  ">": "faster",
  "<": "slower",
  "+": "zoomIn",
  "=": "zoomIn",
  "-": "zoomOut",
  0: "fit",
  f: "fullScreen",
  e: "eye",
  c: "code",
  d: "differ",
  Backspace: "restart", // not a letter, which may be a page's name
};
const LETTER_HINT = / \([A-Z]\)$/; // in a quiz, letters are answers
const MAX_STEPS_BY_LINE = 150;
const SPEEDS = [0.5, 1, 2, 4, 16];

export function controlsView(scene, actions) {
  const icon = (name) =>
    svg("svg", { viewBox: "0 0 16 16", "aria-hidden": true }, svg("path", { d: ICONS[name] }));
  const button = (name, hint, text) => {
    const label = scene.quiz ? hint.replace(LETTER_HINT, "") : hint;
    const attributes = {
      type: "button",
      title: label,
      "data-action": name,
      onclick: () => actions[name](),
    };
    if (text) return html("button", attributes, text);
    return html("button", { ...attributes, "aria-label": label }, icon(name));
  };
  const menu = (label, options, chosen) => {
    const select = html("select", { "aria-label": label, title: label });
    for (const [value, text] of options) select.append(new Option(text, value));
    select.value = chosen;
    return select;
  };
  const alone = !scene.chart;
  const { page, Crawler } = scene.words;
  const play = button("play", "Play or pause (Space)");
  const oninput = () => actions.seek(Number(slider.value));
  const slider = html("input", {
    type: "range",
    min: 0,
    max: scene.last_step,
    "aria-label": "Step",
    oninput,
  });
  const speed = menu(
    "Speed (< and >)",
    SPEEDS.map((times) => [times, `${times}×`]),
    1,
  );
  const strides = [
    ["line", "by line"],
    ["page", `by ${page}`],
  ];
  const isLong = scene.last_step > MAX_STEPS_BY_LINE;
  const stride = menu(`Play by line or by ${page}`, strides, isLong || !alone ? "page" : "line");
  const kinds = Object.entries(scene.badge_menu).map(([kind, name]) => [kind, `show ${name}`]);
  const badges = menu("What the badges show", kinds, scene.badges);
  badges.className = "cl-badge-menu";
  badges.hidden = kinds.length < 2;
  badges.onchange = () => actions.badges(badges.value);
  const toggles = {
    eye: button("eye", "Hide what has not been discovered yet (E)", `${Crawler}’s eye`),
    code: button("code", "Show the code (C)", "Code"),
  };
  const differ = button("differ", "Jump to the first visit that differs (D)", "First difference");
  toggles.code.hidden = !scene.runs[0].code.lines.length;
  // A maze always shows its walls.
  toggles.eye.hidden = scene.diagram.style === "maze" || !scene.diagram.size;
  stride.hidden = toggles.code.hidden || Boolean(scene.quiz);
  differ.disabled = !scene.first_difference;
  const element = html(
    "div",
    { class: "cl-controls" },
    button("start", "To the start (Home)"),
    ...(alone ? [button("pageBack", `Back a ${page} (Up)`)] : []),
    button("back", alone ? "Back a line (Left)" : "Back a visit (Left)"),
    play,
    button("forward", alone ? "Forward a line (Right)" : "Forward a visit (Right)"),
    ...(alone ? [button("pageForward", `Forward a ${page} (Down)`)] : []),
    button("end", "To the end (End)"),
    slider,
    ...(alone ? [stride, speed, toggles.code] : [speed, differ]),
    toggles.eye,
    ...(scene.quiz ? [button("restart", "Start the quiz again (Backspace)", "Start again")] : []),
    button("zoomOut", "Zoom out (-)"),
    button("zoomIn", "Zoom in (+, or Ctrl and the wheel); drag to pan"),
    button("theme", "Light or dark"),
    button("fullScreen", "Full screen (F)"),
  );
  return {
    element,
    badges, // it stands over the picture, where there is room
    pause: () => 900 / speed.value,
    byPage: () => stride.value === "page",
    shiftSpeed(by) {
      speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + by, 0), SPEEDS.length - 1);
    },
    paint(step, state) {
      slider.value = step;
      badges.value = state.badges;
      play.firstChild.firstChild.setAttribute("d", ICONS[state.playing ? "pause" : "play"]);
      for (const name in toggles) toggles[name].setAttribute("aria-pressed", state[name]);
    },
  };
}

export function listenForKeys(root, actions, onLetter, signal) {
  const listen = (type, listener) => root.addEventListener(type, listener, { signal });
  // After a click on a control, Space must play, and not press that control again.
  const takeFocus = () => root.focus({ preventScroll: true });
  listen("click", ({ detail: clicks, target }) => {
    if (clicks && target.closest("button, [role=button]")) takeFocus();
  });
  listen("change", ({ target }) => target.matches("select") && takeFocus());
  listen("cl-key", ({ detail: event }) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return; // the browser's own shortcuts
    if (key === " " && target.matches("button, select")) return;
    if (["Enter", " "].includes(key) && target.matches(".cl-node[role=button]")) {
      if (!event.repeat) target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    } else if (!onLetter?.(event)) {
      const action = actions[KEYS[key] ?? KEYS[key.toLowerCase()]];
      if (!action) return;
      action();
    }
    event.preventDefault();
    root.scrollIntoView({ block: "nearest" }); // after Shift+Enter, Jupyter often hides its top
  });
}
