// The prompts that commands are built from. A prompt's text declares what else it accepts: the words in [brackets] are keywords,
// and a <default> means that Enter is allowed, which returns undefined.
import { Unsupported } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import { angleOf, distance, midpoint, subtract, toRadians, type Vec3 } from "../../../geometry/vector.ts";
import { toUser, toWorld } from "../../coordinates.ts";
import type { Expected } from "../../input/expected.ts";
import { Refusal } from "../../input/initget.ts";
import { matchKeyword } from "../../input/keywords.ts";
import {
  parseAbsoluteAngle,
  parseAngle,
  parseDirection,
  parseDistance,
  parseInteger,
  parseNumber,
  parsePoint,
} from "../../input/typed.ts";
import { runningSnap, snapModesOf, snapPoint } from "../../selection/snap.ts";
import type { Session } from "../../session.ts";
import type { Dialogue, Reply } from "./dialogue.ts";

type Split<List extends string> = List extends `${infer First}/${infer Rest}` ? First | Split<Rest> : List;
type Keyword<Text extends string> = Text extends `${string}[${infer List}]${string}` ? Split<List> : never;
type Enter<Text extends string> = Text extends `${string}<${string}` ? undefined : never;
export type Asked<Value, Text extends string> = Dialogue<Value | Keyword<Text> | Enter<Text>>;

type Reader<Value> = (reply: Reply) => Dialogue<Value | Refusal | undefined>;

/** Repeats a prompt until `read` accepts an answer. `read` returns undefined for an answer of the wrong kind. */
export function* ask<Value, Text extends string>(
  text: Text,
  complaint: string,
  { kind, base }: Expected,
  read: Reader<Value>,
): Asked<Value, Text> {
  const keywords = /\[(.*)\]/.exec(text)?.[1]?.replaceAll("/", " ") ?? "";
  const optional = text.includes("<");
  for (let refusal: string | undefined; ; ) {
    const reply = yield { text, optional, refusal, expected: { kind, base, keywords } };
    if (reply.text === "" && optional) return undefined as Enter<Text>;
    const keyword = reply.text && keywords && !isQuantity(reply.text) && matchKeyword(reply.text, keywords);
    if (keyword) return keyword as Keyword<Text>;
    const value = reply.text === "" ? undefined : yield* read(reply);
    if (value !== undefined && !(value instanceof Refusal)) return value;
    const numbered = reply.text && matchKeyword(reply.text, keywords);
    if (numbered) return numbered as Keyword<Text>;
    refusal = value instanceof Refusal ? value.message : complaint;
  }
}

/** Whether an answer is a plain number. At a prompt for a distance, 3 is a distance even if there is a keyword 3Point. */
const isQuantity = (text: string): boolean => /^[\d.+-]+$/.test(text);

export function askKeyword<Text extends string>(text: Text): Asked<never, Text> {
  return ask<never, Text>(text, "Invalid option keyword.", { kind: "keyword" }, function* () {
    return undefined;
  });
}

export function* confirm(question: string, otherwise: boolean): Dialogue<boolean> {
  const answer = yield* askKeyword(`${question} [Yes/No] <${otherwise ? "Y" : "N"}>`);
  return answer === undefined ? otherwise : answer === "Yes";
}

/** Asks for text that may hold spaces. Enter returns "". */
export function* askText(text: string, wholeLine = true): Dialogue<string> {
  for (let refusal: string | undefined; ; refusal = "Requires text.") {
    const reply = yield { text, optional: true, wholeLine, refusal, expected: { kind: "text" } };
    if (reply.text !== undefined) return reply.text;
  }
}

/** Asks for a name or a word. In a script a space ends it, unless it is in quotes. */
export function* askName(text: string): Dialogue<string> {
  return (yield* askText(text, false)).trim().replace(/^"(.*)"$/, "$1");
}

/** Asks for typed text until `parse` accepts it. */
export function askParsed<Value, Text extends string>(
  text: Text,
  complaint: string,
  parse: (typed: string) => Value | Refusal | undefined,
  kind: "text" | "number" = "text",
): Asked<Value, Text> {
  return ask<Value, Text>(text, complaint, { kind }, function* (reply) {
    return reply.text === undefined ? undefined : parse(reply.text);
  });
}

export const placeOf = (session: Session, reply: Reply): Vec3 | undefined =>
  reply.point ?? (reply.text ? parsePoint(session, reply.text) : undefined);

function runningSnapsApply(session: Session, { source }: Reply): boolean {
  const priority = session.variables.number("OSNAPCOORD");
  return source === "mouse" || priority === 0 || (source !== "keyboard" && priority === 2);
}

