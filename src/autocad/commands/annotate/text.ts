import { messages } from "../../../base/messages/messages.ts";
import { flagAnnotative } from "../../../drawing/annotative/making.ts";
import type { Drawing, DrawingRecord } from "../../../drawing/drawing.ts";
import {
  createEntity,
  createTableRecord,
  getProp,
  type PropInputs,
  placeText,
  setProps,
  withField,
} from "../../../drawing/objects/index.ts";
import { numberTag } from "../../../formats/tags.ts";
import { rotation, transformPoint } from "../../../geometry/matrix.ts";
import { normalizeAngle, ORIGIN, polar, subtract, type Vec3 } from "../../../geometry/vector.ts";
import { LINE_PITCH } from "../../../text/mtext-layout.ts";
import { toWorld } from "../../coordinates.ts";
import { canSet } from "../../entities/traits.ts";
import type { Session } from "../../session.ts";
import { chordAngle } from "../prompts/arc-prompts.ts";
import {
  askDirection,
  askDistance,
  askKeyword,
  askName,
  askNumber,
  askParsed,
  askPoint,
  askText,
  askTurn,
  confirm,
  isPoint,
} from "../prompts/ask.ts";
import { askEntry, findEntry, listEntries, remembered } from "../prompts/ask-settings.ts";
import { type CommandTable, type Dialogue, fail, guess, missingOption } from "../prompts/dialogue.ts";
import { degrees, placement, thickened } from "../prompts/place.ts";
import { annotateLike, paperFactor } from "./scales.ts";

const ROWS: Record<string, string> = { T: "Top", M: "Middle", B: "Bottom" };
const COLUMNS: Record<string, string> = { L: "Left", C: "Center", R: "Right" };

export function alignmentNamed(keyword: string): string {
  if (keyword.length === 2) return `${ROWS[keyword.charAt(0)]}${COLUMNS[keyword.charAt(1)]}`;
  return keyword === "Align" ? "Aligned" : keyword;
}

interface TextLayout {
  alignment: string;
  start: Vec3;
  /** The second point of aligned or fitted text. */
  end?: Vec3;
  height: number;
  direction: number;
}

/** Remembers the last line of text, since Enter at TEXT's first prompt continues below it. */
class LastText {
  layout: TextLayout | undefined;
}

const currentStyle = (session: Session): DrawingRecord =>
  findEntry(session, "STYLE", session.variables.text("TEXTSTYLE"))!;
const fixedHeight = (style: DrawingRecord): number => numberTag(style.tags, 40);

function* askTextStart(session: Session): Dialogue<[alignment: string, start: Vec3] | undefined> {
  for (;;) {
    // A justification may be typed at this prompt too, although AutoCAD lists them only after Justify.
    let answer: Vec3 | string | undefined = yield* askPoint(
      session,
      "Specify start point of text or [Justify/Style/Center/Right/Align/Middle/Fit/TL/TC/TR/ML/MC/MR/BL/BC/BR] <next line>",
    );
    if (answer === "Style") {
      const style = yield* askEntry(session, "STYLE");
      if (style) session.setVar("TEXTSTYLE", style.name);
      continue;
    }
    if (answer === "Justify")
      answer = yield* askKeyword("Enter an option [Left/Center/Right/Align/Middle/Fit/TL/TC/TR/ML/MC/MR/BL/BC/BR]");
    if (typeof answer === "string") return [alignmentNamed(answer), yield* askPoint(session, "Specify point of text")];
    return answer && ["Left", answer];
  }
}

function* askTextLayout(session: Session): Dialogue<TextLayout | undefined> {
  const { variables } = session;
  const last = session.state(LastText).layout;
  const [alignment, start] = (yield* askTextStart(session)) ?? [];
  if (!alignment || !start) {
    if (!last) return void fail(session, (say) => say.needsPoint);
    guess(session, messages().commands.lineDistance);
    const below = (point: Vec3): Vec3 => polar(point, last.direction - Math.PI / 2, last.height * LINE_PITCH);
    return { ...last, start: below(last.start), end: last.end && below(last.end) };
  }
  const twoPoints = alignment === "Aligned" || alignment === "Fit";
  const end = twoPoints ? yield* askPoint(session, "Specify second endpoint of text baseline", start) : undefined;
  let height = fixedHeight(currentStyle(session));
  if (!height && alignment !== "Aligned")
    height = remembered(session, "TEXTSIZE", yield* askDistance(session, "Specify height <last>", "positive", start));
  const direction = end
    ? chordAngle(start, end)
    : yield* askDirection(session, "Specify rotation angle of text <last>", start);
  height = (height || variables.number("TEXTSIZE")) * paperFactor(session, currentStyle(session));
  return { alignment, start, end, height, direction: direction ?? last?.direction ?? 0 };
}

