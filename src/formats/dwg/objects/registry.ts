import type { Tags } from "../../tags.ts";
import { impossibleValue } from "../bits/malformed.ts";
import { PROXY_ENTITY, PROXY_OBJECT, proxyEssentials } from "./common/opaque.ts";
import { isProxyMarker } from "./common/parts.ts";
import { ACTIONS } from "./dynamic-blocks/actions.ts";
import { EVALUATION_GRAPH } from "./dynamic-blocks/graph.ts";
import { PARAMETERS } from "./dynamic-blocks/parameters.ts";
import { CURVES } from "./entities/curves.ts";
import { DIMENSIONS } from "./entities/dimensions.ts";
import { HATCH } from "./entities/hatch.ts";
import { INSERTS } from "./entities/insert.ts";
import { LEADERS } from "./entities/leader.ts";
import { MTEXT } from "./entities/mtext.ts";
import { MULTILEADERS } from "./entities/multileader.ts";
import { OLE_FRAME } from "./entities/ole-frame.ts";
import { POLYLINES } from "./entities/polylines.ts";
import { SHAPES } from "./entities/shapes.ts";
import { SOLIDS } from "./entities/solids.ts";
import { TEXTS } from "./entities/text.ts";
import { VIEWPORTS } from "./entities/viewport.ts";
import { releaseNumber } from "./filer/filer.ts";
import { TABLE_CONTENTS } from "./grids/content.ts";
import { TABLE } from "./grids/table.ts";
import { TABLE_STYLES } from "./grids/table-style.ts";
import type { Layout } from "./layout.ts";
import { ASSOCIATIONS } from "./objects/associations.ts";
import { DICTIONARIES } from "./objects/dictionaries.ts";
import { FIELDS } from "./objects/fields.ts";
import { GEODATA } from "./objects/geodata.ts";
import { IMAGES } from "./objects/images.ts";
import { MATERIAL } from "./objects/material.ts";
import { PLOTTING } from "./objects/plotting.ts";
import { SCALE_CONTEXTS } from "./objects/scale-contexts.ts";
import { SMALL_OBJECTS } from "./objects/small.ts";
import { VIEW_STYLES } from "./objects/view-styles.ts";
import { VISUAL_STYLE } from "./objects/visual-style.ts";
import { BLOCKS } from "./tables/blocks.ts";
import { CONTROLS } from "./tables/controls.ts";
import { DIMSTYLE } from "./tables/dimstyle.ts";
import { STYLES } from "./tables/styles.ts";
import { VIEWS } from "./tables/views.ts";
import type { ObjectContext } from "./types.ts";

const LAYOUTS: readonly Layout[] = [
  CURVES,
  DIMENSIONS,
  HATCH,
  INSERTS,
  LEADERS,
  MTEXT,
  POLYLINES,
  SHAPES,
  TEXTS,
  SOLIDS,
  OLE_FRAME,
  GEODATA,
  VIEWPORTS,
  BLOCKS,
  CONTROLS,
  DIMSTYLE,
  STYLES,
  VIEWS,
  DICTIONARIES,
  IMAGES,
  PLOTTING,
  SMALL_OBJECTS,
  MULTILEADERS,
  TABLE,
  TABLE_CONTENTS,
  TABLE_STYLES,
  FIELDS,
  EVALUATION_GRAPH,
  PARAMETERS,
  ACTIONS,
  SCALE_CONTEXTS,
  ASSOCIATIONS,
  MATERIAL,
  VISUAL_STYLE,
  VIEW_STYLES,
].flat();

export interface ObjectKind {
  readonly type: string;
  readonly isEntity: boolean;
  readonly layout: Layout | undefined;
}

/** The built-in DWG types that have no layout here, and so are kept as raw bits. */
const UNDESCRIBED: readonly (readonly [number: number, type: string, isEntity: boolean])[] = [
  [0x2b, "OLEFRAME", true],
  [0x36, "RESERVED_54", false],
  [0x37, "RESERVED_55", false],
  [0x4b, "DUMMY", false],
  [0x4c, "LONG_TRANSACTION", false],
  [0x51, "VBA_PROJECT", false],
  [PROXY_ENTITY, "ACAD_PROXY_ENTITY", true],
  [PROXY_OBJECT, "ACAD_PROXY_OBJECT", false],
];

const byNumber = new Map<number, ObjectKind>();
const byClass = new Map<string, ObjectKind>();
const byType = new Map<string, Layout[]>();
for (const [number, type, isEntity] of UNDESCRIBED) byNumber.set(number, { type, isEntity, layout: undefined });
for (const layout of LAYOUTS) {
  const { type, isEntity, number } = layout;
  const kind = { type, isEntity, layout };
  if (number !== undefined) byNumber.set(number, kind);
  if (number === undefined || layout.numberedSince) byClass.set(layout.className ?? type, kind);
  byType.set(type, [...(byType.get(type) ?? []), layout]);
}

export function kindOfNumber(number: number, context: ObjectContext): ObjectKind {
  const fixed = byNumber.get(number);
  if (fixed) return fixed;
  const declared = context.classOf(number);
  if (!declared) throw impossibleValue(number);
  return byClass.get(declared.dxfName) ?? { type: declared.dxfName, isEntity: declared.isEntity, layout: undefined };
}

export function layoutFor(type: string, tags: Tags): Layout | undefined {
  return byType.get(type)?.find((layout) => layout.fits?.(tags) ?? true);
}

/** Whether an object of this type can be written from the tags that a DXF has for it. */
export function canEncode(type: string): boolean {
  return byType.has(type) || type === "ACAD_PROXY_ENTITY" || type === "ACAD_PROXY_OBJECT";
}

/** Reduces a record's tags to a form that can be compared with those that it has after being written and read again. */
export function essentialTags(type: string, tags: Tags, context: ObjectContext): Tags {
  if (tags.some(isProxyMarker)) return proxyEssentials(tags, releaseNumber(context.version));
  const layout = layoutFor(type, tags);
  const stored = layout?.beforeWriting?.(tags, context) ?? tags;
  return layout?.essentials?.(stored) ?? stored;
}
