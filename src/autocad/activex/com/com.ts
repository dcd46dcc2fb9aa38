import { Unsupported } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import type { Drawing } from "../../../drawing/drawing.ts";
import { DrawingRecord } from "../../../drawing/records/record.ts";
import { LispError } from "../../../lisp/errors.ts";
import { LispObject, type Value } from "../../../lisp/values.ts";
import type { Session } from "../../session.ts";

/** The session and drawing that an ActiveX object belongs to. */
export interface Context {
  readonly session: Session;
  readonly drawing: Drawing;
  readonly model: ObjectModel;
}

/** Notes in the report that the run relied on a guess at AutoCAD's behaviour, with no reference or recording behind it. */
export function guess({ session }: Pick<Context, "session">, what: string): void {
  session.runtime.guessed.add(what);
}

/** The registry of ActiveX classes. Members reach it through their context, since the classes refer to one another. */
export interface ObjectModel {
  classOf(drawing: Drawing, record: DrawingRecord): ComClass<Context & { record: DrawingRecord }>;
  classNamed(name: string): ComClass;
}

/** One ActiveX call. `plain` is set for `vlax-get`, `vlax-put` and `vlax-invoke`, which use lists in place of arrays. */
export interface Call {
  readonly session: Session;
  readonly plain: boolean;
  /** The session of the object being called, if that object belongs to another drawing. */
  readonly owner?: Session;
}

/** A function that checks and converts one argument of an ActiveX call. It gets `undefined` for an omitted one. */
export type Reader<Result> = ((value: Value | undefined, call: Call) => Result) & { optional?: boolean };

// biome-ignore lint/suspicious/noConfusingVoidType: a member that returns nothing gives nil
type Outcome = Value | void;

export interface Action<Self> {
  readonly readers: readonly Reader<unknown>[];
  run(self: Self, ...args: never[]): Outcome;
  /** Whether the member changes its object, and so is refused on a locked layer. */
  readonly edits?: boolean;
}

/** A member of an ActiveX class. A method has `call`; a property has `get` and perhaps `put`. */
export interface Member<Self> {
  readonly call?: Action<Self>;
  readonly get?: Action<Self>;
  readonly put?: Action<Self>;
}

/** An ActiveX class's members, by their names as Autodesk's reference spells them. */
export type Members<Self> = Readonly<Record<string, Member<Self>>>;

type Results<Readers> = { [Index in keyof Readers]: Readers[Index] extends Reader<infer Result> ? Result : never };

export function action<Self, const Readers extends readonly Reader<unknown>[]>(
  readers: Readers,
  run: (self: Self, ...args: Results<Readers>) => Outcome,
  traits?: Pick<Action<Self>, "edits">,
): Action<Self> {
  return { readers, run: run as Action<Self>["run"], ...traits };
}

type Define = <Self, const Readers extends readonly Reader<unknown>[]>(
  ...args: Parameters<typeof action<Self, Readers>>
) => Member<Self>;

export const method: Define = (readers, run, traits) => ({ call: action(readers, run, traits) });

/** Defines an ActiveX method that changes its object. */
export const edit: Define = (readers, run) => method(readers, run, { edits: true });

export const getter = <Self>(get: (self: Self) => Value): Member<Self> => ({ get: action([], get) });

export function property<Self, Type>(
  reader: Reader<Type>,
  get: (self: Self) => Value,
  put: (self: Self, value: Type) => void,
): Member<Self> {
  return {
    get: action([], get),
    put: action([reader], (self: Self, value) => void put(self, value as Type), { edits: true }),
  };
}

/** Defines an ActiveX method that only affects the screen, and so does nothing here but check its arguments. */
export const onScreen = <Self>(...readers: Reader<unknown>[]): Member<Self> => method(readers, () => null);

interface Traits<Self> {
  /** The name of the class's entry in reference.ts, if it differs from the class's own. */
  readonly reference?: string;
  /** Whether we list only some of the class's members, so that a missing one may still exist in Windows. */
  readonly isPartial?: boolean;
  /** Lists the items that `vlax-for` iterates over. */
  items?(self: Self): Value[];
  /** Returns a key that is equal for all Lisp values that stand for the same object. */
  identity?(self: Self): unknown;
  /** Throws if the object no longer exists. */
  requireLive?(self: Self): void;
  requireWritable?(self: Self): void;
}