/** Returns where a text begins, which AutoCAD keeps in group 10 whatever the justification. For MTEXT it is the top left. */
export function textStart(drawing: Drawing, record: DrawingRecord): Vec3 {
  const { matrix, layout } = placeText(drawing, record);
  return transformPoint(matrix, canSet(record, "attachment") ? [layout.extents[0], layout.extents[3], 0] : ORIGIN);
}

function addText(session: Session, type: "text" | "attdef", layout: TextLayout, props: PropInputs): void {
  const { drawing } = session;
  const style = currentStyle(session);
  const flags = numberTag(style.tags, 71);
  const { position, ...plane } = placement(session, layout.start, layout.direction);
  const record = createEntity(drawing, type, {
    ...plane,
    ...(layout.end ? { insertionPoint: position, alignmentPoint: toWorld(session, layout.end) } : { position }),
    alignment: layout.alignment,
    height: layout.height,
    style: style.name,
    widthFactor: getProp(drawing, style, "widthFactor") || 1,
    oblique: getProp(drawing, style, "oblique"),
    backward: (flags & 2) !== 0,
    upsideDown: (flags & 4) !== 0,
    ...props,
  });
  if (layout.alignment !== "Left" && !layout.end)
    setProps(drawing, record, { insertionPoint: textStart(drawing, record) });
  thickened(session, record);
  annotateLike(session, record, style);
  session.state(LastText).layout = layout;
}

/** Runs TEXT. When Lisp calls it, it takes one line and needs no further Enter. */
function* drawText(session: Session): Dialogue {
  const layout = yield* askTextLayout(session);
  if (!layout) return;
  const text = yield* askText("Enter text");
  if (text) addText(session, "text", layout, { text });
}

const ATTRIBUTE_MODES = { Invisible: 1, Constant: 2, Verify: 4, Preset: 8, Lock: 16 } as const;

function* defineAttribute(session: Session): Dialogue {
  const { variables } = session;
  for (;;) {
    const mode = yield* askKeyword(
      "Enter an option to change [Invisible/Constant/Verify/Preset/Lock/Annotative/Multiple] <done>",
    );
    if (!mode) break;
    if (mode === "Annotative" || mode === "Multiple") throw missingOption(session, mode);
    variables.store("AFLAGS", variables.number("AFLAGS") ^ ATTRIBUTE_MODES[mode]);
  }
  const has = (mode: keyof typeof ATTRIBUTE_MODES): boolean =>
    (variables.number("AFLAGS") & ATTRIBUTE_MODES[mode]) !== 0;
  const tag = yield* askParsed("Enter attribute tag name", "The tag cannot be null or hold spaces.", (typed) =>
    /^\S+$/.test(typed) ? typed : undefined,
  );
  const prompt = has("Constant") ? "" : yield* askText("Enter attribute prompt");
  const text = yield* askText("Enter default attribute value");
  const layout = yield* askTextLayout(session);
  const modes = {
    invisible: has("Invisible"),
    constant: has("Constant"),
    verify: has("Verify"),
    preset: has("Preset"),
  };
  if (layout) addText(session, "attdef", layout, { tag, prompt, text, ...modes });
}

/** Returns the point of a box that an attachment such as TopLeft names, and the box's width. */
function attachmentPoint(first: Vec3, opposite: Vec3, direction: number, attachment: string): [Vec3, width: number] {
  const [width, height] = subtract(transformPoint(rotation(-direction, first), opposite), first);
  const across = ["Left", "Center", "Right"].findIndex((column) => attachment.endsWith(column)) / 2;
  const down = ["Top", "Middle", "Bottom"].findIndex((row) => attachment.startsWith(row)) / 2;
  const along = polar(first, direction, Math.min(width, 0) + Math.abs(width) * across);
  return [polar(along, direction + Math.PI / 2, Math.max(height, 0) - Math.abs(height) * down), Math.abs(width)];
}

export function* askLines(prompt: string): Dialogue<string[]> {
  const lines: string[] = [];
  for (let text = yield* askText(prompt); text !== ""; text = yield* askText(prompt)) lines.push(text);
  return lines;
}

