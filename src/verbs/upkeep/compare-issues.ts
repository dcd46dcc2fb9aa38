// Compares two issues (versions) of a drawing or a set, with clouds around what changed and one report.

import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { errorInfo } from "../../base/errors.ts";
import { folderOfPattern } from "../../base/find-files.ts";
import { firstOf, groupBy, namesOf } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import { countChanges } from "../../drawing/diff/changes.ts";
import { Comparison, type Difference } from "../../drawing/diff/drawings.ts";
import { addClouds } from "../../editing/clouds.ts";
import { stringTag } from "../../formats/tags.ts";
import { openDrawing } from "../../storage/open.ts";
import { encodeDrawing, LossError } from "../../storage/save.ts";
import { solidShapes } from "../../storage/solids.ts";
import { usage } from "../core/arguments.ts";
import { rounded, tally } from "../core/nodes.ts";
import type { Reply } from "../core/reply.ts";
import { fileExists } from "../core/session.ts";
import { inEach } from "../core/sets.ts";
import type { Call } from "../core/verb.ts";
import { fontFoldersOf } from "../parts/pictures.ts";
import { formatOfPath } from "../save.ts";
import { rankOf } from "./change-list.ts";
import type { Revision } from "./revision.ts";

export interface CloudFile {
  path: string;
  force: boolean;
  dryRun?: boolean | undefined;
}

const SHOWN_PROPS = 8;
const LISTED = { clouds: 100, inCloud: 8, inDrawing: 25 };

/** Leaves out changes to these props, whose names are in lower case. */
export function without(ignored: readonly string[], differences: readonly Difference[]): Difference[] {
  return differences.flatMap((difference) => {
    const props = difference.props.filter(({ name }) => !ignored.includes(name.toLowerCase()));
    return difference.action === "modify" && props.length === 0 ? [] : { ...difference, props };
  });
}

/** Summarises differences as counts, with how often each prop was modified, which shows what may be worth ignoring. */
export function summaryOf(differences: readonly Difference[]): Reply {
  const commonest = Object.entries(tally(differences.flatMap(({ props }) => namesOf(props)))).slice(0, SHOWN_PROPS);
  const modifiedProps = Object.fromEntries(commonest);
  return { ...countChanges(differences), ...(commonest.length > 0 && { modifiedProps }) };
}

/** Writes the new drawing, with clouds, under another name. This edits `after`, so nothing else may be using it. */
export async function writeClouds(
  { session }: Call,
  { before, after, clouds, unclouded }: Revision,
  { path, force, dryRun }: CloudFile,
): Promise<Reply> {
  if ([before.path, after.path].includes(session.allowedPath(path))) throw usage(...messages().sets.cloudsNeedNewName);
  const counts = { clouds: clouds.length, notClouded: unclouded.length };
  if (dryRun) return { dryRun, ...counts };
  addClouds(after, clouds);
  const { bytes, losses, keepsEntities } = await encodeDrawing(after, formatOfPath(path));
  if (losses.length > 0 && !keepsEntities) throw new LossError(path, losses, messages().sets.keepFormat);
  return { ...counts, cloudFile: session.writeOutput(path, bytes, [".dxf", ".dwg"], force), lost: losses };
}

/** Builds a reply's members for a long list: its first `most` items under `name`, and the count of the others under `rest`. */
const firstSome = (name: string, rest: string, all: readonly unknown[], most: number): Reply => ({
  ...(all.length > 0 && { [name]: all.slice(0, most) }),
  ...(all.length > most && { [rest]: all.length - most }),
});

const layersAndTexts = (layers: string[], texts: readonly unknown[], mostTexts: number): Reply => ({
  ...firstSome("layers", "moreLayers", layers, LISTED.inCloud),
  ...firstSome("texts", "moreTexts", texts, mostTexts),
});

/** Lists the clouds, each with the first of its changes. The report has them all. */
export function cloudList({ clouds }: Revision): Reply {
  const all = clouds.map(({ number, layout, box, texts, layers }) => {
    const window = rounded([box.min.slice(0, 2), box.max.slice(0, 2)]);
    const names = layers.map(({ layer }) => layer);
    return { number, layout, window, ...layersAndTexts(names, texts, LISTED.inCloud) };
  });
  return firstSome("inClouds", "moreClouds", all, LISTED.clouds);
}

/** Summarises what changed on a drawing: the layers with the most changes, and each changed text once. */
function gistOf({ clouds }: Revision): Reply {
  const layers = tally(clouds.flatMap(({ changes }) => changes.map(({ record }) => stringTag(record.tags, 8))));
  const all = clouds.flatMap((cloud) => cloud.texts);
  const texts = groupBy(all, (text) => JSON.stringify(text)).map(firstOf);
  texts.sort((a, b) => rankOf(a) - rankOf(b));
  return layersAndTexts(Object.keys(layers), texts, LISTED.inDrawing);
}

