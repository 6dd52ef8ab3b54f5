// A copy of an entry travels from its node to the frontier on a push, and back on a pop.
// The step itself is already painted, and the next one clears whatever is still on its way.
import { html } from "./dom.js";

const FLIGHT = { duration: 520, easing: "cubic-bezier(0.4, 0, 0.2, 1)", fill: "both" };
const STAGGER = 45; // milliseconds between the entries of one step
const MAX_FLIGHTS = 8;

function centre(box) {
  return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
}

/** The frontier's chips that are on screen, and where. */
function placesOf(shown) {
  const onScreen = [...shown].filter(([, chip]) => chip.isConnected);
  return onScreen.map(([entry, chip]) => ({ entry, chip, box: chip.getBoundingClientRect() }));
}

const isAmong = (entry, entries) => entries.some(({ key }) => key === entry.key);

export function motionView(graph, frontier) {
  const element = html("div", { class: "cl-motion", "aria-hidden": true });
  const isWelcome = matchMedia("(prefers-reduced-motion: no-preference)");

  function fly({ entry, chip, box }, direction, turn) {
    const nodeBox = graph.boxOf(entry.node);
    if (!nodeBox) return;
    const origin = element.getBoundingClientRect();
    const [from, to] = [centre(nodeBox), centre(box)];
    const copy = chip.cloneNode(true);
    copy.className = "cl-flying";
    copy.style.cssText = `left: ${box.left - origin.left}px; top: ${box.top - origin.top}px;
      width: ${box.width}px; height: ${box.height}px`;
    element.append(copy);
    const path = {
      translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"],
      opacity: [0, 1, 1, 1, 1],
    };
    const flight = copy.animate(path, { ...FLIGHT, direction, delay: turn * STAGGER });
    flight.onfinish = () => copy.remove();
  }

  /** Calls `paint`, and then shows which entries it added and removed. */
  function around(paint, isNextStep) {
    element.replaceChildren();
    if (!isNextStep || !isWelcome.matches || !frontier) return paint();
    const before = { places: placesOf(frontier.shown), entries: frontier.entries };
    paint();
    const removed = before.places.filter(({ entry }) => !isAmong(entry, frontier.entries));
    const added = [...frontier.shown].filter(([entry]) => !isAmong(entry, before.entries));
    const flights = [
      ...removed.map((place) => [place, "reverse"]),
      ...placesOf(added).map((place) => [place, "normal"]),
    ];
    for (const [turn, flight] of flights.slice(0, MAX_FLIGHTS).entries()) fly(...flight, turn);
  }
  return { element, around };
}
