// How each type is added. Most entities and table records need only their schema; the others have a maker here.

import { CadproofError } from "../../base/errors.ts";
import { namesOf } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import { type DrawingRecord, isSpace } from "../../drawing/drawing.ts";
import { addCurve } from "../../drawing/objects/curve-records.ts";
import {
  createEntity,
  createTableRecord,
  InvalidData,
  type PropInputs,
  redraw,
  SCHEMAS,
  schemaNamed,
  setProps,
  sysvarRecord,
} from "../../drawing/objects/index.ts";
import { requireFreeName } from "../../drawing/objects/names.ts";
import { addBlock, BLOCK_FLAGS } from "../../drawing/structure/blocks.ts";
import { addLayout } from "../../drawing/structure/layouts.ts";
import { loadStandardLinetype, STANDARD_LINETYPE_NAMES } from "../../drawing/structure/linetypes.ts";
import { defineBlock, flagAttributes } from "../../editing/blocks.ts";
import { addLeader } from "../../editing/leader.ts";
import { eraseEntities } from "../../editing/transform.ts";
import { numberTag, stringTag, withTag } from "../../formats/tags.ts";
import { arcThrough, facingUp } from "../../geometry/segments.ts";
import { ORIGIN, type Vec3 } from "../../geometry/vector.ts";
import { choiceAdvice } from "../core/arguments.ts";
import { requireUnlocked } from "../core/guards.ts";
import { missingProp, takeProps, type Values } from "../core/props.ts";
import type { PropSpecs, Scope } from "../core/verb.ts";
import { DIMENSION_PROPS, HATCH_PROPS, makeDimension, makeHatch } from "./annotations.ts";
import { loadNamedLinetype, requireName } from "./names.ts";
import { PAGE_PROPS, setPage } from "./page-setup.ts";
import { applyProps, recordsToRedraw, requireClearScale, TRANSFORM_PROPS } from "./setting.ts";
import { setVariable } from "./variables.ts";
import { attachXref } from "./xrefs.ts";

export interface Maker {
  /** The props that the maker reads itself. All others are set afterwards on the record that it made. */
  readonly props: PropSpecs;
  make(scope: Scope, props: PropInputs, space: DrawingRecord): DrawingRecord;
}

function maker<const Specs extends PropSpecs>(
  type: string,
  specs: Specs,
  make: (scope: Scope, values: Values<Specs>, space: DrawingRecord) => DrawingRecord,
): Maker {
  return {
    props: specs,
    make(scope, props, space) {
      const [values, rest] = takeProps(type, specs, props, scope);
      const record = make(scope, values, space);
      applyProps(scope.drawing, [record], rest);
      return record;
    },
  };
}

const NAME = { type: "string", required: true } as const;

function makeViewport({ drawing }: Scope, props: PropInputs, space: DrawingRecord): DrawingRecord {
  if (!isSpace(space) || space === drawing.modelSpace) throw new InvalidData(...messages().verbs.viewportNeedsLayout);
  requireClearScale(props);
  const viewports = (): DrawingRecord[] => drawing.entities(space).filter(({ type }) => type === "VIEWPORT");
  const add = (given: PropInputs): DrawingRecord => {
    const id = Math.max(viewports().length, ...viewports().map(({ tags }) => numberTag(tags, 69))) + 1;
    const viewport = createEntity(drawing, "viewport", given, space);
    drawing.update(viewport, withTag(withTag(viewport.tags, 68, id), 69, id));
    if (!Object.keys(given).some((name) => /^(view_?height|(custom_?)?scale)$/i.test(name)))
      setProps(drawing, viewport, { scale: 1 });
    return viewport;
  };
  // A layout's first viewport must be the one that shows the sheet itself, so that one is added first if it is missing.
  if (!viewports().length) add({ center: [210, 148.5], width: 420, height: 297, viewCenter: [210, 148.5], layer: "0" });
  return add(props);
}

