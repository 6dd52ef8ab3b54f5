// What a row holds at a step, whether it is one of our containers or a watched variable.
import { at, html } from "./dom.js";

const GAP = "…"; // stands for the middle of a long variable

/** The chips that are in a row at a step, with their fields named. */
export function chipsAt(row, step) {
  return row.chips
    .filter(([, added, removed]) => added <= step && step < removed)
    .map(([node, key, , priority, stale]) => ({ key, node, priority, stale }));
}

/**
 * `entries` are those at the front, and `last` those after a gap, if the middle is not known.
 * An entry's `key` stays the same for as long as it is in the row.
 */
export function contentsAt(row, step) {
  if (row.kind !== "variable") {
    const entries = chipsAt(row, step);
    return { size: at(row.sizes, step, entries.length), entries, last: [] };
  }
  const value = at(row.values, step);
  if (!value) return { size: 0, entries: [], last: [], isMissing: true };
  const [type, size, items] = value;
  const nodeOf = (text) => (Object.hasOwn(row.nodes, text) ? row.nodes[text] : undefined);
  const all = items.map((text) => ({ key: text, text, node: nodeOf(text) }));
  const gap = size > items.length - 1 && items.includes(GAP) ? items.indexOf(GAP) : items.length;
  return { type, size, entries: all.slice(0, gap), last: all.slice(gap + 1) };
}

/** An entry waits, or is stale, or else looks as its node does in the `graph`. */
export function lookOf(row, entry, step, graph) {
  if (row.kind === "variable") return row.state ?? undefined;
  if (row.kind === "frontier") return entry.stale <= step ? "stale" : "waiting";
  return graph.lookAt(entry.node, step) ?? "waiting";
}

/** An entry as an element. With `onPick`, it is a button. */
export function chipElement(entry, look, scene, onPick) {
  const { node, text = scene.diagram.labels[node], priority } = entry;
  const attributes = {
    class: "cl-chip",
    title: entry.text ?? scene.names[node],
    "data-look": look,
    "data-state": look?.split(":")[0],
  };
  const parts = [html("bdi", {}, text), priority ? html("b", {}, priority) : ""];
  if (!onPick) return html("span", attributes, ...parts);
  const onclick = (event) => onPick(node, event);
  return html("button", { ...attributes, type: "button", onclick }, ...parts);
}
