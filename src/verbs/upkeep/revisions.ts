// Two issues of a drawing, or of a set: clouds round what changed, and one report.
import { join, relative } from "node:path";
import { errorInfo } from "../../base/errors.ts";
import { escapeMarkup } from "../../base/markup.ts";
import { currentLanguage, messages } from "../../base/messages/messages.ts";
import { countChanges } from "../../drawing/diff/changes.ts";
import { Comparison, type Difference } from "../../drawing/diff/drawings.ts";
import { type Drawing, isMainEntity } from "../../drawing/drawing.ts";
import { layoutNamed } from "../../drawing/structure/layouts.ts";
import { addClouds, changedBoxes } from "../../editing/clouds.ts";
import { openDrawing } from "../../storage/open.ts";
import { encodeDrawing, LossError } from "../../storage/save.ts";
import { usage } from "../core/arguments.ts";
import type { Reply } from "../core/reply.ts";
import { inEach } from "../core/sets.ts";
import type { Call } from "../core/verb.ts";
import { fontFoldersOf } from "../parts/pictures.ts";
import { formatOfPath } from "../save.ts";

export interface CloudFile {
  path: string;
  force: boolean;
}

/** Writes the new drawing, with clouds, under another name. `after` must be a drawing that nobody else holds. */
export async function writeClouds(
  { session }: Call,
  before: Drawing,
  after: Drawing,
  differences: readonly Difference[],
  { path, force }: CloudFile,
): Promise<Reply> {
  if ([before.path, after.path].includes(session.allowedPath(path))) throw usage(...messages().sets.cloudsNeedNewName);
  const clouds = addClouds(after, changedBoxes(before, after, differences));
  const { bytes, losses, keepsEntities } = await encodeDrawing(after, formatOfPath(path));
  if (losses.length > 0 && !keepsEntities) throw new LossError(path, losses, messages().sets.keepFormat);
  return {
    clouds: clouds.length,
    cloudFile: session.writeOutput(path, bytes, [".dxf", ".dwg"], force),
    // Layers, styles and variables have no place on the sheet.
    notClouded: differences.filter(
      ({ before: old, after: current }) => ![old, current].some((record) => record && isMainEntity(record)),
    ).length,
    lost: losses,
  };
}

interface Sheet {
  file: string;
  status: "same" | "changed" | "added" | "removed" | "unreadable";
  reply: Reply;
  /** As HTML. */
  figures: string[];
}

async function compareFiles(
  call: Call,
  file: string,
  paths: readonly [string, string],
  clouds?: CloudFile,
): Promise<Sheet> {
  const { differencePicture } = await import("../../render/capture.ts");
  const [before, after] = [await openDrawing(paths[0]), await openDrawing(paths[1])];
  const differences = new Comparison(before, after).differences();
  if (differences.length === 0) return { file, status: "same", reply: {}, figures: [] };
  const layouts = [...changedBoxes(before, after, differences).keys()];
  const figures = layouts
    .filter((space) => layoutNamed(before, space) && layoutNamed(after, space))
    .map((space) => {
      const { bytes } = differencePicture(before, after, changedHandles(differences), {
        space,
        fontFolders: fontFoldersOf(call.session),
      });
      return `<figure><figcaption>${escapeMarkup(space)}</figcaption><img alt="" src="data:image/png;base64,${bytes.toString("base64")}"></figure>`;
    });
  const clouded =
    clouds && (await writeClouds(call, before, after, differences, { ...clouds, path: join(clouds.path, file) }));
  return { file, status: "changed", reply: { ...countChanges(differences), layouts, ...clouded }, figures };
}

/** A picture pairs by handle, so an entity that has a new one shows as removed and added. */
export function changedHandles(differences: readonly Difference[]): Record<"added" | "removed" | "modified", string[]> {
  const handles = (action: string, side: "before" | "after"): string[] =>
    differences.flatMap((difference) => (difference.action === action && difference[side]?.handle) || []);
  const isRenumbered = differences.some(
    ({ action, before, after }) => action === "modify" && before && before.handle !== after?.handle,
  );
  return {
    added: [...handles("add", "after"), ...(isRenumbered ? handles("modify", "after") : [])],
    removed: [...handles("remove", "before"), ...(isRenumbered ? handles("modify", "before") : [])],
    modified: isRenumbered ? [] : handles("modify", "after"),
  };
}

function reportOf(sheets: readonly Sheet[]): string {
  const words = messages().sets.revisions;
  const summaryOf = ({ status, reply }: Sheet): string =>
    escapeMarkup(
      status === "changed"
        ? words.counts(Number(reply.added), Number(reply.modified), Number(reply.removed))
        : (reply.error?.message ?? words[status]),
    );
  const rows = sheets.map((sheet, at) => {
    const name = escapeMarkup(sheet.file);
    return `<tr><td>${sheet.figures.length > 0 ? `<a href="#s${at}">${name}</a>` : name}<td>${summaryOf(sheet)}`;
  });
  const sections = sheets.flatMap(({ file, figures }, at) =>
    figures.length > 0 ? [`<h2 id="s${at}">${escapeMarkup(file)}</h2>`, ...figures] : [],
  );
  return [
    `<!doctype html><html lang="${currentLanguage()}"><meta charset="utf-8"><title>${words.title}</title>`,
    "<style>body{font:15px system-ui;max-width:75em;margin:2em auto}td{padding:.2em 2em .2em 0}figure{margin:1em 0}img{max-width:100%;border:1px solid #ccc}</style>",
    `<h1>${words.title}</h1><p>${words.legend}</p><table>`,
    ...rows,
    "</table>",
    ...sections,
  ].join("\n");
}

/** Files are paired by their paths below the two folders, in any case. */
export async function compareFolders(
  call: Call,
  folders: readonly [string, string],
  output?: string,
  clouds?: CloudFile,
): Promise<Reply> {
  const { session } = call;
  const [old, current] = folders.map((folder) => {
    const files = (session.setAt(folder) ?? []).map((path) => ({
      path,
      file: relative(session.allowedPath(folder), path),
    }));
    return new Map(files.map((each) => [each.file.toLowerCase(), each]));
  });
  const all = new Map([...(old ?? []), ...(current ?? [])].map(([key, { path, file }]) => [key, { path, file, key }]));
  const byPath = new Map([...all.values()].map((each) => [each.path, each]));
  const sheets = await inEach(session, [...byPath.keys()], call, async (path): Promise<Sheet> => {
    const { file = path, key = "" } = byPath.get(path) ?? {};
    const [was, is] = [old?.get(key), current?.get(key)];
    if (!was || !is) return { file, status: is ? "added" : "removed", reply: {}, figures: [] };
    return compareFiles(call, file, [was.path, is.path], clouds).catch((error) => ({
      file,
      status: "unreadable",
      reply: { error: errorInfo(error) },
      figures: [],
    }));
  });
  return {
    ok: sheets.every(({ status }) => status !== "unreadable"),
    same: sheets.every(({ status }) => status === "same"),
    files: sheets.map(({ file, status, reply }) => ({ file, status, ...reply })),
    output: output && session.writeOutput(output, reportOf(sheets), [".html"], true),
  };
}
