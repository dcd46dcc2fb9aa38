import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import type { Vec3 } from "../../geometry/vector.ts";
import type { Reply } from "./reply.ts";
import type { VerbSession } from "./session.ts";

interface ParamValues {
  string: string;
  /** A whole number, 0 or more. */
  count: number;
  number: number;
  boolean: boolean;
  /** Named values, given as `--prop name=value` on the command line. */
  props: Record<string, unknown>;
  strings: string[];
  objects: unknown[];
}

export interface Param {
  readonly type: keyof ParamValues;
  readonly help?: string;
  readonly required?: true;
  readonly choices?: readonly string[];
  /** Other names for the parameter that callers are likely to guess. */
  readonly aliases?: readonly string[];
  /** Whether the parameter appears only in `help`, and not in the tool schemas sent to a model with every request. */
  readonly unlisted?: true;
}

export type Params = Readonly<Record<string, Param>>;

export type Args<Declared extends Params> = {
  [Name in keyof Declared]:
    | ParamValues[Declared[Name]["type"]]
    | (Declared[Name]["required"] extends true ? never : undefined);
};

export interface SpecValues {
  number: number;
  integer: number;
  angle: number;
  boolean: boolean;
  string: string;
  point: Vec3;
  points: Vec3[];
  numbers: number[];
  /** Entities, given as handles, a path or a selector. */
  entities: DrawingRecord[];
  /** Any value, which is passed on unchecked. */
  any: unknown;
}

export interface PropSpec {
  readonly type: keyof SpecValues;
  readonly help?: string;
  readonly required?: true;
  readonly choices?: readonly string[];
  readonly aliases?: readonly string[];
}

export type PropSpecs = Readonly<Record<string, PropSpec>>;

export interface Picture {
  bytes: Buffer;
  mimeType: string;
}

export interface CallOptions {
  signal?: AbortSignal;
  onProgress?(text: string, done?: number, total?: number): void;
  /** An id shared by the changes that one call makes to a set of drawings, so that they are undone together. */
  setId?: string;
}

/** The drawing that a verb is working on, with the state of the call. */
export interface Scope {
  readonly drawing: Drawing;
  readonly session: VerbSession;
  /** Whether to skip the protections against broad changes and against editing locked layers. */
  readonly force: boolean;
  /** In a batch, what each earlier item made or found. Later items refer to these as `$0`, `$1` and so on. */
  readonly results: DrawingRecord[][];
  /** Whether to keep the reply short. In a batch, a changing item's reply does not repeat its props. */
  readonly isBrief?: boolean;
  /** The records that this call made or found. */
  result: DrawingRecord[];
  /** Anything else that an action adds to its reply. */
  notes?: Record<string, unknown>;
}

export interface Call extends CallOptions {
  readonly session: VerbSession;
  /** The call's `dwg` argument, which names the drawing. */
  readonly dwg: string | undefined;
  /** Runs `work` on the drawing, or on the file `dwg` of a set. A throw or `ok: false` undoes all its changes. */
  withDrawing(work: (scope: Scope) => Reply | Promise<Reply>, dwg?: string): Promise<Reply>;
  /** A picture for a caller that can display one. */
  picture?: Picture;
}

/**
 * The most that a verb can do. `writes-files` is for pictures, reports and the like, and `copies-drawing` for a drawing
 * under another name. Locking, saving, MCP's hints and the agent's choice of tools all follow from it.
 */
export type Effect = "reads" | "writes-files" | "copies-drawing" | "changes-drawing";

export interface Verb<Declared extends Params = Params> {
  readonly name: string;
  readonly summary: string;
  readonly params: Declared;
  /** The parameters that the command line takes without a flag, in order. */
  readonly positional?: readonly string[];
  readonly effect: Effect;
  /** Whether the verb's input is AutoLISP or a script. */
  readonly takesCode?: boolean;
  /** Whether the verb also takes the paths of open files, such as /documents. */
  readonly takesDocuments?: boolean;
  /** Whether the verb is run on each drawing in turn when `dwg` is a folder or a pattern. */
  readonly repeatsOverSet?: boolean;
  /** Whether the verb runs the caller's code on their drawing, so that a server offers it only on request. */
  readonly needsLisp?: boolean;
  /** Each action with the props that it takes, for `help`. */
  readonly actions?: Readonly<Record<string, { readonly summary: string; readonly props: PropSpecs }>>;
  readonly examples: readonly string[];
  run(args: Args<Declared>, call: Call): Reply | Promise<Reply>;
}

export const defineVerb = <const Declared extends Params>(verb: Verb<Declared>): Verb => verb as unknown as Verb;

export const DWG = { dwg: { type: "string", help: "Drawing file; default: the last one named" } } as const;
export const FORCE = { force: { type: "boolean" } } as const;
export const CHANGING = { ...DWG, ...FORCE, acceptLoss: { type: "boolean" } } as const;
export const DRY_RUN = { dryRun: { type: "boolean" } } as const;
export const TABLE_ENCODING = {
  encoding: { type: "string", unlisted: true, help: "Of a CSV file, if it cannot be told; such as gbk" },
} as const;
export const PROPS = { props: { type: "props" } } as const;
export const PAGING = { limit: { type: "count" }, offset: { type: "count" } } as const;
export const PATH = {
  type: "string",
  help: "Path, handles or selector",
  aliases: ["selector", "handle", "target"],
} as const;
export const SELECTOR = {
  type: "string",
  help: "Selector, path or handles",
  aliases: ["path", "handle", "target"],
} as const;
