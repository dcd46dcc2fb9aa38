import { existsSync, statSync } from "node:fs";
import { extname, resolve } from "node:path";
import { CadproofError, UsageError } from "../../base/errors.ts";
import { isInside, type Producer, realLocation, streamAtomically, writeAtomically } from "../../base/files.ts";
import { findDrawings, isSetOfFiles } from "../../base/find-files.ts";
import { messages } from "../../base/messages/messages.ts";
import { holdsCredentials } from "../../base/secrets.ts";
import type { Settings } from "../../base/settings.ts";
import type { DrawingRecord } from "../../drawing/drawing.ts";
import { realHost } from "../../hosts/real/connect.ts";
import type { Host, Instance } from "../../hosts/real/host.ts";
import { FilePlace } from "./file-place.ts";
import type { DrawingPlace } from "./place.ts";

export type SessionOptions = Partial<
  Pick<
    Settings,
    "readOnly" | "allowedFolders" | "allowLisp" | "fontFolders" | "target" | "host" | "hosts" | "mcpServers" | "proxy"
  >
> & {
  /** The folder that relative paths start from. */
  folder?: string;
  /** The drawing for calls that name none. */
  drawing?: string;
  /** Whether the caller can be shown a picture directly, so that it need not go to a file. */
  seesPictures?: boolean;
};

/** How many drawings stay in memory. An older one is read again when it is next used. */
export const MAX_OPEN_DRAWINGS = 8;

/** One caller's open drawings and permissions. No argument of a verb can change the permissions. */
export class VerbSession {
  readonly options: Readonly<SessionOptions>;
  readonly folder: string;
  /** The drawing file that a call last named. */
  current: string | undefined;
  /** The pictures and other files that this session has written. */
  private readonly outputs = new Set<string>();
  /** The open drawing files by path, the least recently used first. */
  private readonly places = new Map<string, FilePlace>();
  private connecting: Promise<Host | undefined> | undefined;

  constructor(options: SessionOptions = {}) {
    this.options = { ...options };
    this.folder = resolve(options.folder ?? ".");
    this.current = options.drawing && this.allowedPath(options.drawing);
  }

  allows(path: string): boolean {
    return this.options.allowedFolders?.some((folder) => isInside(folder, path)) ?? true;
  }

  /** Resolves a path, following links, and throws unless it lies in an allowed folder. */
  allowedPath(path: string): string {
    if (path.includes("\0")) throw new UsageError("usage", messages().verbs.nulInPath);
    const absolute = realLocation(resolve(this.folder, path));
    this.requireAllowed(absolute, path);
    const { allowedFolders } = this.options;
    if (allowedFolders && holdsCredentials(absolute, allowedFolders)) {
      throw new CadproofError("outside-allowed-folders", messages().verbs.holdsSecrets(path));
    }
    return absolute;
  }

  requireAllowed(absolute: string, path = absolute): void {
    const { allowedFolders = [] } = this.options;
    if (this.allows(absolute)) return;
    const problem = messages().verbs.outsideAllowedFolders(path, allowedFolders.join(", "));
    throw new CadproofError("outside-allowed-folders", ...problem);
  }

  /** Writes a picture, plot, batch or patch. Its extension is checked, so it can never replace a drawing. */
  writeOutput(path: string, data: string | Uint8Array, extensions: readonly string[], replace: boolean): string {
    const absolute = this.outputPath(path, extensions, replace);
    writeAtomically(absolute, data);
    this.outputs.add(absolute);
    return absolute;
  }

  /** Works like `writeOutput`, for a file too large to hold in memory. If `produce` fails, nothing is written. */
  async streamOutput(
    path: string,
    extensions: readonly string[],
    replace: boolean,
    produce: Producer,
  ): Promise<string> {
    const absolute = this.outputPath(path, extensions, replace);
    await streamAtomically(absolute, produce);
    this.outputs.add(absolute);
    return absolute;
  }

