import { messages } from "../../../base/messages/messages.ts";
import type { Drawing, DrawingRecord } from "../../../drawing/drawing.ts";
import { copyEntities } from "../../../drawing/objects/copy.ts";
import { getProp, isValidName, type PropInputs, setProps } from "../../../drawing/objects/index.ts";
import { boundsOf } from "../../../drawing/shapes/shape.ts";
import {
  addLayout,
  type Layout,
  layoutNamed,
  layouts,
  MODEL_LAYOUT,
  removeLayout,
  renameLayout,
} from "../../../drawing/structure/layouts.ts";
import { addViewport } from "../../../editing/viewports.ts";
import { numberTag, type Tags, withTag } from "../../../formats/tags.ts";
import { isEmptyBox, unionOfBoxes } from "../../../geometry/box.ts";
import { midpoint, subtract, type Vec3 } from "../../../geometry/vector.ts";
import { isViewport } from "../../coordinates.ts";
import type { Session } from "../../session.ts";
import { askKeyword, askName, askPoint, isPoint } from "../prompts/ask.ts";
import { askObjects } from "../prompts/ask-objects.ts";
import { entriesListed } from "../prompts/ask-settings.ts";
import { type CommandTable, type Dialogue, fail, guess, missingOption } from "../prompts/dialogue.ts";

/** Lists the current layout's viewports, without the first, which is the layout's own view of the paper. */
const viewports = ({ drawing }: Session): DrawingRecord[] =>
  drawing.entities(drawing.paperSpace).filter(isViewport).slice(1);

/** Returns a viewport's number. A file may store 0 for one that was off the screen, so its position is used then. */
const viewportNumber = (record: DrawingRecord, index: number): number =>
  Math.max(numberTag(record.tags, 69), 0) || index + 2;

/** Returns the layout viewport that MSPACE has entered, if any. */
export function enteredViewport(session: Session): DrawingRecord | undefined {
  const { variables } = session;
  if (variables.number("TILEMODE") === 1) return undefined;
  return viewports(session).find((record, index) => viewportNumber(record, index) === variables.number("CVPORT"));
}

function isOnLayout(session: Session): boolean {
  const onLayout = session.variables.number("TILEMODE") === 0;
  if (!onLayout) fail(session, (say) => say.notInModel);
  return onLayout;
}

function enterViewport(session: Session): void {
  if (!isOnLayout(session) || session.variables.number("CVPORT") !== 1) return;
  const all = viewports(session);
  const index = all.findIndex((record) => getProp(session.drawing, record, "on"));
  if (index < 0) fail(session, (say) => say.noActiveViewport);
  else session.variables.store("CVPORT", viewportNumber(all[index]!, index));
}

/** Copies a layout, with its page setup. The copy's tab comes just after the original's. */
function copyLayout(drawing: Drawing, original: Layout, name: string): void {
  const { record, block } = addLayout(drawing, name);
  copyEntities(drawing, drawing.entities(original.block), block);
  const setup = (tags: Tags): [number, number] => [
    tags.findIndex(([, value]) => value === "AcDbPlotSettings"),
    tags.findIndex(([, value]) => value === "AcDbLayout"),
  ];
  const [start, end] = setup(record.tags);
  const copied = original.record.tags.slice(...setup(original.record.tags));
  drawing.update(record, record.tags.toSpliced(start, end - start, ...copied));
  for (const other of layouts(drawing).filter(({ tabOrder }) => tabOrder > original.tabOrder)) {
    const tabOrder = other.record === record ? original.tabOrder + 1 : other.tabOrder + 1;
    drawing.update(other.record, withTag(other.record.tags, 71, tabOrder, "AcDbLayout"));
  }
}

function* layoutCommand(session: Session): Dialogue {
  const { drawing } = session;
  const option =
    (yield* askKeyword("Enter layout option [Copy/Delete/New/Template/Rename/SAveas/Set/?] <set>")) ?? "Set";
  if (option === "Template" || option === "SAveas" || option === "?") throw missingOption(session, option);
  function* askFreeName(otherwise: string, own?: DrawingRecord): Dialogue<string | undefined> {
    const name = (yield* askName("Enter new layout name")) || otherwise;
    const holder = layoutNamed(drawing, name)?.record;
    if (holder && holder !== own) return void fail(session, (say) => say.layoutExists(name));
    return isValidName(name) ? name : void fail(session, (say) => say.invalidLayoutName);
  }
  if (option === "New") {
    const free = layouts(drawing)
      .map((_, index) => `Layout${index + 1}`)
      .find((name) => !layoutNamed(drawing, name));
    const name = yield* askFreeName(free ?? "");
    if (name) addLayout(drawing, name);
    return;
  }
  const typed = yield* askName("Enter name of layout");
  const layout = typed
    ? layoutNamed(drawing, typed)
    : layouts(drawing).find(({ block }) => block === drawing.paperSpace);
  if (!layout) return fail(session, (say) => say.noLayout(typed));
  if (option === "Set") return session.setVar("CTAB", layout.name);
  if (layout.name === MODEL_LAYOUT) return fail(session, (say) => say.notOnModelTab(option.toLowerCase()));
  if (option === "Delete") return removeLayout(drawing, layout);
  if (option === "Copy") {
    let number = 2;
    while (layoutNamed(drawing, `${layout.name} (${number})`)) number++;
    const name = yield* askFreeName(`${layout.name} (${number})`);
    return name ? copyLayout(drawing, layout, name) : undefined;
  }
  const name = yield* askFreeName("", layout.record);
  if (name) renameLayout(drawing, layout, name);
}

