import { CadproofError, Unsupported } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import { InvalidData } from "../../../drawing/objects/index.ts";
import { badType } from "../../../lisp/arguments.ts";
import { LispError } from "../../../lisp/errors.ts";
import type { Value } from "../../../lisp/values.ts";
import { noteOtherScale } from "../../entities/other-scale.ts";
import { METHODS, PROPERTIES } from "../../names/functions.ts";
import { notifying, Reactors } from "../../reactors/reactors.ts";
import type { Session } from "../../session.ts";
import { HatchFollowers } from "../entities/hatch-followers.ts";
import type { RecordSelf } from "../record.ts";
import { type Action, automationError, invalidInput, type Member, VlaObject } from "./com.ts";
import { typeMismatch } from "./readers.ts";
import { isAnothersMember, referenceMembers } from "./reference.ts";
import { plainValue } from "./variant.ts";

export type Access = keyof Member<unknown>;

export function expectObject(value: Value | undefined): VlaObject {
  if (!(value instanceof VlaObject)) throw badType("VLA-OBJECT", value);
  if (value.released) throw new LispError(`null interface pointer: ${value.print()}`);
  return value;
}

let everyName: { methods: Set<string>; properties: Set<string> } | undefined;

/** Whether any AutoCAD object has a member of this name. */
function isAnyonesMember(key: string, access: Access): boolean {
  everyName ??= { methods: new Set(METHODS.split(/\s+/)), properties: new Set(PROPERTIES.split(/\s+/)) };
  return everyName[access === "call" ? "methods" : "properties"].has(key);
}

/** Whether this object has the member in real AutoCAD. Returns undefined if we cannot tell. */
export function isRealMember({ com }: VlaObject, name: string, access: Access): boolean | undefined {
  const key = name.toLowerCase();
  if (com.member(key)?.[access]) return true;
  if (com.traits.isPartial) return undefined;
  const listed = referenceMembers(com.traits.reference ?? com.name);
  if (isAnothersMember(com.name, key)) return false;
  if (!listed) return com.interfaceName !== com.name && isAnyonesMember(key, access) ? undefined : false;
  return access === "call" ? listed.has(`${key}()`) : listed.has(`${key}=`) || (access === "get" && listed.has(key));
}

function actionOf(object: VlaObject, name: string, access: Access): Action<unknown> {
  const member = object.com.member(name);
  // COM lets a caller read a property as a method, and the reverse.
  const found = access === "put" ? member?.put : (member?.[access] ?? member?.call ?? member?.get);
  if (found) return found;
  if (isRealMember(object, name, access) !== false) {
    const spelling =
      Object.keys(object.com.members).find((known) => known.toLowerCase() === name.toLowerCase()) ?? name;
    throw new Unsupported(
      messages().activex[access === "put" ? "settingMember" : "member"](spelling, object.com.interfaceName),
    );
  }
  if (access === "put" && isRealMember(object, name, "call")) throw typeMismatch(messages().activex.isMethod(name));
  if (access === "put" && isRealMember(object, name, "get")) throw typeMismatch(messages().activex.readOnly(name));
  throw new LispError(
    `ActiveX Server returned the error: unknown name: ${name}`,
    messages().activex.noSuchMember(object.com.interfaceName),
  );
}

const REFUSAL_CODES = new Set([
  "model-layout",
  "cannot-edit",
  "degenerate",
  "not-planar",
  "unbounded",
  "not-found",
  "unknown-pattern",
  "bad-value",
  "missing-property",
]);

/** Runs `work`, turning a refused edit into an ActiveX error that Lisp can catch, with the reason as its suggestion. */
function asAutomation<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    const refused = error instanceof InvalidData || (error instanceof CadproofError && REFUSAL_CODES.has(error.code));
    throw refused ? invalidInput(`${error.message} ${error.suggestion}`.trim()) : error;
  }
}

/** Reads or sets a property, or calls a method. A call that fails changes nothing. */
export function dispatch(
  session: Session,
  target: Value,
  name: string,
  access: Access,
  args: readonly Value[],
  plain = false,
): Value {
  const object = expectObject(target);
  const { self, com } = object;
  const { readers, run, edits } = actionOf(object, name, access);
  if (args.length > readers.length) throw new LispError("Too many actual parameters");
  if (args.length < requiredCount(readers)) throw new LispError("too few actual parameters");
  const { record, session: owner = session } = self as Partial<RecordSelf>;
  const values = readers.map((read, i) => read(args[i], { session, plain, owner })) as never[];
  com.traits.requireLive?.(self);
  if (edits) com.traits.requireWritable?.(self);
  if (edits && record && notifying.has(record))
    throw automationError("Object was open for read", messages().autocad.editInReactor);
  if (edits && record) owner.state(HatchFollowers).watch(record);
  if (record) noteOtherScale(owner, record);
  const work = () => run(self, ...values) ?? null;
  const result = asAutomation(edits ? () => owner.drawing.journal.atomically(work) : work);
  if (edits && record && !/^(Copy|Mirror|Array|Offset|Explode|Add)/i.test(name))
    owner.state(Reactors).noteWrite(record);
  if (owner !== session) for (const guessed of owner.runtime.guessed) session.runtime.guessed.add(guessed);
  return plain ? plainValue(result) : result;
}

export const requiredCount = (readers: Action<unknown>["readers"]): number =>
  readers.filter((reader) => !reader.optional).length;
