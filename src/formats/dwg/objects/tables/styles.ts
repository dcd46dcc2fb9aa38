import { withoutClosingZero } from "../../bits/code-page.ts";
import { NO_HANDLE } from "../../bits/handles.ts";
import { lineweightOf, storedLineweight } from "../common/entity.ts";
import { B, BD, BS, bytes, HARD, RD } from "../filer/bit-codes.ts";
import { color, showColor, takeColor } from "../filer/colors.ts";
import { angle, counted, fields } from "../filer/fields.ts";
import type { Filer } from "../filer/filer.ts";
import { unfitValue } from "../filer/refusal.ts";
import { object } from "../layout.ts";
import { entryHead, flagBits } from "./entry.ts";

const [FROZEN, FROZEN_IN_NEW_VIEWPORTS, LOCKED] = [1, 2, 4];
const STORED = { frozen: 1, off: 2, frozenInNew: 4, locked: 8, plotted: 16, lineweight: 0x3e0 };

/** Reads or writes a layer's state. Returns the bits of group 70, and whether the layer is off. */
function layerState(filer: Filer, given: number, isOff: boolean): [flags: number, off: number] {
  if (filer.release < 2000) {
    filer.lacks(290, 1);
    filer.lacks(370, -3);
    const [frozen, off] = [flagBits(filer, given, FROZEN), filer.store(B, Number(isOff))];
    return [frozen | flagBits(filer, given, FROZEN_IN_NEW_VIEWPORTS, LOCKED), off];
  }
  const stored = filer.choice(BS, "state", (original = 0) => {
    const flags = (given & FROZEN) | ((given & (FROZEN_IN_NEW_VIEWPORTS | LOCKED)) << 1) | (isOff ? STORED.off : 0);
    const plotted = filer.takeNumber(290, 1) ? STORED.plotted : 0;
    return (original & ~0x3ff) | flags | plotted | (storedLineweight(filer.takeNumber(370, -3)) << 5);
  });
  if (!(stored & STORED.plotted)) filer.show(290, 0);
  filer.show(370, lineweightOf((stored & STORED.lineweight) >> 5));
  return [(stored & STORED.frozen) | ((stored & (STORED.frozenInNew | STORED.locked)) >> 1), stored & STORED.off];
}

const layer = object("LAYER", { number: 51 }, (filer) => {
  const given = filer.takeNumber(70);
  const dependence = entryHead(filer, "AcDbLayerTableRecord", given, "2 70 62 6 290 370 390 347 348");
  const [givenIndex, ...trueColor] = takeColor(filer, 62, 7);
  const [flags, off] = layerState(filer, given, givenIndex < 0);
  const [index, rgb, name] = color(filer, "color", [Math.abs(givenIndex), ...trueColor]);
  filer.show(70, dependence | flags);
  showColor(filer, 62, [off ? -Math.abs(index) : index, rgb, name]);
  fields(
    filer,
    "2000+ plot style H 390~, 2007+ material H 347~, linetype LTYPE 6=Continuous, 2013+ visual style H 348",
  );
});

const style = object("STYLE", { number: 53 }, (filer) => {
  const given = filer.takeNumber(70);
  const dependence = entryHead(filer, "AcDbTextStyleTableRecord", given);
  filer.show(70, dependence | flagBits(filer, given, 1, 4));
  fields(
    filer,
    `fixed height BD 40, width factor BD 41=1, oblique ANGLE 50, generation RC 71, last height BD 42=2.5, font TV 3,
     big font TV 4`,
  );
});

const HAS_TEXT = 2;

interface Dash {
  length: number;
  flags: number;
  /** The number of the dash's shape, or the offset at which its text starts in the linetype's text area. */
  shape: number;
  style: string;
  scale: number;
  rotation: number;
  x: number;
  y: number;
  text: string;
}