function replaceByInsert(scope: Scope, entities: DrawingRecord[], block: DrawingRecord, position: Vec3): void {
  const [space, other] = new Set(entities.map(({ parent }) => parent));
  if (other) throw new InvalidData(messages().sets.replaceInOneSpace);
  requireUnlocked(scope, entities);
  // The insert goes on layer 0, so that the block's entities on layer 0, which take the insert's layer, look as before.
  const looks = { layer: "0", color: "ByLayer", linetype: "ByLayer", lineWeight: "ByLayer" };
  createEntity(scope.drawing, "insert", { name: block.name, position, ...looks }, space);
  eraseEntities(scope.drawing, entities);
}

export const MAKERS: Readonly<Record<string, Maker>> = {
  dimension: maker("dimension", DIMENSION_PROPS, makeDimension),
  hatch: maker("hatch", HATCH_PROPS, makeHatch),
  leader: {
    props: {
      text: { type: "string", help: "added as mtext at its end" },
      height: { type: "number", help: "of that text" },
    },
    make(scope, props, space) {
      const specs = {
        points: { type: "points", required: true },
        text: { type: "string" },
        style: { type: "string" },
        layer: { type: "string" },
        scale: { type: "number" },
        height: { type: "number" },
      } as const;
      const [{ scale, height, ...values }, rest] = takeProps("leader", specs, props);
      if (values.points.length < 2) throw new InvalidData(messages().verbs.leaderNeedsTwoPoints);
      if ([scale, height].some((size) => size !== undefined && size <= 0))
        throw new InvalidData(messages().verbs.scaleAboveZero);
      if (height && !values.text) throw missingProp("leader", "text");
      // `scale` is given as the leader is made, since the size and gap of its text are worked out from it then.
      const overrides = scale ? { DIMSCALE: scale } : undefined;
      const layer = values.layer && requireName(values.layer);
      const leader = addLeader(scope.drawing, { ...values, overrides, layer }, space);
      const text = scope.drawing.record(stringTag(leader.tags, 340));
      if (text && height) setProps(scope.drawing, text, { height });
      applyProps(scope.drawing, [leader], rest);
      return leader;
    },
  },
  viewport: { props: {}, make: makeViewport },
  arc: {
    props: { points: { type: "points", help: "start;middle;end, in place of center, radius and angles" } },
    make(scope, { points, ...props }, space) {
      if (points === undefined) return plainEntity(scope, "arc", props, space);
      const [a, b, c, surplus] = takeProps("arc", { points: { type: "points", required: true } }, { points })[0].points;
      const arc = a && b && c && !surplus && arcThrough(a, b, c);
      if (!arc) throw new InvalidData(messages().verbs.arcNeedsThreePoints);
      const record = addCurve(scope.drawing, facingUp(arc), { space });
      applyProps(scope.drawing, [record], props);
      return record;
    },
  },
  block: maker(
    "block",
    {
      name: NAME,
      base: { type: "point", aliases: ["basePoint", "origin"] },
      entities: { type: "entities", help: "copied into it; or add to /block[@name=NAME] afterwards" },
      replace: { type: "boolean", help: "put an insert in the place of the entities" },
    },
    (scope, { name, base = ORIGIN, entities, replace }) => {
      const { drawing } = scope;
      const isAnonymous = /^\*[AETUX]\d+$/i.test(name);
      requireFreeName(drawing, "BLOCK_RECORD", isAnonymous ? name : requireName(name));
      if (!entities && replace) throw missingProp("block", "entities");
      if (!entities) return addBlock(drawing, name, { base, flags: isAnonymous ? BLOCK_FLAGS.anonymous : 0 });
      const block = defineBlock(drawing, name, base, entities);
      if (replace) replaceByInsert(scope, entities, block, base);
      return block;
    },
  ),
  layout: maker("layout", { name: NAME, ...PAGE_PROPS }, ({ drawing }, { name, ...page }) => {
    const { record } = addLayout(drawing, requireName(name));
    setPage(drawing, record, page);
    return record;
  }),
  dimstyle: maker("dimstyle", { name: NAME }, ({ drawing }, { name }) =>
    createTableRecord(drawing, "dimstyle", { name }),
  ),
  linetype: maker(
    "linetype",
    { name: NAME, pattern: { type: "numbers", help: "not needed for a standard name such as DASHED or CENTER" } },
    ({ drawing }, { name, pattern }) => {
      requireFreeName(drawing, "LTYPE", name);
      const linetype = pattern
        ? createTableRecord(drawing, "linetype", { name, pattern })
        : loadStandardLinetype(drawing, name);
      if (linetype) return linetype;
      const advice = choiceAdvice(name, STANDARD_LINETYPE_NAMES);
      throw new CadproofError("missing-property", messages().verbs.linetypeNeedsPattern(name), advice);
    },
  ),
  sysvar: maker("sysvar", { name: NAME, value: { type: "any", required: true } }, ({ drawing }, { name, value }) => {
    setVariable(drawing, name.toUpperCase(), value);
    return sysvarRecord(name);
  }),
  xref: {
    props: {
      path: { type: "string", required: true, help: "relative to the drawing" },
      name: { type: "string", help: "default: the file's" },
      overlay: { type: "boolean" },
      position: { type: "any", help: "of its insert; default 0,0; none for no insert" },
    },
    make(scope, props, space) {
      const [{ path, name, overlay, position = ORIGIN }, rest] = takeProps("xref", this.props, props);
      const xref = attachXref(scope, path as string, name as string | undefined, overlay === true);
      if (position !== "none") plainEntity(scope, "insert", { ...rest, name: xref.name, position }, space);
      else if (Object.keys(rest).length)
        throw missingProp("xref", messages().verbs.aPositionFor(Object.keys(rest).join(", ")));
      return xref;
    },
  },
};

