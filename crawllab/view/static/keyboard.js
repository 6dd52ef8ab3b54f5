// Keeps keys away from Jupyter, where X cuts a cell and D, D deletes one.
//
// Jupyter listens on the document, in the capture phase, and its shortcuts match any focused
// element in a cell. Only a listener on the window hears a key before it does.

const AREA = ".cl-keys"; // a player, or the panel round one
const CELL = ".jp-Cell, .code_cell"; // the second is the classic notebook's

/** The letter that shortcuts go by, which is a Latin one on a Greek or Russian keyboard too. */
function shortcutLetter(event) {
  return String.fromCharCode(event.keyCode);
}

/** Running the cell, and saving. */
function isForJupyter(event) {
  const command = event.ctrlKey || event.metaKey;
  if (event.key === "Enter") return command || event.shiftKey || event.altKey;
  return command && !event.shiftKey && !event.altKey && shortcutLetter(event) === "S";
}

/** Outside a text box, the browser's own undo would change the cell that was last typed in. */
function isStrayUndo(event) {
  const undoOrRedo = (event.ctrlKey || event.metaKey) && ["Z", "Y"].includes(shortcutLetter(event));
  return undoOrRedo && !event.target.matches(":read-write");
}

function takeFocus(area) {
  if (!area.hasAttribute("tabindex")) area.tabIndex = -1;
  area.focus({ preventScroll: true });
}

/** Escape leaves full screen, or else gives the keyboard back to the notebook. */
function leave(area) {
  if (document.fullscreenElement) document.exitFullscreen();
  else area.closest(CELL)?.focus({ preventScroll: true });
}

/** From now on, a key pressed in an area goes only to that area, as a "cl-key" event. */
export function guardKeys() {
  // Every output has its own copy of this script, and one guard serves them all.
  if (window.crawllabGuardsKeys) return;
  window.crawllabGuardsKeys = true;
  // Remembered, because the focus falls to the body when its element is removed or hidden.
  let area = null;
  let rerun = null; // the cell that Ctrl+Enter ran from inside its area, which is now replaced

  function onFocus(event) {
    area = event.target.closest(AREA);
  }
  function onPointer(event) {
    rerun = null;
    area = event.target.closest(AREA);
    // Jupyter is about to focus the cell, unless the focus is already inside it.
    if (area && document.activeElement.closest(AREA) !== area) takeFocus(area);
  }
  function onKey(event) {
    area = document.fullscreenElement?.closest(AREA) ?? event.target.closest(AREA) ?? area;
    if (event.key === "Escape" || event.key === "Enter") {
      const staysInCell = event.ctrlKey || event.metaKey;
      rerun = staysInCell ? (area?.closest(CELL) ?? rerun) : null;
    }
    if (isForJupyter(event)) {
      // The classic notebook turns its shortcuts off while the focus is in an output.
      if (area) window.Jupyter?.keyboard_manager?.enable();
      return;
    }
    if (rerun && !area?.isConnected) {
      area = rerun.querySelector(AREA);
      if (!area) event.stopPropagation(); // the cell is still running
    }
    if (!area?.isConnected) return;
    if (event.key === "Escape") {
      if (!event.repeat) leave(area);
      return;
    }
    event.stopPropagation();
    if (isStrayUndo(event)) event.preventDefault();
    if (!area.contains(document.activeElement)) takeFocus(area);
    area.dispatchEvent(new CustomEvent("cl-key", { detail: event }));
  }
  window.addEventListener("focusin", onFocus, true);
  window.addEventListener("pointerdown", onPointer, true);
  window.addEventListener("keydown", onKey, true);
}
