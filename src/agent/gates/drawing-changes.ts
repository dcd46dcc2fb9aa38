import { existsSync } from "node:fs";
import { Comparison, type Difference } from "../../drawing/diff/drawings.ts";
import { type Drawing, type DrawingRecord, isMainEntity, isTableName } from "../../drawing/drawing.ts";
import { findProp, schemaOf } from "../../drawing/objects/index.ts";
import { blankDrawing, openDrawing, readDrawing } from "../../storage/open.ts";
import { containerOf, resolveTarget, typeOf } from "../../verbs/core/targets.ts";
import type { Scope } from "../../verbs/core/verb.ts";
import type { Run } from "../run.ts";
import { kindOf } from "./file-changes.ts";
import type { Ledger } from "./ledger.ts";

/** What a passing check or a met value looked at. */
export interface Sight {
  selectors: readonly string[];
  /** A check that did not fail on the original sees only where things now are: what was added or moved. */
  placementOnly?: boolean;
}

export interface Reach {
  /** All the changes, such as "~2 text (height)". */
  changes: string[];
  /** How many of them were looked at. */
  examined: number;
  /** The others. New layers, styles and blocks are left out, since they only serve entities. */
  missed: string[];
  /** Those of the others that erase or alter an entity, layer or style of the user's. */
  strays: string[];
}

const STYLE_TABLE = /^(LAYER|LTYPE|STYLE|DIMSTYLE)$/;
/** The groups in which an entity names a block, dimension style, linetype, text style or layer. */
const NAMING_CODES: Readonly<Record<number, string>> = {
  2: "BLOCK_RECORD",
  3: "DIMSTYLE",
  6: "LTYPE",
  7: "STYLE",
  8: "LAYER",
};

function recordsAt(drawing: Drawing, selector: string): DrawingRecord[] {
  try {
    const { records } = resolveTarget({ drawing, results: [] } as unknown as Scope, selector);
    return records.flatMap((record) => {
      const block = containerOf(drawing, record);
      return block ? [record, ...drawing.entities(block)] : record;
    });
  } catch {
    // What it names exists on the other side of the change alone.
    return [];
  }
}

/** Whether an entity changed along with what it depends on, as with a renamed layer or a hatch's boundary. */
function followerOf(leaders: readonly Difference[]): (change: Difference) => boolean {
  const keys = new Set(
    leaders.flatMap(({ action, before }) => {
      // A layer's own properties are not copied into its entities.
      if (!before || (before.type === "LAYER" && action === "modify")) return [];
      return isMainEntity(before) ? before.handle : `${before.type} ${before.name.toUpperCase()}`;
    }),
  );
  return ({ action, before }) =>
    action === "modify" &&
    before !== undefined &&
    isMainEntity(before) &&
    before.tags.some(([code, value]) =>
      keys.has(code === 330 ? String(value) : `${NAMING_CODES[code]} ${String(value).toUpperCase()}`),
    );
}

const isPlacement = ({ action, after, props }: Difference): boolean =>
  action === "add" ||
  (after !== undefined &&
    props.every(({ name }) => findProp(schemaOf(after), name.split(".").at(-1)!)?.[1].kind === "position"));

function tally(changes: readonly Difference[], before: Drawing, after: Drawing): string[] {
  const kinds = new Map<string, { count: number; props: Set<string> }>();
  for (const change of changes) {
    const type = change.after ? typeOf(after, change.after) : typeOf(before, change.before!);
    const kind = `${{ add: "+", modify: "~", remove: "-" }[change.action]}# ${type}`;
    const entry = kinds.get(kind) ?? { count: 0, props: new Set() };
    entry.count++;
    for (const { name } of change.props) entry.props.add(change.before ? name.split(".")[0]! : change.after!.name);
    kinds.set(kind, entry);
  }
  return [...kinds].map(
    ([kind, { count, props }]) => kind.replace("#", String(count)) + (props.size ? ` (${[...props].join(", ")})` : ""),
  );
}

/** How much of what changed in a drawing the selectors match, before the change or after it. */
export async function reachOf(sights: readonly Sight[], original: Buffer | "new", path: string): Promise<Reach> {
  const before = original === "new" ? blankDrawing() : await readDrawing(original, path);
  const after = await openDrawing(path);
  const matchedBy = (some: readonly Sight[]): Set<DrawingRecord | undefined> =>
    new Set(
      some
        .flatMap(({ selectors }) => selectors)
        .flatMap((one) => [...recordsAt(before, one), ...recordsAt(after, one)]),
    );
  const matched = matchedBy(sights.filter(({ placementOnly }) => !placementOnly));
  const matchedIfPlaced = matchedBy(sights.filter(({ placementOnly }) => placementOnly));
  const isExamined = (change: Difference): boolean =>
    matched.has(change.before) ||
    matched.has(change.after) ||
    (matchedIfPlaced.has(change.after) && isPlacement(change)) ||
    // A renamed table entry is listed as removed, but keeps its handle.
    (change.action === "remove" &&
      isTableName(change.before!.type) &&
      matched.has(after.record(change.before!.handle)));
  const changes = new Comparison(before, after)
    .differences()
    .filter((change) => original !== "new" || isExamined(change) || isMainEntity(change.after ?? change.before!));
  const examined = changes.filter(isExamined);
  const missed = changes.filter(
    (change) => !isExamined(change) && (change.action !== "add" || isMainEntity(change.after!)),
  );
  const follows = followerOf(examined);
  const strays = missed.filter(
    (change) =>
      change.before && (isMainEntity(change.before) || STYLE_TABLE.test(change.before.type)) && !follows(change),
  );
  const [all, unseen, stray] = [changes, missed, strays].map((some) => tally(some, before, after));
  return { changes: all!, examined: examined.length, missed: unseen!, strays: stray! };
}

/** The reach of the checks that have passed on each drawing. One with a stray change owes evidence again. */
export async function reachOfPasses(run: Run, ledger: Ledger): Promise<Map<string, Reach>> {
  const reaches = new Map<string, Reach>();
  for (const [path, checks] of run.settings.host === "embedded" ? ledger.passed : []) {
    const original = ledger.originals.of(path);
    if (kindOf(path) !== "drawing" || original === "unknown" || !existsSync(path)) continue;
    const reach = await reachOf([...checks.values()], original, path);
    // Whoever looks the drawing over no longer sees how it was, so listing these is not enough.
    if (reach.strays.length) ledger.reopen(path);
    reaches.set(path, reach);
  }
  return reaches;
}

export async function strayObjection(run: Run, ledger: Ledger): Promise<string | undefined> {
  // A failed check comes first: once it passes, it may cover them.
  if (ledger.failures().length) return undefined;
  const lines = [...(await reachOfPasses(run, ledger))].flatMap(([path, { strays }]) =>
    strays.length ? `${ledger.names([path])}: ${strays.join(", ")}` : [],
  );
  if (lines.length === 0) return undefined;
  return (
    `Things were erased or altered that no declared value covers.\n${lines.join("\n")}\n` +
    "Undo that. If the request calls for it, declare it with expect, and make the change again."
  );
}
