import {
  blank,
  c,
  check,
  float,
  Handle,
  hashAt,
  heap,
  lending,
  putVector,
  scratch,
  succeeds,
  type Vec3,
  vector,
  word,
} from "./module.js";
import type { Settings } from "./settings.js";
import type { Surface, World } from "./world.js";

/** What the player asks for during one tick. Hold a tapped key until a tick has taken it. */
export interface Command {
  /** -1 to 1. */
  forward?: number;
  /** -1 to 1; 1 is right. */
  side?: number;
  /** Degrees, as is `yaw`. The world's `Space` says which way they turn. */
  pitch?: number;
  yaw?: number;
  jump?: boolean;
  crouch?: boolean;
  sprint?: boolean;
}

/** A player, and what happened in their last tick. */
export interface State {
  feet: Vec3;
  /** Per second. On a mover, it is relative to that. */
  velocity: Vec3;
  onGround: boolean;
  crouched: boolean;
  /** 0 dry, 1 feet wet, 2 swimming, 3 eyes under. */
  waterLevel: number;
  jumped: boolean;
  landed: boolean;
  /** Leaning on a wall or sliding along it is no hit. */
  hitWall: boolean;
  bounced: boolean;
  enteredWater: boolean;
  leftWater: boolean;
  /** The world has closed in on the player. */
  squeezed: boolean;
  landingSpeed: number;
  impactSpeed: number;
  /** Negative for a step down. */
  stepHeight: number;
  /** How far a mover has turned underfoot. Add it to the yaw. */
  turned: number;
  /** The body of a mover that was held back, or 0. */
  squeezedBy: number;
}

/** A surface that the player has met. */
export interface Contact extends Surface {
  /** A unit vector, toward the player. */
  normal: Vec3;
}

/** Where to draw from. */
export interface Camera {
  /** With bob and step smoothing. */
  eye: Vec3;
  forward: Vec3;
  /** With the lean. */
  up: Vec3;
  /** The lean, in degrees. In three.js it is `rotation.z`, in the order "YXZ". */
  roll: number;
  /** How far the bob has raised the eye. */
  bob: number;
  /** From the gun's resting place. */
  gunShift: Vec3;
}

/** @internal How many fields these structs of the header have. */
export const [stateFields, contactFields, cameraFields] = [17, 7, 15];

/** @internal A status. */
export const noRoom = 2;

const saveLimit = 256;

/** @internal Returns the address. */
export function putCommand(address: number, command: Command) {
  const { words, floats } = heap;
  const at = address >> 2;
  words[at] = 24;
  words[at + 1] = (command.jump ? 1 : 0) | (command.crouch ? 2 : 0) | (command.sprint ? 4 : 0);
  floats[at + 2] = command.forward ?? 0;
  floats[at + 3] = command.side ?? 0;
  floats[at + 4] = command.pitch ?? 0;
  floats[at + 5] = command.yaw ?? 0;
  return address;
}

/** @internal For `readState` to fill in. */
export function emptyState() {
  return { feet: { x: 0, y: 0, z: 0 }, velocity: { x: 0, y: 0, z: 0 } } as State;
}

/** @internal From the scratch words. Every tick does this, so it makes no object. */
export function readState(state: State) {
  const { words, floats } = heap;
  const { feet, velocity } = state;
  const at = scratch >> 2;
  const events = words[at + 10] as number;
  feet.x = floats[at + 1] as number;
  feet.y = floats[at + 2] as number;
  feet.z = floats[at + 3] as number;
  velocity.x = floats[at + 4] as number;
  velocity.y = floats[at + 5] as number;
  velocity.z = floats[at + 6] as number;
  state.onGround = words[at + 7] !== 0;
  state.crouched = words[at + 8] !== 0;
  state.waterLevel = words[at + 9] as number;
  state.jumped = (events & 1) !== 0;
  state.landed = (events & 2) !== 0;
  state.hitWall = (events & 4) !== 0;
  state.bounced = (events & 8) !== 0;
  state.enteredWater = (events & 16) !== 0;
  state.leftWater = (events & 32) !== 0;
  state.squeezed = (events & 64) !== 0;
  state.landingSpeed = floats[at + 11] as number;
  state.impactSpeed = floats[at + 12] as number;
  state.stepHeight = floats[at + 13] as number;
  state.turned = floats[at + 14] as number;
  state.squeezedBy = words[at + 15] as number;
  return state;
}

