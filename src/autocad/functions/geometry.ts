import { messages } from "../../base/messages/messages.ts";
import { CannotEdit, placeText, schemaOf } from "../../drawing/objects/index.ts";
import { isVisible } from "../../drawing/structure/layers.ts";
import { addBoundary } from "../../editing/boundary.ts";
import { numberTag, pointTag, stringTag, type Tags, tagValue } from "../../formats/tags.ts";
import {
  IDENTITY,
  invert,
  type Matrix,
  multiply,
  ocs,
  transformPoint,
  transformVector,
} from "../../geometry/matrix.ts";
import { magnitude, normalize, type Vec3, vec3, Z_AXIS } from "../../geometry/vector.ts";
import { badType, coordinatesOf, expectCoordinates, expectPoint, expectString } from "../../lisp/arguments.ts";
import { type BuiltinTable, withTraits } from "../../lisp/builtins.ts";
import { list, realList, type Value } from "../../lisp/values.ts";
import { cad } from "../builtin.ts";
import { currentViewport, displayOf, toUser, toWorld, ucsOf } from "../coordinates.ts";
import { readDefinition } from "../entities/groups.ts";
import { Ename, enameOf, expectPickset } from "../objects.ts";
import { inKnownView } from "../selection/find.ts";
import { snapModesOf, snapPoint } from "../selection/snap.ts";
import type { Session } from "../session.ts";
import { recordsOf } from "./selection.ts";

const [WORLD, USER, DISPLAY, PAPER_DISPLAY] = [0, 1, 2, 3];

/** Returns the matrix from paper space to the display coordinates of the current layout viewport. */
function paperDisplayOf(session: Session): Matrix {
  const tags = session.variables.number("CVPORT") > 1 ? currentViewport(session)?.tags : undefined;
  if (!tags) return IDENTITY;
  const factor = numberTag(tags, 45, 1) / numberTag(tags, 41, 1);
  const [onPaper, inModel] = [pointTag(tags, 10), pointTag(tags, 12)];
  const origin: Vec3 = [inModel[0] - onPaper[0] * factor, inModel[1] - onPaper[1] * factor, 0];
  return { x: [factor, 0, 0], y: [0, factor, 0], z: [0, 0, factor], origin };
}

/** Returns the matrix from a coordinate system, as `trans` names it, to WCS. */
function systemOf(session: Session, code: Value): Matrix {
  if (code === WORLD) return IDENTITY;
  if (code === USER) return ucsOf(session);
  if (code === DISPLAY) return displayOf(session);
  if (code === PAPER_DISPLAY) return multiply(displayOf(session), paperDisplayOf(session));
  if (code instanceof Ename) {
    const record = session.drawing.recordEvenIfErased(code.handle);
    const planar = record?.type === "VERTEX" ? record.parent : record;
    return !planar || schemaOf(planar).inWorld ? IDENTITY : ocs(normalize(pointTag(planar.tags, 210, Z_AXIS)));
  }
  const normal = coordinatesOf(code);
  if (!normal || magnitude(vec3(normal)) === 0) throw badType("coordinate system specification:", code);
  return ocs(normalize(vec3(normal)));
}

export function trans(session: Session, given: Value, from: Value, to: Value, isDisplacement: Value = null): Value {
  const [x, y, z] = expectCoordinates(given);
  const elevation = from === USER && isDisplacement === null ? session.variables.number("ELEVATION") : 0;
  const matrix = multiply(invert(systemOf(session, to)), systemOf(session, from));
  const result = (isDisplacement === null ? transformPoint : transformVector)(matrix, [x, y, z ?? elevation]);
  return realList(result.map((coordinate) => coordinate + 0));
}

function textbox({ drawing, variables }: Session, groups: Value): Value {
  const { tags } = readDefinition(groups);
  if (tagValue(tags, 1) === undefined) return null;
  const styleName = stringTag(tags, 7, variables.text("TEXTSTYLE"));
  const style = drawing.tableEntry("STYLE", styleName)?.tags;
  if (!style) return null;
  const plain: Tags = [
    [1, stringTag(tags, 1)],
    [7, styleName],
    [40, numberTag(tags, 40) || numberTag(style, 40) || variables.number("TEXTSIZE")],
    [41, numberTag(tags, 41) || numberTag(style, 41, 1)],
    [51, numberTag(tags, 51, numberTag(style, 50))],
  ];
  const { extents } = placeText(drawing, { type: "TEXT", tags: plain }).layout;
  return list(realList([extents[0], extents[1], 0]), realList([extents[2], extents[3], 0]));
}

function bpoly(session: Session, point: Value, set: Value = null): Value {
  const { drawing } = session;
  const around =
    set === null
      ? inKnownView(session, drawing.entities(drawing.currentSpace))
      : recordsOf(session, expectPickset(set));
  try {
    const visible = around.filter((record) => isVisible(drawing, record));
    return enameOf(addBoundary(drawing, toWorld(session, expectPoint(point)), visible).at(-1));
  } catch (error) {
    if (!(error instanceof CannotEdit)) throw error;
    return session.noteFailure(messages().autocad.nothingEncloses);
  }
}

export const geometryFunctions: BuiltinTable = withTraits(
  { repeatable: true },
  {
    trans: cad(3, 4, (session, point, from, to, isDisplacement) => {
      if (expectPoint(point).some((coordinate) => Math.abs(coordinate) > 1e99)) throw badType("2D/3D point:", point);
      return trans(session, point, from, to, isDisplacement);
    }),
    osnap: cad(2, 2, (session, point, modes) => {
      const last = toWorld(session, session.variables.point("LASTPOINT"));
      const near = toWorld(session, expectPoint(point));
      const snapped = snapPoint(session, near, snapModesOf(expectString(modes)) ?? 0, last);
      return snapped ? realList(toUser(session, snapped)) : null;
    }),
    bpoly: cad(1, 2, bpoly, { guessed: true }),
    // The result is marked as a guess, since it is measured with our fonts, which stand in for AutoCAD's.
    textbox: cad(1, 1, textbox, { guessed: true }),
  },
);
