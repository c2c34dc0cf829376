const doubleClickMs = 500;

/** Holds the pointer while the game wants the mouse, and says when the browser takes it back. */
export class Pointer {
  private wanted = false;
  private wasClicked = false;
  private releasing = false;
  private lostAt = -Infinity;

  /** `changed` is called whenever `awaitsClick` may have. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    lost: () => void,
    private readonly changed: () => void,
  ) {
    document.addEventListener("pointerlockchange", () => {
      if (!this.held && !this.releasing) {
        this.wanted = false;
        this.lostAt = performance.now();
        lost();
      }
      this.releasing = false;
      if (this.held && !this.wanted) this.release();
      changed();
    });
    // The first half of a double click takes the pointer, and then the second must not fire.
    let freeClickAt = -Infinity;
    const onMouseDown = (event: MouseEvent): void => {
      if (!this.held) freeClickAt = event.timeStamp;
      else if (event.timeStamp - freeClickAt < doubleClickMs) event.stopImmediatePropagation();
    };
    addEventListener("mousedown", onMouseDown, { capture: true });
    // SDL knows the pointer's place only from its moves, and has heard of none while it was held.
    canvas.addEventListener("mousedown", (event) => {
      if (!this.held) canvas.dispatchEvent(new MouseEvent("mousemove", event));
    });
  }

  get held(): boolean {
    return document.pointerLockElement === this.canvas;
  }

  /** Whether an Esc that arrives now is the one that frees the pointer. */
  get ownsEscape(): boolean {
    return this.held || performance.now() - this.lostAt < 200;
  }

  get awaitsClick(): boolean {
    return this.wanted && !this.held;
  }

  want(wanted: boolean): void {
    if (wanted === this.wanted) return;
    this.wanted = wanted;
    if (!wanted && this.held) this.release();
    if (wanted && this.wasClicked) void this.take();
    this.changed();
  }

  /** The browser agrees only soon after a click or a key. */
  async take(): Promise<void> {
    this.wasClicked = true;
    // Not every system can give the mouse without its acceleration.
    for (const unadjustedMovement of [true, false]) {
      try {
        await this.canvas.requestPointerLock({ unadjustedMovement });
        return;
      } catch {
        this.changed();
      }
    }
  }

  private release(): void {
    this.releasing = true;
    document.exitPointerLock();
  }
}
