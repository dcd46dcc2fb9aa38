import { setImmediate as letEventsRun } from "node:timers/promises";
import { errorInfo } from "../base/errors.ts";
import { entryOf } from "../base/lists.ts";
import { messages } from "../base/messages/messages.ts";
import { Comparison } from "../drawing/diff/drawings.ts";
import type { Drawing, DrawingRecord } from "../drawing/drawing.ts";
import { getProp, insertCount, isInsert, isXref, schemaOf, typeNameOf } from "../drawing/objects/index.ts";
import { select } from "../drawing/selectors/index.ts";
import { POLYLINE_FLAGS } from "../drawing/shapes/curve.ts";
import { dictionaryEntry, extensionDictionary } from "../drawing/structure/dictionaries.ts";
import { layoutNamed, layouts } from "../drawing/structure/layouts.ts";
import { numberTag } from "../formats/tags.ts";
import { blankDrawing } from "../storage/open.ts";
import { runItem } from "./batch.ts";
import { stopIfCancelled } from "./core/file-place.ts";
import { readProps } from "./core/props.ts";
import { namedPath, pathOf, typeOf } from "./core/targets.ts";
import { type Call, DWG, defineVerb, FORCE, PROPS, type Scope } from "./core/verb.ts";
import { ADDABLE_TYPES } from "./parts/makers.ts";
import { type Recipe, recipesOf, storedProps, without } from "./parts/recipes.ts";

const HANDLES_SHOWN = 5;
const ITEMS_BETWEEN_PAUSES = 200;
/** For each type, the props that may differ when a record is made anew, without changing anything that is drawn. */
const HARMLESS: Readonly<Record<string, RegExp>> = {
  HATCH: /^(associative|dxf:(47|76|98|45\d|46\d|470))$/,
  DIMENSION: /^(measurement|textPosition|dxf:(12|7\d|280|41))$/,
  VIEWPORT: /^(id|dxf:)/,
  SPLINE: /^dxf:(4[234]|70)$/,
};

/** Matches the props (`dxf:` and a code) of a layout's margins, plot origin, area, flags, shading, units and scale. */
const PAGE_SETUP = /^dxf:(6|4[0-36-9]|7[024-8]|14[0-3])$/;

type Note = { type: string; reason: string; count: number; handles: string[]; isLeftOut: boolean };

/** Dumps a drawing as batch items. It replays each item and compares, so what it lists as missing has been measured. */
class Dump {
  readonly items: object[] = [];
  private readonly notes = new Map<string, Note>();
  private readonly scope: Scope;
  private readonly comparison: Comparison;

  constructor(
    private readonly source: Drawing,
    private readonly call: Call,
  ) {
    const drawing = blankDrawing();
    drawing.path = source.path;
    this.scope = { drawing, session: call.session, force: false, results: [], result: [] };
    this.comparison = new Comparison(source, drawing);
  }

  noted(isLeftOut: boolean): object[] {
    return [...this.notes.values()]
      .filter((note) => note.isLeftOut === isLeftOut)
      .map(({ isLeftOut: _, ...note }) => note);
  }