/** @internal The body, the surface and the friction, from this field of the scratch words on. */
export function readSurface(field: number): Surface {
  const surface = word(scratch, field + 1);
  return {
    body: word(scratch, field),
    slick: (surface & 1) !== 0,
    ladder: (surface & 2) !== 0,
    friction: float(scratch, field + 2),
  };
}

/** @internal */
export function readContact(): Contact {
  return { normal: vector(scratch, 1), ...readSurface(4) };
}

/** @internal */
export function readGround() {
  const contact = readContact();
  return Object.values(contact.normal).some(Boolean) ? contact : undefined;
}

/** @internal */
export function readCamera(): Camera {
  return {
    eye: vector(scratch, 1),
    forward: vector(scratch, 4),
    up: vector(scratch, 7),
    roll: float(scratch, 10),
    bob: float(scratch, 11),
    gunShift: vector(scratch, 12),
  };
}

/** A player and their camera. They keep the space of their first world. */
export class Player extends Handle {
  /** One object, which every step fills in again. */
  readonly state: Readonly<State> = emptyState();
  settings: Settings;
  world: World;

  /** At rest at `feet`, or at the nearest free spot. */
  constructor(feet: Vec3, settings: Settings, world: World) {
    check(
      c.strafelab_player_create(
        putVector(scratch, feet),
        settings.address,
        world.address,
        scratch + 16,
      ),
    );
    super(word(scratch + 16), c.strafelab_player_destroy);
    this.settings = settings;
    this.world = world;
    this.#refresh();
  }

  /** Plays one tick, of `settings.tickLength` seconds, and returns `state`. */
  step(command: Command): Readonly<State> {
    const address = putCommand(scratch + 4 * stateFields, command);
    const { settings, world } = this;
    const state = blank(stateFields);
    check(c.strafelab_player_step(this.address, address, settings.address, world.address, state));
    return readState(this.state);
  }

  /**
   * Call it every frame with the newest angles. `blend` goes from 0, where the last tick began,
   * to 1, where it ended.
   */
  camera(pitch: number, yaw: number, blend = 1): Camera {
    const { address, settings } = this;
    check(
      c.strafelab_player_camera(address, settings.address, pitch, yaw, blend, blank(cameraFields)),
    );
    return readCamera();
  }

  /** What the player stood on after the last tick; `undefined` in the air. */
  ground(): Contact | undefined {
    check(c.strafelab_player_ground(this.address, blank(contactFields)));
    return readGround();
  }

  /** All that the last tick ran into, stood on or was pushed by, earliest first. */
  contacts(): Contact[] {
    this.#refresh();
    return Array.from({ length: word(scratch, 16) }, (_, index) => {
      check(c.strafelab_player_contact(this.address, index, blank(contactFields)));
      return readContact();
    });
  }

  /** Sets a velocity that neither the ground nor a ladder takes away. */
  launch(velocity: Vec3): void {
    check(c.strafelab_player_launch(this.address, putVector(scratch, velocity)));
    this.#refresh();
  }

  /**
   * To `feet`, or to the nearest free spot within `reach`, whose default suits metres; false if
   * there is none. Velocity, crouch and held keys stay.
   */
  teleport(feet: Vec3, reach = 0.4): boolean {
    const { address, settings, world } = this;
    const status = c.strafelab_player_teleport(
      address,
      putVector(scratch, feet),
      reach,
      settings.address,
      world.address,
    );
    if (!succeeds(status, noRoom)) return false;
    this.#refresh();
    return true;
  }

  /** Becomes the same as another player, camera and all, to rewind. */
  copy(from: Player): void {
    check(c.strafelab_player_copy(this.address, from.address));
    this.#refresh();
  }

  /** All but the camera, as checked bytes that any platform and language loads. */
  save(): Uint8Array {
    check(c.strafelab_player_save(this.address, scratch + 4, saveLimit, scratch));
    return heap.bytes.slice(scratch + 4, scratch + 4 + word(scratch));
  }

  /** Takes what `save` gave. Damaged bytes throw, and change nothing. */
  load(bytes: Uint8Array): void {
    lending((lend) => check(c.strafelab_player_load(this.address, lend(bytes), bytes.length)));
    this.#refresh();
  }

  /** Of what is saved, to compare players over a network. Compare it only within one release. */
  hash(): bigint {
    check(c.strafelab_player_hash(this.address, scratch));
    return hashAt(scratch);
  }

  #refresh() {
    check(c.strafelab_player_state(this.address, blank(stateFields)));
    readState(this.state);
  }
}
