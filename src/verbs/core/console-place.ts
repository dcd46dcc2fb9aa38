import { readBytes } from "../../base/files.ts";
import type { Drawing } from "../../drawing/drawing.ts";
import { releaseOf } from "../../formats/versions.ts";
import { exchange } from "../../hosts/real/exchange.ts";
import type { Host } from "../../hosts/real/host.ts";
import type { CadFacts } from "../../hosts/real/result-file.ts";
import { convert, type FileFormat, formatOf, savedBytes, savedName, saveStep } from "../../hosts/real/saving.ts";
import { AFTER, BEFORE, copyOf, readSnapshot, requireSuccess, snapshotStep } from "../../hosts/real/snapshots.ts";
import { FilePlace } from "./file-place.ts";
import { describeCad, editSnapshot, withHostHandles } from "./host-change.ts";
import type { ChangeOptions, Work } from "./place.ts";
import type { Reply } from "./reply.ts";

interface Snapshot {
  /** The bytes of the file when the snapshot was taken. */
  bytes: Buffer;
  drawing: Drawing;
  cad: CadFacts;
}

/** A drawing file that a real CAD program reads and saves. Undo and marks work as for any other file. */
export class ConsolePlace extends FilePlace {
  private readonly host: Host;
  private snapshot: Snapshot | undefined;

  constructor(path: string, readOnly: boolean, host: Host) {
    super(path, readOnly);
    this.host = host;
  }

  override release(): void {
    this.snapshot = undefined;
  }

  override change(work: Work, { entry, signal }: ChangeOptions): Promise<Reply> {
    if (this.readOnly) return this.read(work);
    return this.exclusively(async () => {
      const { drawing, bytes } = await this.current();
      const { reply, patch } = await editSnapshot(drawing, work, signal);
      if (!patch) return reply;
      const format = formatOf(bytes);
      const lines = [...patch, saveStep(format)];
      const copy = copyOf(this.name, bytes);
      const files = [savedName(format), AFTER];
      const patched = await exchange(this.host, { needs: "change", copy, lines, files, signal });
      const saved = savedBytes(requireSuccess(patched), format);
      const after = await readSnapshot(patched.file(AFTER), this.name);
      this.file.replace(bytes, saved, { entry: { ...entry, changes: reply.changes }, backup: !this.backedUp });
      this.backedUp = true;
      this.snapshot = { bytes: saved, drawing: after, cad: patched.cad };
      return withHostHandles(reply, patched);
    }, signal);
  }

  facts(): Reply {
    const { format, version } = formatOf(this.snapshot!.bytes);
    return { format, version: releaseOf(version), cad: describeCad(this.snapshot!.cad) };
  }

  async convert(format: FileFormat["format"]): Promise<Buffer> {
    return convert(this.host, copyOf(this.name, readBytes(this.name)), format);
  }

  protected override async current(): Promise<Snapshot> {
    const bytes = readBytes(this.name);
    if (this.snapshot?.bytes.equals(bytes)) return this.snapshot;
    const copy = copyOf(this.name, bytes);
    const reply = await exchange(this.host, { needs: "read", copy, lines: [snapshotStep(BEFORE)], files: [BEFORE] });
    this.snapshot = { bytes, drawing: await readSnapshot(reply.file(BEFORE), this.name), cad: reply.cad };
    return this.snapshot;
  }
}
