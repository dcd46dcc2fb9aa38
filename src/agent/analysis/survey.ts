import { basename } from "node:path";
import type { Language } from "../../base/language.ts";
import { countsOf, groupedBy } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import { type Drawing, type DrawingRecord, isSpace } from "../../drawing/drawing.ts";
import {
  attributeDefinitions,
  formatValue,
  getProp,
  insertCount,
  shownText,
  textsOf,
  typeNameOf,
} from "../../drawing/objects/index.ts";
import { extentsOf } from "../../drawing/shapes/shape.ts";
import { isDimensionBlock } from "../../drawing/structure/blocks.ts";
import { layouts } from "../../drawing/structure/layouts.ts";
import { unitOf } from "../../drawing/variables/units.ts";
import { stringTag } from "../../formats/tags.ts";
import { releaseOf } from "../../formats/versions.ts";
import { isEmptyBox } from "../../geometry/box.ts";

const MOST_LISTED = 60;
const SUMMARY_BLOCKS = 20;
const SAMPLE_TEXTS = 12;

type Counts = Record<string, number>;

export interface Survey {
  file: string;
  version: string;
  units: string;
  /** Two opposite corners of the box around model space. */
  extents: number[][];
  entities: number;
  types: Counts;
  layouts: Counts;
  /** For each layer, `types` counts its entities in model space and layouts, and `nested` those in block definitions. */
  layers: { name: string; color: unknown; states: string[]; types: Counts; nested: Counts }[];
  /** `inserts` counts a block's inserts in model space and layouts, and `nested` those inside block definitions. */
  blocks: { name: string; inserts: number; nested: number; attributes: string[] }[];
  textStyles: string[];
  warnings: string[];
}

const typesOf = (entities: DrawingRecord[] = []): Counts => Object.fromEntries(countsOf(entities.map(typeNameOf)));
const byLayer = (entities: DrawingRecord[]) => groupedBy(entities, ({ tags }) => stringTag(tags, 8, "0").toUpperCase());

export function survey(drawing: Drawing): Survey {
  const entities = drawing.entities();
  const placed = countsOf(entities.filter(({ type }) => type === "INSERT").map(({ name }) => name.toUpperCase()));
  const definitions = drawing.tableEntries("BLOCK_RECORD").filter((each) => !isSpace(each) && !isDimensionBlock(each));
  const [onLayer, nestedOnLayer] = [
    byLayer(entities),
    byLayer(definitions.flatMap((block) => drawing.entities(block))),
  ];
  const box = extentsOf(drawing, drawing.entities(drawing.modelSpace));
  const named = drawing.tableEntries("BLOCK_RECORD").filter((block) => !isSpace(block) && !block.name.startsWith("*"));
  return {
    file: basename(drawing.path ?? ""),
    version: releaseOf(drawing.version),
    units: unitOf(drawing) ?? "unset",
    extents: isEmptyBox(box) ? [] : [box.min, box.max].map(([x, y]) => [x, y].map((value) => Number(value.toFixed(3)))),
    entities: entities.length,
    types: typesOf(entities),
    layouts: Object.fromEntries(layouts(drawing).map(({ name, block }) => [name, drawing.entities(block).length])),
    layers: drawing.tableEntries("LAYER").map((layer) => ({
      name: layer.name,
      color: getProp(drawing, layer, "color"),
      states: ["off", "frozen", "locked"].filter((state) => getProp(drawing, layer, state)),
      types: typesOf(onLayer.get(layer.name.toUpperCase())),
      nested: typesOf(nestedOnLayer.get(layer.name.toUpperCase())),
    })),
    blocks: named.map((block) => {
      const inserts = placed.get(block.name.toUpperCase()) ?? 0;
      const attributes = attributeDefinitions(drawing, block).map(({ name }) => name);
      return { name: block.name, inserts, nested: insertCount(drawing, block) - inserts, attributes };
    }),
    textStyles: drawing.tableEntries("STYLE").flatMap(({ name }) => name || []),
    warnings: [
      ...drawing.warnings,
      ...drawing.dropped.map(({ type, count }) => messages().agent.analysis.unread(count, type)),
    ],
  };
}

const tally = (counts: Counts): string =>
  Object.entries(counts)
    .sort((a, b) => b[1] - a[1])
    .map(([name, count]) => `${name} ${count}`)
    .join(", ");

function section(title: string, lines: string[], most = MOST_LISTED): string[] {
  const more = lines.length > most ? [`(+${lines.length - most})`] : [];
  return lines.length
    ? [`${title} (${lines.length}):`, ...[...lines.slice(0, most), ...more].map((line) => `  ${line}`)]
    : [];
}

export function describeSurvey(facts: Survey, language?: Language, mostBlocks = MOST_LISTED): string {
  const words = messages(language).agent.analysis;
  const size = ({ types }: Survey["layers"][number]): number =>
    Object.values(types).reduce((sum, count) => sum + count, 0);
  const layers = facts.layers
    .toSorted((a, b) => size(b) - size(a))
    .map(({ name, color, states, types, nested }) =>
      [
        name,
        `[${[`color ${color}`, ...states].join(", ")}]`,
        tally(types),
        tally(nested) && `(${words.nested}: ${tally(nested)})`,
      ]
        .filter(Boolean)
        .join(" "),
    );
  const blocks = facts.blocks
    .toSorted((a, b) => b.inserts - a.inserts)
    .map(({ name, inserts, nested, attributes }) =>
      `${name} ×${inserts}${nested ? ` (+${nested} ${words.nested})` : ""} ${attributes.join(", ")}`.trim(),
    );
  return [
    `${facts.file} (${facts.version})`,
    `${words.units}: ${facts.units}`,
    `${words.extents}: ${facts.extents.join(" … ") || "-"}`,
    `${words.entities} (${facts.entities}): ${tally(facts.types)}`,
    `${words.layouts}: ${tally(facts.layouts)}`,
    `${words.styles}: ${facts.textStyles.slice(0, MOST_LISTED).join(", ")}`,
    ...section(words.layers, layers),
    ...section(words.blocks, blocks, mostBlocks),
    ...facts.warnings,
  ].join("\n");
}

/** Summarises a drawing in text, for a model that is about to work on it. */
export function summaryOf(drawing: Drawing): string {
  const texts = drawing.entities().filter(({ type }) => /^M?TEXT$/.test(type));
  const step = Math.ceil(texts.length / SAMPLE_TEXTS);
  const samples = texts
    .filter((_, index) => index % step === 0)
    .map((text) => {
      const [layer, height] = ["layer", "height"].map((prop) => formatValue(getProp(drawing, text, prop)));
      return `${layer} ${height} ${JSON.stringify(textsOf(drawing, text).map(shownText).join(" ").slice(0, 80))}`;
    });
  return [
    describeSurvey(survey(drawing), "en", SUMMARY_BLOCKS),
    ...section("Some texts: layer, height, content", samples),
  ].join("\n");
}