/** Reads a point after a filter such as .X: one point gives the named coordinates, and a further answer the rest. */
function* readFilteredPoint(session: Session, filter: string, base?: Vec3): Dialogue<Vec3> {
  const first = yield* askPoint(session, "of", base);
  const needed = [..."XYZ"].filter((axis) => !filter.includes(axis)).join("");
  const prompt = `(need ${needed})` as "(need)";
  const rest = yield* (needed.length === 1 ? askPointOrNumber : askPoint)(session, prompt, base);
  const at = (axis: 0 | 1 | 2): number =>
    filter.includes("XYZ".charAt(axis)) ? first[axis] : isPoint(rest) ? rest[axis] : rest;
  return [at(0), at(1), at(2)];
}

/** Reads a point that is introduced by a word: a snap mode, FROM or M2P. */
export function* readModifiedPoint(session: Session, word: string, base?: Vec3): Dialogue<Vec3 | Refusal | undefined> {
  const modifier = word.trim().replace(/^_/, "").toUpperCase();
  if (/^(TT|TK|TRACK(ING)?|<+-?[\d.]+D?)$/.test(modifier))
    throw new Unsupported(messages().commands.pointModifier(modifier));
  if (/^\.[XYZ]{1,2}$/.test(modifier)) return yield* readFilteredPoint(session, modifier, base);
  if (/^FROM?$/.test(modifier)) {
    yield* askPoint(session, "Base point");
    return yield* askPoint(session, "Offset");
  }
  if (/^(M2P|MTP)$/.test(modifier)) {
    return midpoint(yield* askPoint(session, "First point of mid"), yield* askPoint(session, "Second point of mid"));
  }
  const modes = snapModesOf(word);
  if (modes === undefined) return undefined;
  // AutoCAD can place a first TAN or PER point only once it has the next point.
  if (!base && /^(TAN|PER)/.test(modifier)) throw new Unsupported(messages().commands.deferredSnap(modifier));
  const reply = yield { text: modes === 0 ? "Specify a point" : "of" };
  const near = placeOf(session, reply);
  if (!near) return reply.text ? yield* readModifiedPoint(session, reply.text, base) : undefined;
  if (modes === 0) return near;
  const snapped = snapPoint(session, toWorld(session, near), modes, base && toWorld(session, base));
  return snapped ? toUser(session, snapped) : new Refusal(`No ${modifier} snap point found for specified point.`);
}

/** Reads an answer as a point in the UCS, after object snaps have moved it. */
export function* readPoint(session: Session, reply: Reply, base?: Vec3): Dialogue<Vec3 | Refusal | undefined> {
  let point: Vec3 | Refusal | undefined = placeOf(session, reply);
  if (!point) point = reply.text ? yield* readModifiedPoint(session, reply.text, base) : undefined;
  else if (runningSnapsApply(session, reply)) {
    const world = toWorld(session, point);
    const snapped = runningSnap(session, world, base && toWorld(session, base));
    if (distance(snapped, world) > 0) point = toUser(session, snapped);
  }
  if (!isPoint(point)) return point;
  if (!point.every(Number.isFinite)) return undefined;
  if (isOutsideLimits(session, point)) return new Refusal("**Outside limits");
  session.variables.note("LASTPOINT", point);
  return point;
}

function isOutsideLimits(session: Session, point: Vec3): boolean {
  const { variables } = session;
  if (!variables.number("LIMCHECK")) return false;
  const [[x, y], low, high] = [toWorld(session, point), variables.point("LIMMIN"), variables.point("LIMMAX")];
  return x < low[0] || x > high[0] || y < low[1] || y > high[1];
}

export const isPoint = (value: unknown): value is Vec3 => Array.isArray(value);

export function askPoint<Text extends string>(session: Session, text: Text, base?: Vec3): Asked<Vec3, Text> {
  const complaint = text.includes("[") ? "Point or option keyword required." : "Invalid point.";
  return ask<Vec3, Text>(text, complaint, { kind: "point", base }, (reply) => readPoint(session, reply, base));
}

export type Limit = "any" | "positive" | "nonzero" | "notNegative";

export function limited(value: number, limit: Limit): number | Refusal {
  if (limit === "positive" && !(value > 0)) return new Refusal("Value must be positive and nonzero.");
  if (limit === "nonzero" && value === 0) return new Refusal("Value must be nonzero.");
  return limit === "notNegative" && value < 0 ? new Refusal("Value must be positive.") : value;
}

