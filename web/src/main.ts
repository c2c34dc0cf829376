import { enter, fail, hideProgress, labelKeys, showProgress, state } from "./cards";
import { bytesOf, copy, download, type Dropped, onDrop, pickFiles } from "./files";
import { guardWelcome, shareKeys } from "./keys";
import { type Lab, loadLab, type Page } from "./lab";
import { Layout } from "./layout";
import { Pointer } from "./pointer";
import { Store } from "./store";

const folder = "/strafelab";
/** Dropped maps lie beside the recordings, so that a recording names its map with no folder. */
const runs = `${folder}/runs`;
const mostDroppedMiB = 1024;

const canvas = document.querySelector("canvas") as HTMLCanvasElement;

function nextFrame(): Promise<number> {
  return new Promise(requestAnimationFrame);
}

function describe(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

class Visit implements Page {
  private game: { lab: Lab; store: Store } | undefined;
  private fullscreen = false;
  private frames = 0;
  private hasStarted = false;
  private isUnsaved = false;
  /** What the address is to end with, until it does. */
  private wantedLink: string | undefined;
  private lastDrop = Promise.resolve();
  private readonly layout = new Layout(() => this.labelKeys());
  private readonly pointer: Pointer = new Pointer(
    canvas,
    () => this.game?.lab.call("open_panel"),
    () => this.chooseCard(),
  );

  copy = (text: string): void => void copy(text);
  download = download;
  fail = (why: string): void => fail(`${why}. Reload the page to play again.`);
  pickFiles = (): void => pickFiles((files) => this.drop(files));

  tuningChanged(link: string): void {
    this.wantedLink = link;
    this.isUnsaved = true;
  }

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

  private chooseCard(): void {
    this.hasStarted ||= this.pointer.held;
    enter(!this.hasStarted ? "welcome" : this.pointer.awaitsClick ? "waiting" : "playing");
  }

  private leaveWelcome(): void {
    this.hasStarted = true;
    this.chooseCard();
  }

  private async play(): Promise<void> {
    await this.pointer.take();
    this.leaveWelcome();
  }

  private labelKeys(): void {
    labelKeys((letters) => this.layout.labelsOf(letters));
    for (const [key, label] of this.layout.all()) this.game?.lab.call("set_key_label", key, label);
  }

  /** Returns whether the text has been dealt with. */
  private paste(text: string): boolean {
    // A string reaches the game on its stack.
    if (text.length <= 100_000) return this.game?.lab.call("paste", text) ?? false;
    this.game?.lab.call("complain", "That is over 100,000 characters. Drop it as a file instead.");
    return true;
  }

  async start(): Promise<void> {
    void this.layout.load();
    guardWelcome(() => void this.play());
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
    this.labelKeys();
    lab.call("follow_link", location.hash.slice(0, 10_000));
    for (const text of early) lab.call("complain", text);
    requestAnimationFrame(() => this.frame(lab));
  }

  private listen(lab: Lab, store: Store): void {
    const save = (): void => this.save();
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
      if (state() !== "failed") void this.play();
    });
    // Safari opens a dialog, writes the clipboard or locks the pointer only while it is handling a
    // click or a key. So the game must see those at once; ImGui takes two frames over each.
    const answerNow = (): void => {
      for (let left = 2; left > 0 && state() === "playing" && !this.pointer.held; --left) {
        this.draw(lab, true);
      }
    };
    canvas.addEventListener("mousedown", answerNow);
    canvas.addEventListener("click", answerNow);
    addEventListener("keydown", (event) => event.key === "Enter" && answerNow());
    onDrop((files) => this.drop(files));
    followPixelRatio();
  }

  private save(): void {
    this.isUnsaved = false;
    this.game?.lab.call("save");
    this.game?.store.save();
    if (this.wantedLink === undefined) return;
    try {
      history.replaceState(null, "", location.href.replace(/#.*/s, "") + this.wantedLink);
      this.wantedLink = undefined;
    } catch {
      // Browsers limit how often the address may change. The next save tries again.
    }
  }

  private frame(lab: Lab): void {
    if (state() === "failed") {
      lab.call("hide");
      return;
    }
    requestAnimationFrame(() => this.frame(lab));
    if (!document.hidden) this.draw(lab, false);
  }

  private draw(lab: Lab, urgent: boolean): void {
    if (lab.call("frame", state() === "welcome", urgent)) {
      if (this.frames === 0) performance.mark("first frame");
      document.body.dataset.frames = String(++this.frames);
    }
    if (this.isUnsaved) this.save();
  }

  private noteFullscreen(): void {
    this.fullscreen = document.fullscreenElement !== null;
    this.game?.lab.call("set_fullscreen", this.fullscreen);
  }

  /** Drops are opened one after another, in the order that they came. */
  private drop(files: Promise<Dropped[]>): void {
    this.lastDrop = this.lastDrop.then(() => this.open(files));
  }

  private async open(coming: Promise<Dropped[]>): Promise<void> {
    if (!this.game) return;
    const { lab, store } = this.game;
    try {
      showProgress("Finding the files");
      const paths = await readInto(store, await coming);
      if (paths.length === 0) return;
      showProgress("Opening", 1);
      await nextFrame();
      await nextFrame();
      lab.call("begin_drop");
      // A folder goes to the game as a whole, as it does on the desktop.
      for (const name of new Set(paths.map((path) => path.replace(/\/.*/s, "")))) {
        lab.call("drop", `${runs}/${name}`);
      }
      lab.call("end_drop");
      this.leaveWelcome();
      this.draw(lab, true);
    } catch (error) {
      lab.call("complain", `Those files cannot be read: ${describe(error)}`);
    } finally {
      hideProgress();
    }
  }
}

/** Returns where the files now are, from the folder of runs. */
async function readInto(store: Store, files: Dropped[]): Promise<string[]> {
  const total = files.reduce((sum, { file }) => sum + file.size, 0);
  if (total > mostDroppedMiB * 2 ** 20) {
    throw new Error(`the page takes at most ${String(mostDroppedMiB)} MiB at once`);
  }
  const inMiB = (size: number): string => (size / 2 ** 20).toFixed(0);
  const paths: string[] = [];
  let done = 0;
  for (const { path, file } of files) {
    const bytes = await bytesOf(file, (size) => {
      done += size;
      showProgress(`Reading ${file.name}: ${inMiB(done)} of ${inMiB(total)} MiB`, done / total);
    });
    paths.push(store.admit(`${runs}/${path}`, bytes).slice(runs.length + 1));
  }
  return paths;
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
