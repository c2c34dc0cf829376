import {
  c,
  check,
  Handle,
  type Lend,
  lending,
  putFloats,
  scratch,
  StrafelabError,
  type Vec3,
  whole,
  word,
} from "./module.js";

/** What every length, speed and angle is in. Angles are degrees. */
export interface Space {
  /**
   * By default y is up and right-handed, as in three.js: yaw 0 faces -z and 90 faces -x, and pitch
   * looks up. Left-handed, they face +z and +x; with z up, +x and +y. In those, pitch looks down.
   */
  axes?: "y-up" | "y-up-left-handed" | "z-up";
  /** Your length of one unit: by default 0.0254 with y up, and 1 with z up. */
  scale?: number;
}

export interface Surface {
  /** A number of your choosing, which comes back in contacts. */
  body: number;
  /** As a floor, a factor on the player's friction, from 0 to 100. */
  friction: number;
  /** As a floor: no friction, weak keys, and slopes pull. */
  slick: boolean;
  /** As a wall, it can be climbed. */
  ladder: boolean;
}

export type Contents = "solid" | "empty" | "water" | "slime" | "lava";

/** Points are flat: x, y, z, x, y, z and so on. */
export type Shape = Partial<Surface> &
  (
    | {
        /** Triangles, solid from both sides. Without `indices`, each three points are one. */
        points: ArrayLike<number>;
        indices?: ArrayLike<number>;
      }
    | ((
        | { /** Two opposite corners. */ box: ArrayLike<number> }
        | { /** Any points, of which it is the convex hull. */ hull: ArrayLike<number> }
      ) & { contents?: "solid" | "water" | "slime" | "lava" })
  );

/** A shape is turned about its own origin, and then moved. */
export interface Placement {
  position: Vec3;
  /** Up, by default. */
  axis?: Vec3;
  degrees?: number;
}

// In the order of the header's numbers.
const allAxes = ["z-up", "y-up", "y-up-left-handed"];
/** @internal */
export const allContents: readonly Contents[] = ["solid", "empty", "water", "slime", "lava"];

const shapeFields = 10;

function bitsOf(number: number) {
  return new Uint32Array(Float32Array.of(number).buffer)[0] as number;
}

/** @internal */
export function lendSpace({ axes = "y-up", scale = 0 }: Space, lend: Lend) {
  return lend(Uint32Array.of(12, allAxes.indexOf(axes), bitsOf(scale)));
}

/** @internal */
export function upIn({ axes }: Space): Vec3 {
  return axes === "z-up" ? { x: 0, y: 0, z: 1 } : { x: 0, y: 1, z: 0 };
}

/** @internal Returns the address. */
export function putPlacement(address: number, placement: Placement, up: Vec3) {
  const { position, axis = up, degrees = 0 } = placement;
  return putFloats(address, position.x, position.y, position.z, axis.x, axis.y, axis.z, degrees);
}

function outlineOf(shape: Shape) {
  if ("points" in shape) {
    const count = shape.points.length / 3;
    const indices = shape.indices ?? new Uint32Array(count).map((_, index) => index);
    return { kind: 2, points: shape.points, indices, contents: "solid" as const };
  }
  const contents = shape.contents ?? "solid";
  if ("box" in shape) return { kind: 0, points: shape.box, indices: [], contents };
  if ("hull" in shape) return { kind: 1, points: shape.hull, indices: [], contents };
  throw new StrafelabError("a shape needs points, a box or a hull");
}

function fieldsOf(shape: Shape, index: number, lend: Lend) {
  const { kind, points, indices, contents } = outlineOf(shape);
  const { body = 0, friction = 1, slick, ladder } = shape;
  const name = `shape ${index}:`;
  if (points.length % 3 !== 0) throw new StrafelabError(`${name} each point needs three numbers`);
  return [
    4 * shapeFields,
    kind,
    lend(new Float32Array(points)),
    lend(Uint32Array.from(indices, (corner) => whole(corner, `${name} an index`))),
    points.length / 3,
    indices.length,
    allContents.indexOf(contents),
    whole(body, `${name} the body`),
    (slick ? 1 : 0) | (ladder ? 2 : 0) | (friction === 0 ? 4 : 0),
    bitsOf(friction),
  ];
}

/** What stands still, which is copied and never changes, and movers. */
export class World extends Handle {
  /** @internal */
  readonly up: Vec3;

  constructor(shapes: Shape[], space: Space = {}) {
    lending((lend) => {
      const fields = new Uint32Array(shapes.flatMap((shape, i) => fieldsOf(shape, i, lend)));
      check(c.strafelab_world_create(lendSpace(space, lend), lend(fields), shapes.length, scratch));
    });
    super(word(scratch), c.strafelab_world_destroy);
    this.up = upIn(space);
  }

  /**
   * Adds a lift, a door or a turntable, which carries and pushes players. `body` is not 0 and is
   * its alone. It has the shape of another world.
   */
  addMover(body: number, shape: World, placement: Placement): void {
    const place = putPlacement(scratch, placement, this.up);
    check(c.strafelab_world_add_mover(this.address, whole(body, "a body"), shape.address, place));
  }

  removeMover(body: number): void {
    check(c.strafelab_world_remove_mover(this.address, whole(body, "a body")));
  }

  /**
   * Says where a mover goes in the next tick. Call it before every tick, also when it stands still.
   * `from` defaults to the last `to`; give it to rewind, or to jump without pushing anybody.
   */
  move(body: number, to: Placement, from?: Placement): void {
    const start = from ? putPlacement(scratch + 32, from, this.up) : 0;
    const end = putPlacement(scratch, to, this.up);
    check(c.strafelab_world_move(this.address, whole(body, "a body"), start, end));
  }
}