type Pair = readonly [old: string, current: string];

interface FolderOptions {
  output: string | undefined;
  clouds: CloudFile | undefined;
  ignored: readonly string[];
}

interface Compared {
  file: string;
  status: "same" | "changed" | "added" | "removed" | "unreadable";
  reply: Reply;
  html?: string | undefined;
}

/** Sums up one drawing, with its part of the report if that is wanted. It must run before the clouds are drawn. */
export async function summedUp(call: Call, file: string, revision: Revision, isReported: boolean): Promise<Compared> {
  const { differences, clouds } = revision;
  if (differences.length === 0) return { file, status: "same", reply: {} };
  const layouts = [...new Set(clouds.map(({ layout }) => layout))];
  const report = isReported ? await import("./revision-report.ts") : undefined;
  return {
    file,
    status: "changed",
    reply: { ...summaryOf(differences), layouts, clouds: clouds.length, ...gistOf(revision) },
    html: report?.revisionHtml(revision, encodeURIComponent(file), fontFoldersOf(call.session)),
  };
}

export async function writeReport(
  { session }: Call,
  output: string,
  drawings: readonly Compared[],
  { issues, ignored }: { issues: readonly string[]; ignored: readonly string[] },
): Promise<string> {
  const { reportOf } = await import("./revision-report.ts");
  const words = messages().sets.revisions;
  const sections = drawings.map(({ file, status, reply, html }) => ({
    file,
    html,
    status:
      status === "changed"
        ? words.counts(Number(reply.added), Number(reply.modified), Number(reply.removed), Number(reply.clouds))
        : (reply.error?.message ?? words[status]),
  }));
  return session.writeOutput(output, reportOf(sections, issues, ignored), [".html"], true);
}

async function compareFiles(call: Call, file: string, paths: Pair, options: FolderOptions): Promise<Compared> {
  const { output, clouds, ignored } = options;
  const { Revision } = await import("./revision.ts");
  const [before, after] = [await openDrawing(paths[0]), await openDrawing(paths[1])];
  const differences = without(ignored, new Comparison(before, after, solidShapes()).differences());
  const revision = new Revision(before, after, differences, ignored);
  const compared = await summedUp(call, file, revision, output !== undefined);
  if (!clouds || compared.status === "same") return compared;
  const clouded = await writeClouds(call, revision, { ...clouds, path: join(clouds.path, file) });
  return { ...compared, reply: { ...compared.reply, ...clouded } };
}

/** Compares two folders, pairing files by their paths below the folders, in any case. */
export async function compareFolders(call: Call, folders: Pair, options: FolderOptions): Promise<Reply> {
  const { session } = call;
  const { output, clouds } = options;
  const [old, current] = folders.map((folder) => {
    const top = folderOfPattern(session.allowedPath(folder));
    const files = (session.setAt(folder) ?? []).map((path) => ({ path, file: relative(top, path) }));
    return new Map(files.map((each) => [each.file.toLowerCase(), each]));
  });
  const all = new Map([...(old ?? []), ...(current ?? [])].map(([key, { path, file }]) => [key, { path, file, key }]));
  // Existing output files are refused before anything is written, or an earlier report would be replaced by failures.
  const mustBeNew = clouds && !clouds.force && !clouds.dryRun;
  const planned = mustBeNew ? [...(current?.values() ?? [])].map(({ file }) => join(clouds.path, file)) : [];
  for (const path of planned) if (existsSync(session.allowedPath(path))) throw fileExists(path);
  const byPath = new Map([...all.values()].map((each) => [each.path, each]));
  const sheets = await inEach(session, [...byPath.keys()], call, async (path): Promise<Compared> => {
    const { file = path, key = "" } = byPath.get(path) ?? {};
    const [was, is] = [old?.get(key), current?.get(key)];
    if (!was || !is) return { file, status: is ? "added" : "removed", reply: {} };
    const unreadable = (error: unknown): Compared => ({
      file,
      status: "unreadable",
      reply: { error: errorInfo(error) },
    });
    return compareFiles(call, file, [was.path, is.path], options).catch(unreadable);
  });
  return {
    ok: sheets.every(({ status }) => status !== "unreadable"),
    same: sheets.every(({ status }) => status === "same"),
    files: sheets.map(({ file, status, reply }) => ({ file, status, ...reply })),
    output: output && (await writeReport(call, output, sheets, { issues: folders, ignored: options.ignored })),
  };
}