/** The traits of a Windows COM server of which the engine implements only the commonest members. */
export const PARTIAL = { isPartial: true, identity: (self: unknown) => self } as const;

/** One COM interface, such as IAcadLine. */
export class ComClass<Self = Context> {
  private readonly byKey: Map<string, Member<Self>>;

  constructor(
    /** The interface's name without the prefix `IAcad`. */
    readonly name: string,
    readonly members: Members<Self>,
    readonly traits: Traits<Self> = {},
  ) {
    this.byKey = new Map(Object.entries(members).map(([spelling, member]) => [spelling.toLowerCase(), member]));
  }

  get interfaceName(): string {
    return /^I[A-Z]/.test(this.name) ? this.name : `IAcad${this.name}`;
  }

  member(name: string): Member<Self> | undefined {
    return this.byKey.get(name.toLowerCase());
  }

  wrap(self: Self): VlaObject {
    return new VlaObject(this as ComClass<unknown>, self);
  }

  /** Returns the state behind an ActiveX object, or undefined if the object is not of this class. */
  selfOf(object: VlaObject): Self | undefined {
    return object.com === (this as ComClass<unknown>) ? (object.self as Self) : undefined;
  }
}

export class VlaObject extends LispObject {
  readonly typeName = "VLA-OBJECT";
  released = false;

  constructor(
    readonly com: ComClass<unknown>,
    readonly self: unknown,
  ) {
    super();
  }

  get identity(): unknown {
    return this.com.traits.identity?.(this.self) ?? (this.self as Partial<Context>).session ?? this.com;
  }

  print(): string {
    if (this.released) return "#<VLA-OBJECT 0000000000000000>";
    const { handle = "0" } = this.identity as { handle?: string };
    return `#<VLA-OBJECT ${this.com.interfaceName} ${handle.toLowerCase().padStart(16, "0")}>`;
  }

  /** Two values for one object are not `eq`, since AutoCAD makes a new wrapper each time that code asks for it. */
  override get isEqWhenEqual(): boolean {
    return false;
  }

  override equals(other: LispObject): boolean {
    if (!(other instanceof VlaObject) || other.identity !== this.identity) return false;
    return other.com === this.com || this.identity instanceof DrawingRecord;
  }
}

/** Returns the ActiveX object for a record. */
export const objectOf = ({ session, drawing, model }: Context, record: DrawingRecord): VlaObject =>
  model.classOf(drawing, record).wrap({ session, drawing, model, record });

/** Makes a getter for the only object of a class, such as the document. */
export const soleObject =
  (name: string) =>
  ({ session, drawing, model }: Context): VlaObject =>
    model.classNamed(name).wrap({ session, drawing, model });

/** State of a session whose drawing was opened by Lisp code. `by` is the session that opened it. */
export class Opened {
  by: Session | undefined;
  /** The ObjectDBX document that holds the opened drawing. */
  database: VlaObject | undefined;
}

/** Returns the context of the drawing that the code runs in, even for an object from another drawing. */
export function hostOf({ session: own, model }: Context): Context {
  const session = own.state(Opened).by ?? own;
  return { session, drawing: session.drawing, model };
}

export const applicationOf = (context: Context): VlaObject => soleObject("Application")(hostOf(context));
export const documentOf = (context: Context): VlaObject =>
  context.session.state(Opened).database ?? soleObject("Document")(context);

/** Returns an ActiveX object's record. It refuses one of another drawing, since entity names work only in the code's own. */
export function hostRecordOf(object: VlaObject): DrawingRecord | undefined {
  const { session, record } = object.self as Partial<Context & { record: DrawingRecord }>;
  if (record && session?.state(Opened).by) throw new Unsupported(messages().activex.otherDrawingsObject);
  return record;
}

export const automationError = (description: string, suggestion = ""): LispError =>
  new LispError(`Automation Error. ${description}`, suggestion);
export const keyNotFound = (suggestion = ""): LispError => automationError("Key not found", suggestion);
export const invalidInput = (suggestion = ""): LispError => automationError("Invalid input", suggestion);
export const undescribedError = (suggestion = ""): LispError =>
  automationError("Description was not provided.", suggestion);
