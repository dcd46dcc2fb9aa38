import { messages } from "../../base/messages/messages.ts";
import { nearestIndex } from "../../drawing/objects/colors.ts";
import { angleOf, distance, normalizeAngle, subtract, type Vec3, vec3 } from "../../geometry/vector.ts";
import { type Argument, badType, coordinatesOf, expectInteger, expectString } from "../../lisp/arguments.ts";
import type { Builtin, BuiltinTable } from "../../lisp/builtins.ts";
import { receivedText } from "../../lisp/code-page.ts";
import { type Cons, cons, fromArray, list, real, realList, type Value } from "../../lisp/values.ts";
import { cad } from "../builtin.ts";
import { askByRules, IGNORE_Z, NO_NEGATIVE, NO_ZERO, PromptRules, Refusal } from "../input/initget.ts";
import { answeredPoint, rawPoint } from "../input/points.ts";
import type { Answer } from "../input/queue.ts";
import { parseDirection, parseDistance, parseInteger, parseNumber, parsePoint } from "../input/typed.ts";
import type { Session } from "../session.ts";

export const promptText = (prompt: Argument, otherwise = ""): string =>
  prompt === undefined || prompt === null ? otherwise : receivedText(expectString(prompt));

/** Reads a prompt function's base point and message, which AutoCAD takes in either order. */
function baseAndPrompt(args: Value[]): { base?: Vec3; prompt: string } {
  let base: Vec3 | undefined;
  let prompt: string | undefined;
  for (const argument of args) {
    const coordinates = coordinatesOf(argument);
    if (typeof argument === "string" && prompt === undefined) prompt = argument;
    else if (coordinates) base = vec3(coordinates);
    else if (argument !== null) throw badType("point:", argument);
  }
  return { base, prompt: prompt ?? "" };
}

function signRefusal(value: number, bits: number): Refusal | undefined {
  if (!((value === 0 && bits & NO_ZERO) || (value < 0 && bits & NO_NEGATIVE))) return undefined;
  const rules = [bits & NO_NEGATIVE && "positive", bits & NO_ZERO && "nonzero"];
  return new Refusal(`Value must be ${rules.filter(Boolean).join(" and ")}.`);
}

const checkedReal = (value: number | undefined, bits: number): Value | Refusal | undefined =>
  value === undefined ? undefined : (signRefusal(value, bits) ?? real(value));

function takePoint(session: Session, answer: Answer, base?: Vec3): Vec3 | undefined {
  const point = answeredPoint(session, answer, base);
  if (point) session.variables.note("LASTPOINT", point);
  return point;
}

/** Returns the vector from `base` to the answer's point. With no `base`, it runs from that point to a second one, asked for. */
function shownVector(session: Session, answer: Answer, base?: Vec3): Vec3 | undefined {
  const point = takePoint(session, answer, base);
  if (!point || base) return point && base && subtract(point, base);
  for (;;) {
    const second = takePoint(session, session.ask("Specify second point:", { kind: "point", base: point }), point);
    if (second) return subtract(second, point);
    session.inputs.refuseLast("Invalid point.");
  }
}

function getPoint(session: Session, args: Value[], isCorner = false): Value {
  const { base, prompt } = baseAndPrompt(args);
  return askByRules(session, {
    prompt,
    kind: isCorner ? "corner" : "point",
    base,
    complaints: ["Invalid point.", "Point or option keyword required."],
    read(answer) {
      // Ortho mode would flatten a rectangle, so it does not apply to a corner.
      const point = takePoint(session, answer, isCorner && typeof answer !== "string" ? undefined : base);
      return point && realList(point);
    },
  });
}

function getDistance(session: Session, ...args: Value[]): Value {
  const { base, prompt } = baseAndPrompt(args);
  return askByRules(session, {
    prompt,
    kind: "distance",
    base,
    complaints: [
      "Requires numeric distance or two points.",
      "Requires numeric distance, two points, or option keyword.",
    ],
    read(answer, bits) {
      const typed = typeof answer === "string" ? parseDistance(session, answer) : undefined;
      const shown = typed === undefined ? shownVector(session, answer, base) : undefined;
      return checkedReal(typed ?? (shown && distance(shown, [0, 0, bits & IGNORE_Z ? shown[2] : 0])), bits);
    },
  });
}

/** Defines `getangle`, which counts from ANGBASE, or `getorient`, which counts from east. Both run counter-clockwise. */
function angleGetter(fromBase: boolean): Builtin {
  return cad(0, 2, (session, ...args) => {
    const { base, prompt } = baseAndPrompt(args);
    return askByRules(session, {
      prompt,
      kind: "angle",
      base,
      complaints: [
        "Requires valid numeric angle or second point.",
        "Requires valid numeric angle, two points, or option keyword.",
      ],
      read(answer, bits) {
        const typed = typeof answer === "string" ? parseDirection(session, answer) : undefined;
        const shown = typed === undefined ? shownVector(session, answer, base) : undefined;
        const direction = typed ?? (shown && angleOf(shown));
        if (direction === undefined) return undefined;
        const zero = fromBase ? session.variables.number("ANGBASE") : 0;
        return checkedReal(normalizeAngle(direction - zero), bits & NO_ZERO);
      },
    });
  });
}

function readInteger(answer: Answer, bits: number): Value | Refusal | undefined {
  const value = typeof answer === "string" ? parseInteger(answer) : undefined;
  if (value === undefined) return undefined;
  if (value < -32768 || value > 32767) return new Refusal("Requires an integer between -32768 and 32767.");
  return signRefusal(value, bits) ?? value | 0;
}

