// What the page shows over the game.

/** The style sheet shows the card that goes with each. */
export type State = "loading" | "welcome" | "playing" | "waiting" | "failed";

const body = document.body.dataset;

export function state(): State {
  return body.state as State;
}

export function enter(next: State): void {
  if (state() !== "failed") body.state = next;
}

export function fail(why: string): void {
  const message = document.querySelector("#message");
  if (message && state() !== "failed") message.textContent = why;
  enter("failed");
  if (document.pointerLockElement) document.exitPointerLock();
}

/** `labelsOf` gives what is printed on the keys that have those letters on a US keyboard. */
export function labelKeys(labelsOf: (usLetters: string) => string): void {
  for (const key of document.querySelectorAll<HTMLElement>("[data-keys]")) {
    key.textContent = labelsOf(key.dataset.keys ?? "");
  }
}

/** Shows how far the reading of dropped files has come, from 0 to 1 if that is known. */
export function showProgress(text: string, share?: number): void {
  const card = document.querySelector("#reading") as HTMLElement;
  const bar = card.querySelector("progress") as HTMLProgressElement;
  (card.querySelector("span") as HTMLElement).textContent = text;
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
  card.hidden = false;
}

export function hideProgress(): void {
  (document.querySelector("#reading") as HTMLElement).hidden = true;
}
