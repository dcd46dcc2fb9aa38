// The commands that draw revision clouds and wipeouts.

import { firstOf } from "../../../base/lists.ts";
import { messages } from "../../../base/messages/messages.ts";
import { addCurve, currentAppearance, editableCurve } from "../../../drawing/objects/curve-records.ts";
import type { DrawingRecord } from "../../../drawing/records/record.ts";
import { cloudAlong } from "../../../editing/clouds.ts";
import { parseTags } from "../../../formats/tag-text.ts";
import { type Tag, tagList } from "../../../formats/tags.ts";
import { boxOf } from "../../../geometry/box.ts";
import { type Curve, polyline } from "../../../geometry/curve.ts";
import { scale, subtract, type Vec3 } from "../../../geometry/vector.ts";
import { toWorld, ucsOf } from "../../coordinates.ts";
import type { Session } from "../../session.ts";
import { erase } from "../edit/transform.ts";
import { askDistance, askKeyword, askPoint, confirm, isPoint } from "../prompts/ask.ts";
import { askObject, usable } from "../prompts/ask-objects.ts";
import { askMode } from "../prompts/ask-settings.ts";
import { type CommandTable, type Dialogue, fail, guess, missingOption } from "../prompts/dialogue.ts";
import { curveInUcs, curveInWorld, draw } from "../prompts/place.ts";

class CloudSettings {
  length: number | undefined;
  calligraphy = false;
  kind: "Freehand" | "Rectangular" | "Polygonal" = "Freehand";
}

function cloudOf(session: Session, path: Curve, reversed: boolean): Curve {
  const { length = session.variables.number("VIEWSIZE") / 20, calligraphy } = session.state(CloudSettings);
  guess(session, messages().commands.cloudArcs);
  return cloudAlong(path, length, { reversed, calligraphy });
}

/** Asks for a revision cloud's least and greatest arc length. Even new releases ask for both when Lisp answers. */
function* askArcLengths(session: Session): Dialogue {
  const settings = session.state(CloudSettings);
  const least = (yield* askDistance(session, "Specify minimum length of arc <current>")) ?? settings.length;
  const most = (yield* askDistance(session, "Specify maximum length of arc <the same>")) ?? least;
  if (least === undefined || most === undefined) return;
  if (most < least || most > 3 * least) fail(session, (say) => say.cloudLengths);
  else settings.length = (least + most) / 2;
}

function* cloudOfObject(session: Session): Dialogue {
  const { drawing } = session;
  const objection = (record: DrawingRecord) =>
    (editableCurve(drawing, record)?.kind ?? "ray") === "ray" && messages().commands.notCloudPath;
  const { record } = yield* askObject(session, "Select object", "edit", objection);
  const path = curveInUcs(session, record);
  const reversed = yield* confirm("Reverse direction", false);
  if (!path) return;
  addCurve(drawing, curveInWorld(session, cloudOf(session, path, reversed)), { like: record });
  if (session.variables.number("DELOBJ") > 0) drawing.remove(record);
}

/** Asks for more corners until Enter or Close. */
function* askCorners(session: Session, first: Vec3): Dialogue<Vec3[]> {
  const points = [first];
  for (;;) {
    const next = yield* askPoint(session, "Specify next point or [Close/Undo] <close>", points.at(-1));
    if (isPoint(next)) points.push(next);
    else if (next === "Undo") points.splice(Math.max(1, points.length - 1));
    else return points;
  }
}

function* revisionCloud(session: Session): Dialogue {
  const settings = session.state(CloudSettings);
  for (;;) {
    const answer = yield* askPoint(
      session,
      "Specify first point or [Arc/Object/Rectangular/Polygonal/Freehand/Style/Modify] <Object>",
    );
    if (answer === undefined || answer === "Object") return yield* cloudOfObject(session);
    if (answer === "Arc") yield* askArcLengths(session);
    else if (answer === "Modify") throw missingOption(session, answer);
    else if (answer === "Style") {
      const style = yield* askKeyword("Select arc style [Normal/Calligraphy] <current>");
      if (style) settings.calligraphy = style === "Calligraphy";
    } else if (!isPoint(answer)) settings.kind = answer;
    else if (settings.kind === "Freehand") throw missingOption(session, settings.kind);
    else {
      const [x, y, z] = answer;
      const far = settings.kind === "Rectangular" && (yield* askPoint(session, "Specify opposite corner", answer));
      const corners: Vec3[] = far
        ? [answer, [far[0], y, z], [far[0], far[1], z], [x, far[1], z]]
        : yield* askCorners(session, answer);
      if (corners.length < 3) return fail(session, (say) => say.needsThreePoints);
      return void draw(session, cloudOf(session, polyline(corners, true), false));
    }
  }
}

/** Adds a wipeout, which is stored as an image of one pixel clipped to its outline. Corners are in the UCS. */
function addWipeout(session: Session, corners: readonly Vec3[]): void {
  const { drawing } = session;
  const { min, max } = boxOf(corners);
  const size = Math.max(...subtract(max, min));
  if (corners.length < 3 || size === 0) {
    fail(session, (say) => say.needsThreePoints);
    return;
  }
  const { x, y } = ucsOf(session);
  const outline = [...corners, firstOf(corners)].map(
    (corner): Tag => [14, [(corner[0] - min[0]) / size - 0.5, 0.5 - (corner[1] - min[1]) / size]],
  );
  drawing.add("WIPEOUT", [
    ...currentAppearance(drawing),
    ...tagList([100, "AcDbWipeout"], [90, 0], [10, toWorld(session, min)]),
    ...tagList([11, scale(x, size)], [12, scale(y, size)], [13, [1, 1]]),
    ...parseTags(`340=0|70=7|280=1|281=50|282=50|283=0|360=0|71=2|91=${outline.length}`),
    ...outline,
  ]);
}

const FRAMES = ["OFF", "ON", "Display"];

function* wipeout(session: Session): Dialogue {
  const answer = yield* askPoint(session, "Specify first point or [Frames/Polyline] <Polyline>");
  if (isPoint(answer)) return addWipeout(session, yield* askCorners(session, answer));
  if (answer === "Frames")
    return yield* askMode(session, "WIPEOUTFRAME", "Enter mode [ON/OFF/Display] <current>", FRAMES);
  const cornersOf = (record: DrawingRecord): Vec3[] | undefined => {
    const curve = curveInUcs(session, record);
    const isPlain =
      curve?.kind === "polyline" &&
      curve.closed &&
      curve.vertices.every(({ bulge, startWidth, endWidth }) => !bulge && !startWidth && !endWidth);
    return isPlain ? curve.vertices.map(({ point }) => point) : undefined;
  };
  const objection = (record: DrawingRecord) => !cornersOf(record) && messages().commands.wipeoutOutline;
  const { record } = yield* askObject(session, "Select a closed polyline", "read", objection);
  const erases = yield* confirm("Erase polyline?", false);
  addWipeout(session, cornersOf(record) ?? []);
  if (erases) erase(session, usable(session, [record], "edit"));
}

export const MARKUP_COMMANDS: CommandTable = { REVCLOUD: revisionCloud, WIPEOUT: wipeout };
