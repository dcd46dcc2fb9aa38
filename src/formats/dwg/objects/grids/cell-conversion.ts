// Converts one table cell between the form that a DWG has from 2010 on and the older form that a DXF has.
import { numberTag, splitAt, stringTag, type Tag, type Tags, tagValue, tagValues, withTag } from "../../../tags.ts";
import { IS_EMPTY } from "../common/value.ts";
import { NO_COLOR } from "../filer/colors.ts";
import type { Filer } from "../filer/filer.ts";
import {
  BORDER_OVERRIDES,
  type CellStyle,
  colorAs,
  contentFormatTags,
  OVERRIDES,
  PLAIN_BORDER,
  PLAIN_CONTENT,
  part,
  partsOf,
  STYLE_KINDS,
  styleIn,
  styleTags,
  withColor,
} from "./cell-style.ts";
import { BLOCK_CELL, CELL_EDGES, partCell, TEXT_CELL, valueTags } from "./cells.ts";
import { CONTENT_TYPES } from "./content.ts";
import { textStyleHandle } from "./table-style.ts";

const HAS_VALUE = 0x40000;
/** For each group that overrides a cell's format, its bit in the cell's flags (group 91). */
const FLAGS: Readonly<Record<number, number>> = {
  170: 1,
  283: 2,
  63: 4,
  64: 8,
  7: 0x10,
  140: 0x20,
  ...Object.fromEntries(
    CELL_EDGES.flatMap(({ edge, color, lineweight, invisible }) => [
      [color, edge << 6],
      [lineweight, edge << 10],
      [invisible, edge << 14],
    ]),
  ),
};

/** The properties of a cell's content format, each with its override bit and its group codes in the two forms. */
const PROPERTIES = [
  { bit: OVERRIDES.rotation, stored: 40, shown: 145 },
  { bit: OVERRIDES.scale, stored: 140, shown: 144 },
  { bit: OVERRIDES.alignment, stored: 94, shown: 170 },
  { bit: OVERRIDES.color, stored: 62, shown: 64 },
  { bit: OVERRIDES.textStyle, stored: 340, shown: 7 },
  { bit: OVERRIDES.textHeight, stored: 144, shown: 140 },
];

const contentFormatOf = (cell: Tags): Tags | undefined =>
  partsOf(partsOf(cell, "FORMATTEDCELLCONTENT")[0] ?? [], "CONTENTFORMAT")[0];

const isNothing = (value: Tags): boolean => (numberTag(value, 93) & IS_EMPTY) > 0 && numberTag(value, 90) === 0;

function shownBorders({ borders }: CellStyle): Tags {
  return CELL_EDGES.toSorted((a, b) => a.color - b.color).flatMap(({ edge, color, lineweight, invisible }): Tags => {
    const border = borders.get(edge) ?? PLAIN_BORDER;
    const overridden = numberTag(border, 90);
    return [
      ...(overridden & BORDER_OVERRIDES.lineweight ? [[lineweight, numberTag(border, 92)] as const] : []),
      ...(overridden & BORDER_OVERRIDES.color ? colorAs(border, 62, color) : []),
      ...(overridden & BORDER_OVERRIDES.invisible && numberTag(border, 93) ? [[invisible, 1] as const] : []),
    ];
  });
}

