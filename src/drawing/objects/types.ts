import type { ClassRow } from "../../formats/dxf/classes.ts";
import type { Tags, TagValue } from "../../formats/tags.ts";
import type { Curve } from "../../geometry/curve.ts";
import type { Matrix } from "../../geometry/matrix.ts";
import type { Vec3 } from "../../geometry/vector.ts";
import type { Fonts } from "../../text/fonts.ts";
import type { TextLayout } from "../../text/layout.ts";
import type { Drawing, DrawingRecord, TableName } from "../drawing.ts";
import type { BlockUse, Figure } from "../shapes/figures.ts";
import type { Stretcher } from "../shapes/stretcher.ts";
import type { TagMapper } from "../shapes/tag-mapper.ts";
import type { AwkwardForm } from "./awkward/form.ts";

// What a type's module declares. This file imports nothing from its own folder.

export interface Rule {
  readonly test: (value: TagValue) => boolean;
  /** The words that complete the error message "must be …". */
  expected(): string;
}

/** One group code of a subclass. */
export interface Field<Value = unknown> {
  readonly code: number;
  /** `always` is written even with its default value; `optional` only with another value. */
  readonly presence: "required" | "always" | "optional" | "repeated";
  readonly default?: TagValue;
  /** For a repeated field: every code of the run, which keeps the order it is given in. */
  readonly run?: readonly number[];
  readonly rule?: Rule;
  /** The symbol table in which the value must be a name. */
  readonly refers?: TableName;
  /** The system variable that gives a new record its value. */
  readonly current?: string;
  /** Its value in a record's tags. */
  read(tags: Tags): Value;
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
  | "map"
  | "rows";

export type PropValue =
  | null
  | string
  | number
  | boolean
  | Vec3
  | readonly Vec3[]
  | readonly number[]
  | readonly string[]
  | readonly (readonly string[])[]
  | Readonly<Record<string, string | number>>;

/** What a property is read from. `tags` may be an earlier state of the record. */
export interface Subject {
  readonly drawing: Drawing;
  readonly record: DrawingRecord;
  readonly schema: TypeSchema;
  readonly tags: Tags;
}

/** The tags of a record while properties are being set. Each value is checked as it goes in. */
export interface Draft {
  readonly drawing: Drawing;
  readonly schema: TypeSchema;
  /** Undefined while the record is being made. */
  readonly record: DrawingRecord | undefined;
  tags: Tags;
  /** The property being set, for errors. */
  label: string;
  /** Each value that was put, even one that equals its default and so leaves no tag. */
  readonly chosen: Map<number, TagValue>;
  /** Work on other records, done once this one is written. */
  readonly afterwards: ((record: DrawingRecord) => void)[];
  number(code: number): number;
  put(code: number, value: TagValue): void;
  putBits(code: number, mask: number, on: boolean): void;
  drop(...codes: number[]): void;
  /** Replaces the repeated field that `code` belongs to. */
  putRun(code: number, run: Tags): void;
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
  /** Set if the prop is computed from other props. A diff names those, and not this one. */
  readonly derived?: boolean;
  /** Left out of listings; it can still be read, set and selected on. */
  readonly quiet?: boolean;
  /** Setting it gives the record's texts other places, as a new row does in a table. */
  readonly movesTexts?: boolean;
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

/** Values by property name, typed or as a command line gives them. */
export type PropInputs = Readonly<Record<string, unknown>>;

/** One text that a record holds, such as an attribute's value or a table's cell. */
export interface TextSlot {
  /** The record that stores it. */
  readonly record: DrawingRecord;
  /** The property that sets it, such as `text` or `cell.2.0`. */
  readonly name: string;
  /** With its formatting codes. */
  readonly content: string;
  /** Which codes it may have: those of one line of text, or those of MTEXT. */
  readonly format: "text" | "mtext";
  /** The name of its text style. */
  readonly style: string;
}

export interface PlacedText {
  layout: TextLayout;
  /** From the layout's coordinates to those of the entity's block or space. */
  matrix: Matrix;
  /** The groups of the MTEXT, if the text is one. */
  mtext?: Tags;
}

/** An entity's own groups for a curve, and those of its VERTEX records. */
export interface StoredCurve {
  body: Tags;
  vertices?: Tags[];
}

/** The records that were reshaped, erased or added, each with its former tags if it had any. */
export type Edits = ReadonlyMap<DrawingRecord, Tags | undefined>;

/** What can be done with a type. Other code asks for these instead of listing the types that have them. */
export interface Capabilities {
  /** The one curve that the entity is, in WCS. */
  curve?(subject: Subject): Curve | undefined;
  /** Its groups for a curve, if this type stores such curves. `like` lends its thickness and flags. */
  fromCurve?(curve: Curve, like?: Subject): StoredCurve | undefined;
  /** What it looks like, for pictures, bounds and selection by place. The default is its curve, or its blocks. */
  figures?(subject: Subject, fonts?: Fonts): Figure[];
  /** The blocks that it shows. */
  blocks?(subject: Subject): BlockUse[];
  /** Whether inserts leave it out when it is part of their block. */
  isHiddenInBlock?(tags: Tags): boolean;
  texts?(subject: Subject): TextSlot[];
  /** For an entity that is one text: its characters, laid out. */
  placeText?(drawing: Drawing, tags: Tags, fonts?: Fonts): PlacedText;
  /** Its tags after a move, turn, mirror or scale; or its new curve, which another type may have to store. */
  transform?(subject: Subject, mapper: TagMapper): Tags | Curve;
  /** The point that decides whether STRETCH moves the whole entity. */
  anchor?(subject: Subject): Vec3;
  /** Its tags after STRETCH. The default goes by its anchor, or else by its curve. */
  stretch?(subject: Subject, stretcher: Stretcher): Tags;
  /** The figures that become entities when it is exploded. */
  explode?(subject: Subject): Figure[];
  /** Brings what is computed from its groups, such as a dimension's picture, up to date after they changed. */
  redraw?(subject: Subject, before: Tags): void;
  /**
   * Called when it, or a record that lists it as a reactor, was reshaped or erased. It follows, or lets go.
   * A second call with the same edits changes nothing more.
   */
  follow?(subject: Subject, edits: Edits): void;
  /** For an object in an extension dictionary: called when its entity was changed, with the transform if there was one. */
  followOwner?(subject: Subject, owner: Subject, before: Tags | undefined, matrix?: Matrix): void;
  /** For a field: one value of a dynamic block's parameter. Angles are radians. */
  parameterValue?(subject: Subject, id: number, output: string): string | number | { angle: number } | undefined;
  /** For a type that holds fields outside its own text: evaluates each with `refresh`, and shows the values. */
  updateFields?(
    subject: Subject,
    refresh: (
      scope: { drawing: Drawing; holder: DrawingRecord; cell?(row: number, column: number): number | undefined },
      field: DrawingRecord,
    ) => unknown,
  ): void;
  /** Called on a new copy. `copies` are all the records that were made with it. */
  afterCopy?(subject: Subject, copies: ReadonlySet<DrawingRecord>): void;
}

/** Everything known about one DXF record type. */
export interface TypeSchema extends Capabilities {
  readonly dxf: string;
  /** The name in selectors and verbs. */
  readonly name: string;
  /** The name that `add` knows it by, where another type has the same `name`. */
  readonly alias?: string;
  readonly objectName: string;
  readonly category: "entity" | "table" | "object";
  readonly subclasses: readonly Subclass[];
  readonly props: Props;
  /** Where several schemas share a DXF type: whether this is the one for these tags. The first is the fallback. */
  matches?(tags: Tags): boolean;
  /** How a new record is made: by default from props or groups, with `groups` only from those, with `nothing` in neither way. */
  readonly madeFrom?: "groups" | "nothing";
  /** For an entity that a file must declare in its CLASSES section. Without it, only a file that does so can hold one. */
  readonly dxfClass?: ClassRow;
  /** Other ways to store the same entity, which the verifier tries. */
  readonly awkward?: readonly AwkwardForm[];
  /** Left out of help, and of the lists of types in errors. */
  readonly unlisted?: boolean;
  /** Whether `entmake` refuses a list without the subclass markers, as it does for every type newer than R12. */
  readonly needsMarkers?: boolean;
  /** Whether `entmake` passes over groups that the type does not have, although it needs markers. */
  readonly ignoresStrayGroups?: boolean;
  /** Set if the order of the type's own groups carries meaning. They are then kept exactly as given. */
  readonly verbatim?: boolean;
  /** Codes that another subclass of the record uses for something else. */
  readonly reused?: readonly number[];
  /** Groups that name a table entry, beside the fields with `refers`. */
  readonly names?: Readonly<Record<number, TableName>>;
  /** A list of pointers, from which a save takes those whose targets are gone. Other such pointers are cleared. */
  readonly pointerList?: { code: number; countCode?: number; tagsAfter?: number };
  /** Set if its points are stored in WCS and not in the OCS of its normal. */
  readonly inWorld?: boolean;
  /** Set for an annotation, which never bounds an area that is picked for a hatch or a boundary. */
  readonly isAnnotation?: boolean;
  /** Set if it is left behind when its owner is copied. */
  readonly isNotCopied?: boolean;
  /** The property of its owner under which a diff reports changes to it. */
  readonly reportedAs?: string;
  /** The bits of group 70 that a CAD program sets by itself. A diff leaves them out. */
  readonly bookkeepingFlags?: number;
  /** Whether a change to this group is one that a CAD program makes by itself. A diff leaves it out. */
  isBookkeeping?(code: number, before: Subject, after: Subject): boolean;
  /** For a type that is not made from its groups: makes a plain one, on which the props are then set. */
  make?(drawing: Drawing, input: (name: string) => PropValue | undefined, space?: DrawingRecord): DrawingRecord;
  /** The groups that a record made from props starts with. */
  seed?(drawing: Drawing, inputs: PropInputs): Tags;
  /** Refuses tags that do not suit the drawing. `before` is absent for a new record. */
  check?(drawing: Drawing, tags: Tags, owner: DrawingRecord | undefined, before?: Tags): void;
  /** Refuses a list that `entmake` does not take, although props and files may hold such values. */
  checkEntmake?(tags: Tags): void;
  /** Called when props have been written to it. `before` is absent for a new record. */
  afterProps?(subject: Subject, before?: Tags): void;
  /** Fills in what follows from other tags, such as counts, and rejects tags that disagree. */
  finish?(tags: Tags, before?: Tags): Tags;
  /** Spells out what a file leaves unsaid, beyond the defaults of single fields. */
  expand?(tags: Tags): Tags;
}

/** What a type's module gives. The rest has defaults. */
export type Definition = Pick<TypeSchema, "dxf"> & Partial<Omit<TypeSchema, "category">>;
