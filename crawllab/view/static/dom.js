// Small helpers. Text only ever enters the page as text nodes, never as markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function count(number) {
  return number.toLocaleString("en");
}

const stepsOf = new WeakMap();

/** The value of a timeline, an object whose keys are steps, at a step. */
export function at(timeline, step, otherwise) {
  if (!stepsOf.has(timeline)) stepsOf.set(timeline, Object.keys(timeline).map(Number));
  const latest = stepsOf.get(timeline).findLast((changed) => changed <= step);
  return latest === undefined ? otherwise : timeline[latest];
}
