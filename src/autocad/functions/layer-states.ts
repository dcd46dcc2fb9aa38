import { Unsupported } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { getProp, isValidName, setProps, withField } from "../../drawing/objects/index.ts";
import {
  addToDictionary,
  dictionaryEntries,
  dictionaryEntry,
  ensureDictionary,
  ensureExtensionDictionary,
  eraseDictionaryEntry,
  extensionDictionary,
  renameDictionaryEntry,
} from "../../drawing/structure/dictionaries.ts";
import { numberTag, stringTag, subclassTags, type Tag, type Tags, tagValue } from "../../formats/tags.ts";
import { expectInteger, expectString } from "../../lisp/arguments.ts";
import { type BuiltinTable, withTraits } from "../../lisp/builtins.ts";
import { LispError } from "../../lisp/errors.ts";
import { princ } from "../../lisp/printer.ts";
import { bool, fromArray, T, type Value } from "../../lisp/values.ts";
import { cad } from "../builtin.ts";
import type { Session } from "../session.ts";

const KEY = "ACAD_LAYERSTATES";
/** The bits that say which layer properties a layer state restores. The first five also flag each saved layer, in group 90. */
const [OFF, FROZEN, LOCKED, PLOTS, NEW_VIEWPORTS, COLOR, LINETYPE, LINEWEIGHT] = [1, 2, 4, 8, 16, 32, 64, 128];
const HIDDEN = 0x8000;
/** Pairs each flag of a layer in a saved state with the same flag in a layer's own group 70. */
const FLAGS = [
  [FROZEN, 1],
  [NEW_VIEWPORTS, 2],
  [LOCKED, 4],
] as const;
const TRUE_COLOR_METHOD = 0xc2000000;

class LastRestored {
  name: Value = null;
}

function statesOf(drawing: Drawing): DrawingRecord | undefined {
  const holder = extensionDictionary(drawing, drawing.table("LAYER"));
  return holder && dictionaryEntry(drawing, holder, KEY);
}

function stateNamed(drawing: Drawing, name: Value): DrawingRecord | undefined {
  const [states, key] = [statesOf(drawing), expectString(name)];
  return states && dictionaryEntry(drawing, states, key);
}

function savedLayer(drawing: Drawing, { handle, tags }: DrawingRecord): Tags {
  const [color, rgb] = [numberTag(tags, 62, 7), tagValue(tags, 420)];
  const switches = (color < 0 ? OFF : 0) | (numberTag(tags, 290, 1) ? PLOTS : 0);
  const linetype = drawing.tableEntry("LTYPE", stringTag(tags, 6, "Continuous"));
  return [
    [330, handle],
    [90, FLAGS.reduce((bits, [saved, own]) => bits | (numberTag(tags, 70) & own ? saved : 0), switches)],
    [62, Math.abs(color)],
    [370, numberTag(tags, 370, -3)],
    [331, linetype?.handle ?? "0"],
    ...(rgb === undefined ? [] : [[92, TRUE_COLOR_METHOD | Number(rgb)] as const]),
  ];
}

/** The bits of a layer state's mask that stand for no property of a layer. */
const UNKNOWN_BITS = ~(0x7ff | HIDDEN);

function requireNoViewport(viewport: Value): void {
  if (viewport !== null) throw new Unsupported(messages().autocad.viewportLayerState);
}

function save(session: Session, name: Value, mask: Value, viewport: Value): Value {
  const { drawing, variables } = session;
  requireNoViewport(viewport);
  if (mask !== null && expectInteger(mask) & UNKNOWN_BITS) throw new LispError("ADS request error");
  if (mask === null || !isValidName(expectString(name)) || stateNamed(drawing, name))
    return session.noteFailure(messages().autocad.layerStateNotSaved);
  const states = ensureDictionary(drawing, KEY, ensureExtensionDictionary(drawing, drawing.table("LAYER")));
  addToDictionary(drawing, states, expectString(name), "XRECORD", [
    [100, "AcDbXrecord"],
    [280, 1],
    [91, expectInteger(mask)],
    [301, ""],
    [290, 0],
    [302, variables.text("CLAYER")],
    ...drawing.tableEntries("LAYER").flatMap((layer) => savedLayer(drawing, layer)),
  ]);
  return T;
}

