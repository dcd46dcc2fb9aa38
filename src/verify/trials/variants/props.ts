// Variants of the properties of an entity or a table entry.
import { type Drawing, type DrawingRecord, STYLE_TABLES } from "../../../drawing/drawing.ts";
import {
  buildTags,
  createTableRecord,
  ensureSequenceEnd,
  getProp,
  isInsert,
  isValidName,
  type Prop,
  schemaOf,
  setProps,
} from "../../../drawing/objects/index.ts";
import { withTag } from "../../../formats/tags.ts";
import type { Vec3 } from "../../../geometry/vector.ts";
import { having, type Model, rounded, type Variant } from "./variant.ts";
import { otherCase } from "./wording.ts";

/** These props are varied by other modules, which keep the rest of the record consistent. */
const VARIED_ELSEWHERE =
  "name tag layer linetype length area diameter elevation rotation colorIndex columns rows closed visible".split(" ");
const DASHED = "Trial-dashed";
const REMARK = "REMARK";
export const UNRELATED = "ZQV";

const setting = (type: string, name: string, value: unknown, expected: Variant["expected"] = "taken"): Variant => ({
  trial: typeof value === "number" ? "limits" : "other-properties",
  trait: name === "radius" ? "size" : name,
  situation: having(type, name, value),
  expected,
  change(record, scene) {
    scene.reshaped(record);
    setProps(scene.drawing, record, { [name]: value });
  },
});

/** Names that start, end or are spelt like this one, and those that the routine's own patterns match. */
export const namesLike = (name: string, words: readonly string[]): string[] =>
  [
    ...new Set([
      `${name}-2`,
      `X-${name}`,
      `${name}S`,
      name.slice(0, -1),
      name.replace(/[-_]/, " "),
      `Site$0$${name}`,
      ...words,
    ]),
  ].filter((each) => isValidName(each) && each.trim() === each && each.toUpperCase() !== name.toUpperCase());

/** Copies a table entry under another name. */
export function copyEntry(drawing: Drawing, entry: DrawingRecord, name: string): DrawingRecord {
  return drawing.add(entry.type, withTag(entry.tags, 2, name));
}

/** Varies the name of a style, a font or a pattern: in another case, to a similar name, and to an unrelated one. */
function* otherNames({ type, clues }: Model, name: string, prop: Prop, now: string): Iterable<Variant> {
  const named = (value: string, expected?: Variant["expected"]): Variant => ({
    ...setting(type, name, value),
    trial: "other-names",
    expected,
    change(record, { drawing }) {
      for (const table of STYLE_TABLES) {
        const entry = drawing.tableEntry(table, now);
        if (entry && !drawing.tableEntry(table, value)) copyEntry(drawing, entry, value);
      }
      if (prop.set) setProps(drawing, record, { [name]: value });
      else drawing.update(record, withTag(record.tags, Number(prop.codes[0]), value));
    },
  });
  const [, stem = now, extension = ""] = /^(.+)(\.\w+)$/.exec(now) ?? [];
  yield named(UNRELATED + extension, "either");
  if (now === "") return;
  // A prop that cannot be set is a hatch's pattern, whose name a CAD program always writes in capitals.
  if (prop.set) yield named(otherCase(now), "taken");
  for (const similar of [`${stem}-2`, `X${stem}`]) yield named(similar + extension, "spared");
  for (const other of new Set([stem, ...clues.words].filter((each) => isValidName(each) && each !== now)))
    yield named(prop.set ? other : other.toUpperCase());
}

function* otherNumbers({ type, clues, mostGrowth }: Model, name: string, now: number): Iterable<Variant> {
  // A number in the code may be a limit on the diameter, so half of it is tried for a radius.
  const limits = clues.numbers.flatMap((number) => (name === "radius" ? [number, number / 2] : [number]));
  // The routine may set the prop to that very number, and is then right to leave an entity that has it.
  const values = [...limits.flatMap((limit) => [limit * 1.01, limit, limit * 0.99]), now * 0.37, now * 2.7 || 2.7];
  for (const value of new Set(values.map(rounded).sort((a, b) => b - a)))
    if (value !== now && value > 0 && (now === 0 || value <= now * mostGrowth))
      yield setting(type, name, value, value > now / 50 && !limits.includes(value) ? "taken" : "either");
}

/** Varies the props that the routine or a rule names. */
export function* mentionedProps(model: Model): Iterable<Variant> {
  const { drawing, record, type, clues } = model;
  for (const [name, prop] of Object.entries(schemaOf(record).props)) {
    if (VARIED_ELSEWHERE.includes(name) || (!clues.mentions(name, prop) && name !== "radius")) continue;
    const now = getProp(drawing, record, name);
    if (prop.type === "name" && prop.codes.length > 0 && (prop.set || name === "pattern"))
      yield* otherNames(model, name, prop, String(now ?? ""));
    if (!prop.set) continue;
    if (typeof now === "boolean" && prop.codes.length > 0)
      yield setting(type, name, !now, name === "on" ? "taken" : "either");
    if (prop.type === "choice")
      for (const choice of Object.values(prop.choices ?? {}).filter((each) => each !== now))
        yield setting(type, name, choice, "either");
    if (prop.type === "angle") yield setting(type, name, Number(now) + 17, "either");
    if (prop.type === "number" && typeof now === "number") yield* otherNumbers(model, name, now);
  }
}

export function* looks({ record, type, clues }: Model): Iterable<Variant> {
  const indexes = clues.numbers.filter(
    (number) => Number.isInteger(number) && number < 256 && clues.mentions("color", schemaOf(record).props.color),
  );
  for (const color of ["#3C78B4", "#FF0000", "ByBlock", "ByLayer", 30, ...indexes])
    yield setting(type, "color", String(color));
  yield setting(type, "lineWeight", "0.5");
  yield {
    ...setting(type, "linetype", DASHED),
    change(each, { drawing }) {
      if (!drawing.tableEntry("LTYPE", DASHED))
        createTableRecord(drawing, "linetype", { name: DASHED, pattern: [5, -2] });
      setProps(drawing, each, { linetype: DASHED });
    },
  };
  if (!isInsert(record)) return;
  yield {
    ...setting(type, "attributes", REMARK),
    expected: undefined,
    change(each, { drawing }) {
      const position = getProp(drawing, each, "position");
      drawing.update(each, withTag(each.tags, 66, 1));
      const attribute = drawing.add(
        "ATTRIB",
        buildTags(drawing, "ATTRIB", [
          [2, REMARK],
          [1, "Note"],
          [10, position as Vec3],
          [40, 1],
          [70, 0],
        ]),
        each,
        drawing.children(each)[0],
      );
      setProps(drawing, attribute, { layer: getProp(drawing, each, "layer") });
      ensureSequenceEnd(drawing, each);
    },
  };
  for (const [name, value] of [
    ["xScale", -1],
    ["yScale", 2.5],
    ["scale", 0.4],
  ] as const)
    yield setting(type, name, String(value));
}