/** Converts a cell to its DXF form. `inherited` are its row's and column's styles; `span` has its merge groups. */
export function shownCell(filer: Filer, cell: Tags, inherited: readonly CellStyle[], span: Tags): Tags {
  const [content = []] = partsOf(cell, "CELLCONTENT");
  const own = contentFormatOf(cell) ?? PLAIN_CONTENT;
  const styles = [styleIn(cell), ...inherited];
  const styleWith = (bit: number) =>
    styles.find(({ head, content }) => (numberTag(head, 91) | numberTag(content, 90)) & bit);
  const formatWith = (bit: number) => (numberTag(own, 90) & bit ? own : styleWith(bit)?.content);
  const property = (code: number): Tags => {
    const { bit = 0, stored = 0 } = PROPERTIES.find(({ shown }) => shown === code) ?? {};
    const format = formatWith(bit);
    if (!format || stored === 62) return colorAs(format ?? [], 62, code);
    return [[code, stored === 340 ? (filer.context.nameOf(stringTag(format, 340)) ?? "") : numberTag(format, stored)]];
  };
  const background = styleWith(OVERRIDES.background)?.head;
  const isFilled = background && numberTag(background, 62) !== NO_COLOR;
  const borders = shownBorders(styles[0] as CellStyle);
  const overrides: Tags = [
    ...property(170),
    ...(isFilled ? colorAs(background, 62, 63) : []),
    ...property(64),
    ...(background ? [[283, Number(!isFilled)] as const] : []),
    ...property(7),
    ...property(140),
    ...borders,
  ];

  const type = numberTag(content, 90);
  const valueEnd = content.findIndex(([code]) => code === 304) + 1;
  const value = type === CONTENT_TYPES.value ? content.slice(2, valueEnd) : valueTags([]);
  const attributes = splitAt(content.slice(valueEnd), 330).flatMap(
    (tags): Tags => [
      [331, stringTag(tags, 330)],
      [300, stringTag(tags, 301)],
    ],
  );
  const block: Tags = [
    [340, stringTag(content, 340)],
    [144, numberTag(property(144), 144, 1)],
    [179, attributes.length / 2],
    ...attributes,
  ];
  const edges = CELL_EDGES.filter((edge) => borders.some(([code]) => Object.values(edge).includes(code)));
  return [
    [171, type === CONTENT_TYPES.block ? BLOCK_CELL : TEXT_CELL],
    [172, edges.reduce((sum, { edge }) => sum | edge, 0)],
    [173, numberTag(span, 173)],
    [174, Number((numberTag(formatWith(OVERRIDES.autoScale) ?? [], 91) & OVERRIDES.autoScale) > 0)],
    [175, numberTag(span, 175, 1)],
    [176, numberTag(span, 176, 1)],
    [91, overrides.reduce((sum, [code]) => sum | (FLAGS[code] ?? 0), isNothing(value) ? 0 : HAS_VALUE)],
    [178, 0],
    [145, numberTag(property(145), 145)],
    ...(type === CONTENT_TYPES.block
      ? block
      : type === CONTENT_TYPES.field
        ? [[344, stringTag(content, 340)] as const]
        : []),
    ...overrides,
    [92, 0],
    [301, "CELL_VALUE"],
    ...value,
  ];
}

/** Converts a DXF cell's content to the tags between CELLCONTENT_BEGIN and its end. An empty cell has none. */
function contentOf(cell: Tags): Tags {
  const { format } = partCell(cell);
  if (numberTag(format, 171) === BLOCK_CELL) {
    const texts = tagValues(format, 300);
    const attributes = tagValues(format, 331).map(
      (definition, index): Tags => [
        [330, definition],
        [301, texts[index] ?? ""],
        [92, index + 1],
      ],
    );
    return [
      [90, CONTENT_TYPES.block],
      [340, stringTag(format, 340, "0")],
      [91, attributes.length],
      ...attributes.flat(),
    ];
  }
  const field = stringTag(format, 344, "0");
  if (field !== "0")
    return [
      [90, CONTENT_TYPES.field],
      [340, field],
      [91, 0],
    ];
  const value = valueTags(cell);
  return isNothing(value) ? [] : [[90, CONTENT_TYPES.value], [300, "VALUE"], ...value, [91, 0]];
}

const withBit = (tags: Tags, code: number, bit: number, isSet: boolean): Tags =>
  withTag(tags, code, isSet ? numberTag(tags, code) | bit : numberTag(tags, code) & ~bit);

