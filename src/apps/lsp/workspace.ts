import { existsSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { type DecodedText, readGuessedText } from "../../base/decode.ts";
import { CadproofError, orUndefined } from "../../base/errors.ts";
import { isInside } from "../../base/files.ts";
import { DELIVERY_TARGET, parseTarget, type Target } from "../../base/target.ts";
import { lispFilesIn } from "../../jobs/health/files.ts";
import { Program } from "../../lisp/lint/program.ts";
import type { FormChanges } from "../../lisp/syntax/edited-source.ts";
import type { Node } from "../../lisp/syntax/tree.ts";
import { SourceFile } from "./source-file.ts";

const REPLACEMENT_CHARACTER = "\ufffd";

export const pathOf = (uri: string): string | undefined => (uri.startsWith("file:") ? fileURLToPath(uri) : undefined);

/** Returns a single key for a file, since editors spell a file's URI in several ways and Windows ignores case. */
function keyOf(uri: string): string {
  const path = pathOf(uri) ?? uri;
  return process.platform === "win32" ? path.toLowerCase() : path;
}

/** The Lisp files of the editor's folders, and any others that are open. They all see each other's definitions. */
export class Workspace {
  target: Target = parseTarget(DELIVERY_TARGET);
  folders: string[] = [];
  readonly program = new Program([], []);
  private readonly byKey = new Map<string, SourceFile>();
  private readonly open = new Set<string>();

  get files(): SourceFile[] {
    return [...this.byKey.values()];
  }

  file(uri: string): SourceFile | undefined {
    return this.byKey.get(keyOf(uri));
  }

  fileOf(node: Node): SourceFile {
    return this.file(node.source.file) as SourceFile;
  }

  isOpen(uri: string): boolean {
    return this.open.has(keyOf(uri));
  }

  /** Lists the definitions of a function. If the file `from` has any, only those are returned. */
  definitions(name: string, from: SourceFile): Node[] {
    const all = [...(this.program.definitions.get(name) ?? [])];
    const own = all.filter(({ source }) => source === from.source);
    return own.length > 0 ? own : all;
  }

  async scan(): Promise<void> {
    const paths = (await Promise.all(this.folders.map(lispFilesIn))).flat();
    const found = paths.map((path) => pathToFileURL(path).href);
    const uris = new Map([...found, ...this.files.map(({ uri }) => uri)].map((uri) => [keyOf(uri), uri]));
    for (const uri of uris.values()) this.reread(uri);
  }

  edit(uri: string, text: string): FormChanges & { file: SourceFile } {
    this.open.add(keyOf(uri));
    const onDisk = text.includes(REPLACEMENT_CHARACTER) ? this.read(uri) : undefined;
    const misreadAs = onDisk && !onDisk.text.includes(REPLACEMENT_CHARACTER) ? onDisk.encoding : undefined;
    const edited = this.update(uri, text);
    Object.assign(edited.file, { uri, misreadAs });
    return edited;
  }

  close(uri: string): void {
    this.open.delete(keyOf(uri));
    this.reread(uri);
  }

  /** Reloads a file from disk, unless the editor has it open. */
  reread(uri: string): void {
    if (this.isOpen(uri)) return;
    const path = pathOf(uri);
    const text = path && this.folders.some((folder) => isInside(folder, path)) ? this.read(uri)?.text : undefined;
    this.update(uri, text ?? "").file.misreadAs = undefined;
    if (text === undefined) this.byKey.delete(keyOf(uri));
  }

  /** Reads a file from disk. Returns undefined if it cannot be read. */
  read(uri: string): DecodedText | undefined {
    const path = pathOf(uri);
    return path && existsSync(path) ? orUndefined(() => readGuessedText(path), CadproofError) : undefined;
  }

  private update(uri: string, text: string): FormChanges & { file: SourceFile } {
    const file = this.file(uri) ?? new SourceFile(uri);
    this.byKey.set(keyOf(uri), file);
    const changes = file.update(text);
    this.program.remove(changes.removed);
    this.program.add(changes.added);
    return { file, ...changes };
  }
}
