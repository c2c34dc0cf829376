// The WebAssembly module, which is strafelab.h, and its memory. Every field of a struct there is one
// word of 4 bytes, in the header's order. There are two builds, of which a program loads one: the
// small one lacks the scene's functions.

/** Anything with these will do, such as three.js's `Vector3`. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** Bad input. The call has changed nothing. */
export class StrafelabError extends Error {
  override name = "StrafelabError";
}

type Name =
  | "error"
  | `${"preset" | "cvar"}_${"count" | "at"}`
  | `settings_${"create" | "destroy" | "set" | "get" | "load" | "tick_length"}`
  | `world_${"create" | "destroy" | "add_mover" | "remove_mover" | "move"}`
  | `player_${"create" | "destroy" | "step" | "state" | "ground" | "contact" | "camera"}`
  | `player_${"launch" | "teleport" | "copy" | "save" | "load" | "hash"}`
  | `scene_${"create" | "open_bytes" | "clone" | "destroy" | "copy" | "save" | "load" | "hash"}`
  | `scene_${"set" | "get"}_${"settings" | "command"}`
  | `scene_add_${"player" | "crate" | "mover" | "trigger"}`
  | `scene_${"remove" | "move_to" | "teleport" | "launch" | "fire" | "shoot" | "step"}`
  | `scene_player_${"state" | "ground" | "contact" | "camera"}`
  | `scene_${"event_count" | "event_at" | "lap_time" | "body" | "bodies" | "overlaps"}`
  | `scene_${"occupants" | "sweep" | "ray" | "contents"}`;

type Exports = Record<
  `strafelab_${Name}` | "malloc" | "free" | "_initialize",
  (...words: number[]) => number
> & { memory: WebAssembly.Memory };

/** @internal */
export let c: Exports;

/** @internal The address of 128 words that any call may use. */
export let scratch = 0;

/** @internal Views of the memory, which are new whenever it has grown. */
export const heap = {
  bytes: new Uint8Array(),
  words: new Uint32Array(),
  floats: new Float32Array(),
};

function viewMemory() {
  const { buffer } = c.memory;
  heap.bytes = new Uint8Array(buffer);
  heap.words = new Uint32Array(buffer);
  heap.floats = new Float32Array(buffer);
}

interface Node {
  getBuiltinModule(name: "node:fs"): { readFileSync(file: URL): BufferSource };
}

async function bytesAt(url: URL | string) {
  // Not by `import`, which a bundler would follow.
  const { process } = globalThis as { process?: Node };
  if (process && url instanceof URL && url.protocol === "file:") {
    return process.getBuiltinModule("node:fs").readFileSync(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new StrafelabError(`${url}: cannot be fetched: ${response.status}`);
  return response.arrayBuffer();
}

/** @internal One of the package's .wasm files, and its address beside the package's scripts. */
export interface Build {
  file: string;
  beside: () => URL;
}

/** Where the file is if nobody has moved it. */
async function usualAddress({ file, beside }: Build): Promise<URL | string> {
  // Vite's development server runs a copy of this script from its cache, and leaves the file behind.
  const cache = import.meta.url.indexOf("/node_modules/.vite/");
  if (cache < 0) return beside();
  const request = `${import.meta.url.slice(0, cache)}/@id/strafelab/${file}?import&url`;
  const answer: unknown = await import(/* @vite-ignore */ /* webpackIgnore: true */ request);
  return (answer as { default: string }).default;
}

async function start(build: Build, given?: URL | string | BufferSource) {
  const wasm = given ?? (await usualAddress(build));
  const bytes = wasm instanceof URL || typeof wasm === "string" ? await bytesAt(wasm) : wasm;
  const { instance } = await WebAssembly.instantiate(bytes, {
    env: { emscripten_notify_memory_growth: viewMemory },
  });
  c = instance.exports as Exports;
  viewMemory();
  c._initialize();
  scratch = c.malloc(512);
}

let starting: Promise<void> | undefined;

/** @internal The first build to load is the one that stays. */
export function startOnce(build: Build, wasm?: URL | string | BufferSource) {
  return (starting ??= start(build, wasm).catch((error: unknown) => {
    starting = undefined;
    throw error;
  }));
}

/** @internal */
export function requireInit() {
  if (scratch === 0) throw new StrafelabError("await init() first");
}

/** @internal */
export function check(status: number) {
  if (status !== 0) throw new StrafelabError(textAt(c.strafelab_error()));
}

/** @internal For a call that may fail in one expected way, for which this is false. */
export function succeeds(status: number, failure: number) {
  if (status !== failure) check(status);
  return status === 0;
}

/** @internal Field `index` of the struct at `address`. */
export function word(address: number, index = 0) {
  return heap.words[(address >> 2) + index] as number;
}

/** @internal */
export function float(address: number, index = 0) {
  return heap.floats[(address >> 2) + index] as number;
}

/** @internal */
export function vector(address: number, index: number): Vec3 {
  return { x: float(address, index), y: float(address, index + 1), z: float(address, index + 2) };
}

/** @internal Returns the address. */
export function putFloats(address: number, ...floats: number[]) {
  heap.floats.set(floats, address >> 2);
  return address;
}

/** @internal Returns the address. */
export function putVector(address: number, { x, y, z }: Vec3) {
  return putFloats(address, x, y, z);
}

/** @internal Makes the scratch words a struct of this many fields, to be filled in. */
export function blank(fields: number) {
  heap.words[scratch >> 2] = 4 * fields;
  return scratch;
}

/** @internal A typed array would wrap any other number round, without a word. */
export function whole(number: number, name: string) {
  if (number >>> 0 !== number) {
    throw new StrafelabError(`${name} must be a whole number from 0 to 4294967295`);
  }
  return number;
}

/** @internal */
export function textAt(address: number) {
  return new TextDecoder().decode(heap.bytes.subarray(address, heap.bytes.indexOf(0, address)));
}

/** @internal */
export function linesAt(address: number) {
  return textAt(address).split("\n").slice(0, -1);
}

/** @internal */
export function hashAt(address: number) {
  return (BigInt(word(address, 1)) << 32n) | BigInt(word(address));
}

/** @internal Copies to the module's memory, with a null after it, and returns the address. */
export type Lend = (data: string | ArrayBufferView) => number;

/** @internal What `work` lends is freed afterwards. */
export function lending<Result>(work: (lend: Lend) => Result) {
  requireInit();
  const lent: number[] = [];
  try {
    return work((data) => {
      const view = typeof data === "string" ? new TextEncoder().encode(data) : data;
      const address = c.malloc(view.byteLength + 1);
      if (address === 0) throw new StrafelabError("out of memory");
      lent.push(address);
      heap.bytes.set(new Uint8Array(view.buffer, view.byteOffset, view.byteLength), address);
      heap.bytes[address + view.byteLength] = 0;
      return address;
    });
  } finally {
    for (const address of lent) c.free(address);
  }
}

const forgotten = new FinalizationRegistry((destroy: () => void) => destroy());

/** Something in the module's memory. */
export abstract class Handle {
  /** @internal 0 once disposed of, which the module refuses. */
  address: number;
  readonly #destroy: (address: number) => void;

  /** @internal */
  constructor(address: number, destroy: (address: number) => void) {
    this.address = address;
    this.#destroy = destroy;
    forgotten.register(this, destroy.bind(null, address), this);
  }

  /** Frees it now, and not whenever the garbage collector comes to it. */
  dispose(): void {
    forgotten.unregister(this);
    this.#destroy(this.address);
    this.address = 0;
  }
}