/** Reads the vector from `base` to the answer's point. With no `base`, it asks for a second point. */
function* readSpan(session: Session, reply: Reply, base?: Vec3): Dialogue<Vec3 | Refusal | undefined> {
  const point = yield* readPoint(session, reply, base);
  if (!isPoint(point)) return point;
  return base ? subtract(point, base) : subtract(yield* askPoint(session, "Specify second point", point), point);
}

export function askDistance<Text extends string>(
  session: Session,
  text: Text,
  limit: Limit = "positive",
  base?: Vec3,
): Asked<number, Text> {
  const complaint = `Requires numeric distance${text.includes("[") ? ", point, or option keyword" : " or two points"}.`;
  return ask<number, Text>(text, complaint, { kind: "distance", base }, function* (reply) {
    const value =
      (reply.text ? parseDistance(session, reply.text) : undefined) ?? (yield* readSpan(session, reply, base));
    if (isPoint(value)) return limited(Math.hypot(...value), limit);
    return typeof value === "number" ? limited(value, limit) : value;
  });
}

/** Asks for either a point, or a number whose meaning the command decides. */
export function askPointOrNumber<Text extends string>(
  session: Session,
  text: Text,
  base?: Vec3,
): Asked<Vec3 | number, Text> {
  const complaint = "Requires numeric value, point, or option keyword.";
  return ask<Vec3 | number, Text>(text, complaint, { kind: "distance", base }, function* (reply) {
    return (reply.text ? parseDistance(session, reply.text) : undefined) ?? (yield* readPoint(session, reply, base));
  });
}

function askAngleBy<Text extends string>(
  session: Session,
  text: Text,
  base: Vec3 | undefined,
  parse: (session: Session, typed: string) => number | undefined,
): Asked<number, Text> {
  const complaint = "Requires valid numeric angle or second point.";
  return ask<number, Text>(text, complaint, { kind: "angle", base }, function* (reply) {
    const value = (reply.text ? parse(session, reply.text) : undefined) ?? (yield* readSpan(session, reply, base));
    return isPoint(value) ? angleOf(value) : value;
  });
}

/** Asks for a direction in the UCS, in radians. ANGBASE and ANGDIR apply to a typed one. */
export function askDirection<Text extends string>(session: Session, text: Text, base?: Vec3): Asked<number, Text> {
  return askAngleBy(session, text, base, parseDirection);
}

/** Parses a typed angle of rotation, keeping its sign and any whole turns. */
function parseTurn(session: Session, text: string): number | undefined {
  if (text.startsWith("<<")) return parseAbsoluteAngle(session, text);
  const { variables } = session;
  const typed = text.replace(/^</, "");
  const plain = parseNumber(typed);
  const radiansEach = [toRadians(1), toRadians(1), Math.PI / 200, 1][variables.number("AUNITS")] ?? toRadians(1);
  const angle = plain === undefined ? parseAngle(session, typed) : plain * radiansEach;
  return angle !== undefined && variables.number("ANGDIR") === 1 ? -angle : angle;
}

/** Asks for an angle of rotation, and returns it counter-clockwise in radians. */
export function askTurn<Text extends string>(session: Session, text: Text, base?: Vec3): Asked<number, Text> {
  return askAngleBy(session, text, base, parseTurn);
}

export function askNumber<Text extends string>(text: Text, limit: Limit = "any"): Asked<number, Text> {
  const parse = (typed: string) => {
    const value = parseNumber(typed);
    return value === undefined ? undefined : limited(value, limit);
  };
  return askParsed(text, "Requires numeric value.", parse, "number");
}

export function askInteger<Text extends string>(text: Text, low: number, high = 32767): Asked<number, Text> {
  const parse = (typed: string) => {
    const value = parseInteger(typed);
    return value !== undefined && value >= low && value <= high ? value : undefined;
  };
  return askParsed(text, `Requires an integer between ${low} and ${high}.`, parse, "number");
}

/** Asks for the vector of MOVE or COPY, in the UCS: from the base point to a second point, or the base point itself. */
export function* askDisplacement(session: Session, base: Vec3 | "Displacement" | undefined): Dialogue<Vec3> {
  if (!isPoint(base)) return (yield* askPoint(session, "Specify displacement <0,0,0>")) ?? [0, 0, 0];
  const second = yield* askPoint(session, "Specify second point or <use first point as displacement>", base);
  return second ? subtract(second, base) : base;
}

/** Asks for points until Enter. */
export function* askPoints(session: Session, text: string): Dialogue<Vec3[]> {
  for (const points: Vec3[] = []; ; ) {
    const point = yield* askPoint(session, `${text} <end>`, points.at(-1));
    if (!point) return points;
    points.push(point);
  }
}
