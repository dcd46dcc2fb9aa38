// Variants of an entity's extended data.
import { messages } from "../../../base/messages/messages.ts";
import type { DrawingRecord } from "../../../drawing/drawing.ts";
import { createTableRecord } from "../../../drawing/objects/index.ts";
import { type Tags, xdataIndex, xdataTags } from "../../../formats/tags.ts";
import type { Scene } from "../scene.ts";
import { UNRELATED } from "./props.ts";
import type { Model, Variant } from "./variant.ts";
import { otherCase } from "./wording.ts";

const [APPLICATION, STRING, REAL] = [1001, 1000, 1040];
const MOST_STRINGS = 2;

function rewrite(record: DrawingRecord, { drawing }: Scene, xdata: Tags): void {
  if (!drawing.tableEntry("APPID", UNRELATED)) createTableRecord(drawing, "appid", { name: UNRELATED });
  drawing.update(record, [...record.tags.slice(0, xdataIndex(record.tags)), ...xdata]);
}

export function* xdataVariants({ record, type, clues }: Model): Iterable<Variant> {
  const xdata = xdataTags(record.tags);
  const holding = (changed: Tags, expected?: Variant["expected"]): Variant => ({
    trial: "other-values",
    trait: "xdata",
    situation: messages().trials.situations.having(type, "xdata", changed.map(([, value]) => value).join(" ")),
    expected,
    change: (each, scene) => rewrite(each, scene, changed),
  });
  const foreign: Tags = [
    [APPLICATION, UNRELATED],
    [STRING, UNRELATED],
  ];
  // Extended data is varied only for a routine that names it, or its group code -3.
  if (!clues.mentions("xdata", { codes: [-3] })) return;
  yield holding([...foreign, ...xdata], "taken");
  if (xdata.length === 0) return;
  yield holding([]);
  yield holding([...xdata, [REAL, 2.5], [STRING, UNRELATED]], "taken");
  const strings = [...xdata.entries()].filter(([, [code]]) => code === STRING);
  for (const [at, [, value]] of strings.slice(0, MOST_STRINGS)) {
    const text = String(value);
    yield holding([...xdata, [STRING, text]]);
    const saying = (other: string, expected?: Variant["expected"]): Variant =>
      holding(xdata.with(at, [STRING, other]), expected);
    // If the code holds the first string, the routine is taken to choose entities by it.
    const decides = at === strings[0]?.[0] && clues.words.includes(text);
    if (decides) yield saying(UNRELATED, "either");
    for (const other of [`${text}X`, `X${text}`]) yield saying(other, decides ? "spared" : undefined);
    for (const other of [otherCase(text), "", ...clues.words]) yield saying(other);
  }
}