  protected outputPath(path: string, extensions: readonly string[], replace: boolean): string {
    const absolute = this.allowedPath(path);
    if (!extensions.includes(extname(absolute).toLowerCase())) {
      throw new UsageError("usage", ...messages().verbs.wrongExtension(extensions.join(" / "), extensions[0]));
    }
    this.requireReplaceable(absolute);
    if (!replace && existsSync(absolute)) throw fileExists(path);
    return absolute;
  }

  /** Throws if a read-only session would replace a file that it did not write itself. It may make new files. */
  requireReplaceable(absolute: string): void {
    if (!this.options.readOnly || this.outputs.has(absolute) || !existsSync(absolute)) return;
    throw new CadproofError("read-only", ...messages().verbs.readOnlyReplacesNothing(absolute));
  }

  /** Returns any drawing file, whether or not it exists yet, without making it the current drawing. */
  file(path: string): FilePlace {
    const absolute = this.allowedPath(path);
    const place = this.places.get(absolute) ?? new FilePlace(absolute, this.options.readOnly ?? false);
    this.places.delete(absolute);
    this.places.set(absolute, place);
    for (const old of [...this.places.values()].slice(0, -MAX_OPEN_DRAWINGS)) old.release();
    return place;
  }

  /** Returns the file that a call names, which becomes the current drawing, or else the current one. */
  drawingFile(dwg: string | undefined): FilePlace {
    const path = dwg ?? this.current;
    if (!path) throw new UsageError("no-drawing", ...messages().verbs.noDrawingNamed);
    if (!statSync(this.allowedPath(path), { throwIfNoEntry: false })?.isFile()) {
      throw new CadproofError("file-not-found", ...messages().verbs.noDrawingFile(path));
    }
    const place = this.file(path);
    this.current = place.name;
    return place;
  }

  /** Lists the drawings of a folder or a pattern, in order. Returns undefined if `dwg` is one file. */
  setAt(dwg: string | undefined): string[] | undefined {
    if (!dwg || !isSetOfFiles(this.allowedPath(dwg))) return undefined;
    return findDrawings([resolve(this.folder, dwg)]).map((file) => this.allowedPath(file));
  }

  /** Throws if this session may not change a set of drawings. The agent's session overrides it, since it judges one at a time. */
  requireMayChangeSet(): void {}

  /** Whether a large removal is known to be meant, and so needs no `force`. The agent's session knows that from its goal. */
  isRemovalMeant(_records: readonly DrawingRecord[]): boolean {
    return false;
  }

  /** Returns the session's real CAD host, or undefined for the embedded engine. */
  host(): Promise<Host | undefined> {
    this.connecting ??= realHost(this.options);
    return this.connecting;
  }

  /** Returns the file that a call names in a running CAD program, or undefined for whichever drawing is active there. */
  documentPath(dwg: string | undefined): string | undefined {
    return dwg || this.current ? this.drawingFile(dwg).name : undefined;
  }

  async place(dwg: string | undefined): Promise<DrawingPlace> {
    const host = await this.host();
    if (!host) return this.drawingFile(dwg);
    if (host.isAttended)
      return new (await import("./document-place.ts")).DocumentPlace(host, this, this.documentPath(dwg));
    const { ConsolePlace } = await import("./console-place.ts");
    const file = this.drawingFile(dwg);
    if (!(file instanceof ConsolePlace))
      this.places.set(file.name, new ConsolePlace(file.name, this.options.readOnly ?? false, host));
    return this.places.get(file.name)!;
  }

  async instances(): Promise<Instance[] | { host: "embedded"; documents: string[] }[]> {
    return (await this.host())?.instances() ?? [{ host: "embedded", documents: this.documents() }];
  }

  /** Lists the drawing files that this session has used. */
  documents(): string[] {
    return [...this.places.keys()].filter((path) => existsSync(path));
  }

  close(path: string): void {
    this.places.delete(path);
    if (this.current === path) this.current = undefined;
  }
}

export const fileExists = (path: string): CadproofError =>
  new CadproofError("file-exists", ...messages().verbs.fileExists(path));