  async write(): Promise<void> {
    const { source } = this;
    const locked = select(source, "layer[locked]");
    await this.variables(["MEASUREMENT", "INSUNITS"]);
    for (const record of select(source, "linetype, textstyle, layer").filter(({ name }) => name))
      await this.entry(record, without(storedProps(source, record), "locked", "lastHeight"));
    const blocks = select(source, "block, xref").filter(
      (block) => !block.name.startsWith("*") || insertCount(source, block) > 0,
    );
    for (const block of blocks) await this.block(block);
    for (const style of select(source, "dimstyle")) await this.entry(style, storedProps(source, style));
    for (const { record } of layouts(source)) await this.entry(record, withoutZeroSizes(storedProps(source, record)));
    for (const { name } of layouts(this.scope.drawing))
      if (!layoutNamed(source, name)) await this.attempt({ command: "remove", path: namedPath("layout", name) });
    // Attribute definitions are added first, since an insert gets its attributes from those that its block has so far.
    const contents = blocks.flatMap((block) => source.entities(block));
    const isDefinition = ({ type }: DrawingRecord): boolean => type === "ATTDEF";
    const definitionsFirst = [...contents.filter(isDefinition), ...contents.filter((entity) => !isDefinition(entity))];
    for (const entity of [...definitionsFirst, ...source.entities()]) await this.entity(entity);
    for (const layer of locked)
      await this.attempt({ command: "set", path: pathOf(source, layer), props: { locked: true } });
    await this.variables();
    for (const { action, before } of this.comparison.differences()) {
      if (action === "remove" && before && !before.parent) this.note(before, messages().verbs.noVerbMakesOne, true);
    }
    for (const { type, count } of source.dropped)
      this.notes.set(type, { type, reason: messages().verbs.couldNotBeRead, count, handles: [], isLeftOut: true });
  }

  private async variables(only?: readonly string[]): Promise<void> {
    const { source, scope } = this;
    const differs = (name: string): boolean =>
      String(source.variables.get(name)).toUpperCase() !== String(scope.drawing.variables.get(name)).toUpperCase();
    for (const name of only ?? ["DIMSTYLE", ...source.variables.names()]) {
      const value = source.variables.get(name);
      // A failure is ignored: a variable that cannot be set describes the file or the screen, not what is drawn.
      if (value !== undefined && differs(name))
        await this.attempt({ command: "set", path: namedPath("sysvar", name), props: { value } });
    }
  }

  private async entry(record: DrawingRecord, props: Recipe): Promise<void> {
    const type = typeNameOf(record);
    const name = String(props.name);
    const exists = select(this.scope.drawing, type).some(
      (other) => String(getProp(this.scope.drawing, other, "name")).toUpperCase() === name.toUpperCase(),
    );
    const change = { command: "set", path: namedPath(type, name), props: without(props, "name") };
    await this.make(record, [exists ? change : { command: "add", parent: `/${type}s`, type, props }]);
  }

  private async block(block: DrawingRecord): Promise<void> {
    const { name, base, path, description, units, explodable } = storedProps(this.source, block);
    const details = {
      ...(description && { description }),
      ...(units && { units }),
      ...(!explodable && { explodable }),
    };
    const props = isXref(this.source, block)
      ? { name, path, overlay: getProp(this.source, block, "overlay"), position: "none" }
      : { name, base, ...details };
    const type = typeOf(this.source, block);
    const failure = await this.attempt({ command: "add", parent: `/${type}s`, type, props });
    if (typeof failure === "string") return this.note(block, failure, true);
    const extension = extensionDictionary(this.source, block);
    if (extension && dictionaryEntry(this.source, extension, "ACAD_ENHANCEDBLOCK"))
      this.note(block, messages().verbs.noLongerDynamic, false);
  }

  private async entity(record: DrawingRecord): Promise<void> {
    const { source } = this;
    const flags = record.type === "POLYLINE" ? numberTag(record.tags, 70) : 0;
    const type = flags & POLYLINE_FLAGS.is3d ? "polyline3d" : typeNameOf(record);
    const isPaper =
      record.type === "VIEWPORT" &&
      source.entities(record.parent).find((other) => other.type === "VIEWPORT") === record;
    if (isPaper) return;
    if (!ADDABLE_TYPES.includes(type) || flags & (POLYLINE_FLAGS.mesh | POLYLINE_FLAGS.polyface))
      return this.note(record, messages().verbs.noVerbMakesOne, true);
    const parent = pathOf(source, record.parent!);
    const items = recipesOf(source, record).map((props) => ({ command: "add", parent, type, props }));
    await this.make(record, items);
  }

