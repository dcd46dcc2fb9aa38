import type { Localized } from "../../base/language.ts";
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
  rule: string;
  count: number;
  /** The first few handles or names. */
  examples: string[];
}

interface Rule {
  words: Localized;
  find(drawing: Drawing, entities: DrawingRecord[]): DrawingRecord[];
}

const layerOf = ({ tags }: DrawingRecord): string => stringTag(tags, 8, "0").toUpperCase();

function eachEntity(words: Localized, test: (entity: DrawingRecord, drawing: Drawing) => boolean): Rule {
  return { words, find: (drawing, entities) => entities.filter((entity) => test(entity, drawing)) };
}

function duplicates(drawing: Drawing, entities: DrawingRecord[]): DrawingRecord[] {
  const seen = new Set<string>();
  return entities.filter((entity) => {
    const content = [entity, ...drawing.subEntities(entity)].map(({ tags }) => contentOf(tags));
    // A dimension's or dynamic block's looks are in an anonymous block, whose name the content leaves out.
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

/** Common drafting practice. An office's own standard may allow any of them. */
export const RULES: Readonly<Record<string, Rule>> = {
  "layer-0": eachEntity({ en: "entities on layer 0", zh: "位于 0 图层的图元" }, (entity) => layerOf(entity) === "0"),
  defpoints: eachEntity(
    { en: "entities on Defpoints, which does not plot", zh: "位于不打印的 Defpoints 图层的图元" },
    (entity) => layerOf(entity) === "DEFPOINTS",
  ),
  "own-color": eachEntity(
    { en: "entities whose colour is not ByLayer", zh: "颜色不随层的图元" },
    ({ tags }) => numberTag(tags, 62, BY_LAYER) !== BY_LAYER || tags.some(([code]) => code === 420),
  ),
  "own-linetype": eachEntity(
    { en: "entities whose linetype is not ByLayer", zh: "线型不随层的图元" },
    ({ tags }) => stringTag(tags, 6, "BYLAYER").toUpperCase() !== "BYLAYER",
  ),
  "zero-length": eachEntity({ en: "curves of no length", zh: "长度为零的曲线" }, (entity, drawing) => {
    const curve = curveOf(drawing, entity);
    return curve !== undefined && curveLength(curve) < NO_LENGTH;
  }),
  "empty-text": eachEntity(
    { en: "empty texts", zh: "空文字" },
    (entity, drawing) => /^M?TEXT$/.test(entity.type) && !String(getProp(drawing, entity, "text")).trim(),
  ),
  "typed-dimension": eachEntity(
    { en: "dimensions whose text replaces the measurement", zh: "测量值被文字替代的标注" },
    ({ type, tags }) => type === "DIMENSION" && !/^\s*$|<>/.test(stringTag(tags, 1)),
  ),
  duplicate: { words: { en: "exact duplicates", zh: "完全重复的图元" }, find: duplicates },
  "empty-layer": { words: { en: "empty layers", zh: "空图层" }, find: emptyLayers },
  "unused-block": {
    words: { en: "blocks that are never inserted", zh: "未被插入的块" },
    find: (drawing) =>
      blocks(drawing).filter((block) => !/^[*_]/.test(block.name) && insertCount(drawing, block) === 0),
  },
  "missing-xref": {
    words: { en: "xrefs whose file is missing", zh: "找不到文件的外部参照" },
    find: (drawing) => blocks(drawing).filter((block) => isXref(drawing, block) && !xrefFile(drawing, block)),
  },
};

export function standardsProblems(drawing: Drawing): StandardsProblem[] {
  const entities = drawing.entities().filter(({ type }) => type !== "VIEWPORT");
  const label = ({ type, name, handle }: DrawingRecord): string =>
    /^(LAYER|BLOCK_RECORD)$/.test(type) ? name : handle;
  return Object.entries(RULES).flatMap(([rule, { find }]) => {
    const found = find(drawing, entities);
    return found.length ? { rule, count: found.length, examples: found.slice(0, EXAMPLES).map(label) } : [];
  });
}
