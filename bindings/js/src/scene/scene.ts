import {
  blank,
  c,
  check,
  float,
  Handle,
  hashAt,
  heap,
  lending,
  linesAt,
  putVector,
  requireInit,
  scratch,
  StrafelabError,
  succeeds,
  type Vec3,
  vector,
  whole,
  word,
} from "../module.js";
import {
  type Camera,
  cameraFields,
  type Command,
  type Contact,
  contactFields,
  emptyState,
  noRoom,
  putCommand,
  readCamera,
  readContact,
  readGround,
  readState,
  type State,
  stateFields,
} from "../player.js";
import { Settings } from "../settings.js";
import {
  allContents,
  type Contents,
  lendSpace,
  type Placement,
  putPlacement,
  upIn,
  type World,
} from "../world.js";
import {
  type Body,
  bodyFields,
  type Box,
  commandFields,
  type CrateOptions,
  eventFields,
  type Hit,
  hitFields,
  mapFields,
  type MapOptions,
  putBox,
  putCrate,
  putSweep,
  readBody,
  readCommand,
  readEvent,
  readHit,
  type SceneEvent,
} from "./structs.js";

/** A status. */
const noTarget = 5;

/** @internal */
export function requireScene() {
  requireInit();
  if (!Object.hasOwn(c, "strafelab_scene_create")) {
    throw new StrafelabError(
      'the module that is loaded has no scene: call only the init() of "strafelab/scene"',
    );
  }
}

/** Where a call's input goes, clear of the answer at the start of the scratch words. */
function input() {
  return scratch + 256;
}

function id(body: number) {
  return whole(body, "a body");
}

/** For a call that fills in a list of bodies, as far as it fits, and gives the whole count. */
function listOf(fill: (bodies: number, capacity: number, count: number) => number) {
  const read = (bodies: number) => Array.from({ length: word(scratch) }, (_, i) => word(bodies, i));
  const room = 60;
  check(fill(scratch + 4, room, scratch));
  const count = word(scratch);
  if (count <= room) return read(scratch + 4);
  return lending((lend) => {
    const bodies = lend(new Uint32Array(count));
    check(fill(bodies, count, scratch));
    return read(bodies);
  });
}

/** A scene that the module has just made. */
interface Made {
  address: number;
  up: Vec3;
  start?: Vec3;
  startYaw?: number;
  warnings?: readonly string[];
}

function create(world: World, settings: Settings): Made {
  requireScene();
  check(c.strafelab_scene_create(world.address, settings.address, scratch));
  return { address: word(scratch), up: world.up };
}

/**
 * A whole game: what stands still, and players, crates, movers and triggers. A number names each
 * body, and 0 is none. Those that you add get numbers from 2^30 up.
 */
export class Scene extends Handle {
  /** Of the map that was opened: its start, for a player's feet. */
  readonly start: Readonly<Vec3>;
  readonly startYaw: number;
  /** A line for each thing that was skipped in the map. */
  readonly warnings: readonly string[];
  readonly #up: Vec3;

  /** In the world's space, with its shapes and a copy of the settings. The world has no movers. */
  constructor(world: World, settings: Settings);
  /** @internal */
  constructor(made: Made);
  constructor(...from: [World, Settings] | [Made]) {
    if (from.length === 1 && from[0] instanceof Handle) {
      throw new StrafelabError("a scene needs a world and settings");
    }
    const made = from.length === 1 ? from[0] : create(...from);
    super(made.address, c.strafelab_scene_destroy);
    this.#up = made.up;
    this.start = made.start ?? { x: 0, y: 0, z: 0 };
    this.startYaw = made.startYaw ?? 0;
    this.warnings = made.warnings ?? [];
  }

  /**
   * The bytes of a .map or a .bsp, or a .map's text, with its doors, lifts, triggers, teleporters,
   * crates and clock running. It has no player yet.
   */
  static open(
    map: ArrayBuffer | ArrayBufferView | string,
    settings: Settings,
    options: MapOptions = {},
  ): Scene {
    requireScene();
    const data = typeof map === "string" ? new TextEncoder().encode(map) : map;
    const bytes = ArrayBuffer.isView(data) ? data : new Uint8Array(data);
    lending((lend) =>
      check(
        c.strafelab_scene_open_bytes(
          lendSpace(options, lend),
          lend(bytes),
          bytes.byteLength,
          lend(options.name ?? "map"),
          settings.address,
          blank(mapFields),
          input(),
        ),
      ),
    );
    return new Scene({
      address: word(input()),
      up: upIn(options),
      start: vector(scratch, 1),
      startYaw: float(scratch, 4),
      warnings: linesAt(word(scratch, 5)),
    });
  }