function plainEntity({ drawing }: Scope, type: string, props: PropInputs, space: DrawingRecord): DrawingRecord {
  const isMotion = ([name]: [string, unknown]): boolean => name in TRANSFORM_PROPS;
  const own = Object.fromEntries(Object.entries(props).filter((entry) => !isMotion(entry)));
  const entity = createEntity(drawing, type, own, space);
  for (const text of recordsToRedraw(drawing, entity, props)) redraw(drawing, text);
  applyProps(drawing, [entity], Object.fromEntries(Object.entries(props).filter(isMotion)));
  if (entity.type === "ATTDEF" && !isSpace(space)) flagAttributes(drawing, space);
  return entity;
}

const MADE_FROM_PROPS = SCHEMAS.filter(({ category, madeFrom, make }) => make || (category === "entity" && !madeFrom));

const ADDABLE_ENTITIES = new Set([...namesOf(MADE_FROM_PROPS), "polyline3d", ...Object.keys(MAKERS)]);
export const ADDABLE_TYPES: readonly string[] = [...new Set([...ADDABLE_ENTITIES, "layer", "textstyle", "document"])];

export function makeRecord(scope: Scope, givenType: string, props: PropInputs, space: DrawingRecord): DrawingRecord {
  const schema = schemaNamed(givenType);
  const type = schema?.name ?? givenType.toLowerCase();
  loadNamedLinetype(scope.drawing, props);
  if (Object.hasOwn(MAKERS, type)) return MAKERS[type]!.make(scope, props, space);
  if (schema?.category === "entity") return plainEntity(scope, givenType, props, space);
  if (schema?.category === "table" || schema?.make) return createTableRecord(scope.drawing, type, props);
  const advice = /^rect/.test(type) ? messages().verbs.useClosedPolyline : choiceAdvice(type, ADDABLE_TYPES);
  throw new CadproofError("unknown-type", messages().verbs.noAddableType(givenType), advice);
}
