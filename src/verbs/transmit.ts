import { basename, dirname, posix, relative, sep } from "node:path";
import { CadproofError, orUndefined } from "../base/errors.ts";
import { isInside, linkedFiles, readBytes } from "../base/files.ts";
import { commonFolder } from "../base/find-files.ts";
import { groupBy } from "../base/lists.ts";
import { messages } from "../base/messages/messages.ts";
import type { Drawing } from "../drawing/drawing.ts";
import { getProp, insertCount } from "../drawing/objects/index.ts";
import { layouts } from "../drawing/structure/layouts.ts";
import { stringTag, subclassTags } from "../formats/tags.ts";
import { openDrawing } from "../storage/open.ts";
import { encodeDrawing, LossError } from "../storage/save.ts";
import { FONT_FILE } from "../text/font-names.ts";
import { Fonts } from "../text/fonts.ts";
import type { Reply } from "./core/reply.ts";
import { drawingsAt, type FailedDrawing, tryEach, withFailures } from "./core/sets.ts";
import { type Call, DRY_RUN, defineVerb, FORCE } from "./core/verb.ts";
import { fontFoldersOf } from "./parts/pictures.ts";
import { LINKED_FILES, linksOf, savedPath } from "./upkeep/links.ts";

/** The only kinds of file that are packed, since a drawing from elsewhere may name any file. */
const KINDS = {
  ...LINKED_FILES,
  font: FONT_FILE,
  plotStyle: /\.(ctb|stb)$/i,
};
type Kind = keyof typeof KINDS;

const LIST_NAME = "transmittal.txt";

type Store = (name: string, bytes: Uint8Array) => void;

class Transmittal {
  readonly missing: { file: string; kind: Kind; path: string }[] = [];
  readonly repathed: { file: string; was: string; now: string }[] = [];
  /** The names in the ZIP so far. */
  readonly packed = new Set<string>();
  /** The name in the ZIP of each file. */
  private readonly names = new Map<string, string>();
  private readonly taken = new Set([LIST_NAME]);
  /** The drawings to pack. The list grows as xrefs are found. */
  private readonly drawings: string[];
  private readonly root: string;

  /** Without `store`, the files are only listed and not packed. */
  constructor(
    private readonly call: Call,
    drawings: readonly string[],
    private readonly store?: Store,
  ) {
    this.root = commonFolder(drawings);
    this.drawings = [...drawings];
    for (const path of drawings) this.nameOf(path, "xref");
  }

  /** Packs the drawings, and returns those that could not be read, or not saved with new paths. */
  pack(): Promise<FailedDrawing[]> {
    return tryEach(this.call.session, this.drawings, this.call, async (path) => {
      const drawing = await openDrawing(path);
      this.relink(drawing, path);
      this.addStyles(drawing, path);
      const isChanged = drawing.journal.changesSince(drawing.journal.opening).length > 0;
      const encoded = isChanged ? await encodeDrawing(drawing, drawing.origin?.format ?? "dxf") : undefined;
      if (encoded?.losses.length) throw new LossError(path, encoded.losses, messages().sets.repathInCad);
      this.put(this.nameOf(path, "xref"), () => encoded?.bytes ?? readBytes(path));
    });
  }

  private put(name: string, read: () => Uint8Array): void {
    if (!this.packed.has(name)) this.store?.(name, read());
    this.packed.add(name);
  }

  /** Names a file in the ZIP. One under the set's folder keeps its path; others go where a CAD program will look for them. */
  private nameOf(path: string, kind: Kind): string {
    const known = this.names.get(path);
    if (known) return known;
    const isByName = kind === "font" || kind === "plotStyle";
    const own = isInside(this.root, path) && !isByName ? relative(this.root, path).replaceAll(sep, "/") : undefined;
    let name = own ?? posix.join(isByName ? "" : `${kind}s`, basename(path));
    for (let number = 2; this.taken.has(name.toLowerCase()); number++) name = `${kind}s/${number}/${basename(path)}`;
    this.taken.add(name.toLowerCase());
    this.names.set(path, name);
    return name;
  }

  /** Adds a linked file, and returns its name in the ZIP, or notes that it is missing. */
  private add(host: string, kind: Kind, saved: string, found?: string): string | undefined {
    const file = [...(found ? [found] : []), ...linkedFiles(dirname(host), saved)].find(
      (each) => KINDS[kind].test(each) && this.isAllowed(each),
    );
    if (!file) return void this.missing.push({ file: this.nameOf(host, "xref"), kind, path: saved });
    const real = this.call.session.allowedPath(file);
    const isNew = !this.names.has(real);
    const name = this.nameOf(real, kind);
    if (kind !== "xref") this.put(name, () => readBytes(real));
    else if (isNew) this.drawings.push(real);
    return name;
  }

