// The view commands. There is no screen, but the view decides how far picks and snaps reach, and code can read it.

import { messages } from "../../../base/messages/messages.ts";
import type { DrawingRecord } from "../../../drawing/drawing.ts";
import { regenerate } from "../../../drawing/fields/texts.ts";
import { createTableRecord, getProp, setProps } from "../../../drawing/objects/index.ts";
import { boundsOf } from "../../../drawing/shapes/shape.ts";
import { type Box, boxOf, isEmptyBox, unionOfBoxes } from "../../../geometry/box.ts";
import { IDENTITY, worldToOcs } from "../../../geometry/matrix.ts";
import {
  add,
  angleOf,
  midpoint,
  normalizeAngle,
  ORIGIN,
  polar,
  subtract,
  toRadians,
  type Vec3,
} from "../../../geometry/vector.ts";
import { toUser, toWorld, ucsOf } from "../../coordinates.ts";
import { parseNumber } from "../../input/typed.ts";
import { EarlierViews, type View } from "../../selection/state.ts";
import type { Session } from "../../session.ts";
import {
  ask,
  askDisplacement,
  askInteger,
  askKeyword,
  askName,
  askPoint,
  askTurn,
  confirm,
  isPoint,
  readPoint,
} from "../prompts/ask.ts";
import { askObjects } from "../prompts/ask-objects.ts";
import { findEntry, listEntries, removeListed } from "../prompts/ask-settings.ts";
import { type CommandTable, type Dialogue, fail, guess, missingOption, type Reply } from "../prompts/dialogue.ts";
import { degrees } from "../prompts/place.ts";
import { enteredViewport } from "./layouts.ts";

const REMEMBERED_VIEWS = 10;

const viewportProp = <Value>({ drawing }: Session, viewport: DrawingRecord, name: string): Value =>
  getProp(drawing, viewport, name) as Value;

function currentView(session: Session): View {
  const viewport = enteredViewport(session);
  const { variables } = session;
  if (!viewport) return { center: toWorld(session, variables.point("VIEWCTR")), height: variables.number("VIEWSIZE") };
  const center = add(viewportProp(session, viewport, "viewCenter"), viewportProp(session, viewport, "target"));
  return { center, height: viewportProp(session, viewport, "viewHeight") };
}

/** Stores the view in the entered layout viewport, since zooming inside one changes what the sheet shows. */
function storeView(session: Session, { center, height }: View): void {
  const viewport = enteredViewport(session);
  if (viewport) {
    if (viewportProp(session, viewport, "twist")) throw missingOption(session, messages().commands.twistedViewport);
    const viewCenter = subtract(center, viewportProp(session, viewport, "target"));
    if (viewportProp(session, viewport, "locked")) fail(session, (say) => say.viewLocked);
    else setProps(session.drawing, viewport, { viewCenter: viewCenter.slice(0, 2), viewHeight: height });
  }
  session.variables.note("VIEWCTR", toUser(session, [center[0], center[1], 0]));
  session.variables.note("VIEWSIZE", height);
}

function show(session: Session, view: View): void {
  const { views } = session.state(EarlierViews);
  if (views.push(currentView(session)) > REMEMBERED_VIEWS) views.shift();
  storeView(session, view);
}

function aspectOf(session: Session): number {
  const viewport = enteredViewport(session);
  if (viewport)
    return viewportProp<number>(session, viewport, "width") / viewportProp<number>(session, viewport, "height");
  const [width, height] = session.variables.point("SCREENSIZE");
  return width / height;
}

function fitting(session: Session, box: Box): View {
  if (isEmptyBox(box)) return currentView(session);
  const [across, up] = subtract(box.max, box.min);
  const height = Math.max(up, across / aspectOf(session)) || currentView(session).height;
  return { center: midpoint(box.min, box.max), height };
}

const boxBetween = ({ variables }: Session, low: string, high: string): Box => ({
  min: variables.point(low),
  max: variables.point(high),
});
const extents = (session: Session): Box => boxBetween(session, "EXTMIN", "EXTMAX");
const limits = (session: Session): Box => boxBetween(session, "LIMMIN", "LIMMAX");