const readReal = (answer: Answer, bits: number): Value | Refusal | undefined =>
  checkedReal(typeof answer === "string" ? parseNumber(answer) : undefined, bits);

function typedGetter(kind: "number" | "keyword", complaint: string, read: typeof readReal): Builtin {
  const complaints = [`${complaint}.`, kind === "keyword" ? `${complaint}.` : `${complaint} or option keyword.`] as [
    string,
    string,
  ];
  return cad(0, 1, (session, prompt) => askByRules(session, { prompt: promptText(prompt), kind, complaints, read }));
}

function getString(session: Session, ...args: Value[]): Value {
  const promptAt = args.findLastIndex((argument) => typeof argument === "string");
  const takesSpaces = args.some((argument, index) => index !== promptAt && argument !== null);
  session.inputs.nextTakesSpaces = takesSpaces;
  const text = session.askText(promptText(args[promptAt]));
  Object.assign(session.state(PromptRules), new PromptRules());
  if (takesSpaces) return text;
  if (/^".*"$/.test(text)) return text.slice(1, -1);
  if (/^\(.*\)$/.test(text)) return text;
  // Outside quotes and parentheses a space ends the answer, and what follows it goes to the next prompt.
  const [word = "", ...rest] = text.split(" ");
  if (rest.length > 0) session.inputs.putBack(rest.join(" "));
  return word;
}

/** The state of `grread`: the keys that it has yet to return, and the input whose mouse movement it last reported. */
class DeviceEvents {
  keys: number[] = [];
  movedFor = -1;
}

const [KEY, CLICK, MOVE] = [2, 3, 5];
const ENTER = 13;

/** Implements `grread`. A point input is a click, after one movement if tracking is on. Text is typed key by key. */
function readDevice(session: Session, track?: Value): Value {
  const events = session.state(DeviceEvents);
  const key = events.keys.shift();
  if (key !== undefined) return list(KEY, key);
  if (track && events.movedFor !== session.inputs.asked.length) {
    events.movedFor = session.inputs.asked.length;
    const next = session.inputs.peek();
    const place = typeof next === "string" ? next : next && "pick" in next ? next.pick : "";
    return list(MOVE, realList(parsePoint(session, place) ?? session.variables.point("VIEWCTR")));
  }
  for (;;) {
    const answer = session.ask("(grread)", { kind: "point" });
    const point = rawPoint(session, answer);
    if (point) return list(CLICK, realList(point));
    if (typeof answer === "string") {
      events.keys = [...answer].map((character) => character.codePointAt(0) ?? 0);
      return list(KEY, events.keys.shift() ?? ENTER);
    }
    session.inputs.refuseLast(messages().autocad.needsKeyOrPoint);
  }
}

const NEW_FILE = 1;
const ANY_EXTENSION = 4;

function getFileName(session: Session, title: Value, _initial: Value, extension: Value, flags: Value): Value {
  const bits = expectInteger(flags);
  const usual = promptText(extension).replace(/;.*/s, "").replace("*", "");
  for (;;) {
    const typed = session.askDialog(promptText(title));
    if (!typed) return null;
    const name = usual && !(bits & ANY_EXTENSION) && !/\.\w+$/.test(typed) ? `${typed}.${usual}` : typed;
    const path = bits & NEW_FILE ? name : session.files.find(name);
    if (path) return path;
    session.inputs.refuseLast(messages().autocad.fileNotFound);
  }
}

/** Asks for a colour and returns its groups: an index, or with `allowsRgb` also a true colour typed as `r,g,b`. */
function askColor(session: Session, allowsRgb: boolean): Cons[] {
  for (;;) {
    const typed = session.askDialog("Select Color");
    if (!typed) return [];
    const numbers = typed.split(",").map((part) => parseInteger(part) ?? -1);
    const upTo = (highest: number): boolean => numbers.every((number) => number >= 0 && number <= highest);
    if (numbers.length === 1 && upTo(256)) return [cons(62, numbers[0] ?? 0)];
    const rgb = numbers.reduce((sum, part) => sum * 256 + part);
    if (allowsRgb && numbers.length === 3 && upTo(255)) return [cons(62, nearestIndex(rgb)), cons(420, rgb)];
    session.inputs.refuseLast(messages().autocad[allowsRgb ? "needsIndexOrRgb" : "needsColorIndex"]);
  }
}

const trueColorDialog = cad(1, 3, (session) => fromArray(askColor(session, true)), { guessed: true });

export const promptFunctions: BuiltinTable = {
  initget: cad(0, 2, (session, ...args) => {
    const rules = Object.assign(session.state(PromptRules), new PromptRules());
    for (const argument of args) {
      if (typeof argument === "string") rules.keywords = argument;
      else if (argument !== null) rules.bits = expectInteger(argument);
    }
    return null;
  }),
  getpoint: cad(0, 2, (session, ...args) => getPoint(session, args)),
  getcorner: cad(1, 2, (session, ...args) => getPoint(session, args, true)),
  getdist: cad(0, 2, getDistance),
  getangle: angleGetter(true),
  getorient: angleGetter(false),
  getint: typedGetter("number", "Requires an integer value", readInteger),
  getreal: typedGetter("number", "Requires numeric value", readReal),
  getkword: typedGetter("keyword", "Invalid option keyword", () => undefined),
  getstring: cad(0, 2, getString),
  getfiled: cad(4, 4, getFileName),
  grread: cad(0, 3, readDevice, { guessed: true }),
  acad_colordlg: cad(1, 2, (session) => askColor(session, false)[0]?.cdr ?? null),
  acad_truecolordlg: trueColorDialog,
  acad_truecolorcli: trueColorDialog,
};
