import { CadproofError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { parseTags } from "../../formats/tag-text.ts";
import { numberTag, stringTag, subclassTags, withTag } from "../../formats/tags.ts";
import { type Drawing, type DrawingRecord, PAPER_SPACE } from "../drawing.ts";
import { addBlock, renameBlockDefinition } from "./blocks.ts";
import {
  addToDictionary,
  dictionaryEntries,
  ensureDictionary,
  removeDictionaryEntry,
  setDictionaryEntry,
} from "./dictionaries.ts";

export const MODEL_LAYOUT = "Model";

export interface Layout {
  readonly name: string;
  /** The LAYOUT object, with the plot settings. */
  readonly record: DrawingRecord;
  /** The BLOCK_RECORD that holds the layout's entities. */
  readonly block: DrawingRecord;
  readonly tabOrder: number;
}

const A3_LAYOUT = parseTags(`100=AcDbPlotSettings|1=|2=none_device|4=ISO_A3_(420.00_x_297.00_MM)|6=
  40=7.5|41=20|42=7.5|43=20|44=420|45=297|46=0|47=0|48=0|49=0|140=0|141=0|142=1|143=1|70=688|72=1|73=0|74=5|7=|75=16
  147=1|148=0|149=0|100=AcDbLayout|1=|70=1|71=0|10=0,0|11=420,297|12=0,0,0|14=1e20,1e20,1e20|15=-1e20,-1e20,-1e20
  146=0|13=0,0,0|16=1,0,0|17=0,1,0|76=0|330=0`);
const MODEL_TYPE_FLAG = 1024;

function layoutDictionary(drawing: Drawing): DrawingRecord {
  return ensureDictionary(drawing, "ACAD_LAYOUT");
}

/** Lists the layouts: Model first, then the paper layouts in tab order. */
export function layouts(drawing: Drawing): Layout[] {
  return dictionaryEntries(drawing, layoutDictionary(drawing))
    .flatMap(([key, record]): Layout[] => {
      const tags = subclassTags(record.tags, "AcDbLayout");
      const block = drawing.record(stringTag(tags, 330));
      if (block?.type !== "BLOCK_RECORD") return [];
      return [{ name: stringTag(tags, 1, key), record, block, tabOrder: numberTag(tags, 71) }];
    })
    .sort((a, b) => a.tabOrder - b.tabOrder);
}

/** Reconnects layouts whose handles lead to no space, as some programs write. Replacing them would lose page setups. */
export function relinkLayouts(drawing: Drawing): void {
  const linked = layouts(drawing);
  const unlinked = dictionaryEntries(drawing, layoutDictionary(drawing)).filter(
    ([, record]) => record.type === "LAYOUT" && !linked.some((layout) => layout.record === record),
  );
  for (const space of drawing.spaces()) {
    if (linked.some(({ block }) => block === space)) continue;
    const isModel = space === drawing.modelSpace;
    const fitting = unlinked.filter(([name]) => /^model$/i.test(name) === isModel);
    const entry =
      fitting.find(([, { handle }]) => handle === stringTag(space.tags, 340)) ??
      (isModel || space === drawing.paperSpace ? fitting[0] : undefined);
    if (!entry) continue;
    unlinked.splice(unlinked.indexOf(entry), 1);
    drawing.update(entry[1], withTag(entry[1].tags, 330, space.handle, "AcDbLayout"));
  }
}

export function layoutNamed(drawing: Drawing, name: string): Layout | undefined {
  return layouts(drawing).find((layout) => layout.name.toUpperCase() === name.toUpperCase());
}

/** Returns the name of the layout that an entity or space is on (group 410), or undefined inside a block definition. */
export function layoutNameOf(drawing: Drawing, record: DrawingRecord): string | undefined {
  const block = drawing.blockOf(record);
  if (block === drawing.modelSpace) return MODEL_LAYOUT;
  const layout = block && drawing.record(stringTag(block.tags, 340));
  return layout?.type === "LAYOUT" ? stringTag(subclassTags(layout.tags, "AcDbLayout"), 1) : undefined;
}

/** Returns the current layout, which the variable CTAB names. */
export function currentLayout(drawing: Drawing): Layout {
  const block = drawing.variables.number("TILEMODE", 1) === 0 ? drawing.paperSpace : drawing.modelSpace;
  return layouts(drawing).find((layout) => layout.block === block)!;
}

/** Makes the LAYOUT object of a space that has none. */
export function addLayoutObject(drawing: Drawing, name: string, block: DrawingRecord): Layout {
  const isModel = block === drawing.modelSpace;
  const tabOrder = isModel ? 0 : (layouts(drawing).at(-1)?.tabOrder ?? 0) + 1;
  let tags = withTag(A3_LAYOUT, 1, name, "AcDbLayout");
  tags = withTag(withTag(tags, 71, tabOrder, "AcDbLayout"), 330, block.handle, "AcDbLayout");
  if (isModel) tags = withTag(tags, 70, numberTag(tags, 70) | MODEL_TYPE_FLAG);
  const record = addToDictionary(drawing, layoutDictionary(drawing), name, "LAYOUT", tags);
  drawing.update(block, withTag(block.tags, 340, record.handle));
  return { name, record, block, tabOrder };
}

function requireFreeName(drawing: Drawing, name: string): void {
  if (layoutNamed(drawing, name)) throw new CadproofError("duplicate-name", ...messages().drawing.layoutExists(name));
}

function requirePaper(drawing: Drawing, layout: Layout): void {
  if (layout.block === drawing.modelSpace) throw new CadproofError("model-layout", ...messages().drawing.modelLayout);
}

/** Adds an empty A3 paper layout as the last tab. */
export function addLayout(drawing: Drawing, name: string): Layout {
  requireFreeName(drawing, name);
  let number = 0;
  while (drawing.block(`${PAPER_SPACE}${number}`)) number++;
  return addLayoutObject(drawing, name, addBlock(drawing, `${PAPER_SPACE}${number}`));
}

export function renameLayout(drawing: Drawing, layout: Layout, name: string): void {
  requirePaper(drawing, layout);
  if (name.toUpperCase() !== layout.name.toUpperCase()) requireFreeName(drawing, name);
  removeDictionaryEntry(drawing, layoutDictionary(drawing), layout.name);
  drawing.update(layout.record, withTag(layout.record.tags, 1, name, "AcDbLayout"));
  setDictionaryEntry(drawing, layoutDictionary(drawing), name, layout.record);
}

/** Makes a paper layout the current one by giving its block the name *Paper_Space, as AutoCAD does. */
function makeCurrentPaper(drawing: Drawing, { block }: Layout): void {
  const former = drawing.paperSpace;
  if (former === block) return;
  renameBlockDefinition(drawing, former, block.name);
  renameBlockDefinition(drawing, block, PAPER_SPACE);
}

/** Switches to a layout's tab, as setting the variable CTAB does. */
export function activateLayout(drawing: Drawing, layout: Layout): void {
  const isModel = layout.block === drawing.modelSpace;
  if (!isModel) makeCurrentPaper(drawing, layout);
  drawing.variables.set("TILEMODE", isModel ? 1 : 0);
}

/** Erases a paper layout with its entities. A drawing always has one, so erasing the last leaves a new Layout1. */
export function removeLayout(drawing: Drawing, layout: Layout): void {
  requirePaper(drawing, layout);
  removeDictionaryEntry(drawing, layoutDictionary(drawing), layout.name);
  drawing.remove(layout.record);
  if (layout.block === drawing.paperSpace) {
    const other = layouts(drawing).find(({ block }) => block !== drawing.modelSpace);
    makeCurrentPaper(drawing, other ?? addLayout(drawing, "Layout1"));
  }
  drawing.remove(layout.block);
}
