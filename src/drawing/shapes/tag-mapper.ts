import { type Tag, type Tags, type TagValue, tagValue, withTag } from "../../formats/tags.ts";
import {
  isWorldNormal,
  type Matrix,
  ocsToWorld,
  transformPoint,
  transformVector,
  worldToOcs,
} from "../../geometry/matrix.ts";
import { type PlaneImage, transformPlane } from "../../geometry/transform.ts";
import {
  angleOf,
  normalize,
  normalizeAngle,
  ORIGIN,
  polar,
  samePoint,
  toRadians,
  type Vec3,
  vec3,
  X_AXIS,
  Y_AXIS,
  Z_AXIS,
} from "../../geometry/vector.ts";
import { normalTag, storedAngle } from "./curve.ts";

/** How a group's value behaves under a transform. `angle` is degrees in the OCS. */
export type Role = "point" | "ocsPoint" | "vector" | "direction" | "length" | "angle" | "bulge";
export type Roles = Readonly<Record<number, Role>>;

const XDATA_ROLES: Roles = { 1011: "point", 1012: "vector", 1013: "direction", 1041: "length", 1042: "length" };

/** Applies a transform to the values in one entity's tags. */
export class TagMapper {
  /** The entity's normal before the transform. */
  readonly normal: Vec3;
  readonly plane: PlaneImage;

  constructor(
    readonly matrix: Matrix,
    tags: Tags,
    /** Whether mirrored text reads backwards. */
    readonly mirrorText = false,
  ) {
    this.normal = normalTag(tags);
    this.plane = transformPlane(matrix, this.normal);
  }

  get isTranslation(): boolean {
    const { x, y, z } = this.matrix;
    return samePoint(x, X_AXIS, 1e-13) && samePoint(y, Y_AXIS, 1e-13) && samePoint(z, Z_AXIS, 1e-13);
  }

  ocsPoint(point: Vec3): Vec3 {
    return worldToOcs(transformPoint(this.matrix, ocsToWorld(point, this.normal)), this.plane.normal);
  }

  ocsVector(vector: Vec3): Vec3 {
    return worldToOcs(transformVector(this.matrix, ocsToWorld(vector, this.normal)), this.plane.normal);
  }

  /** Returns the transformed unit vector for a direction that is given in degrees. */
  heading(degrees: number): Vec3 {
    return this.ocsVector(polar(ORIGIN, toRadians(degrees), 1));
  }

  /** Converts a direction to degrees. It returns `former` if that is the same angle, so that a move adds no rounding error. */
  degrees(direction: Vec3, former: number): number {
    const turn = normalizeAngle(angleOf(direction) - toRadians(former) + 1) - 1;
    return Math.abs(turn) < 1e-13 ? former : storedAngle(angleOf(direction));
  }

  value(role: Role, value: TagValue): TagValue {
    if (typeof value === "string") return value;
    if (typeof value === "number") {
      if (role === "angle") return this.degrees(this.heading(value), value);
      if (role === "bulge") return this.plane.mirrored ? 0 - value : value;
      return role === "length" ? this.scaled(value, this.plane.factor) : value;
    }
    const point = vec3(value);
    if (role === "point") return transformPoint(this.matrix, point);
    if (role === "ocsPoint") return this.ocsPoint(point);
    const vector = transformVector(this.matrix, point);
    return role === "direction" ? normalize(vector) : vector;
  }

  /** Scales a length. A factor within rounding of 1 is ignored, so that a rotation leaves lengths exactly as they are. */
  scaled(value: number, factor: number): number {
    return Math.abs(factor - 1) < 1e-13 ? value : value * factor;
  }

  map(tags: Tags, roles: Roles): Tags {
    return tags.map((tag): Tag => {
      const role = roles[tag[0]];
      return role ? [tag[0], this.value(role, tag[1])] : tag;
    });
  }

  /** Transforms a flat entity's tags: the groups listed in `roles`, the thickness and the normal. */
  mapPlanar(tags: Tags, roles: Roles, subclass?: string): Tags {
    const mapped = this.map(tags, { 39: "length", ...roles });
    const needed = tagValue(tags, 210) !== undefined || !isWorldNormal(this.plane.normal);
    return needed ? withTag(mapped, 210, this.plane.normal, subclass) : mapped;
  }

  mapXdata(tags: Tags): Tags {
    return (tags.at(-1)?.[0] ?? 0) < 1000 ? tags : this.map(tags, XDATA_ROLES);
  }
}

/** Sets a group. It is not added if it is missing and `value` equals `absent`, the default for a missing group. */
export function withValue(tags: Tags, code: number, value: number, absent: number, subclass?: string): Tags {
  return tagValue(tags, code) === undefined && value === absent ? tags : withTag(tags, code, value, subclass);
}
