// Reads and sets the properties of an insert of a dynamic block.

import { Unsupported } from "../../base/errors.ts";
import { entryOf, itemAt, namesOf } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import { numberTag, pointTag, stringTag, type Tags, tagValue, withTag, withXdata } from "../../formats/tags.ts";
import { curveLength } from "../../geometry/measure.ts";
import { normalizeAngle, toDegrees, toRadians } from "../../geometry/vector.ts";
import type { Drawing } from "../drawing.ts";
import { redraw } from "../objects/capabilities.ts";
import { withField } from "../objects/complete.ts";
import { copyEntities } from "../objects/copy.ts";
import { isDimension } from "../objects/entities/dimension.ts";
import {
  attributeDefinitions,
  definitionOf,
  effectiveName,
  insertMatrix,
  isInsert,
  placed,
} from "../objects/entities/insert-placement.ts";
import { withParagraphInStep } from "../objects/entities/multiline-attribute.ts";
import { InvalidData } from "../objects/errors.ts";
import { equalValues, isValidName } from "../objects/fields.ts";
import { requireFreeName } from "../objects/names.ts";
import { usersOf } from "../objects/pointers.ts";
import { derived, indirect } from "../objects/props.ts";
import { subjectOf } from "../objects/registry.ts";
import type { Props, PropValue, Subject } from "../objects/types.ts";
import { coerce, tidy } from "../objects/values.ts";
import type { DrawingRecord } from "../records/record.ts";
import { normalTag } from "../shapes/curve.ts";
import { boundsOf } from "../shapes/shape.ts";
import { addBlock, anonymousBlockName, BLOCK_FLAGS } from "../structure/blocks.ts";
import { drawOrderOf } from "../structure/draw-order.ts";
import { Representation } from "./actions.ts";
import { dropState, type Graph, graphOf, type State, storedStates, storeStates } from "./parameters.ts";
import {
  cellValue,
  columnProperty,
  type DynamicProperty,
  dynamicProperties,
  lookupTables,
  matchLookups,
  nearestAllowed,
  sameSetting,
} from "./properties.ts";

export const graphOfInsert = (drawing: Drawing, { tags }: { readonly tags: Tags }): Graph | undefined =>
  graphOf(drawing, definitionOf(drawing, stringTag(tags, 2)));

/** Lists an insert's dynamic properties with their values. The list is empty for an ordinary block. */
export function dynamicValues(
  drawing: Drawing,
  insert: { readonly tags: Tags },
): { property: DynamicProperty; state: State; value: string | number }[] {
  const graph = graphOfInsert(drawing, insert);
  if (!graph) return [];
  const states = storedStates(drawing, insert, graph);
  matchLookups(graph, states, true);
  return dynamicProperties(graph).map((property) => {
    const state = states.get(property.parameter) ?? property.parameter.initial;
    return { property, state, value: property.get(state) };
  });
}

/** Returns the value that a text field shows for the dynamic parameter with this id. */
export function parameterValue(
  { drawing, tags }: Subject,
  id: number,
  output: string,
): string | number | { angle: number } | undefined {
  const found = dynamicValues(drawing, { tags }).find(
    ({ property }) => property.parameter.id === id && property.output === output && property.parameter.kind !== "FLIP",
  );
  return found?.property.unit === "angle" ? { angle: Number(found.value) } : found?.value;
}

/** Summarises each visible entity of a block as a few coordinates. A text gives only its point, since fonts differ. */
function outlineOf(drawing: Drawing, block: DrawingRecord): { type: string; numbers: number[] }[] {
  return drawing
    .entities(block)
    .filter(({ tags }) => !numberTag(tags, 60))
    .map((entity) => {
      const subject = subjectOf(drawing, entity);
      const curve = subject.schema.curve?.(subject);
      const points = isDimension(entity)
        ? [13, 14].map((code) => pointTag(entity.tags, code))
        : subject.schema.anchor
          ? [subject.schema.anchor(subject)]
          : Object.values(boundsOf(drawing, entity));
      return {
        type: entity.type,
        numbers: [...points.flat(), curve && curve.kind !== "ray" ? curveLength(curve) : 0].filter(Number.isFinite),
      };
    });
}

/** Lists the types of the entities that one block shows and the other does not show at the same place. */
export function differingEntities(drawing: Drawing, a: DrawingRecord, b: DrawingRecord): string[] {
  const [own, others] = [outlineOf(drawing, a), outlineOf(drawing, b)];
  const slack = 1e-6 * own.reduce((most, { numbers }) => Math.max(most, ...numbers.map(Math.abs)), 1);
  const unmatched = own.filter(({ type, numbers }) => {
    const at = others.findIndex(
      (other) =>
        other.type === type && numbers.every((value, i) => Math.abs(value - (other.numbers[i] ?? Infinity)) <= slack),
    );
    return at < 0 || !others.splice(at, 1);
  });
  return [...unmatched, ...others].map(({ type }) => type);
}

