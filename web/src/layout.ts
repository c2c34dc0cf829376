// The game's keys go by their place, and the screen must name them by what is printed on them.

type Labels = Record<string, string>;

const signs: Labels = {
  Backquote: "`",
  Minus: "-",
  Equal: "=",
  BracketLeft: "[",
  BracketRight: "]",
  Backslash: "\\",
  Semicolon: ";",
  Quote: "'",
  Comma: ",",
  Period: ".",
  Slash: "/",
};

/** What each place has on a US keyboard, which is also the game's name for it. */
const us: Labels = {
  ...signs,
  ...Object.fromEntries(
    [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter) => [`Key${letter}`, letter]),
  ),
};

/** One of these keys is enough to tell that a keyboard is French, and so has the others too. */
const azerty: Labels = { KeyW: "Z", KeyA: "Q", KeyQ: "A", KeyZ: "W" };

const storageKey = "strafelab-keys";

/** Only Chromium has `keyboard`. */
type WithKeyboard = Navigator & { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } };

/**
 * Asks the browser for the layout and, since not all will tell, learns it from the keys that are
 * pressed. What it has learned is kept for the next visit.
 */
export class Layout {
  private readonly labels: Labels = { ...us };

  constructor(private readonly changed: () => void) {
    addEventListener("keydown", (event) => this.learnFrom(event), { capture: true });
  }

  async load(): Promise<void> {
    try {
      const stored = JSON.parse(localStorage.getItem(storageKey) ?? "{}") as Labels;
      for (const [code, label] of Object.entries(stored)) this.set(code, label);
      const told = await (navigator as WithKeyboard).keyboard?.getLayoutMap();
      for (const [code, label] of told ?? []) this.set(code, label);
    } catch {
      // A browser may refuse either, and then the keys are learned anew.
    }
    this.changed();
  }

  /** Each key's name in the game, and its label. */
  all(): [string, string][] {
    return Object.entries(us).map(([code, name]) => [name, this.labels[code] ?? name]);
  }

  /** Such as "ZQSD" for "WASD". */
  labelsOf(usLetters: string): string {
    return [...usLetters].map((letter) => this.labels[`Key${letter}`]).join("");
  }

  private learnFrom(event: KeyboardEvent): void {
    const { code, key, shiftKey, altKey, metaKey } = event;
    if (shiftKey || altKey || metaKey || event.getModifierState("AltGraph")) return;
    if (!this.set(code, key)) return;
    if (azerty[code] === this.labels[code]) {
      for (const [place, label] of Object.entries(azerty)) this.set(place, label);
    }
    this.changed();
    try {
      localStorage.setItem(storageKey, JSON.stringify(this.labels));
    } catch {
      // The player is told once that storage is refused, by `Store`.
    }
  }

  /** Returns whether the label is new. */
  private set(code: string, printed: string): boolean {
    // The game's font has Latin-1. Keyboards for other scripts show the US letters too.
    const old = this.labels[code];
    if (old === undefined || !/^[!-~¡-þ]$/.test(printed)) return false;
    const label = /[ßµ]/.test(printed) ? printed : printed.toUpperCase();
    // No two keys print the same, so one that was thought to has changed places with this one.
    const other = Object.keys(this.labels).find((place) => this.labels[place] === label);
    if (other !== undefined) this.labels[other] = old;
    this.labels[code] = label;
    return label !== old;
  }
}