  /** A new scene with the same space and state. */
  clone(): Scene {
    check(c.strafelab_scene_clone(this.address, scratch));
    const { start, startYaw, warnings } = this;
    return new Scene({ address: word(scratch), up: this.#up, start, startYaw, warnings });
  }

  /** A copy of the settings. To change them, change that and give it to `setSettings`. */
  getSettings(): Settings {
    const settings = new Settings();
    check(c.strafelab_scene_get_settings(this.address, settings.address));
    return settings;
  }

  /** Copies them in, for all the players. */
  setSettings(settings: Settings): void {
    check(c.strafelab_scene_set_settings(this.address, settings.address));
  }

  /** At `feet`, or at the nearest free spot. Two players collide only if both are solid. */
  addPlayer(feet: Vec3, { collides = true } = {}): number {
    const place = putVector(input(), feet);
    check(c.strafelab_scene_add_player(this.address, place, collides ? 1 : 0, scratch));
    return word(scratch);
  }

  /** A box that falls, stacks, slides and can be pushed. There must be room for it. */
  addCrate(box: Box, options: CrateOptions = {}): number {
    check(c.strafelab_scene_add_crate(this.address, putCrate(input(), box, options), scratch));
    return word(scratch);
  }

  /** A lift or a door in the shape of a world, which carries and pushes players and crates. */
  addMover(shape: World, placement: Placement): number {
    const place = putPlacement(input(), placement, this.#up);
    check(c.strafelab_scene_add_mover(this.address, shape.address, place, scratch));
    return word(scratch);
  }

  /** A box that stops nothing, and reports the players and crates that enter and leave it. */
  addTrigger(box: Box): number {
    check(c.strafelab_scene_add_trigger(this.address, putBox(input(), box), scratch));
    return word(scratch);
  }

  /** Removes a body that you added. */
  remove(body: number): void {
    check(c.strafelab_scene_remove(this.address, id(body)));
  }

  /** What the player asks for, in every tick until you set another. */
  setCommand(player: number, command: Command): void {
    check(c.strafelab_scene_set_command(this.address, id(player), putCommand(input(), command)));
  }

  getCommand(player: number): Required<Command> {
    check(c.strafelab_scene_get_command(this.address, id(player), blank(commandFields)));
    return readCommand();
  }

  /**
   * Sends a mover to `goal` at a speed, or within one tick. Any turn is made in the first tick.
   * While a player or a crate cannot give way, it waits.
   */
  moveTo(mover: number, goal: Placement, speed = Infinity): void {
    const place = putPlacement(input(), goal, this.#up);
    check(c.strafelab_scene_move_to(this.address, id(mover), place, speed));
  }

  /**
   * Puts a player's feet, or the middle of a crate or a trigger, at `position`. A player or a crate
   * goes to the nearest free spot within `reach`, whose default suits metres; false if there is none.
   */
  teleport(body: number, position: Vec3, reach = 0.4): boolean {
    const place = putVector(input(), position);
    return succeeds(c.strafelab_scene_teleport(this.address, id(body), place, reach), noRoom);
  }

  /** Sets a player's or crate's velocity. The ground or a ladder does not take it away. */
  launch(body: number, velocity: Vec3): void {
    check(c.strafelab_scene_launch(this.address, id(body), putVector(input(), velocity)));
  }

  /**
   * In the next tick, uses the map's entities of that `targetname`, for a player: by default the
   * first. False if there are none.
   */
  fire(name: string, player = 0): boolean {
    return lending((lend) =>
      succeeds(c.strafelab_scene_fire(this.address, lend(name), id(player)), noTarget),
    );
  }

  /** In the next tick, shoots one of the map's bodies. False unless it can be shot. */
  shoot(body: number, player = 0): boolean {
    return succeeds(c.strafelab_scene_shoot(this.address, id(body), id(player)), noTarget);
  }

  /** Plays one tick, of the settings' `tickLength` seconds. */
  step(): void {
    check(c.strafelab_scene_step(this.address));
  }

  /** What happened in the last tick. */
  events(): SceneEvent[] {
    check(c.strafelab_scene_event_count(this.address, scratch));
    return Array.from({ length: word(scratch) }, (_, index) => {
      check(c.strafelab_scene_event_at(this.address, index, blank(eventFields)));
      return readEvent();
    });
  }

  /** A player, and what the last tick did to them, as a new object. */
  state(player: number): State {
    check(c.strafelab_scene_player_state(this.address, id(player), blank(stateFields)));
    return readState(emptyState());
  }

  /**
   * Call it every frame with the newest angles. `blend` goes from 0, where the last tick began,
   * to 1, where it ended.
   */
  camera(player: number, pitch: number, yaw: number, blend = 1): Camera {
    const camera = blank(cameraFields);
    check(c.strafelab_scene_player_camera(this.address, id(player), pitch, yaw, blend, camera));
    return readCamera();
  }

  /** What the player stood on after the last tick; `undefined` in the air. */
  ground(player: number): Contact | undefined {
    check(c.strafelab_scene_player_ground(this.address, id(player), blank(contactFields)));
    return readGround();
  }

  /** All that the player ran into, stood on or was pushed by in the last tick, earliest first. */
  contacts(player: number): Contact[] {
    check(c.strafelab_scene_player_state(this.address, id(player), blank(stateFields)));
    return Array.from({ length: word(scratch, stateFields - 1) }, (_, index) => {
      check(c.strafelab_scene_player_contact(this.address, player, index, blank(contactFields)));
      return readContact();
    });
  }

  /** Seconds on the player's lap clock. */
  lapTime(player: number): number {
    check(c.strafelab_scene_lap_time(this.address, id(player), scratch));
    return new DataView(heap.bytes.buffer).getFloat64(scratch, true);
  }

  body(body: number): Body {
    check(c.strafelab_scene_body(this.address, id(body), blank(bodyFields)));
    return readBody();
  }

  /** The map's bodies, and then yours. */
  bodies(): number[] {
    return listOf((...list) => c.strafelab_scene_bodies(this.address, ...list));
  }

  /** The bodies that overlap a box, triggers included. For what stands still, use `sweep`. */
  overlaps(box: Box): number[] {
    return listOf((...list) =>
      c.strafelab_scene_overlaps(this.address, putBox(input(), box), ...list),
    );
  }

  /** The players and crates that are in a trigger. */
  occupants(trigger: number): number[] {
    return listOf((...list) => c.strafelab_scene_occupants(this.address, id(trigger), ...list));
  }

  /**
   * Moves the middle of a box through all that is solid but the body `ignored`. `undefined` if it
   * meets nothing.
   */
  sweep(from: Vec3, to: Vec3, halfSize: Vec3, ignored = 0): Hit | undefined {
    const sweep = putSweep(input(), from, to, halfSize);
    check(c.strafelab_scene_sweep(this.address, sweep, id(ignored), blank(hitFields)));
    return readHit();
  }

  /** A sweep of a point, which passes through clip brushes. */
  ray(from: Vec3, to: Vec3, ignored = 0): Hit | undefined {
    const [start, end] = [putVector(input(), from), putVector(input() + 12, to)];
    check(c.strafelab_scene_ray(this.address, start, end, id(ignored), blank(hitFields)));
    return readHit();
  }

  /** What is at a point. */
  contents(point: Vec3): Contents {
    check(c.strafelab_scene_contents(this.address, putVector(input(), point), scratch));
    return allContents[word(scratch)] as Contents;
  }

  /** Becomes the same as another scene, cameras and all, to rewind. */
  copy(from: Scene): void {
    check(c.strafelab_scene_copy(this.address, from.address));
  }

  /** All but the cameras and the shapes, as checked bytes that any platform and language loads. */
  save(): Uint8Array {
    check(c.strafelab_scene_save(this.address, 0, 0, scratch));
    const length = word(scratch);
    return lending((lend) => {
      const bytes = lend(new Uint8Array(length));
      check(c.strafelab_scene_save(this.address, bytes, length, scratch));
      return heap.bytes.slice(bytes, bytes + length);
    });
  }

  /**
   * Takes what `save` gave. This scene must be of the same map or world, and have the saved movers
   * under the same numbers. Damaged bytes throw, and change nothing.
   */
  load(bytes: Uint8Array): void {
    lending((lend) => check(c.strafelab_scene_load(this.address, lend(bytes), bytes.length)));
  }

  /** Of what is saved, to compare scenes over a network. Compare it only within one release. */
  hash(): bigint {
    check(c.strafelab_scene_hash(this.address, scratch));
    return hashAt(scratch);
  }
}