/** Rebuilds an insert's shape by running the dynamic block's actions up to the insert's stored state. */
export function recomputed(drawing: Drawing, insert: DrawingRecord, graph: Graph): Representation {
  if (graph.unknown) throw new Unsupported(messages().drawing.dynamicNode(graph.unknown));
  const representation = new Representation(drawing, graph);
  representation.restore(storedStates(drawing, insert, graph));
  return representation;
}

/** Caches, for each reshaped block that a CAD program stored, whether our own computation gives the same shape. */
const understood = new WeakMap<DrawingRecord, boolean>();

function comesOutAsStored(drawing: Drawing, insert: DrawingRecord, graph: Graph): boolean {
  const shown = drawing.block(insert.name);
  if (!shown?.openedTags) return true;
  return entryOf(understood, shown, () => {
    const mark = drawing.journal.mark();
    const representation = recomputed(drawing, insert, graph);
    representation.finish();
    const differing = differingEntities(drawing, representation.block, shown);
    drawing.journal.rollback(mark);
    return differing.length === 0;
  });
}

/** The inserts of each dynamic block that show a stored shape other than its definition. */
const reshaped = new WeakMap<DrawingRecord, DrawingRecord[]>();

/**
 * Refuses to edit a dynamic block whose stored shapes we cannot reproduce, since new values would come out wrong too. An insert
 * at its defaults proves little, so the other inserts of its block are tested as well.
 */
function requireUnderstood(drawing: Drawing, insert: DrawingRecord, graph: Graph): void {
  const { definition } = graph;
  const isReshaped = (other: DrawingRecord): boolean =>
    isInsert(other) && drawing.block(other.name) !== definition && definitionOf(drawing, other.name) === definition;
  const findReshaped = (): DrawingRecord[] =>
    drawing.tableEntries("BLOCK_RECORD").flatMap((block) => drawing.entities(block).filter(isReshaped));
  const others = isReshaped(insert) ? [] : entryOf(reshaped, definition, findReshaped);
  if (![insert, ...others].every((each) => each.erased || comesOutAsStored(drawing, each, graph)))
    throw new Unsupported(messages().drawing.dynamicDiffers(effectiveName(drawing, insert.name)));
}

/** Points an insert at a reshaped copy of its block. Its attributes move and hide along with their definitions. */
function show(drawing: Drawing, insert: DrawingRecord, block: DrawingRecord): void {
  const former = drawing.block(insert.name);
  const [before, after] = [attributeDefinitions(drawing, former), attributeDefinitions(drawing, block)];
  const attributes = drawing.subEntities(insert);
  drawing.update(insert, withTag(insert.tags, 2, block.name));
  const [matrix, normal] = [insertMatrix(drawing, insert), normalTag(insert.tags)];
  for (const [i, definition] of after.entries()) {
    const [attribute] = attributes.splice(attributes.findIndex(({ name }) => name === definition.name) >>> 0, 1);
    const old = before[i]?.name === definition.name ? placed(itemAt(before, i).tags, matrix, normal) : [];
    const now = placed(definition.tags, matrix, normal);
    if (!attribute) continue;
    const { tags } = attribute;
    const differing = [10, 11, 40, 41, 50, 72, 74].filter(
      (code) => !equalValues(tagValue(old, code), tagValue(now, code)),
    );
    const moved = differing.reduce((all, code) => withField(attribute, code, tagValue(now, code), all), tags);
    drawing.update(
      attribute,
      withParagraphInStep(withField(attribute, 60, numberTag(definition.tags, 60), moved), tags),
    );
    if (differing.length) redraw(drawing, attribute, tags);
  }
  if (former && former !== block && former !== definitionOf(drawing, former.name) && !usersOf(drawing, former).length)
    drawing.remove(former);
}

const shownValue = ({ unit }: DynamicProperty, value: string | number): string | number =>
  typeof value === "string" ? value : tidy(unit === "angle" ? toDegrees(value) : value);

function allowedText(property: DynamicProperty): string {
  const { list, least, most, step } = property.limits;
  const [low, high, by] = [least, most || undefined, step].map((each) =>
    each === undefined ? "" : shownValue(property, each),
  );
  if (list.length) return list.map((each) => shownValue(property, each)).join(" | ");
  return low !== "" || high !== "" || by ? `${low}..${high}${by ? ` /${by}` : ""}` : "";
}

