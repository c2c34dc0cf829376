// The compiled game. src/app/web/main.cpp has the other end of these calls.

/** What the game asks of the page. */
export interface Page {
  copy(text: string): void;
  download(name: string, bytes: Uint8Array<ArrayBuffer>): void;
  fail(why: string): void;
  pickFiles(): void;
  show(wantsMouse: boolean, wantsFullscreen: boolean): void;
  /** `link` is what the address must end with, for a reload to play the same tuning. */
  tuningChanged(link: string): void;
}

/** The part that we use of Emscripten's file system, which lies in memory. */
export interface Disk {
  analyzePath(path: string): { exists: boolean };
  chdir(path: string): void;
  isDir(mode: number): boolean;
  mkdirTree(path: string): void;
  readFile(path: string): Uint8Array<ArrayBuffer>;
  readdir(path: string): string[];
  stat(path: string): { mode: number; size: number; mtime: Date };
  unlink(path: string): void;
  writeFile(path: string, bytes: Uint8Array, options: { canOwn: boolean }): void;
}

interface Calls {
  start: [folder: string, page: string];
  frame: [behindTitle: boolean, urgent: boolean];
  save: [];
  hide: [];
  open_panel: [];
  set_fullscreen: [fullscreen: boolean];
  follow_link: [address: string];
  set_key_label: [key: string, label: string];
  paste: [text: string];
  complain: [text: string];
  begin_drop: [];
  drop: [file: string];
  end_drop: [];
}

export interface Lab {
  disk: Disk;
  call<Name extends keyof Calls>(name: Name, ...values: Calls[Name]): boolean;
}

interface Module {
  FS: Disk;
  ccall(name: string, result: "boolean", types: string[], values: unknown[]): boolean;
}

declare const createLab: (options: {
  canvas: HTMLCanvasElement;
  page: Page;
  wasmBinary: ArrayBuffer;
}) => Promise<Module>;

/** The page holds the WebAssembly gzipped, in pieces of base64. */
declare const pieces: string[];

export async function loadLab(canvas: HTMLCanvasElement, page: Page): Promise<Lab> {
  const packed = new Blob(
    pieces.splice(0).map((piece) => Uint8Array.from(atob(piece), (byte) => byte.charCodeAt(0))),
  );
  const unpacked = packed.stream().pipeThrough(new DecompressionStream("gzip"));
  const wasmBinary = await new Response(unpacked).arrayBuffer();
  const module = await createLab({ canvas, page, wasmBinary });
  return {
    disk: module.FS,
    call: (name, ...values) =>
      module.ccall(
        `lab_${name}`,
        "boolean",
        values.map((value) => typeof value),
        values,
      ),
  };
}

/** The disk takes the bytes over, and does not copy them. */
export function writeFile(disk: Disk, path: string, bytes: Uint8Array): void {
  disk.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  disk.writeFile(path, bytes, { canOwn: true });
}
