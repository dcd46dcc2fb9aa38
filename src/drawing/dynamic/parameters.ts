// A dynamic block's definition owns a graph of parameters and actions. An insert that was changed shows an anonymous
// copy of the block, and keeps the state of each parameter in an XRECORD, under the parameter's number.

import { firstOf, lastOf } from "../../base/lists.ts";
import { parseTags } from "../../formats/tag-text.ts";
import {
  numberTag,
  pointTag,
  stringTag,
  subclassTags,
  type Tags,
  tagIndex,
  tagList,
  tagValues,
  xdataIndex,
} from "../../formats/tags.ts";
import { add, type Vec3, X_AXIS } from "../../geometry/vector.ts";
import type { Drawing } from "../drawing.ts";
import type { DrawingRecord } from "../records/record.ts";
import { pointTags } from "../shapes/curve.ts";
import {
  addToDictionary,
  dictionaryEntries,
  dictionaryEntry,
  ensureExtensionDictionary,
  eraseObject,
  ownedObject,
} from "../structure/dictionaries.ts";

const KINDS = [
  "LINEAR",
  "POLAR",
  "XY",
  "POINT",
  "ROTATION",
  "FLIP",
  "VISIBILITY",
  "LOOKUP",
  "ALIGNMENT",
  "BASEPOINT",
] as const;

export interface State {
  /** The parameter's base point and end point. They are equal for a parameter with only one point. */
  base: Vec3;
  end: Vec3;
  /** The point that a dynamic block's rotation parameter measures its angle from. */
  zero: Vec3;
  /** The name of the chosen visibility state or lookup row, or 1 for a flip parameter that is flipped. */
  choice: string | number;
}

export interface Parameter {
  readonly id: number;
  readonly kind: (typeof KINDS)[number];
  readonly record: DrawingRecord;
  /** The groups that are specific to this kind of parameter. */
  readonly own: Tags;
  /** The parameter's state in the block's definition. */
  readonly initial: State;
  /** Whether this parameter's actions also run when another parameter's action moves its points. */
  readonly chains: boolean;
  readonly isShown: boolean;
}

export interface Graph {
  readonly definition: DrawingRecord;
  readonly parameters: readonly Parameter[];
  readonly actions: readonly DrawingRecord[];
  /** The type of a node in the graph that we do not support, such as a constraint, if there is one. */
  readonly unknown: string | undefined;
}

export type States = Map<Parameter, State>;

export function lastSubclass({ tags }: DrawingRecord): Tags {
  const lastMarker = tags.findLastIndex(([code]) => code === 100);
  return tags.slice(lastMarker, xdataIndex(tags));
}

function parameterOf(record: DrawingRecord): Parameter | [] {
  const kind = KINDS.find((each) => record.type === `BLOCK${each}PARAMETER`);
  if (!kind) return [];
  const [own, common] = [lastSubclass(record), subclassTags(record.tags, "AcDbBlockParameter")];
  const base = pointTag(record.tags, 1010);
  const end = record.tags.some(([, value]) => value === "AcDbBlock2PtParameter") ? pointTag(record.tags, 1011) : base;
  const zero = kind === "ROTATION" ? pointTag(own, 1011) : add(base, X_AXIS);
  const initial = { base, end, zero, choice: kind === "VISIBILITY" ? stringTag(own, 303) : kind === "FLIP" ? 0 : "" };
  const flags = { chains: numberTag(common, 281) === 1, isShown: numberTag(common, 280, 1) === 1 };
  return { id: numberTag(record.tags, 90), kind, record, own, initial, ...flags };
}

/** Reads a block's graph of parameters and actions. Returns undefined for a block that is not dynamic. */
export function graphOf(drawing: Drawing, definition: DrawingRecord | undefined): Graph | undefined {
  const graph = definition && ownedObject(drawing, definition, "ACAD_ENHANCEDBLOCK");
  if (!graph) return undefined;
  const nodes = tagValues(graph.tags, 360).flatMap((handle) => drawing.record(String(handle)) ?? []);
  const parameters = nodes.flatMap(parameterOf);
  const actions = nodes.filter(({ type }) =>
    /^BLOCK(MOVE|STRETCH|POLARSTRETCH|SCALE|ROTATE|FLIP|ARRAY|LOOKUP)ACTION$/.test(type),
  );
  const other = nodes.find(
    (node) => !/GRIP/.test(node.type) && !actions.includes(node) && !parameters.some(({ record }) => record === node),
  );
  const unknown = ownedObject(drawing, definition, "ACAD_ASSOCNETWORK") ? "ACAD_ASSOCNETWORK" : other?.type;
  return {
    definition,
    parameters,
    actions,
    unknown,
  };
}

