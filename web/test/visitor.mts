// The built page in real Chromium, used only as a player could.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { type BrowserContext, chromium, type Page } from "playwright-core";

const root = fileURLToPath(new URL("../..", import.meta.url));
export const pageFile = `${root}/build-web/strafelab.html`;
export const address = pathToFileURL(pageFile).href;
export const results = `${root}/build-web/results`;
export const size = { width: 720, height: 540 };
mkdirSync(results, { recursive: true });

export const room = `{ "classname" "worldspawn"
{
( -900 0 0 ) ( -900 1 0 ) ( -900 0 1 ) floor 0 0 0 1 1
( 0 -900 0 ) ( 0 -900 1 ) ( 1 -900 0 ) floor 0 0 0 1 1
( 0 0 -16 ) ( 1 0 -16 ) ( 0 1 -16 ) floor 0 0 0 1 1
( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) floor 0 0 0 1 1
( 0 900 0 ) ( 1 900 0 ) ( 0 900 1 ) floor 0 0 0 1 1
( 900 0 0 ) ( 900 0 1 ) ( 900 1 0 ) floor 0 0 0 1 1
}
}
{ "classname" "info_player_start" "origin" "0 0 24" }
`;

export function native(...words: string[]) {
  return execFileSync(`${root}/build/strafelab`, words, { encoding: "utf8" });
}

export function launch(headless = true) {
  return chromium.launch({
    executablePath: execFileSync("sh", ["-c", 'command -v "${CHROMIUM:-chromium}"'])
      .toString()
      .trim(),
    headless,
    args: [
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      "--disable-background-networking",
      "--disable-quic",
    ],
  });
}

export class Visitor {
  readonly requests: string[] = [];
  readonly logged: string[] = [];
  readonly errors: string[] = [];

  private constructor(readonly page: Page) {
    page.setDefaultTimeout(120_000);
    page.on("request", (request) => this.requests.push(request.url()));
    page.on("console", (message) => this.logged.push(message.text()));
    page.on("pageerror", (error) => this.errors.push(error.message));
  }

  static async arrive(context: BrowserContext, link = "") {
    const visitor = new Visitor(await context.newPage());
    await visitor.page.goto(address + link);
    return visitor;
  }

  async until(state: string) {
    await this.page.waitForSelector(`body[data-state=${state}]`, { state: "attached" });
  }

  async frameCount() {
    return Number(await this.page.getAttribute("body", "data-frames"));
  }

  /** The machine may be slow, so tests wait for frames and never for time. */
  async frames(count = 3) {
    const wanted = (await this.frameCount()) + count;
    while ((await this.frameCount()) < wanted) {
      if (await this.page.$("body[data-state=failed]")) throw new Error(await this.message());
      await this.page.waitForTimeout(20);
    }
  }

  message() {
    return this.page.innerText("#message");
  }

  async play() {
    await this.until("welcome");
    await this.page.mouse.click(size.width / 2, size.height / 2);
    await this.until("playing");
    await this.frames();
  }

  async press(key: string) {
    await this.page.keyboard.press(key);
    await this.frames();
  }

  async drag(x: number, y: number, by: number) {
    const { mouse } = this.page;
    for (const step of [
      () => mouse.move(x, y),
      () => mouse.down(),
      () => mouse.move(x + by, y),
      () => mouse.up(),
    ]) {
      await step();
      await this.frames(2);
    }
  }

  /** Pastes a line into the console, and closes that again. */
  async enter(line: string) {
    await this.press("Backquote");
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), line);
    for (const key of ["Control+v", "Enter", "Backquote"]) await this.press(key);
    await this.frames();
  }

  async link() {
    await this.enter("link");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async drop(name: string, text: string) {
    const dataTransfer = await this.page.evaluateHandle(
      (file) => {
        const files = new DataTransfer();
        files.items.add(new File([file.text], file.name));
        return files;
      },
      { name, text },
    );
    await this.page.dispatchEvent("body", "drop", { dataTransfer });
    await this.frames();
  }

  /** As from a file manager, which is the only way to drop a folder. */
  async dropFromDisk(...files: string[]) {
    const browser = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await browser.send("Input.dispatchDragEvent", { type, x: 50, y: 50, data });
    }
  }

  /** The game names its map in the title. */
  async untilMap(name: string) {
    while ((await this.page.title()) !== `strafelab - ${name}`) await this.frames(1);
  }

  async download(cause: () => Promise<void>) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), cause()]);
    const file = `${results}/${download.suggestedFilename()}`;
    await download.saveAs(file);
    return { file, text: readFileSync(file, "utf8") };
  }

  async picture(name: string) {
    await this.page.screenshot({ path: `${results}/${name}.png` });
  }
}