/** Reads the layers in a saved layer state. Older releases name each in group 8, and newer ones point to it. */
function layersIn(drawing: Drawing, state: DrawingRecord): Map<DrawingRecord, Tag[]> {
  const layers = new Map<DrawingRecord, Tag[]>();
  let saved: Tag[] = [];
  for (const tag of subclassTags(state.tags, "AcDbXrecord")) {
    if (tag[0] === 330 || tag[0] === 8) {
      const layer = tag[0] === 8 ? drawing.tableEntry("LAYER", String(tag[1])) : drawing.record(String(tag[1]));
      saved = [];
      if (layer) layers.set(layer, saved);
    } else saved.push(tag);
  }
  return layers;
}

function restoreLayer(drawing: Drawing, layer: DrawingRecord, saved: Tags, mask: number): void {
  const put = (code: number, value: Tag[1] | undefined): void => drawing.update(layer, withField(layer, code, value));
  const bits = numberTag(saved, 90);
  const isOn = mask & OFF ? !(bits & OFF) : getProp(drawing, layer, "on");
  put(62, Math.abs(numberTag(mask & COLOR ? saved : layer.tags, 62, 7)) * (isOn ? 1 : -1));
  for (const [bit, own] of FLAGS) if (mask & bit) put(70, (numberTag(layer.tags, 70) & ~own) | (bits & bit ? own : 0));
  if (mask & COLOR) put(420, tagValue(saved, 92) === undefined ? undefined : numberTag(saved, 92) & 0xffffff);
  if (mask & PLOTS) put(290, bits & PLOTS ? 1 : 0);
  if (mask & LINEWEIGHT) put(370, numberTag(saved, 370, -3));
  const linetype = drawing.record(stringTag(saved, 331, "0")) ?? drawing.tableEntry("LTYPE", stringTag(saved, 6));
  if (mask & LINETYPE && linetype) put(6, linetype.name);
}

function restore(session: Session, name: Value, viewport: Value = null, options: Value = null): Value {
  const { drawing, variables } = session;
  requireNoViewport(viewport);
  const state = stateNamed(drawing, name);
  if (!state) return session.noteFailure(messages().autocad.noLayerState(princ(name)));
  const layers = layersIn(drawing, state);
  for (const [layer, saved] of layers) restoreLayer(drawing, layer, saved, numberTag(state.tags, 91));
  const current = drawing.tableEntry("LAYER", stringTag(state.tags, 302));
  if (current && !getProp(drawing, current, "frozen")) session.setVar("CLAYER", current.name);
  const others = expectInteger(options ?? 0);
  for (const layer of drawing.tableEntries("LAYER").filter((each) => !layers.has(each))) {
    if (others & OFF) setProps(drawing, layer, { on: false });
    if (others & FROZEN && layer.name !== variables.text("CLAYER")) setProps(drawing, layer, { frozen: true });
  }
  session.state(LastRestored).name = name;
  return fromArray([...layers.keys()].map((layer) => layer.name));
}

export const layerStateFunctions: BuiltinTable = withTraits(
  { guessed: true },
  {
    "layerstate-save": cad(3, 3, save),
    "layerstate-restore": cad(1, 3, restore),
    "layerstate-has": cad(1, 1, ({ drawing }, name) => bool(stateNamed(drawing, name))),
    "layerstate-getlastrestored": cad(0, 0, (session) => session.state(LastRestored).name),
    "layerstate-getnames": cad(0, 2, ({ drawing }, withHidden = null) => {
      const states = statesOf(drawing);
      const entries = states ? dictionaryEntries(drawing, states) : [];
      return fromArray(
        entries.filter(([, { tags }]) => withHidden || !(numberTag(tags, 91) & HIDDEN)).map(([key]) => key),
      );
    }),
    "layerstate-delete": cad(1, 1, ({ drawing }, name) => {
      if (!stateNamed(drawing, name)) return null;
      eraseDictionaryEntry(drawing, statesOf(drawing), expectString(name));
      return T;
    }),
    "layerstate-rename": cad(2, 2, (session, from, to) => {
      const { drawing } = session;
      if (!stateNamed(drawing, from) || stateNamed(drawing, to))
        return session.noteFailure(messages().autocad.layerStateNotRenamed);
      const states = statesOf(drawing);
      if (states) renameDictionaryEntry(drawing, states, expectString(from), expectString(to));
      return T;
    }),
  },
);