const STATE_PATH = ["AcDbBlockRepresentation", "AppDataCache", "ACAD_ENHANCEDBLOCKDATA"];
/** For each kind of parameter, the two numbers that identify its class at the start of a state stored by recent releases. */
// biome-ignore format: a table
const CLASS_NUMBERS: Readonly<Record<Parameter["kind"], readonly [number, number]>> = {
  LINEAR: [18597260, 25303744], POLAR: [11323277, 15401870], XY: [2550941, 3467982], POINT: [11324608, 15407465],
  ROTATION: [50242585, 68333042], FLIP: [6887019, 9372877], VISIBILITY: [135625452, 184556386], LOOKUP: [18605567, 25317787],
  ALIGNMENT: [82446124, 112284408], BASEPOINT: [82437801, 112294725],
};

export function storedStates(drawing: Drawing, insert: { readonly tags: Tags }, { parameters }: Graph): States {
  const stateOf = (parameter: Parameter): State => {
    const { initial, kind, id } = parameter;
    const tags = ownedObject(drawing, insert, ...STATE_PATH, String(id))?.tags ?? [];
    const points = pointTags(tags, 10);
    const [base = initial.base, end = initial.end === initial.base ? base : initial.end] = points;
    const zero =
      kind === "ROTATION" ? (points.length > 2 ? lastOf(points) : initial.zero) : (points[3] ?? add(base, X_AXIS));
    const flag = tags.at(-1)?.[0] === 70 ? Number(lastOf(tags)[1]) : 0;
    return { base, end, zero, choice: kind === "FLIP" ? flag : stringTag(tags, 1, String(initial.choice)) };
  };
  return new Map(parameters.map((parameter) => [parameter, stateOf(parameter)]));
}

function stateTags({ kind, initial }: Parameter, { base, end, zero, choice }: State): Tags {
  const [first, second] = CLASS_NUMBERS[kind];
  const tags = [
    ...parseTags(`100=AcDbXrecord|280=1|1071=${first}|1071=${second}|70=25|70=104`),
    ...tagList([10, base]),
  ];
  if (initial.end !== initial.base) tags.push([10, end], [10, [0, 0, -1]]);
  if (kind === "ROTATION" || kind === "POLAR") tags.push([10, zero]);
  if (kind === "FLIP") tags.push([70, choice]);
  if (kind === "VISIBILITY" || kind === "LOOKUP") tags.push([1, choice]);
  return tags;
}

export function dropState(drawing: Drawing, insert: DrawingRecord): void {
  const holder = ownedObject(drawing, insert, firstOf(STATE_PATH));
  if (holder) eraseObject(drawing, holder);
}

export function storeStates(drawing: Drawing, insert: DrawingRecord, { definition }: Graph, states: States): void {
  const hardDictionary = (parent: DrawingRecord, key: string): DrawingRecord =>
    dictionaryEntry(drawing, parent, key) ??
    addToDictionary(drawing, parent, key, "DICTIONARY", parseTags("100=AcDbDictionary|280=1|281=1"));
  const holder = hardDictionary(ensureExtensionDictionary(drawing, insert), firstOf(STATE_PATH));
  if (!dictionaryEntry(drawing, holder, "AcDbRepData")) {
    const tags = parseTags(`100=AcDbBlockRepresentationData|70=1|340=${definition.handle}`);
    addToDictionary(drawing, holder, "AcDbRepData", "ACDB_BLOCKREPRESENTATION_DATA", tags);
  }
  const cache = STATE_PATH.slice(1).reduce(hardDictionary, holder);
  for (const [parameter, state] of states) {
    const known = dictionaryEntry(drawing, cache, String(parameter.id));
    const tags = stateTags(parameter, state);
    if (known) drawing.update(known, [...known.tags.slice(0, tagIndex(known.tags, 100)), ...tags]);
    else addToDictionary(drawing, cache, String(parameter.id), "XRECORD", tags);
  }
  // The insert's history of earlier changes is erased, or a CAD program would replay it when the block is redefined.
  for (const [key, entry] of dictionaryEntries(drawing, drawing.ownerOf(cache) ?? cache)) {
    if (key.startsWith("ACAD_ENHANCEDBLOCKH")) eraseObject(drawing, entry);
  }
}
