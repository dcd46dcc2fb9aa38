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
  /** Returns the words that complete the error message "must be …". */
  expected(): string;
}

/** The declaration of one group code in a DXF subclass. */
export interface Field<Value = unknown> {
  readonly code: number;
  /** When the group is written: `always` even with its default value, and `optional` only with another value. */
  readonly presence: "required" | "always" | "optional" | "repeated";
  readonly default?: TagValue;
  /** For a repeated field, all the codes in the repeating sequence. Their tags keep the order they are given in. */
  readonly run?: readonly number[];
  readonly rule?: Rule;
  /** The symbol table that must have an entry named by this field's value. */
  readonly refers?: TableName;
  /** The system variable that gives this field its value in a new record. */
  readonly current?: string;
  /** Reads the field's value from a record's tags. */
  read(tags: Tags): Value;
}

export interface Subclass {
  readonly marker: string;
  readonly fields: readonly Field[];
}

/** What a prop means to a drafter. To test a task's checks, the verifier makes one value of each kind wrong. */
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

/** A record with all that is needed to read its props. `tags` may be an earlier state of the record. */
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
  /** The record being edited, or undefined if it is being created. */
  readonly record: DrawingRecord | undefined;
  tags: Tags;
  /** The name of the prop being set, for error messages. */
  label: string;
  /** Every value that was set, even one that equals its default and so leaves no tag. */
  readonly chosen: Map<number, TagValue>;
  /** Functions that update other records once this one is written. */
  readonly afterwards: ((record: DrawingRecord) => void)[];
  number(code: number): number;
  put(code: number, value: TagValue): void;
  putBits(code: number, mask: number, on: boolean): void;
  drop(...codes: number[]): void;
  /** Replaces all the tags of the repeated field that `code` belongs to. */
  putRun(code: number, run: Tags): void;
}

/** A named property of a record. Angles are degrees, points are in WCS, and lineweights are millimetres. */
export interface Prop {
  readonly type: ValueType;
  readonly kind: PropKind;
  /** The group codes that store the prop. It has none if it is computed, or stored in other records. */
  readonly codes: readonly number[];
  /** The bits that store the prop, if its group is a set of flags. */
  readonly mask?: number;
  /** Whether the prop covers every tag with its codes, and not only the first. */
  readonly repeated?: boolean;
  /** Whether the prop is computed from other props. A diff names those, and not this one. */
  readonly derived?: boolean;
  /** Whether the prop is left out of listings. It can still be read, set and selected on. */
  readonly quiet?: boolean;
  /** Whether setting the prop gives the record's texts other positions, as a new row does in a table. */
  readonly movesTexts?: boolean;
  readonly aliases?: readonly string[];
  readonly activex?: string;
  /** For a prop with fixed choices, the name of each stored number. */
  readonly choices?: Readonly<Record<number, string>>;
  readonly help?: string;
  get(subject: Subject): PropValue;
  /** Writes the prop. The value has already been converted to `type`. */
  set?(draft: Draft, value: never): void;
  /** Returns the texts that a selector compares with, if they differ from the prop's value. */
  search?(subject: Subject): string[];
}

export type Props = Readonly<Record<string, Prop>>;

/** Values by prop name, either typed or as text from a command line. */
export type PropInputs = Readonly<Record<string, unknown>>;

/** One text that a record holds, such as an attribute's value or a table's cell. */
export interface TextSlot {
  /** The record that stores the text. */
  readonly record: DrawingRecord;
  /** The prop that sets the text, such as `text` or `cell.2.0`. */
  readonly name: string;
  /** The text, including its formatting codes. */
  readonly content: string;
  /** Which formatting codes the text may have: those of TEXT, or those of MTEXT. */
  readonly format: "text" | "mtext";
  /** The name of the text's style. */
  readonly style: string;
}

export interface PlacedText {
  layout: TextLayout;
  /** The matrix from the coordinates of the laid-out text to those of the entity's block or space. */
  matrix: Matrix;
  /** The tags of the MTEXT, if the text is one. */
  mtext?: Tags;
}

/** A curve encoded as tags: those of the entity, and those of its VERTEX records if it has any. */
export interface StoredCurve {
  body: Tags;
  vertices?: Tags[];
}

/** Maps each record that was reshaped, erased or added to its former tags, if it had any. */
export type Edits = ReadonlyMap<DrawingRecord, Tags | undefined>;