  /** Dumps one record, keeping the first item that reproduces it exactly, or else the last that works. An insert takes the first. */
  private async make(record: DrawingRecord, options: readonly object[]): Promise<void> {
    const { journal } = this.scope.drawing;
    let failure = "";
    let fallback: object | undefined;
    for (const [i, item] of options.entries()) {
      const mark = journal.mark();
      const made = await this.attempt(item);
      if (typeof made === "string") {
        failure ||= made;
        continue;
      }
      const lost = this.lostProps(record, made);
      if (!lost.length || i === options.length - 1 || isInsert(record)) {
        if (lost.length) this.note(record, lost.join(", "), false);
        return;
      }
      fallback = this.items.pop();
      journal.rollback(mark);
    }
    if (fallback) await this.make(record, [fallback]);
    else this.note(record, failure, true);
  }

  private lostProps(record: DrawingRecord, made: DrawingRecord): string[] {
    if (made.type !== record.type) return [messages().verbs.becomes(made.type)];
    const names = this.comparison.propsOf(record, made).map(({ name }) => name.replace(/\.[^.]*/, ""));
    const area = (drawing: Drawing, hatch: DrawingRecord): number => getProp(drawing, hatch, "area") as number;
    const keepsArea =
      record.type === "HATCH" &&
      Math.abs(area(this.source, record) - area(this.scope.drawing, made)) <= 1e-5 * area(this.source, record);
    const isHarmless = (name: string): boolean =>
      (keepsArea && name === "boundary") ||
      (HARMLESS[record.type]?.test(name) ?? false) ||
      (schemaOf(record).category !== "entity" && /^(dxf:|lastHeight|locked|name|tabOrder|paper)/.test(name));
    const hasPageSetup = record.type === "LAYOUT" && names.some((name) => PAGE_SETUP.test(name));
    const lost = [...new Set(names.filter((name) => !isHarmless(name)))];
    return hasPageSetup ? [...lost, messages().verbs.pageSetup] : lost;
  }

  /** Runs one item, and returns the record that it made, or the reason why it failed. */
  private async attempt(item: object): Promise<DrawingRecord | string> {
    const { scope, call } = this;
    if (this.items.length % ITEMS_BETWEEN_PAUSES === 0) {
      call.onProgress?.(messages().verbs.itemCount(this.items.length));
      await letEventsRun();
      stopIfCancelled(call.signal);
    }
    const mark = scope.drawing.journal.mark();
    try {
      await runItem(scope, item);
      this.items.push(item);
      return scope.results.pop()![0]!;
    } catch (error) {
      scope.drawing.journal.rollback(mark);
      return errorInfo(error).message;
    }
  }

  private note(record: DrawingRecord, reason: string, isLeftOut: boolean): void {
    const type = typeOf(this.source, record);
    const note = entryOf(this.notes, `${type} ${reason}`, () => ({ type, reason, count: 0, handles: [], isLeftOut }));
    note.count++;
    if (note.handles.length < HANDLES_SHOWN) note.handles.push(record.handle);
  }
}

const withoutZeroSizes = (props: Recipe): Recipe =>
  Object.fromEntries(Object.entries(props).filter(([name, value]) => value !== 0 || !name.startsWith("paper")));

export const dump = defineVerb({
  name: "dump",
  summary: "Write a batch that rebuilds the drawing in an empty one, and list what it leaves out or only approximates.",
  params: {
    output: { type: "string", help: "A .json file; otherwise the items are in the reply" },
    ...PROPS,
    ...DWG,
    ...FORCE,
  },
  effect: "writes-files",
  examples: ["dump --output plan.json"],
  run: ({ output: flag, props, force = false }, call) =>
    call.withDrawing(async ({ drawing }) => {
      const { output = flag } = readProps("dump", { output: { type: "string" } }, props);
      const made = new Dump(drawing, call);
      await made.write();
      const { items } = made;
      const text = `[\n${items.map((item) => JSON.stringify(item)).join(",\n")}\n]\n`;
      const delivered = output ? { output: call.session.writeOutput(output, text, [".json"], force) } : { items };
      return { count: items.length, skipped: made.noted(true), approximated: made.noted(false), ...delivered };
    }),
});
