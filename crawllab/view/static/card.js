// What the crawler sees of the page that it is visiting, and its score on a practice site.
import { at, html } from "./dom.js";

function cardParts(card) {
  const line = (name, text) => html("div", { class: name, title: text, dir: "auto" }, text);
  const status = html("span", { class: "cl-status" }, card.status);
  const bar = { class: "cl-address-bar", "data-look": card.look };
  const links = card.links.flatMap((link) => [" ", html("bdi", {}, link)]);
  return [
    html("div", bar, line("cl-address", card.address), status),
    line("cl-page-title", card.title),
    html("div", { class: "cl-page-text", dir: "auto" }, card.lines.join("\n")),
    html("div", { class: "cl-page-links" }, html("b", {}, card.link_count), ...links),
  ];
}

export function cardView(cards) {
  const element = html("div", { class: "cl-card", role: "group", "aria-label": "Current page" });
  const none = html("small", {}, "No page has been fetched yet.");
  function paint(step) {
    const card = at(cards, step);
    element.replaceChildren(...(card ? cardParts(card) : [none]));
  }
  return { element, paint };
}

export function tallyView(tally) {
  const parts = ["cl-real", "cl-wasted"].map((name) => html("span", { class: name }));
  const element = html("div", { class: "cl-tally" }, ...parts);
  element.hidden = !tally[0];
  function paint(step) {
    [parts[0].textContent, parts[1].textContent] = at(tally, step, []);
  }
  return { element, paint };
}