function* askWindow(session: Session, first?: Vec3): Dialogue<View> {
  const corner = first ?? (yield* askPoint(session, "Specify first corner"));
  const corners = [corner, yield* askPoint(session, "Specify opposite corner", corner)];
  return fitting(session, boxOf(corners.map((point) => toWorld(session, point))));
}

/** Returns the view height for a ZOOM scale such as "2X". `plain` computes it for a bare number. */
function zoomedHeight(session: Session, { text = "" }: Reply, plain: (value: number) => number): number | undefined {
  const [, number = "", suffix] = /^(.*?)(xp?)?$/is.exec(text) ?? [];
  const value = parseNumber(number);
  if (value === undefined || value <= 0) return undefined;
  const viewport = suffix?.length === 2 ? enteredViewport(session) : undefined;
  if (viewport) return viewportProp<number>(session, viewport, "height") / value;
  return suffix ? currentView(session).height / value : plain(value);
}

function* zoom(session: Session): Dialogue {
  const view = currentView(session);
  const scaled = (reply: Reply) =>
    zoomedHeight(session, reply, (factor) => fitting(session, limits(session)).height / factor);
  const complaint = "Requires a distance, numberX, or option keyword.";
  const answer = yield* ask(
    "Specify corner of window, enter a scale factor (nX or nXP), or [All/Center/Dynamic/Extents/Previous/Scale/Window/Object/Left/Vmax] <real time>",
    complaint,
    { kind: "point" },
    function* (reply) {
      return scaled(reply) ?? (yield* readPoint(session, reply));
    },
  );
  if (answer === "Vmax") guess(session, messages().commands.vmax);
  if (typeof answer === "number") show(session, { ...view, height: answer });
  else if (isPoint(answer) || answer === "Window")
    show(session, yield* askWindow(session, isPoint(answer) ? answer : undefined));
  else if (answer === "Extents") show(session, fitting(session, extents(session)));
  else if (answer === "All" || answer === "Vmax")
    show(session, fitting(session, unionOfBoxes([extents(session), limits(session)])));
  else if (answer === "Previous") storeView(session, session.state(EarlierViews).views.pop() ?? view);
  else if (answer === "Object") {
    const boxes = (yield* askObjects(session, "read")).map((record) => boundsOf(session.drawing, record));
    show(session, fitting(session, unionOfBoxes(boxes.filter(({ max }) => max.every(Number.isFinite)))));
  } else if (answer === "Scale") {
    const height = yield* ask("Enter a scale factor (nX or nXP)", complaint, { kind: "point" }, function* (reply) {
      return scaled(reply);
    });
    show(session, { ...view, height });
  } else if (answer === "Center") {
    const center = yield* askPoint(session, "Specify center point <current>");
    const prompt = "Enter magnification or height <current>";
    const height = yield* ask(prompt, complaint, { kind: "point" }, function* (reply) {
      return zoomedHeight(session, reply, (value) => value);
    });
    show(session, { center: center ? toWorld(session, center) : view.center, height: height ?? view.height });
  } else throw missingOption(session, answer ?? messages().commands.realTime);
}

function savedView({ drawing }: Session, entry: DrawingRecord): View {
  const center = add(getProp(drawing, entry, "center") as Vec3, getProp(drawing, entry, "target") as Vec3);
  return { center, height: getProp(drawing, entry, "height") as number };
}

function* namedView(session: Session): Dialogue {
  const { drawing } = session;
  const option = yield* askKeyword("Enter an option [?/Delete/Orthographic/Restore/Save/sEttings/Window]");
  if (option === "?") return yield* listEntries(session, "VIEW");
  if (option === "Orthographic" || option === "sEttings") throw missingOption(session, option);
  const name = yield* askName("Enter view name");
  const entry = findEntry(session, "VIEW", name);
  if (option === "Delete") removeListed(session, "VIEW", name);
  else if (option === "Restore")
    return entry ? show(session, savedView(session, entry)) : fail(session, (say) => say.noView(name));
  else {
    const { center, height } = option === "Window" ? yield* askWindow(session) : currentView(session);
    const props = { center, height, width: height * aspectOf(session) };
    if (entry) setProps(drawing, entry, { ...props, target: [0, 0, 0] });
    else createTableRecord(drawing, "view", { name, ...props });
  }
}

