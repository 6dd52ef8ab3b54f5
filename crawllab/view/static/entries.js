// What a row holds at a step, whether it is one of our containers or a watched variable.
import { at, html } from "./dom.js";

const GAP = "…"; // stands for the middle of a long variable

/** The chips that are in a row at a step, with their fields named. */
export function chipsAt(row, step) {
  return row.chips
    .filter(([, added, removed]) => added <= step && step < removed)
    .map(([node, key, , visited, priority, state]) => ({ key, node, visited, priority, state }));
}

/**
 * `entries` are those at the front, and `last` those after a gap, if the middle is not known.
 * An entry's `key` stays the same for as long as it is in the row.
 */
export function contentsAt(row, step) {
  if (row.kind !== "variable") {
    const entries = chipsAt(row, step);
    return { size: entries.length + at(row.unlisted, step, 0), entries, last: [] };
  }
  const value = at(row.values, step);
  if (!value) return { size: 0, entries: [], last: [], isMissing: true };
  const [type, size, items] = value;
  const nodeOf = (text) => (Object.hasOwn(row.nodes, text) ? row.nodes[text] : undefined);
  const all = items.map((text) => ({ key: text, text, node: nodeOf(text) }));
  const gap = size > items.length - 1 && items.includes(GAP) ? items.indexOf(GAP) : items.length;
  return { type, size, entries: all.slice(0, gap), last: all.slice(gap + 1) };
}

export const isNewCost = (row, entry, step) =>
  row.kind === "costs" && step > 0 && entry.key === step;

/** An entry as an element. With `onPick`, it is a button. */
export function chipElement(entry, { row, step, diagram, frames, onPick }) {
  const { node, text = diagram.labels[node], priority } = entry;
  const state = entry.state || (entry.visited <= step ? row.visited_state : row.state);
  const attributes = {
    class: isNewCost(row, entry, step) ? "cl-chip cl-new" : "cl-chip",
    title: entry.text ?? diagram.names[node],
    "data-state": state ?? undefined,
    "data-shade": (state === "visited" ? frames.shades[node] : null) ?? undefined,
  };
  const parts = [html("bdi", {}, text), priority ? html("b", {}, priority) : ""];
  if (!onPick) return html("span", attributes, ...parts);
  const onclick = (event) => onPick(node, event);
  return html("button", { ...attributes, type: "button", onclick }, ...parts);
}
