// Describes a drawing's changes in words, for the user and for the reviewing model.

import { groupedBy } from "../../base/lists.ts";
import { type Drawing, isMainEntity, isSpace } from "../../drawing/drawing.ts";
import { formatValue, type PropValue, propsOf } from "../../drawing/objects/index.ts";
import { isVisible } from "../../drawing/structure/layers.ts";
import { typeOf } from "../../verbs/core/targets.ts";
import type { Change, DrawingPair } from "./changes.ts";

const SIGNS = { add: "+", modify: "~", remove: "-" };
const EXAMPLES_OF_A_KIND = 12;
const LONGEST_VALUE = 160;
/** The properties that help a reader recognise which record is meant. */
const TELLING_PROPS = [
  "name",
  "layer",
  "color",
  "space",
  "text",
  "attributes",
  "position",
  "center",
  "radius",
  "start",
  "end",
];

const drawingOf = (pair: DrawingPair, { after }: Change): Drawing => (after ? pair.after : pair.before);

/** Groups changes by action, type and place, under labels such as "text on NOTES". */
function byKind(pair: DrawingPair, changes: readonly Change[]): [kind: string, changes: Change[]][] {
  const kinds = groupedBy(changes, (change) => {
    const [drawing, { record, action, before }] = [drawingOf(pair, change), change];
    const block = isMainEntity(record) ? drawing.blockOf(record) : undefined;
    const layer = (before ?? record).tags.find(([code]) => code === 8)?.[1] ?? "0";
    const place = !block
      ? ` ${record.name}`.trimEnd()
      : isSpace(block)
        ? `[layer=${layer}]`
        : `[inBlock=${block.name}]`;
    return `${SIGNS[action]}\0 ${typeOf(drawing, record)}${place}`;
  });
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
  if (change.after && isMainEntity(record) && !isVisible(pair.after, record)) values.push("(hidden, so in no picture)");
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
