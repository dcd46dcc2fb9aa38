import type { Tags, TagValue } from "../../formats/tags.ts";
import type { Vec3 } from "../../geometry/vector.ts";
import type { Drawing, DrawingRecord } from "../drawing.ts";
import type { Draft } from "./draft.ts";

export interface Rule {
  readonly test: (value: TagValue) => boolean;
  /** Finishes "must be …". */
  readonly expected: string;
}

/** One group code of a subclass. */
export interface Field {
  readonly code: number;
  /** `always` is written even with its default value; `optional` only with another value. */
  readonly presence: "required" | "always" | "optional" | "repeated";
  readonly default?: TagValue;
  /** For a repeated field: every code of the run, which keeps the order it is given in. */
  readonly run?: readonly number[];
  readonly rule?: Rule;
  /** The symbol table in which the value must be a name. */
  readonly refers?: string;
  /** The system variable that gives a new record its value. */
  readonly current?: string;
}

export interface Subclass {
  readonly marker: string;
  readonly fields: readonly Field[];
}

/** What a value means to a drafter. Verification alters one value of each kind. */
export type PropKind = "position" | "size" | "text" | "colour" | "layer" | "angle" | "other";

export type ValueType =
  | "number"
  | "integer"
  | "angle"
  | "boolean"
  | "string"
  | "name"
  | "choice"
  | "color"
  | "lineweight"
  | "point"
  | "points"
  | "numbers"
  | "names"
  | "map";

export type PropValue =
  | null
  | string
  | number
  | boolean
  | Vec3
  | readonly Vec3[]
  | readonly number[]
  | readonly string[]
  | Readonly<Record<string, string>>;

/** What a property is read from. `tags` may be an earlier state of the record. */
export interface Subject {
  readonly drawing: Drawing;
  readonly record: DrawingRecord;
  readonly schema: TypeSchema;
  readonly tags: Tags;
}

/** A named property. Angles are degrees, points are in WCS, and lineweights are millimetres. */
export interface Prop {
  readonly type: ValueType;
  readonly kind: PropKind;
  /** The group codes that hold it. None for a value that is worked out, or kept in other records. */
  readonly codes: readonly number[];
  /** The bits of a flags code that hold it. */
  readonly mask?: number;
  /** Whether it holds every tag with its codes, not only the first. */
  readonly repeated?: boolean;
  /** Another view of stored values: a diff does not name it. */
  readonly derived?: boolean;
  /** Left out of listings; it can still be read, set and selected on. */
  readonly quiet?: boolean;
  readonly aliases?: readonly string[];
  readonly activex?: string;
  /** For a choice: the name of each stored number. */
  readonly choices?: Readonly<Record<number, string>>;
  readonly help?: string;
  get(subject: Subject): PropValue;
  /** The value has been coerced to `type`. */
  set?(draft: Draft, value: never): void;
  /** The texts that a selector compares with, where they differ from the value. */
  search?(subject: Subject): string[];
}

export type Props = Readonly<Record<string, Prop>>;

/** Everything known about one DXF record type. */
export interface TypeSchema {
  readonly dxf: string;
  /** The name in selectors and verbs. */
  readonly name: string;
  readonly objectName: string;
  readonly category: "entity" | "table" | "object";
  readonly subclasses: readonly Subclass[];
  readonly props: Props;
  /** Whether `entmake` refuses a list without the subclass markers, as it does for every type newer than R12. */
  readonly needsMarkers?: boolean;
  /** The codes after the common ones depend on their order, so they are kept as given. */
  readonly verbatim?: boolean;
  /** Codes that another subclass of the record uses for something else. */
  readonly reused?: readonly number[];
  /** Fills in what follows from other tags, such as counts, and rejects tags that disagree. */
  finish?(tags: Tags, before?: Tags): Tags;
  /** Spells out what a file leaves unsaid, beyond the defaults of single fields. */
  expand?(tags: Tags): Tags;
}