/** Applies what differs between a cell's DXF `format` and `before` to its style, and clears its content's overrides of those. */
function withFormat(
  filer: Filer,
  style: CellStyle,
  own: Tags | undefined,
  format: Tags,
  before: Tags,
): [CellStyle, Tags | undefined] {
  let [{ head, content, borders }, ownFormat, changed] = [style, own, false];
  const differs = (code: number) => {
    const usual: Tag[] = code === 145 || code === 174 ? [[code, 0]] : [];
    const result =
      String(colorAs([...format, ...usual], code, code)) !== String(colorAs([...before, ...usual], code, code));
    changed ||= result;
    return result;
  };
  const override = (bit: number, isSet: boolean) => {
    [head, content] = [withBit(head, 91, bit, isSet), withBit(content, 90, bit, isSet)];
    ownFormat &&= withBit(ownFormat, 90, bit, false);
  };
  for (const { bit, stored, shown } of PROPERTIES.filter(({ shown }) => differs(shown))) {
    const value = tagValue(format, shown);
    override(bit, value !== undefined);
    if (value === undefined) continue;
    if (stored === 62) content = withColor(content, colorAs(format, shown, 62));
    else content = withTag(content, stored, stored === 340 ? textStyleHandle(filer, value as string) : value);
  }
  if (differs(174)) {
    override(OVERRIDES.autoScale, true);
    content = withBit(content, 91, OVERRIDES.autoScale, numberTag(format, 174) !== 0);
  }
  if (differs(63) || differs(283)) {
    const fill = numberTag(format, 283) ? [] : colorAs(format, 63, 62);
    head = withBit(
      withColor(head, fill.length ? fill : [[62, NO_COLOR]]),
      91,
      OVERRIDES.background,
      fill.length > 0 || tagValue(format, 283) !== undefined,
    );
  }
  for (const { edge, color, lineweight, invisible } of CELL_EDGES) {
    if (![color, lineweight, invisible].some(differs)) continue;
    const has = (code: number) => tagValue(format, code) !== undefined;
    let border = borders.get(edge) ?? PLAIN_BORDER;
    border = withBit(
      withTag(border, 92, numberTag(format, lineweight, -2)),
      90,
      BORDER_OVERRIDES.lineweight,
      has(lineweight),
    );
    border = withBit(withTag(border, 93, numberTag(format, invisible)), 90, BORDER_OVERRIDES.invisible, has(invisible));
    border = withBit(
      has(color) ? withColor(border, colorAs(format, color, 62)) : border,
      90,
      BORDER_OVERRIDES.color,
      has(color),
    );
    borders = new Map([...borders, [edge, border]]);
  }
  return [changed ? { head, content, borders, margins: style.margins } : style, ownFormat];
}

const PLAIN_HEAD: Tags = [
  [300, "CELL"],
  [1, "LINKEDTABLEDATACELL_BEGIN"],
  [90, 0],
  [300, ""],
  [91, 0],
  [301, "CUSTOMDATA"],
  ...part("DATAMAP", [[90, 0]]),
  [92, 0],
];

/** Converts a DXF cell to its stored form, by applying its changes to the original cell. */
export function storedCell(
  filer: Filer,
  cell: Tags,
  original: Tags | undefined,
  inherited: readonly CellStyle[],
): Tags {
  const before = shownCell(filer, original ?? [], inherited, []);
  const [content, style] = [contentOf(cell), styleIn(original ?? [])];
  const keepsContent = String(content) === String(contentOf(before));
  const own = contentFormatOf(original ?? []);
  const [newStyle, ownFormat] = withFormat(filer, style, own, partCell(cell).format, partCell(before).format);
  if (original && keepsContent && newStyle === style) return original;

  // A cell may hold several contents. The DXF form has only the first, so the others are kept unchanged.
  const [contents, formats] = [partsOf(original ?? [], "CELLCONTENT"), partsOf(original ?? [], "FORMATTEDCELLCONTENT")];
  if (!keepsContent) contents[0] = content;
  formats[0] = ownFormat ? [[170, 1], ...contentFormatTags(ownFormat)] : [[170, 0]];
  const held = contents.flatMap((tags, index): Tags[] =>
    tags.length
      ? [[[302, "CONTENT"], ...part("CELLCONTENT", tags), ...part("FORMATTEDCELLCONTENT", formats[index] ?? [])]]
      : [],
  );
  return [
    ...(original?.slice(
      0,
      original.findIndex(([code]) => code === 95),
    ) ?? PLAIN_HEAD),
    [95, held.length],
    ...held.flat(),
    [309, "LINKEDTABLEDATACELL_END"],
    ...part("FORMATTEDTABLEDATACELL", [[300, "CELLTABLEFORMAT"], ...styleTags(STYLE_KINDS.cell, newStyle)]),
    // The cell's cached geometry is dropped, since it no longer fits the new contents.
    ...part("TABLECELL", [
      [90, numberTag(partsOf(original ?? [], "TABLECELL")[0] ?? [], 90)],
      [91, 0],
    ]),
  ];
}