function takeDash(filer: Filer): Dash {
  const number = (code: number, usual?: number) => filer.takeNumber(code, usual);
  const placing = { scale: number(46, 1), rotation: number(50), x: number(44), y: number(45) };
  const [style, text] = [filer.takeText(340, NO_HANDLE), filer.takeText(9)];
  return { length: number(49), flags: number(74), shape: number(75), style, text, ...placing };
}

/** Packs a linetype's texts into its text area, each ended by a zero, and records in each dash where its text starts. */
function packTexts(filer: Filer, dashes: Dash[], size: number): Buffer {
  const area = Buffer.alloc(size);
  const unicode = filer.release >= 2007;
  let end = filer.release === 13 ? 1 : 0;
  for (const dash of dashes.filter(({ flags }) => flags & HAS_TEXT)) {
    const text = unicode ? dash.text : filer.context.codePage.encode(dash.text);
    const stored = Buffer.from(`${text}\0`, unicode ? "utf16le" : "latin1");
    if (end + stored.length > size) throw unfitValue(dash.text);
    dash.shape = unicode ? end / 2 : end;
    end += stored.copy(area, end);
  }
  return area;
}

function textAt(filer: Filer, area: Buffer, start: number): string {
  if (filer.release >= 2007) return withoutClosingZero(area.toString("utf16le", start * 2));
  return filer.context.codePage.decode(area.toString("latin1", start));
}

function dashes(filer: Filer): void {
  const count = counted(filer, "dashes RC 73", filer.count(49));
  const given: Dash[] = [];
  filer.repeat(count, () => given.push(takeDash(filer)), { start: 49 });
  const size = filer.release >= 2007 ? 512 : 256;
  // While the dashes are unchanged, the original's text area and untagged dash values are kept.
  const keyOf = (list: Dash[]) =>
    `dashes ${size}=${list.map((dash) => (dash.flags ? Object.values({ ...dash, shape: dash.flags & HAS_TEXT ? 0 : dash.shape }) : dash.length))}`;
  const original = filer.recall<[Dash[], Buffer]>(keyOf(given));
  const list = original?.[0] ?? given;
  let area = original?.[1] ?? packTexts(filer, list, size);
  for (const dash of list) {
    dash.length = filer.store(BD, dash.length);
    dash.shape = filer.store(BS, dash.shape);
    dash.x = filer.store(RD, dash.x);
    dash.y = filer.store(RD, dash.y);
    dash.scale = filer.store(BD, dash.scale);
    dash.rotation = angle(filer, dash.rotation, "rotation");
    dash.flags = filer.store(BS, dash.flags);
    dash.style = filer.store(HARD, dash.style);
  }
  if (filer.release < 2007 || list.some(({ flags }) => flags & HAS_TEXT)) area = filer.store(bytes(size), area);
  filer.order();
  for (const dash of list) {
    const { flags } = dash;
    filer.show(49, dash.length);
    filer.show(74, flags);
    if (!flags) continue;
    filer.showAll([
      [75, flags & HAS_TEXT ? 0 : dash.shape],
      [340, dash.style],
      [46, dash.scale],
      [50, dash.rotation],
      [44, dash.x],
      [45, dash.y],
    ]);
    if (!(flags & HAS_TEXT)) continue;
    dash.text = textAt(filer, area, dash.shape);
    filer.show(9, dash.text);
  }
  if (filer.remembers) filer.remember(keyOf(list), [list, area]);
}

const linetype = object("LTYPE", { number: 57 }, (filer) => {
  filer.show(70, entryHead(filer, "AcDbLinetypeTableRecord", filer.takeNumber(70), "2 70 3 72 73 40"));
  fields(filer, "description TV 3, pattern length BD 40, alignment RC 72=65");
  dashes(filer);
});

const application = object("APPID", { number: 67 }, (filer) => {
  filer.show(70, entryHead(filer, "AcDbRegAppTableRecord", filer.takeNumber(70)));
  fields(filer, "unknown RC 71?");
});

export const STYLES = [layer, style, linetype, application];
