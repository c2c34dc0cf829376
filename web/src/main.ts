import { copy, download, type Dropped, onDrop, pickFiles } from "./files";
import { shareKeys } from "./keys";
import { type Lab, loadLab, type Page } from "./lab";
import { Pointer } from "./pointer";
import { Store } from "./store";

const folder = "/strafelab";
/** Dropped maps lie beside the recordings, so that a recording names its map with no folder. */
const runs = `${folder}/runs`;
const mostDroppedMiB = 1024;

/** The style sheet shows the card that goes with each. */
type State = "welcome" | "playing" | "waiting" | "failed";

const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const body = document.body.dataset;

function enter(state: State): void {
  if (body.state !== "failed") body.state = state;
}

function fail(why: string): void {
  const message = document.querySelector("#message");
  if (message && body.state !== "failed") message.textContent = why;
  enter("failed");
  if (document.pointerLockElement) document.exitPointerLock();
}

function describe(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

class Visit implements Page {
  private game: { lab: Lab; store: Store } | undefined;
  private fullscreen = false;
  private frames = 0;
  private readonly pointer: Pointer = new Pointer(
    canvas,
    () => this.game?.lab.call("open_panel"),
    () => {
      const welcoming = body.state === "welcome";
      enter(!this.pointer.awaitsClick ? "playing" : welcoming ? "welcome" : "waiting");
    },
  );

  copy = (text: string): void => void copy(text);
  download = download;
  fail = (why: string): void => fail(`${why}. Reload the page to play again.`);
  pickFiles = (): void => void this.open(pickFiles());

  show(wantsMouse: boolean, wantsFullscreen: boolean): void {
    if (this.frames === 0) enter("welcome");
    this.pointer.want(wantsMouse);
    if (wantsFullscreen !== this.fullscreen) {
      this.fullscreen = wantsFullscreen;
      const change = wantsFullscreen
        ? document.documentElement.requestFullscreen()
        : document.exitFullscreen();
      change.catch(() => this.noteFullscreen());
    }
  }

  /** Returns whether the text has been dealt with. */
  private paste(text: string): boolean {
    // A string reaches the game on its stack.
    if (text.length <= 100_000) return this.game?.lab.call("paste", text) ?? false;
    this.game?.lab.call("complain", "That is over 100,000 characters. Drop it as a file instead.");
    return true;
  }

  async start(): Promise<void> {
    shareKeys(this.pointer, (text) => this.paste(text));
    const lab = await loadLab(canvas, this);
    const early: string[] = [];
    const store = new Store(lab.disk, folder, (text) => {
      console.warn(text);
      if (this.game) lab.call("complain", text);
      else early.push(text);
    });
    lab.disk.mkdirTree(runs);
    lab.disk.chdir(runs);
    await store.open();
    if (!lab.call("start", folder, location.href.replace(/#.*/s, ""))) return;
    this.game = { lab, store };
    this.listen(lab, store);
    lab.call("follow_link", location.hash.slice(0, 10_000));
    for (const text of early) lab.call("complain", text);
    requestAnimationFrame(() => this.frame(lab));
  }

  private listen(lab: Lab, store: Store): void {
    const save = (): void => {
      lab.call("save");
      store.save();
    };
    setInterval(save, 1000);
    addEventListener("pagehide", save);
    addEventListener("beforeunload", save);
    addEventListener("blur", save);
    addEventListener("focus", () => void store.fetch());
    addEventListener("hashchange", () => lab.call("follow_link", location.hash.slice(0, 10_000)));
    document.addEventListener("visibilitychange", () => {
      lab.call("hide");
      save();
    });
    document.addEventListener("fullscreenchange", () => this.noteFullscreen());
    document.querySelector("#veil")?.addEventListener("click", () => {
      if (body.state !== "failed") void this.pointer.take();
    });
    onDrop((files) => void this.open(files));
    followPixelRatio();
  }

  private frame(lab: Lab): void {
    if (body.state === "failed") {
      lab.call("hide");
      return;
    }
    requestAnimationFrame(() => this.frame(lab));
    if (!document.hidden && lab.call("frame", body.state === "welcome")) {
      if (this.frames === 0) performance.mark("first frame");
      body.frames = String(++this.frames);
    }
  }

  private noteFullscreen(): void {
    this.fullscreen = document.fullscreenElement !== null;
    this.game?.lab.call("set_fullscreen", this.fullscreen);
  }

  private async open(coming: Promise<Dropped[]>): Promise<void> {
    if (!this.game) return;
    const { lab, store } = this.game;
    try {
      const files = await coming;
      if (files.reduce((sum, { file }) => sum + file.size, 0) > mostDroppedMiB * 2 ** 20) {
        throw new Error(`the page takes at most ${String(mostDroppedMiB)} MiB at once`);
      }
      const paths: string[] = [];
      for (const { path, file } of files) {
        paths.push(store.admit(`${runs}/${path}`, new Uint8Array(await file.arrayBuffer())));
      }
      lab.call("begin_drop");
      for (const path of paths) lab.call("drop", path.slice(runs.length + 1));
      lab.call("end_drop");
      if (body.state === "welcome") enter("waiting");
    } catch (error) {
      lab.call("complain", `Those files cannot be read: ${describe(error)}`);
    }
  }
}

/** SDL looks at the ratio only on a resize, and a move to another display need not be one. */
function followPixelRatio(): void {
  const changed = (): void => {
    dispatchEvent(new UIEvent("resize"));
    followPixelRatio();
  };
  const ratio = matchMedia(`(resolution: ${String(devicePixelRatio)}dppx)`);
  ratio.addEventListener("change", changed, { once: true });
}

if (matchMedia("(any-pointer: coarse)").matches && !matchMedia("(any-pointer: fine)").matches) {
  fail("strafelab needs a keyboard and a mouse, and this device has only a touch screen.");
} else if (!document.createElement("canvas").getContext("webgl2")) {
  fail("strafelab needs WebGL 2, which this browser lacks or has switched off.");
} else {
  canvas.addEventListener("webglcontextlost", () =>
    fail("The browser has taken the graphics away from this page. Reload it to play on."),
  );
  addEventListener("error", (event) => fail(`The game has stopped: ${event.message}`));
  new Visit().start().catch((error: unknown) => fail(`The game cannot start: ${describe(error)}`));
}
