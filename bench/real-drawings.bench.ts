// Computes afresh what AutoCAD stored for dynamic blocks and fields, and compares.
// CADPROOF_BENCH_DRAWINGS names a folder of DWG files; without it nothing is measured.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Unsupported } from "../src/base/errors.ts";
import type { Drawing } from "../src/drawing/drawing.ts";
import { differingEntities, graphOfInsert, recomputed } from "../src/drawing/dynamic/inserts.ts";
import { type FieldReport, fieldCode, refreshField, storedText } from "../src/drawing/fields/fields.ts";
import { effectiveName, isInsert } from "../src/drawing/objects/index.ts";
import { owningEntity } from "../src/drawing/objects/pointers.ts";
import type { DrawingRecord } from "../src/drawing/records/record.ts";
import { stringTag } from "../src/formats/tags.ts";
import { openDrawing } from "../src/storage/open.ts";

const folder = process.env.CADPROOF_BENCH_DRAWINGS ?? "";
const files = folder
  ? readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => /\.dwg$/i.test(name))
  : [];
const counts = new Map<string, number>();
const seen = new Set<string>();
/** Their values come from the clock, the machine or a sheet set's own file. */
const FROM_OUTSIDE = /\\AcSm|\\AcVar (Date|PlotDate|SaveDate|Login|Filesize)\b|%fn[1357]/i;

function count(outcome: string, where: string): void {
  counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  if (process.env.CADPROOF_BENCH_VERBOSE && !/same|outside/.test(outcome)) console.log(`${outcome}: ${where}`);
}

function compareInsert(drawing: Drawing, insert: DrawingRecord): [outcome: string, detail: string] | undefined {
  const [graph, stored] = [graphOfInsert(drawing, insert), drawing.block(insert.name)];
  if (!graph || !stored || stored === graph.definition) return undefined;
  try {
    const representation = recomputed(drawing, insert, graph);
    representation.finish();
    const differing = differingEntities(drawing, representation.block, stored);
    return [differing.length ? "different, so changes are refused" : "same", differing.join(" ")];
  } catch (error) {
    if (!(error instanceof Unsupported)) throw error;
    return ["unsupported", error.message];
  } finally {
    drawing.journal.rollback(drawing.journal.opening);
  }
}

function compareFields(drawing: Drawing, name: string): void {
  const fields = drawing.objects().filter((record) => record.type === "FIELD" && stringTag(record.tags, 1) !== "_text");
  for (const field of fields) {
    const [code, stored, holder] = [
      fieldCode(drawing, field),
      storedText(drawing, field),
      owningEntity(drawing, field),
    ];
    const report: FieldReport = { evaluated: 0, unsupported: [] };
    if (holder) refreshField({ drawing, holder }, field, report);
    const outcome = FROM_OUTSIDE.test(code)
      ? "from outside the drawing"
      : !report.evaluated
        ? "unsupported"
        : stored === storedText(drawing, field)
          ? "same"
          : "different";
    count(`fields, ${outcome}`, `${name} ${code} ${stored} -> ${storedText(drawing, field)}`);
  }
}

for (const name of files) {
  const hash = createHash("sha1")
    .update(readFileSync(join(folder, name)))
    .digest("hex");
  const drawing = seen.has(hash) ? undefined : await openDrawing(join(folder, name)).catch(() => undefined);
  seen.add(hash);
  if (!drawing) continue;
  for (const insert of drawing.records().filter(isInsert)) {
    const [outcome, detail] = compareInsert(drawing, insert) ?? [];
    if (outcome)
      count(`dynamic inserts, ${outcome}`, `${name} ${insert.handle} ${effectiveName(drawing, insert.name)} ${detail}`);
  }
  compareFields(drawing, name);
}
console.log(
  folder
    ? [...counts]
        .sort()
        .map(([outcome, total]) => `${outcome}: ${total}`)
        .join("\n")
    : "Set CADPROOF_BENCH_DRAWINGS.",
);
