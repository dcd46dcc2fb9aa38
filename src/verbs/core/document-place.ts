import { statSync } from "node:fs";
import { CadproofError, UsageError } from "../../base/errors.ts";
import { readBytes, writeBackup } from "../../base/files.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Drawing } from "../../drawing/drawing.ts";
import { ReadOnlyError } from "../../drawing/records/journal.ts";
import { historyOf, inDocument, isUntitled, readDocument, recordChange } from "../../hosts/real/documents.ts";
import { exchange, type Reply as HostReply, type Request, step, withHostLock } from "../../hosts/real/exchange.ts";
import type { Host } from "../../hosts/real/host.ts";
import { convert, type FileFormat, formatOf, requireFormat, saveInPlaceStep } from "../../hosts/real/saving.ts";
import {
  AFTER,
  BEFORE,
  contentDigest,
  copyOf,
  erasedSince,
  makeLike,
  readSnapshot,
  requireSuccess,
  snapshotStep,
} from "../../hosts/real/snapshots.ts";
import { textStep } from "../../hosts/real/source.ts";
import type { FileHistory } from "../../storage/file-history.ts";
import { describeCad, editSnapshot, withHostHandles } from "./host-change.ts";
import type { ChangeOptions, DrawingPlace, Work } from "./place.ts";
import type { Reply } from "./reply.ts";

interface Snapshot {
  reply: HostReply;
  drawing: Drawing;
}

interface Limits {
  readonly options: { readonly readOnly?: boolean };
  requireAllowed(path: string): void;
}

const workedOn = (suggestion: string): CadproofError =>
  new CadproofError("changed-in-cad", messages().verbs.workedOnSince, suggestion);

/**
 * A drawing that is open in a running program. Every call takes a new snapshot. Undo and rollback are patches too:
 * the program's own UNDO would count the person's commands, and can stop to ask a question.
 */
export class DocumentPlace implements DrawingPlace {
  private seen: HostReply | undefined;

  constructor(
    private readonly host: Host,
    private readonly session: Limits,
    /** The document's path, or undefined for whichever document is active. */
    private readonly path: string | undefined,
  ) {}

  get name(): string {
    return this.seen?.cad.document ?? this.path ?? messages().verbs.theActiveDrawing;
  }

  async read(work: Work): Promise<Reply> {
    const { drawing } = await this.snapshot("read");
    drawing.journal.readOnly = true;
    return work(drawing);
  }

  change(work: Work, { entry, signal }: ChangeOptions): Promise<Reply> {
    return this.inTurn(async () => {
      if (this.session.options.readOnly) return this.read(work);
      const snapshot = await this.snapshot("change", signal);
      const { reply, patch } = await editSnapshot(snapshot.drawing, work, signal);
      if (!patch) return reply;
      const patched = await this.apply(snapshot, patch);
      const before = { bytes: snapshot.reply.file(BEFORE), digest: contentDigest(snapshot.drawing) };
      recordChange(historyOf(patched.reply.cad), before, patched.drawing, { ...entry, changes: reply.changes });
      return withHostHandles(reply, patched.reply);
    });
  }

  mark(name: string | undefined): Promise<string> {
    return this.inTurn(async () => {
      const { snapshot, history } = await this.withHistory("read");
      const added = history.addMark(name, snapshot.reply.file(BEFORE));
      history.commit({ verb: "mark", name: added.name });
      return added.name;
    });
  }

  rollback(name: string | undefined, force: boolean, setId?: string): Promise<string> {
    return this.inTurn(async () => {
      const { snapshot, history, digest } = await this.withHistory("change");
      const mark = history.markNamed(name);
      if (mark.overtaken && !force) throw workedOn(messages().storage.forceToDiscard);
      history.noteReturn(mark);
      const after = await this.returnTo(snapshot, history.bytesOf(mark.state));
      const before = { bytes: snapshot.reply.file(BEFORE), digest };
      if (after !== snapshot.drawing)
        recordChange(history, before, after, { verb: "rollback", name: mark.name, setId });
      return mark.name;
    });
  }

  undo(count: number): Promise<string[]> {
    return this.inTurn(async () => {
      const { snapshot, history, digest } = await this.withHistory("change");
      const undone = history.takeSteps(count);
      if (undone.some((each, index) => each.after !== (undone[index - 1]?.from ?? digest)))
        throw workedOn(messages().verbs.undoWouldDiscard);
      const oldest = undone.at(-1)!;
      const { state } = history;
      state.last = contentDigest(await this.returnTo(snapshot, history.bytesOf(oldest.before)));
      const earlier = state.steps.at(-1);
      if (earlier && earlier.after === oldest.from) earlier.after = state.last;
      const verbs = undone.map(({ verb }) => verb);
      history.commit({ verb: "undo", undone: verbs });
      return verbs;
    });
  }

