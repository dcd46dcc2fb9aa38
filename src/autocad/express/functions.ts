import { handlesOf } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import { withField } from "../../drawing/objects/index.ts";
import { isLayerLocked } from "../../drawing/structure/layers.ts";
import { toDegrees, toRadians } from "../../geometry/vector.ts";
import { expectInteger, expectList, expectNumber, expectPoint, expectString } from "../../lisp/arguments.ts";
import { type Builtin, type BuiltinTable, MANY, withTraits } from "../../lisp/builtins.ts";
import { princ } from "../../lisp/printer.ts";
import { bool, Cons, equal, fromArray, LispFunction, real, T, toArray, type Value } from "../../lisp/values.ts";
import { wcmatch } from "../../lisp/wildcard.ts";
import { cad, callBuiltin } from "../builtin.ts";
import { UndoHistory } from "../commands/manage/history.ts";
import { recordsOf } from "../functions/selection.ts";
import { BUTTON_IDS, BUTTON_SETS, matchKeyword } from "../input/keywords.ts";
import { Ename, expectEname, expectPickset, type Pickset } from "../objects.ts";
import type { Session } from "../session.ts";
import { expressDrafting } from "./drafting.ts";
import { expressGeometry } from "./geometry.ts";

class ExpressState {
  /** A stack of the variable values that each call of `acet-sysvar-set` replaced. */
  readonly savedVariables: [name: string, value: Value][][] = [];
  readonly outerHandlers: Value[] = [];
  readonly variables = new Map<string, Value>();
}

function setVariables(session: Session, namesAndValues: Value): null {
  const items = expectList(namesAndValues);
  const saved: [string, Value][] = [];
  session.state(ExpressState).savedVariables.push(saved);
  for (let index = 0; index + 1 < items.length; index += 2) {
    const name = expectString(items[index]);
    const before = session.getVar(name);
    if (before === null) continue;
    saved.unshift([name, before]);
    const value = items[index + 1] ?? null;
    if (value !== null) session.setVar(name, value);
  }
  return null;
}

function restoreVariables(session: Session): null {
  for (const [name, value] of session.state(ExpressState).savedVariables.pop() ?? []) session.setVar(name, value);
  return null;
}

function endErrorScope(session: Session): null {
  const { outerHandlers } = session.state(ExpressState);
  if (outerHandlers.length === 0) return null;
  session.runtime.set("*error*", outerHandlers.pop() ?? null);
  return restoreVariables(session);
}

function beginErrorScope(session: Session, settings: Value): null {
  const [variables = null, , cleanUp = null] = toArray(settings);
  const { runtime } = session;
  const handler = (): Value => {
    runtime.eval(cleanUp);
    return endErrorScope(session);
  };
  session.state(ExpressState).outerHandlers.push(runtime.get("*error*"));
  runtime.set("*error*", new LispFunction("ACET-ERROR", 1, handler, undefined, undefined));
  return setVariables(session, variables);
}

function messageBox(session: Session, text: Value, _title?: Value, type: Value = 0): Value {
  const buttons = BUTTON_SETS[expectInteger(type) & 7] ?? "OK";
  if (buttons === "OK") session.write(`\n${expectString(text)}`);
  if (buttons === "OK") return BUTTON_IDS.indexOf("OK");
  for (;;) {
    const typed = session.askDialog(expectString(text), { kind: "keyword", keywords: buttons });
    const button = typed === undefined ? "Cancel" : typed === "" ? buttons.split(" ")[0] : matchKeyword(typed, buttons);
    if (button) return BUTTON_IDS.indexOf(button);
    session.inputs.refuseLast(messages().autocad.needsOneOf(buttons));
  }
}

function replaceText(_: Session, find: Value, by: Value, text: Value, useCase?: Value, count?: Value): Value {
  const literal = expectString(find).replace(/[^\w\s]/g, (mark) => (mark < "\x7f" ? `\\${mark}` : mark));
  const pattern = new RegExp(literal, useCase ? "g" : "gi");
  let left = count ? expectInteger(count) : Number.POSITIVE_INFINITY;
  return expectString(text).replace(pattern, (match) => (match !== "" && left-- > 0 ? expectString(by) : match));
}