/** Sets an insert's dynamic properties in the order given. Angles are radians. */
export function setDynamicValues(
  drawing: Drawing,
  insert: DrawingRecord,
  values: readonly (readonly [name: string, value: (property: DynamicProperty) => string | number])[],
): void {
  const graph = graphOfInsert(drawing, insert);
  if (!graph) throw new InvalidData(...messages().drawing.notDynamic(insert.name));
  requireUnderstood(drawing, insert, graph);
  const [properties, representation] = [dynamicProperties(graph), recomputed(drawing, insert, graph)];
  const set = (property: DynamicProperty, value: string | number, lookups: number): void => {
    representation.change(property.parameter, property.with(representation.stateOf(property.parameter), value));
    for (const { columns, rows } of property.parameter.kind === "LOOKUP" && lookups < 8 ? lookupTables(graph) : []) {
      const at = columns.findIndex(({ id }) => id === property.parameter.id);
      for (const [i, cell] of rows.find((row) => row[at] === value)?.entries() ?? []) {
        const other = columnProperty(properties, itemAt(columns, i));
        if (other && other !== property && cell) set(other, cellValue(other, cell), lookups + 1);
      }
    }
  };
  for (const [name, read] of values) {
    const property = properties.find((each) => each.name.toUpperCase() === name.toUpperCase());
    const known = namesOf(properties).join(", ");
    if (!property)
      throw new InvalidData(...messages().drawing.noProp(effectiveName(drawing, insert.name), name, known));
    const given = read(property);
    const isFree = property.unit !== "none" && sameSetting(nearestAllowed(property.limits, Number(given)), given);
    const bare = (setting: string | number) => (typeof setting === "string" ? setting.trim() : setting);
    const value = isFree ? given : property.limits.list.find((each) => sameSetting(bare(each), bare(given)));
    if (value === undefined || (/^UpdatedDistance/.test(property.output) && !(Number(value) > 0))) {
      const expected = allowedText(property) || messages().drawing.expected.positive;
      throw new InvalidData(...messages().drawing.mustBe(name, expected, String(shownValue(property, given))));
    }
    set(property, value, 0);
  }
  matchLookups(graph, representation.states);
  representation.finish();
  show(drawing, insert, representation.block);
  storeStates(drawing, insert, graph, representation.states);
}

export function resetBlock(drawing: Drawing, insert: DrawingRecord): void {
  const graph = graphOfInsert(drawing, insert);
  if (!graph) throw new InvalidData(...messages().drawing.notDynamic(insert.name));
  show(drawing, insert, graph.definition);
  dropState(drawing, insert);
}

/** Converts a dynamic insert to an ordinary block of its present shape. Without a name, the block is anonymous. */
export function makeStatic(drawing: Drawing, insert: DrawingRecord, name?: string): void {
  const shown = drawing.block(insert.name);
  if (!shown) throw new InvalidData(...messages().drawing.noEntry("BLOCK_RECORD", insert.name));
  if (name && !isValidName(name)) throw new InvalidData(...messages().drawing.invalidBlockName);
  if (name) requireFreeName(drawing, "BLOCK_RECORD", name);
  const { tags } = drawing.blockBegin(shown);
  const flags = (numberTag(tags, 70) & BLOCK_FLAGS.hasAttributes) | (name ? 0 : BLOCK_FLAGS.anonymous);
  const block = addBlock(drawing, name || anonymousBlockName(drawing, "*U"), { flags, base: pointTag(tags, 10) });
  for (const copy of copyEntities(
    drawing,
    drawOrderOf(drawing, shown).filter((entity) => !numberTag(entity.tags, 60)),
    block,
  )) {
    drawing.update(copy, withXdata(copy.tags, "AcDbBlockRepETag", []));
  }
  drawing.update(insert, withTag(insert.tags, 2, block.name));
  dropState(drawing, insert);
}

function typedValue(property: DynamicProperty, given: string): string | number {
  const { unit, name, parameter } = property;
  const label = [307, 308].findIndex((code) => sameSetting(stringTag(parameter.own, code), given));
  if (parameter.kind === "FLIP") return label >= 0 ? label : Number(coerce(name, { type: "boolean" }, given));
  if (unit === "none") return given;
  const amount = Number(coerce(name, { type: "number" }, given));
  return unit === "angle" ? normalizeAngle(toRadians(amount)) : amount;
}

function propertyMap(
  value: (each: ReturnType<typeof dynamicValues>[number]) => string | number,
): (subject: Subject) => PropValue {
  return ({ drawing, tags }) => {
    const entries = dynamicValues(drawing, { tags })
      .map((each) => [each.property.name, value(each)] as const)
      .filter(([, shown]) => shown !== "");
    return entries.length ? Object.fromEntries(entries) : null;
  };
}

export const DYNAMIC_PROPS: Props = {
  reset: indirect<boolean>(
    "boolean",
    () => null,
    (drawing, insert, on) => on && resetBlock(drawing, insert),
    { help: "gives a dynamic block its default values" },
  ),
  dynamic: indirect<Record<string, string>>(
    "map",
    propertyMap(({ property, value }) => shownValue(property, value)),
    (drawing, insert, values) =>
      setDynamicValues(
        drawing,
        insert,
        Object.entries(values).map(([name, given]) => [name, (property) => typedValue(property, given)]),
      ),
    { help: "of a dynamic block: dynamic.NAME=VALUE" },
  ),
  allowed: derived(
    "map",
    propertyMap(({ property }) => allowedText(property)),
    { help: "the values that each dynamic property takes" },
  ),
  static: indirect<string>(
    "name",
    () => null,
    (drawing, insert, name) => makeStatic(drawing, insert, /^true$/i.test(name) ? undefined : name),
    {
      help: "turns it into an insert of an ordinary block of this name; true for an anonymous one",
    },
  ),
};
