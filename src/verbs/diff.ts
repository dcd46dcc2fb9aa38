import { messages } from "../base/messages/messages.ts";
import { countChanges } from "../drawing/diff/changes.ts";
import { Comparison, type Difference } from "../drawing/diff/drawings.ts";
import { type Drawing, isMainEntity } from "../drawing/drawing.ts";
import { openDrawing } from "../storage/open.ts";
import { usage } from "./core/arguments.ts";
import { pageOf, rounded, unreadOf } from "./core/nodes.ts";
import { readProps } from "./core/props.ts";
import type { Reply } from "./core/reply.ts";
import { pathOf, typeOf } from "./core/targets.ts";
import { type Call, DWG, defineVerb, FORCE, PAGING, PROPS } from "./core/verb.ts";
import { fontFoldersOf, notesOf } from "./parts/pictures.ts";
import { changedHandles, compareFolders, writeClouds } from "./upkeep/revisions.ts";

const DIFF_PROPS = {
  output: {
    type: "string",
    help: "a .png or .svg picture: added green, removed red, modified orange; or the .lsp patch",
  },
  layout: { type: "string", help: "of the picture; default Model" },
  width: { type: "integer" },
  background: { type: "string" },
} as const;

function describe(before: Drawing, after: Drawing, difference: Difference): object {
  const [drawing, record] = difference.after ? [after, difference.after] : [before, difference.before!];
  const oldHandle =
    difference.before && isMainEntity(record) && difference.before.handle !== record.handle
      ? difference.before.handle
      : undefined;
  return {
    action: difference.action,
    type: typeOf(drawing, record),
    path: pathOf(drawing, record),
    oldHandle,
    ...(difference.props.length > 0 && { props: rounded(difference.props) }),
  };
}

async function picture(
  call: Call,
  before: Drawing,
  after: Drawing,
  differences: Difference[],
  options: ReturnType<typeof readProps<typeof DIFF_PROPS>>,
): Promise<Reply> {
  const { differencePicture } = await import("../render/capture.ts");
  const format = /\.svg$/i.test(options.output ?? "") ? "svg" : "png";
  const drawn = differencePicture(before, after, changedHandles(differences), {
    ...options,
    format,
    space: options.layout,
    fontFolders: fontFoldersOf(call.session),
  });
  if (format === "png") call.picture = drawn;
  return {
    output: options.output && call.session.writeOutput(options.output, drawn.bytes, [`.${format}`], true),
    ...notesOf(drawn),
  };
}

export const diff = defineVerb({
  name: "diff",
  summary:
    "What changed from `before` to `after` (default: the drawing). With output (.png, .svg) also a coloured picture; as=lisp gives an AutoLISP patch. Two folders give an .html report.",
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
  async run({ before: oldFile, after: newFile, as, output, clouds, props, force = false, ...paging }, call) {
    const { session } = call;
    const options = readProps("diff", DIFF_PROPS, { ...(output && { output }), ...props });
    if (as === "picture" && !options.output && !session.options.seesPictures)
      throw usage(...messages().verbs.pictureNeedsOutput);
    const cloudFile = clouds === undefined ? undefined : { path: clouds, force };
    const folders = [oldFile, newFile ?? ""].filter((path) => session.setAt(path));
    if (folders.length === 1) throw usage(...messages().sets.twoFolders);
    if (newFile && folders.length === 2) return compareFolders(call, [oldFile, newFile], options.output, cloudFile);
    const before = await openDrawing(session.allowedPath(oldFile));
    const compare = async (after: Drawing): Promise<Reply> => {
      if (as === "lisp" || /\.lsp$/i.test(options.output ?? "")) {
        const { text, inexpressible } = (await import("../storage/patch/patch.ts")).patchBetween(before, after);
        const delivered = options.output
          ? { output: session.writeOutput(options.output, text, [".lsp"], force) }
          : { text };
        return { ...delivered, ...(inexpressible.length > 0 && { inexpressible }) };
      }
      const comparison = new Comparison(before, after);
      const differences = comparison.differences();
      const { page, ...more } = pageOf(differences, paging);
      return {
        same: differences.length === 0,
        ...countChanges(differences),
        pairedBy: comparison.pairedBy,
        ...more,
        changes: page.map((difference) => describe(before, after, difference)),
        ...unreadOf(before, after),
        ...((options.output || as === "picture") && (await picture(call, before, after, differences, options))),
        ...(cloudFile && (await writeClouds(call, before, after, differences, cloudFile))),
      };
    };
    // Clouds are drawn on a drawing of this call's own.
    const ownFile = newFile ?? (cloudFile && session.drawingFile(call.dwg).name);
    return ownFile
      ? compare(await openDrawing(session.allowedPath(ownFile)))
      : call.withDrawing(({ drawing }) => compare(drawing));
  },
});