function* drawMText(session: Session): Dialogue {
  const first = yield* askPoint(session, "Specify first corner");
  let style = currentStyle(session);
  let [attachment, direction, lineSpacing] = ["TopLeft", 0, session.variables.number("TSPACEFAC")];
  let exactly = false;
  let height: number | undefined;
  let box: [Vec3, number] | undefined;
  while (!box) {
    const answer = yield* askPoint(
      session,
      "Specify opposite corner or [Height/Justify/Line/Rotation/Style/Width/Columns]",
      first,
    );
    if (isPoint(answer)) box = attachmentPoint(first, answer, direction, attachment);
    else if (answer === "Width") box = [first, yield* askDistance(session, "Specify width", "notNegative", first)];
    else if (answer === "Height")
      height = (yield* askDistance(session, "Specify height <current>", "positive", first)) ?? height;
    else if (answer === "Rotation")
      direction = (yield* askDirection(session, "Specify rotation angle <current>", first)) ?? direction;
    else if (answer === "Style") style = (yield* askEntry(session, "STYLE")) ?? style;
    else if (answer === "Justify")
      attachment = alignmentNamed((yield* askKeyword("Enter justification [TL/TC/TR/ML/MC/MR/BL/BC/BR] <TL>")) ?? "TL");
    else if (answer === "Columns") throw missingOption(session, answer);
    else {
      exactly = (yield* askKeyword("Enter line spacing type [At/Exactly] <At least>")) === "Exactly";
      const typed = yield* askName("Enter line spacing factor or distance <1x>");
      if (typed && !/^[\d.]+x$/i.test(typed)) throw missingOption(session, messages().commands.lineSpacing);
      lineSpacing = Number.parseFloat(typed || "1");
    }
  }
  const text = (yield* askLines("MText")).join("\\P");
  height ??= fixedHeight(style) || session.variables.number("TEXTSIZE");
  const props = {
    text,
    style: style.name,
    height: height * paperFactor(session, style),
    attachment,
    width: box[1],
    lineSpacing,
    lineSpacingStyle: exactly ? "Exactly" : undefined,
  };
  const record = createEntity(session.drawing, "mtext", { ...placement(session, box[0], direction), ...props });
  annotateLike(session, record, style);
}

/** Matches AutoCAD's SHX fonts that can be vertical. The STYLE command asks "Vertical?" only for these. */
const DUAL_ORIENTATION =
  /^(txt|monotxt|simplex|complex|italic[ct]?|roman[cdst]|script[cs]|greek[cs]|gothic[egi]|sy(astro|map|math|meteo|music)|gbenor|gbeitc)(\.shx)?$/i;
const TRUE_TYPE = /\.(ttf|ttc|otf)$|^(arial|times|calibri|verdana|tahoma|courier|simsun|simhei)|[^\0-\x7f]/i;

function* defineStyle(session: Session): Dialogue {
  const { drawing } = session;
  const name = (yield* askName("Enter name of text style")) || session.variables.text("TEXTSTYLE");
  if (name === "?") return yield* listEntries(session, "STYLE");
  const style = findEntry(session, "STYLE", name) ?? createTableRecord(drawing, "textstyle", { name });
  const set = (props: PropInputs): void => setProps(drawing, style, props);
  const [font, bigFont] = (yield* askName("Specify full font name or font filename (TTF or SHX)")).split(",");
  if (font) set({ font, bigFont: "" });
  set({ bigFont });
  const askHeight = () => askDistance(session, "Specify height of text or [Annotative] <current>", "notNegative");
  let height = yield* askHeight();
  for (; height === "Annotative"; height = yield* askHeight()) {
    const isOn = yield* confirm("Create annotative text style?", true);
    if (isOn && (yield* confirm("Match text orientation to layout?", false)))
      throw missingOption(session, "Match orientation");
    flagAnnotative(session.drawing, style, isOn);
  }
  set({ height, widthFactor: yield* askNumber("Specify width factor <current>", "positive") });
  const oblique = yield* askTurn(session, "Specify obliquing angle <current>");
  if (oblique !== undefined) set({ oblique: degrees(normalizeAngle(oblique)) });
  const askBit = function* (question: string, code: number, bit: number): Dialogue {
    const bits = numberTag(style.tags, code);
    const isOn = yield* confirm(question, (bits & bit) !== 0);
    drawing.update(style, withField(style, code, isOn ? bits | bit : bits & ~bit));
  };
  yield* askBit("Display text backwards?", 71, 2);
  yield* askBit("Display text upside-down?", 71, 4);
  const file = String(getProp(drawing, style, "font"));
  if (file && !TRUE_TYPE.test(file)) {
    if (!DUAL_ORIENTATION.test(file)) guess(session, messages().commands.verticalFont(file));
    if (!/^iso/i.test(file)) yield* askBit("Vertical?", 70, 4);
  }
  session.setVar("TEXTSTYLE", style.name);
}

export const TEXT_COMMANDS: CommandTable = {
  TEXT: drawText,
  DTEXT: drawText,
  MTEXT: drawMText,
  ATTDEF: defineAttribute,
  STYLE: defineStyle,
};
