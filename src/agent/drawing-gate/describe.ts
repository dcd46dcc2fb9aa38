// Describes a drawing's changes in words and pictures, for the user and for the reviewing model.

import { type Drawing, type DrawingRecord, isMainEntity, isSpace } from "../../drawing/drawing.ts";
import { formatValue, type PropValue, propsOf } from "../../drawing/objects/index.ts";
import { extentsOf } from "../../drawing/shapes/shape.ts";
import { layoutNameOf } from "../../drawing/structure/layouts.ts";
import { isEmptyBox } from "../../geometry/box.ts";
import { typeOf } from "../../verbs/core/targets.ts";
import type { Image } from "../events.ts";
import { imageOf } from "../tools/tool.ts";
import type { Change, DrawingPair } from "./changes.ts";

const SIGNS = { add: "+", modify: "~", remove: "-" };
const EXAMPLES_OF_A_KIND = 12;
const LONGEST_VALUE = 160;
const PICTURE_WIDTH = 1200;
const MOST_CLOSE_UPS = 3;
/** The properties that help a reader recognise which record is meant. */
const TELLING_PROPS = ["name", "layer", "space", "text", "attributes", "position", "center", "radius", "start", "end"];

const drawingOf = (pair: DrawingPair, { after }: Change): Drawing => (after ? pair.after : pair.before);

/** Groups changes by action, type and place, under labels such as "text on NOTES". */
function byKind(pair: DrawingPair, changes: readonly Change[]): [kind: string, changes: Change[]][] {
  const kinds = new Map<string, Change[]>();
  for (const change of changes) {
    const [drawing, { record, action, before }] = [drawingOf(pair, change), change];
    const block = isMainEntity(record) ? drawing.blockOf(record) : undefined;
    const layer = (before ?? record).tags.find(([code]) => code === 8)?.[1] ?? "0";
    const place = !block
      ? ` ${record.name}`.trimEnd()
      : isSpace(block)
        ? `[layer=${layer}]`
        : `[inBlock=${block.name}]`;
    const kind = `${SIGNS[action]}\0 ${typeOf(drawing, record)}${place}`;
    if (!kinds.get(kind)?.push(change)) kinds.set(kind, [change]);
  }
  return [...kinds].map(([kind, members]) => {
    const props = new Set(members.flatMap((change) => change.props.map(({ name }) => name.split(".")[0])));
    return [kind.replace("\0", String(members.length)) + (props.size ? ` (${[...props].join(", ")})` : ""), members];
  });
}

/** Counts the changes in one line, such as "~2 text[layer=NOTES] (height), +1 layer AXIS". */
export function tally(pair: DrawingPair, changes: readonly Change[]): string {
  const kinds = byKind(pair, changes).map(([kind]) => kind);
  const more = kinds.length > EXAMPLES_OF_A_KIND ? `, … (+${kinds.length - EXAMPLES_OF_A_KIND})` : "";
  return kinds.slice(0, EXAMPLES_OF_A_KIND).join(", ") + more;
}

const shown = (value: PropValue | undefined): string => formatValue(value ?? null).slice(0, LONGEST_VALUE);

function example(pair: DrawingPair, change: Change): string {
  const { record, action, props } = change;
  const values = Object.entries(propsOf(drawingOf(pair, change), record))
    .filter(([name]) => action === "add" || TELLING_PROPS.includes(name))
    .map(([name, value]) => `${name}=${shown(value)}`);
  const altered = props.map(
    ({ name, detail, before, after }) => `${detail ?? name}: ${shown(before)} → ${shown(after)}`,
  );
  return `  ${record.handle} ${[values.join(" "), ...altered.slice(0, EXAMPLES_OF_A_KIND)].join("; ")}`;
}

/** Describes each kind of change with its count and a few examples. */
export function describeChanges(pair: DrawingPair, changes: readonly Change[]): string {
  const lines = byKind(pair, changes).flatMap(([kind, members]) => {
    const step = Math.ceil(members.length / EXAMPLES_OF_A_KIND);
    return [kind, ...members.filter((_, index) => index % step === 0).map((change) => example(pair, change))];
  });
  return ["+ is added, ~ modified and - removed. Of a long list, some examples are given.", ...lines].join("\n");
}

type Window = [left: number, bottom: number, right: number, top: number];

const sizeOf = (window: Window): number => Math.max(window[2] - window[0], window[3] - window[1]);

/** Returns a view window around the records, with a margin of `times` their size. */
function windowAround(drawing: Drawing, records: DrawingRecord[], times: number): Window | undefined {
  const box = extentsOf(drawing, records);
  const { min, max } = box;
  const margin = isEmptyBox(box) ? 0 : Math.max(max[0] - min[0], max[1] - min[1]) * times;
  return margin > 0 ? [min[0] - margin, min[1] - margin, max[0] + margin, max[1] + margin] : undefined;
}

/** Chooses views from wide to close: the whole space (undefined), all the changes, and close-ups of small ones. */
export function windowsOf(drawing: Drawing, space: DrawingRecord, changed: DrawingRecord[]): (Window | undefined)[] {
  const around = windowAround(drawing, changed, 1 / 2);
  if (!around) return [undefined];
  const whole = windowAround(drawing, drawing.entities(space), 1 / 20);
  const isPart = whole !== undefined && sizeOf(around) < sizeOf(whole) / 2;
  const step = Math.ceil(changed.length / MOST_CLOSE_UPS);
  const closeUps = changed
    .filter((_, index) => index % step === 0)
    .map((entity) => windowAround(drawing, [entity], 1))
    .filter((window) => window && sizeOf(window) < sizeOf(around) / 4);
  return [...(isPart ? [undefined] : []), around, ...closeUps];
}

/** Renders pictures of the edited drawing around what was added or changed. */
export async function picturesOfChanges(
  { after }: DrawingPair,
  changes: readonly Change[],
  fontFolders: string[],
): Promise<Image[]> {
  const { captureView } = await import("../../render/capture.ts");
  const entities = changes.flatMap((change) => (change.after && isMainEntity(change.after) ? change.after : []));
  const spaces = new Set(entities.map((entity) => after.blockOf(entity)).filter((block) => block && isSpace(block)));
  const space = spaces.has(after.modelSpace) ? after.modelSpace : ([...spaces][0] ?? after.modelSpace);
  const changed = entities.filter((entity) => after.blockOf(entity) === space);
  return windowsOf(after, space, changed).map((window) =>
    imageOf(
      captureView(after, {
        format: "png",
        width: PICTURE_WIDTH,
        space: layoutNameOf(after, space),
        window,
        fontFolders,
      }),
    ),
  );
}
