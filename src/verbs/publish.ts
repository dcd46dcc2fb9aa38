import { parse } from "node:path";
import { setImmediate } from "node:timers/promises";
import { CadproofError } from "../base/errors.ts";
import { entryOf, groupedBy } from "../base/lists.ts";
import { messages } from "../base/messages/messages.ts";
import type { Bookmark, PdfWriter } from "../render/output/pdf.ts";
import { unreadableEntities } from "../storage/health.ts";
import { openDrawing } from "../storage/open.ts";
import type { FontSubstitution } from "../text/fonts.ts";
import { stopIfCancelled } from "./core/file-place.ts";
import { readProps } from "./core/props.ts";
import type { Reply } from "./core/reply.ts";
import { drawingsAt, shownPath, tryEach, withFailures } from "./core/sets.ts";
import { resolveTarget } from "./core/targets.ts";
import { type Call, DRY_RUN, defineVerb, FORCE, PROPS, type Scope } from "./core/verb.ts";
import { plotOptionsOf, SHEET_PROPS } from "./plot.ts";

const PUBLISH_PROPS = {
  from: { type: "string", choices: ["layouts", "model"], help: "default: both" },
  frames: { type: "string", help: "a selector, such as insert[name=TK*] or entity[layer=FRAME]; default: by size" },
  order: { type: "string", choices: ["down", "up"], help: "of rows of frames; default: by sheet number, or else down" },
  name: { type: "string", help: "the attributes that name a frame, such as NO,TITLE" },
  ...SHEET_PROPS,
} as const;

/** Publishes a set's sheets to a PDF. With no `pdf` writer, it only says what the pages would be. */
async function publishSet(call: Call, files: string[], props: Reply, title: string, pdf?: PdfWriter): Promise<Reply> {
  const { session } = call;
  const { sheetsOf } = await import("../render/sheets.ts");
  const pages: Reply[] = [];
  const bookmarks: Bookmark[] = [];
  const skipped: string[] = [];
  const needT3: string[] = [];
  const substitutions = new Map<string, FontSubstitution>();
  const notDrawn = new Map<string, { what: string; count: number; files: string[] }>();
  const failures = await tryEach(session, files, call, async (path) => {
    const file = shownPath(session, path);
    const drawing = await openDrawing(path);
    const scope: Scope = { drawing, session, force: false, results: [], result: [] };
    const values = readProps("publish", PUBLISH_PROPS, props, scope);
    const children: Bookmark[] = [];
    for (const sheet of sheetsOf(drawing, {
      ...(await plotOptionsOf(scope, values)),
      from: values.from as "layouts" | "model" | undefined,
      frames: values.frames
        ? resolveTarget(scope, values.frames).records.filter(({ parent }) => parent === drawing.modelSpace)
        : undefined,
      order: values.order as "down" | "up" | undefined,
      nameTags: values.name?.split(/[,，]/).map((tag) => tag.trim()),
    })) {
      pdf?.addPage(sheet.page);
      const { name, paper, scale, cropped } = sheet;
      if (children.length === 0) bookmarks.push({ title: parse(path).name, page: pages.length, children });
      children.push({ title: name, page: pages.length });
      pages.push({ page: pages.length + 1, file, sheet: name, paper, scale, ...(cropped && { cropped }) });
      for (const each of sheet.substitutions) substitutions.set(`${each.font}\n${each.usedInstead}`, each);
      for (const { what, count } of sheet.notDrawn) {
        const note = entryOf(notDrawn, what, () => ({ what, count: 0, files: [] }));
        note.count += count;
        if (note.files.at(-1) !== file) note.files.push(file);
      }
      // The event loop gets a turn between sheets, so that a request to stop can arrive.
      await setImmediate();
      stopIfCancelled(call.signal);
    }
    if (children.length === 0) skipped.push(file);
    const missing = unreadableEntities(drawing).filter(({ type }) => notDrawn.get(type)?.files.at(-1) === file);
    if (missing.some(({ application }) => application === "Tianzheng")) needT3.push(file);
  });
  if (pages.length === 0) throw new CadproofError("empty", ...messages().render.noSheets);
  pdf?.end(title, bookmarks);
  const fonts = [...groupedBy(substitutions.values(), ({ usedInstead }) => usedInstead)].map(([usedInstead, all]) => ({
    usedInstead,
    fonts: [...new Set(all.map(({ font }) => font.toLowerCase().replace(/\.shx$/, "")))],
  }));
  const warning = needT3.length > 0 ? messages().sets.needT3(needT3.join(", ")) : undefined;
  return withFailures({ warning, pages, skipped, substitutions: fonts, notDrawn: [...notDrawn.values()] }, failures);
}

export const publish = defineVerb({
  name: "publish",
  summary: "One searchable PDF of all layouts and model-space frames.",
  params: {
    drawings: { type: "strings", required: true, aliases: ["dwg"] },
    out: { type: "string", required: true, aliases: ["output"] },
    ...PROPS,
    ...DRY_RUN,
    ...FORCE,
  },
  positional: ["drawings"],
  actions: { pdf: { summary: "Publish files, folders or patterns, in order.", props: PUBLISH_PROPS } },
  effect: "writes-files",
  examples: ["publish plan.dxf --out set.pdf --prop monochrome=true"],
  async run({ drawings, out, props = {}, dryRun, force = false }, call) {
    const { session } = call;
    const files = drawingsAt(session, drawings);
    const title = parse(out).name;
    if (dryRun) return { dryRun, ...(await publishSet(call, files, props, title)) };
    const { PdfWriter } = await import("../render/output/pdf.ts");
    let reply: Reply = {};
    const output = await session.streamOutput(out, [".pdf"], force, async (write) => {
      reply = await publishSet(call, files, props, title, new PdfWriter(write));
    });
    return { output, ...reply };
  },
});