  async history(): ReturnType<DrawingPlace["history"]> {
    const { log, marks, steps } = historyOf((await this.readDocument({ needs: "read", lines: [] })).cad).state;
    return { log, marks: marks.map((mark) => mark.name), steps };
  }

  facts(): Reply {
    const [[guard] = []] = this.seen!.all("guard");
    const { cad } = this.seen!;
    // The snapshot is always a DXF, so its format and version are hidden: they are not those of the user's file.
    return { format: undefined, version: undefined, cad: describeCad(cad), guard: guard === "nil" ? null : guard };
  }

  async saveInPlace(): Promise<Reply> {
    if (this.session.options.readOnly) throw new ReadOnlyError();
    const { cad } = await this.readDocument({ needs: "change", lines: [] });
    const file = cad.document;
    if (isUntitled(cad)) throw new UsageError("usage", ...messages().verbs.hasNoFile(file));
    const [old, { mtimeMs }] = [readBytes(file), statSync(file)];
    const format = formatOf(old);
    const lines = [saveInPlaceStep(format, file)];
    requireSuccess(await exchange(this.host, inDocument(cad, { needs: "change", lines })));
    if (statSync(file).mtimeMs === mtimeMs)
      throw new CadproofError("write-failed", ...messages().verbs.cadDidNotWrite(file));
    writeBackup(file, old);
    requireFormat(readBytes(file), format);
    return { file, changed: true };
  }

  /** Returns the drawing in a format. It works from a snapshot, since saving under another name would rename the open drawing. */
  async convert(format: FileFormat["format"]): Promise<Buffer | undefined> {
    if (format === "dwg" && !this.host.opensCopies) return undefined;
    const bytes = (await this.snapshot("read")).reply.file(BEFORE);
    return format === "dwg" ? convert(this.host, copyOf("snapshot", bytes), format) : bytes;
  }

  /** Runs changes one at a time. Two at once would each see the other's edits, and mix their histories. */
  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    return withHostLock(`${this.host.name}-changes`, work);
  }

  private async readDocument(request: Omit<Request, "document">): Promise<HostReply> {
    this.seen = await readDocument(this.host, this.path, request);
    if (!isUntitled(this.seen.cad)) this.session.requireAllowed(this.name);
    return this.seen;
  }

  private async snapshot(needs: "read" | "change", signal?: AbortSignal): Promise<Snapshot> {
    const lines = [step("(cp:tell-selection)"), snapshotStep(BEFORE)];
    if (needs === "change") lines.push(step("(cp:watch)"));
    const reply = await this.readDocument({ needs, lines, files: [BEFORE], signal });
    const drawing = await readSnapshot(reply.file(BEFORE), this.name);
    drawing.selection = new Set(reply.all("selected").flat());
    return { reply, drawing };
  }

  private async withHistory(
    needs: "read" | "change",
  ): Promise<{ snapshot: Snapshot; history: FileHistory; digest: string }> {
    if (this.session.options.readOnly) throw new ReadOnlyError();
    const snapshot = await this.snapshot(needs);
    const [history, digest] = [historyOf(snapshot.reply.cad), contentDigest(snapshot.drawing)];
    history.noteState(digest);
    return { snapshot, history, digest };
  }

  /** Applies a patch. It cannot be cancelled, because the caller must learn whether the drawing was changed. */
  private async apply({ reply: { cad, token } }: Snapshot, patch: string[]): Promise<Snapshot> {
    const lines = [step(`(cp:require-unchanged "${token}")`), ...patch];
    const reply = await exchange(this.host, inDocument(cad, { needs: "change", lines, files: [AFTER] }));
    return { reply, drawing: await readSnapshot(requireSuccess(reply).file(AFTER), this.name) };
  }

  /** Erases those of these entities that exist, and brings back those that were erased. */
  private toggle(snapshot: Snapshot, handles: string[]): Promise<Snapshot> {
    const toggling = textStep("cp:toggle", "", `(${handles.map((handle) => `"${handle}"`).join(" ")})`);
    return this.apply(snapshot, [...toggling, snapshotStep(AFTER), step("(cp:watch)")]);
  }

  /** Restores an earlier state. Erased entities are unerased first, since a patch could only copy them, and not every type. */
  private async returnTo(snapshot: Snapshot, bytes: Buffer): Promise<Drawing> {
    const model = await readSnapshot(bytes, this.name);
    const erased = erasedSince(model, snapshot.drawing);
    const revived = erased.length ? await this.toggle(snapshot, erased) : snapshot;
    const work = (drawing: Drawing): Reply => {
      makeLike(drawing, model);
      return {};
    };
    try {
      const { patch } = await editSnapshot(revived.drawing, work, undefined);
      return (patch ? await this.apply(revived, patch) : revived).drawing;
    } catch (error) {
      const back = erased.filter((handle) => revived.drawing.record(handle));
      if (back.length) await this.toggle(revived, back).catch(() => {});
      throw error;
    }
  }
}
