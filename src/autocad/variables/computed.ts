import { basename, dirname, join, resolve, sep } from "node:path";
import { currentCodePage } from "../../base/code-page.ts";
import { type Drawing, isMainEntity } from "../../drawing/drawing.ts";
import type { Mark } from "../../drawing/records/journal.ts";
import { extentsOf } from "../../drawing/shapes/shape.ts";
import { DICTIONARY_VARIABLES, storedVariable } from "../../drawing/structure/dictionaries.ts";
import { currentLayout } from "../../drawing/structure/layouts.ts";
import { SYSTEM_VARIABLES, type VariableValue } from "../../drawing/variables/system.ts";
import { numberTag, pointTag, tagValue } from "../../formats/tags.ts";
import { type Box, isEmptyBox } from "../../geometry/box.ts";
import { IDENTITY } from "../../geometry/matrix.ts";
import { add, samePoint, type Vec3, vec3 } from "../../geometry/vector.ts";
import { toUser, ucsOf, viewBox } from "../coordinates.ts";
import { scaleNamed } from "../entities/standard-dictionaries.ts";
import type { VariableContext } from "./context.ts";

// biome-ignore format: a table
const RELEASES = "15.0 15.0 15.06 15.06 16.0 16.1 16.2 17.0 17.1 17.2 18.0 18.1 18.2 19.0 19.1 20.0 20.1 21.0 22.0 23.0 23.1 24.0 24.1 24.2 24.3 25.0 25.1 26.0".split(" ");
const MAKERS: Record<string, string> = { bricscad: "BricsCAD", zwcad: "ZWCAD", gstarcad: "GstarCAD" };
export const DAY_MS = 86_400_000;
export const JULIAN_DAY_OF_1970 = 2_440_588;

/** Returns the target's release number, such as 24.0 for AutoCAD 2021. */
export const releaseOf = ({ target }: VariableContext): string =>
  String(RELEASES[target.year - 2000] ?? RELEASES.at(-1));

const localNow = (): number => Date.now() - new Date().getTimezoneOffset() * 60_000;
export const asPrefix = (folder: string): string => join(folder, sep);
const userFolder = ({ files }: VariableContext): string => asPrefix(files.temporaryFolder);
const isWorld = (session: VariableContext): boolean =>
  (["x", "y", "origin"] as const).every((part) => samePoint(ucsOf(session)[part], IDENTITY[part]));

/** Returns the drawing's extents. Those in the header are used until an entity changes. */
function drawingExtents(session: VariableContext): Box {
  const { drawing, variables } = session;
  const stored = { min: vec3(variables.stored("EXTMIN") as Vec3), max: vec3(variables.stored("EXTMAX") as Vec3) };
  const changes = drawing.journal.changesSince(drawing.journal.opening);
  if (!isEmptyBox(stored) && !changes.some((each) => each.kind === "record" && isMainEntity(each.record)))
    return stored;
  const box = extentsOf(drawing, drawing.entities(drawing.currentSpace));
  return isEmptyBox(box) ? { min: [1e20, 1e20, 1e20], max: [-1e20, -1e20, -1e20] } : box;
}

/** The clock variables. Each is computed from the local time and the time since the start, both in milliseconds. */
export const CLOCKS: Readonly<Record<string, (local: number, elapsed: number) => number>> = {
  CDATE: (local) =>
    Number(
      new Date(local)
        .toISOString()
        .replace(/[-:.Z]/g, "")
        .replace("T", "."),
    ),
  CPUTICKS: (_, elapsed) => Math.round(elapsed * 1e4),
  DATE: (local) => local / DAY_MS + JULIAN_DAY_OF_1970,
  MILLISECS: (_, elapsed) => Math.round(elapsed),
  TDUSRTIMER: (_, elapsed) => elapsed / DAY_MS,
};

