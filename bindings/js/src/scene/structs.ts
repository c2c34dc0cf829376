// What a scene takes and gives, and those structs of the header in the scratch words.

import { float, heap, putFloats, scratch, textAt, type Vec3, vector, word } from "../module.js";
import { type Command, type Contact, readSurface } from "../player.js";
import type { Placement, Space } from "../world.js";

/** Along the axes. The library gives the least corner as `min`, and takes any two opposite ones. */
export interface Box {
  min: Vec3;
  max: Vec3;
}

export interface MapOptions extends Space {
  /** For messages. */
  name?: string;
}

export interface CrateOptions {
  /** At which players push it: by default 100 units a second, which is 2.54 m/s. */
  pushSpeed?: number;
  /** Sliding, it slows down by this times gravity. By default 1. */
  friction?: number;
}

/** Something that happened during a tick. */
export interface SceneEvent {
  /**
   * - `entered`, `left`: `body` has entered or left the trigger `other`.
   * - `blocked`: `body` has kept the mover `other` from moving.
   * - `fired`: the map's body `other`, or 0, has triggered the entities named `text`.
   * - `message`: the map shows `text` to the player.
   * - `teleported`: the map has moved the player, to face the yaw `value`.
   * - `clockStarted`, `checkpoint`, `finished`: of the player's lap, after `value` seconds.
   */
  kind:
    | "entered"
    | "left"
    | "blocked"
    | "fired"
    | "message"
    | "teleported"
    | "clockStarted"
    | "checkpoint"
    | "finished";
  /** The player or crate that it happened to, or that caused it; else 0. */
  body: number;
  other: number;
  value: number;
  text: string;
}

/**
 * A body as it is now. Its position is a player's feet, the middle of a crate or of a trigger that
 * you added, or a mover's. For a map's other bodies it is how they have moved from where the map
 * draws them.
 */
export interface Body extends Required<Placement> {
  kind: "player" | "crate" | "mover" | "trigger";
  bounds: Box;
  /** For a player or a crate, relative to what they stand on. */
  velocity: Vec3;
  /** A map's wall may vanish, and its trigger or key be used up. */
  isPresent: boolean;
  /** Of a map's body, or "". */
  classname: string;
  /** Its `targetname`, or "". */
  name: string;
}

/** What a sweep or a ray has met. */
export interface Hit extends Contact {
  /** The share of the way that was free. It stops up to 1/8 unit short of the surface. */
  fraction: number;
  /** It overlaps an obstacle at the start, */
  startsSolid: boolean;
  /** and the same one at the end. */
  allSolid: boolean;
}

// In the order of the header's numbers.
const bodyKinds: Body["kind"][] = ["player", "crate", "mover", "trigger"];
const eventKinds: SceneEvent["kind"][] = [
  "entered",
  "left",
  "blocked",
  "fired",
  "message",
  "teleported",
  "clockStarted",
  "checkpoint",
  "finished",
];

/** @internal How many fields these structs have. */
export const [mapFields, commandFields, eventFields, bodyFields, hitFields] = [6, 6, 6, 21, 10];

/** @internal Returns the address, as the next two do. */
export function putBox(address: number, { min, max }: Box) {
  return putFloats(address, min.x, min.y, min.z, max.x, max.y, max.z);
}

/** @internal */
export function putCrate(address: number, box: Box, { pushSpeed, friction }: CrateOptions) {
  putBox(address + 4, box);
  putFloats(address + 28, pushSpeed ?? 0, friction ?? 0);
  heap.words[address >> 2] = 40;
  heap.words[(address >> 2) + 9] = (pushSpeed === 0 ? 1 : 0) | (friction === 0 ? 2 : 0);
  return address;
}

/** @internal */
export function putSweep(address: number, from: Vec3, to: Vec3, half: Vec3) {
  putFloats(address + 4, from.x, from.y, from.z, to.x, to.y, to.z, half.x, half.y, half.z);
  heap.words[address >> 2] = 40;
  return address;
}

/** @internal */
export function readCommand(): Required<Command> {
  const held = word(scratch, 1);
  return {
    forward: float(scratch, 2),
    side: float(scratch, 3),
    pitch: float(scratch, 4),
    yaw: float(scratch, 5),
    jump: (held & 1) !== 0,
    crouch: (held & 2) !== 0,
    sprint: (held & 4) !== 0,
  };
}

/** @internal */
export function readEvent(): SceneEvent {
  return {
    kind: eventKinds[word(scratch, 1)] as SceneEvent["kind"],
    body: word(scratch, 2),
    other: word(scratch, 3),
    value: float(scratch, 4),
    text: textAt(word(scratch, 5)),
  };
}

/** @internal */
export function readBody(): Body {
  return {
    kind: bodyKinds[word(scratch, 1)] as Body["kind"],
    position: vector(scratch, 2),
    axis: vector(scratch, 5),
    degrees: float(scratch, 8),
    bounds: { min: vector(scratch, 9), max: vector(scratch, 12) },
    velocity: vector(scratch, 15),
    isPresent: word(scratch, 18) !== 0,
    classname: textAt(word(scratch, 19)),
    name: textAt(word(scratch, 20)),
  };
}

/** @internal `undefined` if all the way was free. */
export function readHit(): Hit | undefined {
  const hit = {
    fraction: float(scratch, 1),
    normal: vector(scratch, 2),
    startsSolid: word(scratch, 5) !== 0,
    allSolid: word(scratch, 6) !== 0,
    ...readSurface(7),
  };
  return hit.fraction < 1 || hit.startsSolid ? hit : undefined;
}