/** A command that does nothing, used for those that only affect the screen. */
const screenOnly = (): void => {};

const SCREEN_COMMANDS = `PROPERTIES PROPERTIESCLOSE LAYERPALETTE LAYERCLOSE TOOLPALETTES TOOLPALETTESCLOSE
EXTERNALREFERENCES EXTERNALREFERENCESCLOSE RIBBON RIBBONCLOSE COMMANDLINE REDRAW REDRAWALL GRAPHSCR TEXTSCR`.split(
  /\s/,
);

function twistView(session: Session, twist: number): void {
  const viewport = enteredViewport(session);
  if (viewport && viewportProp(session, viewport, "locked")) {
    fail(session, (say) => say.viewLocked);
    return;
  }
  session.variables.note("VIEWTWIST", normalizeAngle(twist));
  if (!viewport) return;
  // The view's centre is stored along the screen's axes, so it is converted to keep the same point in the middle.
  const [x = 0, y = 0] = viewportProp<number[]>(session, viewport, "viewCenter");
  const turn = twist - toRadians(viewportProp(session, viewport, "twist"));
  const viewCenter = polar(ORIGIN, Math.atan2(y, x) + turn, Math.hypot(x, y)).slice(0, 2);
  setProps(session.drawing, viewport, { twist: degrees(normalizeAngle(twist)), viewCenter });
}

/** Runs DVIEW, for parallel (not perspective) views only. */
function* dynamicView(session: Session): Dialogue {
  const { variables } = session;
  yield* askObjects(session, "read", { mayBeEmpty: true });
  for (;;) {
    const option = yield* askKeyword(
      "Enter option [CAmera/TArget/Distance/POints/PAn/Zoom/TWist/CLip/Hide/Off/Undo/eXit] <end>",
    );
    if (option === undefined || option === "eXit") return;
    if (option === "TWist") {
      const twist = yield* askTurn(session, "Specify view twist angle <current>");
      twistView(session, twist ?? variables.number("VIEWTWIST"));
    } else if (option === "POints" && !enteredViewport(session)) {
      const target = yield* askPoint(session, "Specify target point");
      variables.note("VIEWDIR", subtract(yield* askPoint(session, "Specify camera point", target), target));
      variables.note("TARGET", target);
      show(session, { ...currentView(session), center: toWorld(session, target) });
    } else if (option !== "Off" && option !== "Hide") throw missingOption(session, option);
  }
}

export const VIEW_COMMANDS: CommandTable = {
  DVIEW: dynamicView,
  TABLET: (session: Session) => fail(session, (say) => say.noTablet),
  ZOOM: zoom,
  VIEW: namedView,
  *PAN(session: Session) {
    const by = yield* askDisplacement(session, yield* askPoint(session, "Specify base point or displacement"));
    const center = toWorld(session, subtract(session.variables.point("VIEWCTR"), by));
    show(session, { ...currentView(session), center });
  },
  *PLAN(session: Session) {
    const { variables } = session;
    const option = yield* askKeyword("Enter an option [Current/Ucs/World] <Current>");
    if (option === "Ucs") throw missingOption(session, option);
    const { x, z } = option === "World" ? IDENTITY : ucsOf(session);
    variables.note("VIEWDIR", z);
    variables.note("VIEWTWIST", normalizeAngle(-angleOf(worldToOcs(x, z))));
    show(session, fitting(session, extents(session)));
  },
  *VIEWRES() {
    yield* confirm("Do you want fast zooms?", true);
    yield* askInteger("Enter circle zoom percent <1000>", 1, 20000);
  },
  *DELAY() {
    yield* askInteger("Enter delay time (in milliseconds)", 0);
  },
  *VSLIDE() {
    yield* askName("Enter name of slide file to view");
  },
  *MENUUNLOAD() {
    yield* askName("Enter the name of a customization group to unload");
  },
  ...Object.fromEntries(SCREEN_COMMANDS.map((name) => [name, screenOnly])),
  REGEN: ({ drawing }: Session) => regenerate(drawing),
  REGENALL: ({ drawing }: Session) => regenerate(drawing),
};