/** What can be done with a type. Other code asks for these instead of listing the types that have them. */
export interface Capabilities {
  /** Returns the entity's geometry as one curve, in WCS. */
  curve?(subject: Subject): Curve | undefined;
  /** Encodes a curve as this type, if it can store such curves. The thickness and flags are taken from `like`. */
  fromCurve?(curve: Curve, like?: Subject): StoredCurve | undefined;
  /** Returns what the entity looks like, for pictures, bounds and picking. The default is its curve, or its blocks. */
  figures?(subject: Subject, fonts?: Fonts): Figure[];
  /** Lists the blocks that the entity shows. */
  blocks?(subject: Subject): BlockUse[];
  /** Whether inserts hide the entity when it is part of their block. */
  isHiddenInBlock?(tags: Tags): boolean;
  texts?(subject: Subject): TextSlot[];
  /** Lays out and positions the characters of an entity that is a single text. */
  placeText?(drawing: Drawing, tags: Tags, fonts?: Fonts): PlacedText;
  /** Returns the entity's tags after a transform, or its new curve, which another type may have to store. */
  transform?(subject: Subject, mapper: TagMapper): Tags | Curve;
  /** Returns the point that decides whether STRETCH moves the whole entity. */
  anchor?(subject: Subject): Vec3;
  /** Returns the entity's tags after STRETCH. The default uses its anchor, or else its curve. */
  stretch?(subject: Subject, stretcher: Stretcher): Tags;
  /** Returns the figures that become entities when this one is exploded. */
  explode?(subject: Subject): Figure[];
  /** Updates what is computed from the record's tags, such as a dimension's block, after the tags changed. */
  redraw?(subject: Subject, before: Tags): void;
  /**
   * Called when this record, or one that lists it as a reactor, was reshaped or erased. It updates itself to match, or ends the
   * association. A second call with the same edits changes nothing more.
   */
  follow?(subject: Subject, edits: Edits): void;
  /** Called on an object in an extension dictionary when its entity was changed, with the transform if there was one. */
  followOwner?(subject: Subject, owner: Subject, before: Tags | undefined, matrix?: Matrix): void;
  /** Returns a value of a dynamic block's parameter, for a text field to show. Angles are radians. */
  parameterValue?(subject: Subject, id: number, output: string): string | number | { angle: number } | undefined;
  /** Evaluates each text field with `refresh` and shows the values, for a type, such as a table, that holds many. */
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
  /** The type's name in selectors and verbs. */
  readonly name: string;
  /** The name that the `add` verb uses for this type, if another type has the same `name`. */
  readonly alias?: string;
  readonly objectName: string;
  readonly category: "entity" | "table" | "object";
  readonly subclasses: readonly Subclass[];
  readonly props: Props;
  /** Whether this schema fits these tags, if several schemas share a DXF type. The first schema is the fallback. */
  matches?(tags: Tags): boolean;
  /** Limits how a record can be created: only from raw `groups`, or not at all. By default props work too. */
  readonly madeFrom?: "groups" | "nothing";
  /** The type's entry in a file's CLASSES section. Without it, the type can be added only to files that have the entry. */
  readonly dxfClass?: ClassRow;
  /** Other ways to store the same entity, which the verifier tries. */
  readonly awkward?: readonly AwkwardForm[];
  /** Whether the type is left out of help, and of the lists of types in error messages. */
  readonly unlisted?: boolean;
  /** Whether `entmake` refuses a list without the subclass markers, as it does for every type newer than R12. */
  readonly needsMarkers?: boolean;
  /** Whether `entmake` ignores a group that the type does not have. Other types with `needsMarkers` refuse such a list. */
  readonly ignoresStrayGroups?: boolean;
  /** Whether the order of the type's own groups carries meaning, so that they are kept exactly as given. */
  readonly verbatim?: boolean;
  /** Group codes that another subclass of the record uses for something else. */
  readonly reused?: readonly number[];
  /** More group codes that hold a table entry's name, beyond the fields declared with `refers`. */
  readonly names?: Readonly<Record<number, TableName>>;
  /** A list of pointers in the record. A save removes those whose targets are gone; other dead pointers are set to 0. */
  readonly pointerList?: { code: number; countCode?: number; tagsAfter?: number };
  /** Whether the type's points are stored in WCS, and not in the OCS of its normal. */
  readonly inWorld?: boolean;
  /** Whether the type is an annotation, which never bounds an area that is picked for a hatch or a boundary. */
  readonly isAnnotation?: boolean;
  /** Whether the record is left behind when its owner is copied. */
  readonly isNotCopied?: boolean;
  /** The prop of the record's owner under which a diff reports changes to this record. */
  readonly reportedAs?: string;
  /** The bits of group 70 that a CAD program sets by itself. A diff leaves them out. */
  readonly bookkeepingFlags?: number;
  /** Whether a change to this group is one that a CAD program makes by itself. A diff leaves it out. */
  isBookkeeping?(code: number, before: Subject, after: Subject): boolean;
  /** Creates a default record, on which the props are then set. It is for types that are not built from their groups. */
  make?(drawing: Drawing, input: (name: string) => PropValue | undefined, space?: DrawingRecord): DrawingRecord;
  /** Returns the tags that a record created from props starts with. */
  seed?(drawing: Drawing, inputs: PropInputs): Tags;
  /** Throws if the tags are not valid in this drawing. `before` is absent for a new record. */
  check?(drawing: Drawing, tags: Tags, owner: DrawingRecord | undefined, before?: Tags): void;
  /** Throws on a list that `entmake` would refuse, although props and files may hold such values. */
  checkEntmake?(tags: Tags): void;
  /** Called after props have been written to the record. `before` is absent for a new record. */
  afterProps?(subject: Subject, before?: Tags): void;
  /** Fills in what follows from other tags, such as counts, and rejects tags that disagree. */
  finish?(tags: Tags, before?: Tags): Tags;
  /** Adds the values that a file leaves implicit, beyond the defaults of single fields. */
  expand?(tags: Tags): Tags;
}

/** What a type's module passes in to register itself. The rest of the schema has defaults. */
export type Definition = Pick<TypeSchema, "dxf"> & Partial<Omit<TypeSchema, "category">>;
