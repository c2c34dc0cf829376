// SDL would take every key. These listeners come before its own, and leave the browser's alone.

import { state } from "./cards";
import type { Pointer } from "./pointer";

/** With Ctrl, the game's text boxes select, copy, cut and undo by these. */
const editingKeys = /^(Control|Arrow.*|Backspace|Delete|Home|End|[acxyz])$/i;

/** Z with Ctrl or Cmd, and perhaps Shift. The game must hear of those keys too. */
function isForUndo({ key }: KeyboardEvent): boolean {
  return /^(Meta|Shift|z)$/i.test(key);
}

/** Under the welcome card, Enter and Space start the game, and no key reaches it. */
export function guardWelcome(start: () => void): void {
  const heldSinceCard = new Set<string>();
  const onKey = (event: KeyboardEvent): void => {
    if (event.type === "keyup") {
      heldSinceCard.delete(event.code);
    } else if (state() === "loading" || state() === "welcome") {
      event.stopImmediatePropagation();
      if (state() === "welcome" && ["Enter", " "].includes(event.key)) {
        event.preventDefault();
        heldSinceCard.add(event.code);
        start();
      }
    } else if (heldSinceCard.has(event.code)) {
      event.stopImmediatePropagation();
    }
  };
  for (const type of ["keydown", "keypress", "keyup"] as const) {
    addEventListener(type, onKey, { capture: true });
  }
}

function isForTheBrowser(event: KeyboardEvent): boolean {
  if (isForUndo(event)) return false;
  const chord = event.metaKey || (event.ctrlKey && !event.altKey);
  return (
    ["F5", "F11", "F12"].includes(event.key) ||
    (chord && (event.metaKey || event.shiftKey || !editingKeys.test(event.key)))
  );
}

/** The game's text boxes take no letters while Ctrl is down, so they are told that it is up. */
function typeText(text: string): void {
  for (const code of ["ControlLeft", "ControlRight"]) {
    dispatchEvent(new KeyboardEvent("keyup", { code }));
  }
  for (const letter of text.replace(/\s+/g, " ").trim().slice(0, 8192)) {
    dispatchEvent(new KeyboardEvent("keypress", { charCode: letter.codePointAt(0) ?? 0 }));
  }
}

/** `takesLines` offers pasted text to the game's console, and returns whether that took it. */
export function shareKeys(pointer: Pointer, takesLines: (text: string) => boolean): void {
  const first = { capture: true, passive: false };
  let holdsControl = false;
  const onKey = (event: KeyboardEvent): void => {
    holdsControl = event.ctrlKey;
    if (event.type === "keyup") return;
    if (event.key === "Escape" && pointer.ownsEscape) {
      document.exitPointerLock();
      event.stopImmediatePropagation();
    } else if (isForTheBrowser(event)) {
      event.stopImmediatePropagation();
    }
  };
  for (const type of ["keydown", "keypress", "keyup"] as const)
    addEventListener(type, onKey, first);
  addEventListener("wheel", (event) => event.ctrlKey && event.stopImmediatePropagation(), first);
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (!takesLines(text)) typeText(text);
  });
  addEventListener("contextmenu", (event) => event.preventDefault());

  // Ctrl does nothing here, but a hand that crouches with it from habit gets a question first.
  addEventListener("beforeunload", (event) => {
    if (holdsControl && pointer.ownsEscape) event.preventDefault();
  });
}