function setOf(session: Session, handles: Iterable<string>): Pickset | null {
  const records = [...new Set(handles)].map((handle) => ({ handle }));
  return records.length ? session.newPickset(records) : null;
}

const handlesIn = (set: Value): readonly string[] => (set === null ? [] : expectPickset(set).handles);
const isIn =
  (set: Value, wanted = true) =>
  (handle: string): boolean =>
    (set !== null && expectPickset(set).members.has(handle)) === wanted;
const keyOfVariable = (arguments_: Value): string => expectString(toArray(arguments_)[0]).toUpperCase();

/** Defines a function that only returns a fixed value, for progress bars, beeps, and asking whether a key is down. */
const giving = (value: Value, max: number): Builtin => cad(0, max, () => value);

const undoing = (step: "begin" | "end"): Builtin =>
  cad(0, 0, (session) => {
    session.state(UndoHistory)[step]();
    return null;
  });

const UCS_PARTS = ["UCSORG", "UCSXDIR", "UCSYDIR"];

const FUNCTIONS: BuiltinTable = {
  ...expressGeometry,
  ...expressDrafting,
  "acet-load-expresstools": { ...giving(null, 0), since: 2025 },
  "acet-sys-shift-down": giving(null, 0),
  "acet-sys-control-down": giving(null, 0),
  "acet-sys-lmouse-down": giving(null, 0),
  "acet-sys-sleep": giving(null, 1),
  "acet-sys-beep": giving(null, 1),
  "acet-spinner": giving(null, 0),
  "acet-acad-refresh": giving(null, 0),
  "acet-ss-redraw": giving(null, 2),
  "acet-ui-status": giving(null, 2),
  "acet-ui-progress": giving(T, 2),
  "acet-ui-progress-init": giving(T, 2),
  "acet-ui-progress-safe": giving(T, 1),
  "acet-ui-progress-done": giving(null, 0),
  "acet-ui-message": cad(1, 3, messageBox),
  "acet-ui-pickdir": cad(0, 3, (session, prompt) => {
    const title = typeof prompt === "string" ? prompt : "Select a folder";
    return session.askDialog(title) || null;
  }),
  "acet-error-init": cad(1, 1, beginErrorScope),
  "acet-error-restore": cad(0, 0, endErrorScope),
  "acet-undo-begin": undoing("begin"),
  "acet-undo-end": undoing("end"),
  "acet-ucs-get": cad(1, 1, (session) => fromArray(UCS_PARTS.map((name) => session.getVar(name)))),
  "acet-ucs-set": cad(1, 1, ({ variables }, saved) => {
    for (const [index, name] of UCS_PARTS.entries()) variables.store(name, expectPoint(toArray(saved)[index]));
    return null;
  }),
  "acet-sysvar-set": cad(1, 1, setVariables),
  "acet-sysvar-restore": cad(0, 0, restoreVariables),
  "acet-getvar": cad(1, 1, (session, given) => session.state(ExpressState).variables.get(keyOfVariable(given)) ?? null),
  "acet-setvar": cad(1, 1, (session, given) => {
    const value = toArray(given)[1] ?? null;
    session.state(ExpressState).variables.set(keyOfVariable(given), value);
    return value;
  }),
  "acet-layer-locked": cad(1, 1, ({ drawing }, name) => bool(isLayerLocked(drawing, expectString(name)))),
  "acet-dxf": cad(2, 2, (_session, code, groups) => {
    const group = expectList(groups).find((each) => each instanceof Cons && equal(each.car, code));
    return group instanceof Cons ? group.cdr : null;
  }),
  "acet-list-m-assoc": cad(2, 2, (_session, key, groups) =>
    fromArray(expectList(groups).filter((each) => each instanceof Cons && equal(each.car, key))),
  ),
  "acet-list-put-nth": cad(3, 3, (_session, value, items, index) =>
    fromArray(expectList(items).toSpliced(expectInteger(index), 1, value)),
  ),
  "acet-list-remove-nth": cad(2, 2, (_session, index, items) =>
    fromArray(expectList(items).toSpliced(expectInteger(index), 1)),
  ),
  "acet-list-remove-duplicates": cad(2, 2, (session, items, fuzz) => {
    const same = (a: Value, b: Value): boolean => callBuiltin(session, "equal", a, b, fuzz ?? 0) !== null;
    return fromArray(expectList(items).filter((item, at, all) => all.findIndex((each) => same(each, item)) === at));
  }),
  "acet-str-equal": cad(2, 2, (_session, a, b) =>
    bool(expectString(a).toUpperCase() === expectString(b).toUpperCase()),
  ),
  "acet-str-wcmatch": cad(2, 2, (_session, text, pattern) =>
    bool(wcmatch(expectString(text).toUpperCase(), expectString(pattern).toUpperCase())),
  ),
  "acet-ui-txted": cad(
    0,
    3,
    (session, text = "", title = "Text Editor") => session.askDialog(expectString(title ?? "")) ?? text,
  ),
  "acet-calc-round": cad(2, 2, (_session, value, step) =>
    real(Math.round(expectNumber(value) / expectNumber(step)) * expectNumber(step)),
  ),
  "acet-dtor": cad(1, 1, (_session, degrees) => real(toRadians(expectNumber(degrees)))),
  "acet-rtod": cad(1, 1, (_session, radians) => real(toDegrees(expectNumber(radians)))),
  "acet-str-format": cad(1, MANY, (_session, format, ...args) =>
    expectString(format).replace(/%(\d)/g, (_, at: string) => princ(args[+at - 1] ?? "")),
  ),
  "acet-str-replace": cad(3, 5, replaceText),
  "acet-str-find": cad(2, 3, (_session, find, text, useCase = null) => {
    const fold = (value: Value): string => (useCase ? expectString(value) : expectString(value).toUpperCase());
    return fold(text).indexOf(fold(find)) + 1 || null;
  }),
  "acet-str-to-list": cad(2, 2, (_session, separator, text) =>
    fromArray(expectString(text).split(expectString(separator))),
  ),
  "acet-ss-to-list": cad(1, 1, (_session, set) => fromArray(handlesIn(set).map((handle) => new Ename(handle)))),
  "acet-list-to-ss": cad(1, 1, (session, enames) => setOf(session, handlesOf(expectList(enames).map(expectEname)))),
  "acet-ss-union": cad(1, 1, (session, sets) => setOf(session, expectList(sets).flatMap(handlesIn))),
  "acet-ss-intersection": cad(2, 2, (session, a, b) => setOf(session, handlesIn(a).filter(isIn(b)))),
  "acet-ss-remove": cad(2, 2, (session, taken, from) => setOf(session, handlesIn(from).filter(isIn(taken, false)))),
  "acet-ss-new": cad(1, 1, (session, marker) => {
    const { drawing } = session;
    const after = marker === null ? 0 : (drawing.recordEvenIfErased(expectEname(marker).handle)?.order ?? 0);
    return session.newPickset(drawing.entities(drawing.currentSpace).filter(({ order }) => order > after));
  }),
  "acet-ss-visible": cad(2, 2, (session, set, hidden) => {
    for (const record of recordsOf(session, expectPickset(set)))
      session.drawing.update(record, withField(record, 60, expectInteger(hidden)));
    return null;
  }),
};

/** Marks Express Tools functions as guessed. They are barely documented, so ours follow how public code uses them. */
export const expressTraits: Partial<Builtin> = {
  guessed: true,
  windowsOnly: true,
  lackedBy: ({ product }) => (product === "autocad-lt" ? messages().autocad.ltHasNoExpress : undefined),
};

export const expressFunctions: BuiltinTable = withTraits(expressTraits, FUNCTIONS);

const numbered = (names: string, step: (index: number) => number): [string, Value][] =>
  names.split(" ").map((name, index) => [`acet:${name}`, step(index)]);

export const expressConstants: Readonly<Record<string, Value>> = Object.fromEntries([
  ...numbered("ok okcancel abortretryignore yesnocancel yesno retrycancel", (index) => index),
  ...numbered("iconstop iconquestion iconwarning iconinformation", (index) => 16 * (index + 1)),
  ...numbered("defbutton1 defbutton2 defbutton3 defbutton4", (index) => 256 * index),
  ...numbered("idok idcancel idabort idretry idignore idyes idno idclose idhelp", (index) => index + 1),
]);