  /** Whether the file may be packed. Its kind is tested after following links, since a link may lead to any file. */
  private isAllowed(path: string): boolean {
    const real = orUndefined(() => this.call.session.allowedPath(path), CadproofError);
    return real !== undefined && Object.values(KINDS).some((kind) => kind.test(real));
  }

  private relink(drawing: Drawing, path: string): void {
    // A nested xref is listed in this drawing too, with no insert. It is skipped here, and found in the xref that attaches it.
    const links = linksOf(drawing).filter(({ block }) => !block || insertCount(drawing, block) > 0);
    for (const { kind, saved, save } of links) {
      const name = this.add(path, kind, saved);
      const wanted = name && savedPath(posix.dirname(`/${this.nameOf(path, "xref")}`), `/${name}`);
      if (!wanted || wanted === saved || wanted === `.\\${saved}`) continue;
      save(wanted);
      this.repathed.push({ file: this.nameOf(path, "xref"), was: saved, now: wanted });
    }
  }

  private addStyles(drawing: Drawing, path: string): void {
    const fonts = new Fonts([dirname(path), ...fontFoldersOf(this.call.session)]);
    const styles = drawing.tableEntries("STYLE").filter(({ name }) => !name.includes("|"));
    const named = styles.flatMap((style) =>
      ["font", "bigFont"].map((prop) => String(getProp(drawing, style, prop) ?? "")),
    );
    for (const font of new Set(named)) if (font) this.add(path, "font", font, fonts.fileOf(font));
    const tables = layouts(drawing).map(({ record }) => stringTag(subclassTags(record.tags, "AcDbPlotSettings"), 7));
    for (const table of new Set(tables)) if (table) this.add(path, "plotStyle", table);
  }
}

async function packSet(call: Call, drawings: readonly string[], store?: Store): Promise<Reply> {
  const words = messages().sets.transmittal;
  const transmittal = new Transmittal(call, drawings, store);
  const failures = await transmittal.pack();
  const files = [...transmittal.packed].sort();
  // Returns a key for a font that is the same whether or not a style gives its extension.
  const fileOf = ({ path }: { path: string }): string => path.toLowerCase().replace(/\.shx$/, "");
  const missing = groupBy(transmittal.missing, fileOf).map((uses) => ({
    kind: uses[0]?.kind,
    path: uses[0]?.path,
    neededBy: [...new Set(uses.map(({ file }) => file))],
  }));
  const lines = [
    words.packed,
    ...files,
    "",
    missing.length + failures.length > 0 ? words.missing : words.nothingMissing,
    ...failures.map(({ file }) => `${basename(file)}  (${words.failed})`),
    ...missing.map(({ path, neededBy }) => `${path}  (${neededBy.join(", ")})`),
  ];
  store?.(LIST_NAME, Buffer.from(`\ufeff${lines.join("\r\n")}\r\n`));
  return withFailures({ files, repathed: transmittal.repathed, missing }, failures);
}

export const transmit = defineVerb({
  name: "transmit",
  summary: "A ZIP of drawings with their xrefs, images, fonts and plot styles, on relative paths, and what is missing.",
  params: {
    drawings: { type: "strings", required: true, aliases: ["dwg"], help: "Files, folders or patterns" },
    out: { type: "string", required: true, aliases: ["output"] },
    ...DRY_RUN,
    ...FORCE,
  },
  positional: ["drawings"],
  effect: "writes-files",
  examples: ["transmit plan.dxf --out issue.zip"],
  async run({ drawings, out, dryRun, force = false }, call) {
    const files = drawingsAt(call.session, drawings);
    if (dryRun) return { dryRun, ...(await packSet(call, files)) };
    const { Zip, ZipDeflate } = await import("fflate");
    let reply: Reply = {};
    const output = await call.session.streamOutput(out, [".zip"], force, async (write) => {
      const zip = new Zip((error, bytes) => {
        if (error) throw error;
        write(bytes);
      });
      reply = await packSet(call, files, (name, bytes) => {
        const entry = new ZipDeflate(name);
        zip.add(entry);
        entry.push(bytes, true);
      });
      zip.end();
    });
    return { output, ...reply };
  },
});
