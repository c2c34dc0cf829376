// A browser in a real window, with no driver: it gets real keys and clicks, and shows real dialogs.
// The page that it is served has one script added, which reports what the page is doing.

import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { json } from "node:stream/consumers";
import type { TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { serve } from "./server.mts";
import { pageFile, results } from "./visitor.mts";

const probe = `<script type="module">
  const visit = performance.timeOrigin;
  let corner;
  addEventListener("mousemove", (event) => {
    if (!event.isTrusted || document.pointerLockElement) return;
    corner = [event.screenX - event.clientX, event.screenY - event.clientY];
  }, true);
  const outcome = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
  async function stored() {
    if (!document.body.dataset.frames) return "";
    const database = await outcome(indexedDB.open("strafelab"));
    const files = await outcome(database.transaction("files").objectStore("files").getAll());
    database.close();
    return files.map((bytes) => new TextDecoder().decode(bytes)).join("");
  }
  for (;;) {
    const report = {
      visit, corner, stored: await stored(), size: [innerWidth, innerHeight],
      state: document.body.dataset.state, frames: Number(document.body.dataset.frames ?? 0),
      title: document.title, link: location.hash, held: document.pointerLockElement !== null,
      card: document.querySelector("main").innerText,
    };
    await fetch("/report", { method: "POST", body: JSON.stringify(report) }).catch(() => {});
    await new Promise((done) => setTimeout(done, 100));
  }
</script>`;

interface Report {
  visit: number;
  corner?: [number, number];
  stored: string;
  size: [number, number];
  state: string;
  frames: number;
  title: string;
  link: string;
  held: boolean;
  card: string;
}

const firefoxSettings = {
  "browser.aboutwelcome.enabled": false,
  "browser.shell.checkDefaultBrowser": false,
  "browser.preonboarding.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "termsofuse.bypassNotification": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
};

/** Each gives the command that opens an address, with a new profile in a folder. */
export const browsers: Record<string, (address: string, home: string) => string[]> = {
  Chromium: (address, home) => [
    process.env.CHROMIUM ?? "chromium",
    ...(process.getuid?.() === 0 ? ["--no-sandbox", "--test-type"] : []),
    `--user-data-dir=${home}/profile`,
    "--no-first-run",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    address,
  ],
  Firefox: (address, home) => {
    mkdirSync(`${home}/profile`);
    const lines = Object.entries(firefoxSettings).map(
      ([name, value]) => `user_pref("${name}", ${value});\n`,
    );
    writeFileSync(`${home}/profile/user.js`, lines.join(""));
    // Otherwise it fills a small screen, and cannot be resized.
    const window = { "main-window": { width: "800", height: "700", sizemode: "normal" } };
    const layout = { "chrome://browser/content/browser.xhtml": window };
    writeFileSync(`${home}/profile/xulstore.json`, JSON.stringify(layout));
    return ["firefox-esr", "--no-remote", "--profile", `${home}/profile`, address];
  },
  WebKit: (address) => [
    execFileSync("sh", ["-c", "ls /usr/lib/*/webkit2gtk-4.*/MiniBrowser | tail -1"])
      .toString()
      .trim(),
    address,
  ],
};

export function xdotool(...words: string[]) {
  return execFileSync("xdotool", words, { encoding: "utf8", timeout: 120_000 }).trim();
}

export class Desktop {
  private last: Report | undefined;

  private constructor(private readonly name: string) {}

  static async open(t: TestContext, name: string, link = "") {
    const desktop = new Desktop(name);
    const page = readFileSync(pageFile, "utf8").replace("default-src", "connect-src 'self'; $&");
    const server = await serve(async (request, response) => {
      if (request.method === "POST") desktop.last = (await json(request)) as Report;
      response.setHeader("Content-Type", "text/html");
      response.end(request.method === "POST" ? "" : page + probe);
    });
    const home = mkdtempSync(`${tmpdir()}/strafelab-`);
    const [program, ...words] = browsers[name](`${server.origin}/strafelab.html${link}`, home);
    const env = { PATH: process.env.PATH, HOME: home, LANG: "C.UTF-8", NO_AT_BRIDGE: "1" };
    const { DISPLAY, XAUTHORITY } = process.env;
    const browser = spawn(program, words, {
      env: { ...env, DISPLAY, XAUTHORITY },
      stdio: "ignore",
      detached: true,
    });
    t.after(() => {
      process.kill(-Number(browser.pid), "SIGKILL");
      server.close();
      rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    });
    await desktop.until("the welcome card", (page) => page.state === "welcome");
    return desktop;
  }

  /** The machine may be slow, so tests wait for the page's state and never for time. */
  async until(what: string, holds: (page: Report) => boolean, meanwhile = () => {}) {
    for (const deadline = Date.now() + 120_000; Date.now() < deadline; await sleep(100)) {
      if (this.last?.state === "failed") throw new Error(this.last.card);
      if (this.last && holds(this.last)) return this.last;
      meanwhile();
    }
    this.picture("stuck");
    throw new Error(`never saw ${what}: ${JSON.stringify({ ...this.last, stored: undefined })}`);
  }

  async frames(count = 3) {
    const seen = this.last;
    const { frames } = await this.until("a report", (page) => page !== seen);
    return this.until("more frames", (page) => page.frames >= frames + count);
  }

  async send(words: string) {
    xdotool(...words.split(" "));
    return this.frames();
  }

  /** Sizes the window so that the page has that size, and finds where the page is. */
  async resize(width: number, height: number) {
    const window = xdotool("search", "--sync", "--onlyvisible", "--name", "strafelab");
    xdotool("windowsize", window, "800", "700", "windowmove", window, "0", "0");
    const { size } = await this.frames();
    const outer = [800 + width - size[0], 700 + height - size[1]].map(String);
    xdotool("windowsize", window, ...outer, "windowactivate", window);
    await this.until("the new size", (page) => page.size.join() === [width, height].join());
    await this.send("mousemove 300 300 mousemove 310 310");
  }

  /** To a place in the page. */
  async moveTo(x: number, y: number) {
    const { corner = [0, 0] } = await this.until("the mouse", (page) => !!page.corner);
    await this.send(`mousemove ${corner[0] + x} ${corner[1] + y}`);
  }

  async click(x: number, y: number) {
    await this.moveTo(x, y);
    await this.send("click 1");
  }

  picture(name: string) {
    execFileSync("scrot", ["--overwrite", `${results}/${this.name}-${name}.png`]);
  }
}
