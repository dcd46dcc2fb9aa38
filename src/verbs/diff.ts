import { basename, join } from "node:path";
import { messages } from "../base/messages/messages.ts";
import { Comparison, type Difference } from "../drawing/diff/drawings.ts";
import { type Drawing, isMainEntity } from "../drawing/drawing.ts";
import { MODEL_LAYOUT } from "../drawing/structure/layouts.ts";
import { openDrawing } from "../storage/open.ts";
import { solidShapes } from "../storage/solids.ts";
import { usage } from "./core/arguments.ts";
import { pageOf, rounded, unreadOf } from "./core/nodes.ts";
import { readProps, type Values } from "./core/props.ts";
import type { Reply } from "./core/reply.ts";
import { pathOf, typeOf } from "./core/targets.ts";
import { type Call, DWG, defineVerb, FORCE, PAGING, PROPS } from "./core/verb.ts";
import { fontFoldersOf, notesOf } from "./parts/pictures.ts";
import { fieldList } from "./query.ts";
import {
  cloudList,
  compareFolders,
  summaryOf,
  summedUp,
  without,
  writeClouds,
  writeReport,
} from "./upkeep/compare-issues.ts";
import type { Revision } from "./upkeep/revision.ts";

const DIFF_PROPS = {
  output: {
    type: "string",
    help: "a .png or .svg picture: added green, removed red, modified orange; or the .lsp patch; or an .html report",
  },
  ignore: { type: "string", help: "props whose changes do not count, such as color,lineWeight,xdata" },
  layout: { type: "string", help: "of the picture; default Model" },
  width: { type: "integer" },
  background: { type: "string" },
} as const;

function describe(before: Drawing, after: Drawing, difference: Difference): object {
  const [drawing, record] = difference.after ? [after, difference.after] : [before, difference.before!];
  const { handle } = difference.before ?? record;
  const oldHandle = isMainEntity(record) && handle !== record.handle ? handle : undefined;
  return {
    action: difference.action,
    type: typeOf(drawing, record),
    path: pathOf(drawing, record),
    oldHandle,
    ...(difference.props.length > 0 && { props: rounded(difference.props) }),
  };
}

async function picture(call: Call, revision: Revision, options: Values<typeof DIFF_PROPS>): Promise<Reply> {
  const { pictureOf } = await import("../render/capture.ts");
  const format = /\.svg$/i.test(options.output ?? "") ? "svg" : "png";
  const marked = revision.marked(options.layout ?? MODEL_LAYOUT, fontFoldersOf(call.session));
  const drawn = pictureOf(marked.both, { ...options, format });
  if (format === "png") call.picture = drawn;
  const output = options.output && call.session.writeOutput(options.output, drawn.bytes, [`.${format}`], true);
  return { output, ...notesOf(marked) };
}

export const diff = defineVerb({
  name: "diff",
  summary:
    "What changed from `before` to `after` (default: the drawing). Two folders too. output: a coloured picture (.png, .svg), or an .html report; as=lisp gives an AutoLISP patch.",
  params: {
    before: { type: "string", required: true, aliases: ["old", "from", "with", "other"] },
    after: { type: "string", aliases: ["new", "to"] },
    as: { type: "string", choices: ["list", "picture", "lisp"] },
    output: { type: "string" },
    clouds: { type: "string", help: "Write `after` here, with revision clouds" },
    ...PROPS,
    ...PAGING,
    ...DWG,
    ...FORCE,
    dryRun: { type: "boolean", unlisted: true, help: "Count the clouds, and write nothing" },
  },
  positional: ["before", "after"],
  actions: {
    list: { summary: "Entities are paired by handle, or by geometry where the handles differ.", props: DIFF_PROPS },
  },
  effect: "writes-files",
  examples: [
    "diff old.dxf new.dxf",
    "diff old.dxf new.dxf --output changes.png",
    "diff old.dwg new.dxf --as lisp --output patch.lsp",
  ],
  async run({ before: oldFile, after: newFile, as, output, clouds, props, force = false, dryRun, ...paging }, call) {
    const { session } = call;
    const given = readProps("diff", DIFF_PROPS, { ...(output && { output }), ...props });
    const options = dryRun ? { ...given, output: undefined } : given;
    if (as === "picture" && !options.output && !session.options.seesPictures)
      throw usage(...messages().verbs.pictureNeedsOutput);
    const cloudFile = clouds === undefined ? undefined : { path: clouds, force, dryRun };
    const ignored = fieldList(options.ignore?.toLowerCase()) ?? [];
    const isSet = session.setAt(oldFile) !== undefined;
    if (newFile && session.setAt(newFile)) {
      if (!isSet) throw usage(...messages().sets.twoFolders);
      return compareFolders(call, [oldFile, newFile], { output: options.output, clouds: cloudFile, ignored });
    }
    // If a single drawing is compared with a folder, the folder's drawing of the same name is used.
    const namesake = isSet && join(oldFile, basename(newFile ?? session.drawingFile(call.dwg).name));
    const before = await openDrawing(session.allowedPath(namesake || oldFile));
    const compare = async (after: Drawing): Promise<Reply> => {
      if (as === "lisp" || /\.lsp$/i.test(options.output ?? "")) {
        const { text, inexpressible } = (await import("../storage/patch/patch.ts")).patchBetween(before, after);
        const delivered = options.output
          ? { output: session.writeOutput(options.output, text, [".lsp"], force) }
          : { text };
        return { ...delivered, ...(inexpressible.length > 0 && { inexpressible }) };
      }
      const comparison = new Comparison(before, after, solidShapes());
      const differences = without(ignored, comparison.differences());
      const { page, ...more } = pageOf(differences, paging);
      const isDrawn = options.output || as === "picture";
      const revision =
        isDrawn || cloudFile
          ? new (await import("./upkeep/revision.ts")).Revision(before, after, differences, ignored)
          : undefined;
      const shown = async (revision: Revision): Promise<Reply> => {
        const { output = "" } = options;
        if (!/\.html$/i.test(output)) return picture(call, revision, options);
        const file = basename(after.path ?? "");
        const drawing = await summedUp(call, file, revision, true);
        return { output: await writeReport(call, output, [drawing], { issues: [oldFile, newFile ?? file], ignored }) };
      };
      return {
        same: differences.length === 0,
        ...summaryOf(differences),
        pairedBy: comparison.pairedBy,
        ...more,
        changes: page.map((difference) => describe(before, after, difference)),
        ...unreadOf(before, after),
        ...(revision && isDrawn && (await shown(revision))),
        ...(revision && cloudFile && { ...(await writeClouds(call, revision, cloudFile)), ...cloudList(revision) }),
      };
    };
    // Clouds are drawn into the drawing, so for them the file is opened afresh and the session's copy is left alone.
    const ownFile = newFile ?? (cloudFile && session.drawingFile(call.dwg).name);
    return ownFile
      ? compare(await openDrawing(session.allowedPath(ownFile)))
      : call.withDrawing(({ drawing }) => compare(drawing));
  },
});
