// The small drawing that trials start from: a case's drawing as the routine found it, cut down to what concerns the routine.

import type { WrittenFiles } from "../../autocad/sandbox.ts";
import { groupBy } from "../../base/lists.ts";
import { type Drawing, type DrawingRecord, isMainEntity, isSpace } from "../../drawing/drawing.ts";
import { isPaperViewport } from "../../drawing/objects/entities/viewport.ts";
import { blocksOf, can } from "../../drawing/objects/index.ts";
import { copyDrawing } from "../../drawing/records/copy.ts";
import { stringTag } from "../../formats/tags.ts";
import { asItWas } from "../rules/judge.ts";
import type { CaseRun } from "../run/case-run.ts";
import type { Given } from "../run/given.ts";
import { sampleOf } from "../sample.ts";

/** A drawing with no more entities than this is taken whole. */
const MOST_ENTITIES = 60;
const MOST_BLOCK_MEMBERS = 2000;
const [MOST_CONCERNED, MOST_BYSTANDERS, MOST_INSPECTED] = [16, 8, 400];

export interface Fixture {
  drawing: Drawing;
  /** The handles of the fixture's entities in the model and the layouts. */
  handles: string[];
  /** Whether the routine works on floating viewports. Otherwise they are part of the layouts, and no trial touches them. */
  isAboutViewports: boolean;
  /** Whether the fixture has all the entities of the case's drawing. */
  isWhole: boolean;
  /** Whether the routine prints a caught error even on the fixture. Showing errors is then a part of its work. */
  showsErrors: boolean;
  run: string;
  given: Given[];
  files: WrittenFiles | undefined;
  selection: string[];
  /** The system variables that `v:setup` set. */
  chosenSettings: ReadonlySet<string>;
}

const isViewport = ({ type }: DrawingRecord): boolean => type === "VIEWPORT";

/** The entities that trials may change or leave out. */
export const entitiesOnTrial = (drawing: Drawing, isAboutViewports: boolean): DrawingRecord[] =>
  drawing.entities().filter((record) => !isViewport(record) || (isAboutViewports && !isPaperViewport(drawing, record)));

/** Up to `most` of the records, from as many types, layers and blocks as can be. Only a sample of them is decoded. */
function varied(records: readonly DrawingRecord[], most: number): DrawingRecord[] {
  const inspected = sampleOf(records, ({ type }) => type, MOST_INSPECTED);
  const kinds = groupBy(
    inspected,
    ({ type, tags, name, parent }) =>
      `${type} ${stringTag(tags, 8)} ${name.replace(/^\*\D+\d+/, "")} ${parent?.handle}`,
  );
  const ranked = kinds.flatMap((kind) => kind.map((record, rank) => ({ record, rank })));
  const types = groupBy(inspected, ({ type }) => type).flatMap((ofType) => ofType.slice(0, 1));
  return [...new Set([...types, ...ranked.sort((a, b) => a.rank - b.rank).map(({ record }) => record)])].slice(0, most);
}

function blocksShownBy(
  drawing: Drawing,
  entities: readonly DrawingRecord[],
  found = new Set<DrawingRecord>(),
): Set<DrawingRecord> {
  for (const entity of entities) {
    const block = drawing.block(blocksOf(drawing, entity)[0]?.name ?? "");
    if (block && !found.has(block)) blocksShownBy(drawing, drawing.entities(block), found.add(block));
  }
  return found;
}

function chosenEntities(run: CaseRun, all: readonly DrawingRecord[], changed: ReadonlySet<string>): DrawingRecord[] {
  if (all.length <= MOST_ENTITIES) return [...all];
  const chosen = [
    ...run.given.flatMap(({ handles }) => handles ?? []),
    ...run.startingSelection.map(({ handle }) => handle),
  ];
  const picked = new Set(run.given.flatMap(({ handles }) => (handles?.length === 1 ? handles : [])));
  const among = (handles: { has(handle: string): boolean }): DrawingRecord[] =>
    all.filter(({ handle }) => handles.has(handle));
  return [
    ...among(picked),
    ...varied(among(changed), MOST_CONCERNED),
    ...varied(among(new Set(chosen)), MOST_BYSTANDERS),
    ...varied(among(run.observations.read), changed.size ? MOST_BYSTANDERS : MOST_CONCERNED),
    ...varied(
      all.filter((record) => can(record, "transform")),
      MOST_BYSTANDERS,
    ),
  ];
}

/** Makes the fixture of a case. Call this while the run's result is still in the drawing. */
export function fixtureOf(run: CaseRun): Fixture {
  const { drawing } = run.session;
  const added = run.changes.flatMap(({ action, record }) => (action === "add" && isMainEntity(record) ? [record] : []));
  const inserted = blocksShownBy(drawing, added);
  const changed = new Set(run.changes.map(({ record }) => record.handle));
  const { given } = run;
  const { journal } = drawing;
  return asItWas(drawing, run.start, () => {
    const read = drawing.entities().filter(({ handle }) => run.observations.read.has(handle));
    const isAboutViewports = read.some(
      (record) => isViewport(record) && (changed.has(record.handle) || read.every(isViewport)),
    );
    const all = entitiesOnTrial(drawing, isAboutViewports);
    const kept = new Set(chosenEntities(run, all, changed));
    const shown = blocksShownBy(drawing, [...kept], inserted);
    let spareMembers = MOST_BLOCK_MEMBERS;
    const members = (parent: DrawingRecord, records: DrawingRecord[]): DrawingRecord[] => {
      if (parent.type !== "BLOCK_RECORD" || shown.has(parent)) return records;
      if (isSpace(parent))
        return records.filter((record) => !isMainEntity(record) || isViewport(record) || kept.has(record));
      spareMembers -= records.length;
      return spareMembers > 0 ? records : records.filter((record) => !isMainEntity(record));
    };
    const handles = all.filter((record) => kept.has(record)).map(({ handle }) => handle);
    const isKept = (handle: string): boolean => handles.includes(handle);
    return {
      drawing: copyDrawing(drawing, members),
      handles,
      isAboutViewports,
      isWhole: handles.length === all.length,
      showsErrors: run.printedError !== undefined,
      run: run.call.run,
      given: given.map((each) => ({ ...each, handles: each.handles?.filter(isKept) })),
      files: run.startingFiles,
      chosenSettings: new Set(
        journal.changesSince(journal.opening).flatMap((change) => (change.kind === "variable" ? change.name : [])),
      ),
      selection: run.startingSelection.map(({ handle }) => handle).filter(isKept),
    };
  });
}