/** The system variables that are computed whenever they are read. */
export const COMPUTED: Readonly<Record<string, (session: VariableContext) => VariableValue>> = {
  ...Object.fromEntries(
    Object.entries(CLOCKS).map(([name, read]) => [name, () => read(localNow(), performance.now())]),
  ),
  ACADPREFIX: ({ files }) => `${[files.workingFolder, ...files.readFolders.slice(1), files.supportFolder].join(";")};`,
  ACADVER: (session) => releaseOf(session) + (session.target.product === "bricscad" ? " BricsCAD" : "s (LMS Tech)"),
  CANNOSCALEVALUE({ drawing, variables }) {
    const scale = scaleNamed(drawing, variables.text("CANNOSCALE"));
    return scale ? scale.paper / scale.drawn : 1;
  },
  CTAB: ({ drawing }) => currentLayout(drawing).name,
  DBMOD: ({ drawing }) => modifiedSince(drawing, drawing.journal.opening),
  DWGNAME: ({ drawing }) => (drawing.path ? basename(drawing.path) : "Drawing1.dwg"),
  DWGPREFIX: ({ drawing, files }) => asPrefix(drawing.path ? dirname(resolve(drawing.path)) : files.workingFolder),
  DWGTITLED: ({ drawing }) => (drawing.path ? 1 : 0),
  EXTMAX: (session) => drawingExtents(session).max,
  EXTMIN: (session) => drawingExtents(session).min,
  LASTPROMPT: ({ output }) => output.trimEnd().slice(output.trimEnd().lastIndexOf("\n") + 1),
  LOCALROOTPREFIX: userFolder,
  LOGFILENAME: (session) => `${userFolder(session)}acad.log`,
  MYDOCUMENTSPREFIX: ({ files }) => files.temporaryFolder,
  PLATFORM: ({ target }) =>
    target.product === "autocad-mac" ? "Mac OS X Version 14.0 (x86_64)" : "Microsoft Windows NT Version 10.0 (x64)",
  PRODUCT: ({ target }) => MAKERS[target.product] ?? (target.product === "autocad-lt" ? "AutoCAD LT" : "AutoCAD"),
  PROGRAM: ({ target }) =>
    MAKERS[target.product]?.toUpperCase() ?? (target.product === "autocad-lt" ? "acadlt" : "acad"),
  ROAMABLEROOTPREFIX: userFolder,
  SYSCODEPAGE: ({ variables }) =>
    currentCodePage()?.replace("cp", "ANSI_") ?? variables.text("DWGCODEPAGE").toUpperCase(),
  TEMPPREFIX: userFolder,
  VSMAX: (session) => viewBox(session).max,
  VSMIN: (session) => viewBox(session).min,
  WORLDUCS: (session) => (isWorld(session) ? 1 : 0),
};

/** A file keeps these variables in its active viewport, not in its header. */
// biome-ignore format: a table
const VIEWPORT_CODES: Readonly<Record<string, number>> = {
  SNAPBASE: 13, SNAPUNIT: 14, GRIDUNIT: 15, VIEWDIR: 16, TARGET: 17, VIEWSIZE: 40, LENSLENGTH: 42, SNAPANG: 50,
  VIEWTWIST: 51, UCSICON: 74, SNAPMODE: 75, GRIDMODE: 76, SNAPSTYL: 77, SNAPISOPAIR: 78,
};

const activeViewport = (drawing: Drawing) => drawing.tableEntry("VPORT", "*Active")?.tags ?? [];

/** Returns the value of a variable that has not been set, where the drawing or the target decides it. */
export function startingValue(session: VariableContext, name: string): VariableValue | undefined {
  const { drawing } = session;
  const code = VIEWPORT_CODES[name];
  if (code) return tagValue(activeViewport(drawing), code);
  const stored = DICTIONARY_VARIABLES.includes(name) ? storedVariable(drawing, name) : undefined;
  if (stored !== undefined) return SYSTEM_VARIABLES.get(name)?.type === "string" ? stored : Number(stored);
  if (name === "CVPORT") return drawing.currentSpace === drawing.modelSpace ? 2 : 1;
  if (name === "LISPSYS") return session.target.unicode ? 1 : 0;
  if (name !== "VIEWCTR") return undefined;
  const view = activeViewport(drawing);
  return numberTag(view, 40) > 0 ? toUser(session, add(pointTag(view, 12), pointTag(view, 17))) : undefined;
}

/** Returns DBMOD for a drawing that was last saved at `mark`. An undo past that point counts as a change. */
export function modifiedSince({ journal }: Drawing, mark: Mark): number {
  if (!journal.isValid(mark)) return 1;
  return journal.changesSince(mark).reduce((bits, change) => bits | (change.kind === "record" ? 1 : 4), 0);
}