function drawViewport(session: Session, first: Vec3, opposite: Vec3): void {
  const { drawing } = session;
  const [width, height] = subtract(opposite, first).map(Math.abs) as [number, number];
  const boxes = drawing.entities(drawing.modelSpace).map((record) => boundsOf(drawing, record));
  const model = unionOfBoxes(boxes.filter(({ max }) => max.every(Number.isFinite)));
  const [across, up] = isEmptyBox(model) ? [width, height] : subtract(model.max, model.min);
  guess(session, messages().commands.viewportShowsExtents);
  const view = {
    viewCenter: isEmptyBox(model) ? [0, 0] : midpoint(model.min, model.max),
    viewHeight: Math.max(up, (across * height) / width) || height,
  };
  addViewport(drawing, drawing.paperSpace, { center: midpoint(first, opposite), width, height, ...view });
}

function* askViewports(session: Session): Dialogue<DrawingRecord[]> {
  return (yield* askObjects(session, "read")).filter(isViewport);
}

function* mview(session: Session): Dialogue {
  if (!isOnLayout(session)) return;
  const answer = yield* askPoint(
    session,
    "Specify corner of viewport or [ON/OFF/Fit/Shadeplot/Lock/NEw/NAmed/Object/Polygonal/Restore/LAyer/2/3/4] <Fit>",
  );
  if (isPoint(answer))
    return drawViewport(session, answer, yield* askPoint(session, "Specify opposite corner", answer));
  let props: PropInputs = { on: answer === "ON" };
  if (answer === "Lock") props = { locked: (yield* askKeyword("Viewport View Locking [ON/OFF]")) === "ON" };
  else if (answer !== "ON" && answer !== "OFF") throw missingOption(session, answer ?? "Fit");
  for (const record of yield* askViewports(session)) setProps(session.drawing, record, props);
}

function* vports(session: Session): Dialogue {
  if (session.variables.number("TILEMODE") === 0) return yield* mview(session);
  const option = yield* askKeyword("Enter an option [Save/Restore/Delete/Join/SIngle/?/2/3/4/Toggle/MOde] <3>");
  const tiles = session.drawing.tableEntries("VPORT").filter(({ name }) => name.toUpperCase() === "*ACTIVE");
  if (option !== "SIngle" || tiles.length > 1) throw missingOption(session, messages().commands.tiled(option ?? "3"));
}

function* vplayer(session: Session): Dialogue {
  const { drawing } = session;
  while (isOnLayout(session)) {
    const option = yield* askKeyword(
      "Enter an option [?/Color/Ltype/LWeight/TRansparency/Freeze/Thaw/Reset/reMoveoverrides/Newfrz/Vpvisdflt] <end>",
    );
    if (option === undefined) return;
    if (option !== "Freeze" && option !== "Thaw" && option !== "Reset" && option !== "Vpvisdflt")
      throw missingOption(session, option);
    const list = yield* askName("Enter layer name(s)");
    const layers = entriesListed(session, "LAYER", list);
    const names = layers.map(({ name }) => name);
    if (names.length === 0) fail(session, (say) => say.noLayerMatches(list));
    if (option === "Vpvisdflt") {
      const state = yield* askKeyword("Enter a viewport visibility option [Frozen/Thawed] <Thawed>");
      for (const layer of layers) setProps(drawing, layer, { frozenInNewViewports: state === "Frozen" });
      continue;
    }
    const frozen = layers
      .filter((layer) => option === "Freeze" || (option === "Reset" && getProp(drawing, layer, "frozenInNewViewports")))
      .map(({ name }) => name);
    const scope = yield* askKeyword("Specify viewport(s) [All/Select/Current/eXcept] <Current>");
    const all = viewports(session);
    const listed =
      scope === "All" ? all : all.filter((record) => (record === enteredViewport(session)) !== (scope === "eXcept"));
    const chosen = scope === "Select" ? yield* askViewports(session) : listed;
    if (chosen.length === 0) throw missingOption(session, messages().commands.paperViewport);
    for (const record of chosen) {
      const others = (getProp(drawing, record, "frozenLayers") as string[]).filter((name) => !names.includes(name));
      setProps(drawing, record, { frozenLayers: [...others, ...frozen] });
    }
  }
}

export const LAYOUT_COMMANDS: CommandTable = {
  LAYOUT: layoutCommand,
  MVIEW: mview,
  VPORTS: vports,
  VPLAYER: vplayer,
  MSPACE: enterViewport,
  PSPACE(session: Session) {
    if (isOnLayout(session)) session.variables.store("CVPORT", 1);
  },
  MODEL: (session: Session) => session.setVar("TILEMODE", 1),
};
