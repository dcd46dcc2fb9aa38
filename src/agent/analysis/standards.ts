import type { Catalogue } from "../../base/messages/messages.ts";
import { type Drawing, type DrawingRecord, isSpace } from "../../drawing/drawing.ts";
import { getProp, insertCount, isReserved, isXref, xrefFile } from "../../drawing/objects/index.ts";
import { curveOf } from "../../drawing/shapes/shape.ts";
import { numberTag, stringTag } from "../../formats/tags.ts";
import { curveLength } from "../../geometry/measure.ts";
import { contentOf } from "../../verify/meaning/entity.ts";

const EXAMPLES = 5;
const BY_LAYER = 256;
const NO_LENGTH = 1e-9;

export interface StandardsProblem {
  rule: RuleName;
  count: number;
  /** The handles or names of the first few records that break the rule. */
  examples: string[];
}

type RuleName = keyof Catalogue["agent"]["analysis"]["rules"];

/** A drafting rule: a function that returns the records that break it. */
type Rule = (drawing: Drawing, entities: DrawingRecord[]) => DrawingRecord[];

const layerOf = ({ tags }: DrawingRecord): string => stringTag(tags, 8, "0").toUpperCase();

function eachEntity(test: (entity: DrawingRecord, drawing: Drawing) => boolean): Rule {
  return (drawing, entities) => entities.filter((entity) => test(entity, drawing));
}

function duplicates(drawing: Drawing, entities: DrawingRecord[]): DrawingRecord[] {
  const seen = new Set<string>();
  return entities.filter((entity) => {
    const content = [entity, ...drawing.subEntities(entity)].map(({ tags }) => contentOf(tags));
    // `contentOf` leaves out an anonymous block's name, so it is added: that block holds a dimension's or dynamic block's look.
    const key = `${drawing.blockOf(entity)?.handle} ${entity.type} ${stringTag(entity.tags, 2)} ${content}`;
    return seen.size === seen.add(key).size;
  });
}

function emptyLayers(drawing: Drawing): DrawingRecord[] {
  const used = new Set(drawing.records().map(layerOf));
  return drawing.tableEntries("LAYER").filter((layer) => !isReserved(layer) && !used.has(layer.name.toUpperCase()));
}

const blocks = (drawing: Drawing): DrawingRecord[] =>
  drawing.tableEntries("BLOCK_RECORD").filter((block) => !isSpace(block));

/** Rules of common drafting practice. An office's own standard may allow what they report. */
const RULES: Readonly<Record<RuleName, Rule>> = {
  "layer-0": eachEntity((entity) => layerOf(entity) === "0"),
  defpoints: eachEntity((entity) => layerOf(entity) === "DEFPOINTS"),
  "own-color": eachEntity(
    ({ tags }) => numberTag(tags, 62, BY_LAYER) !== BY_LAYER || tags.some(([code]) => code === 420),
  ),
  "own-linetype": eachEntity(({ tags }) => stringTag(tags, 6, "BYLAYER").toUpperCase() !== "BYLAYER"),
  "zero-length": eachEntity((entity, drawing) => {
    const curve = curveOf(drawing, entity);
    return curve !== undefined && curveLength(curve) < NO_LENGTH;
  }),
  "empty-text": eachEntity(
    (entity, drawing) => /^M?TEXT$/.test(entity.type) && !String(getProp(drawing, entity, "text")).trim(),
  ),
  "typed-dimension": eachEntity(({ type, tags }) => type === "DIMENSION" && !/^\s*$|<>/.test(stringTag(tags, 1))),
  duplicate: duplicates,
  "empty-layer": emptyLayers,
  "unused-block": (drawing) =>
    blocks(drawing).filter((block) => !/^[*_]/.test(block.name) && insertCount(drawing, block) === 0),
  "missing-xref": (drawing) => blocks(drawing).filter((block) => isXref(drawing, block) && !xrefFile(drawing, block)),
};

export function standardsProblems(drawing: Drawing): StandardsProblem[] {
  const entities = drawing.entities().filter(({ type }) => type !== "VIEWPORT");
  const label = ({ type, name, handle }: DrawingRecord): string =>
    /^(LAYER|BLOCK_RECORD)$/.test(type) ? name : handle;
  return (Object.entries(RULES) as [RuleName, Rule][]).flatMap(([rule, find]) => {
    const found = find(drawing, entities);
    return found.length ? { rule, count: found.length, examples: found.slice(0, EXAMPLES).map(label) } : [];
  });
}
