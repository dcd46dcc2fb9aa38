import { messages } from "../../../base/messages/messages.ts";
import type { DrawingRecord } from "../../../drawing/drawing.ts";
import { getProp, isInsert, isText, type PropInputs, redraw, setProps } from "../../../drawing/objects/index.ts";
import { normalTag } from "../../../drawing/shapes/curve.ts";
import { boundsOf } from "../../../drawing/shapes/shape.ts";
import { reorder } from "../../../drawing/structure/draw-order.ts";
import { isLocked } from "../../../drawing/structure/layers.ts";
import { transformEntity } from "../../../editing/transform.ts";
import { numberTag, stringTag, type Tags, withTag, withXdata, xdataIndex, xdataOf } from "../../../formats/tags.ts";
import { translation } from "../../../geometry/matrix.ts";
import { distance, ORIGIN, type Vec3 } from "../../../geometry/vector.ts";
import { isViewport, toUser, toWorld } from "../../coordinates.ts";
import { canSet, hasDimensionStyle } from "../../entities/traits.ts";
import { orthoPoint } from "../../input/points.ts";
import { Selections } from "../../selection/state.ts";
import type { Session } from "../../session.ts";
import { askDirection, askDistance, askKeyword, askNumber, askPoint, askText, confirm } from "../prompts/ask.ts";
import { askObject, askObjects, askOrImplied } from "../prompts/ask-objects.ts";
import { askColor, askEntry, askLineweight, askTransparency, findEntry } from "../prompts/ask-settings.ts";
import { type CommandTable, type Dialogue, fail, guess, missingOption } from "../prompts/dialogue.ts";
import { rotationProp } from "../prompts/place.ts";
import { onSelection } from "./transform.ts";

/** Sets props on each record, skipping those that its type does not have. */
function setEach({ drawing }: Session, records: DrawingRecord[], props: PropInputs): void {
  for (const record of records) {
    setProps(drawing, record, Object.fromEntries(Object.entries(props).filter(([name]) => canSet(record, name))));
  }
}

function elevate(session: Session, record: DrawingRecord, elevation: number): void {
  const { min, max } = boundsOf(session.drawing, record);
  if (min[2] !== max[2] || normalTag(record.tags)[2] !== 1) {
    fail(session, (say) => say.differingZ);
    return;
  }
  transformEntity(session.drawing, record, translation([0, 0, elevation - min[2]]));
}

/** Asks for properties to change. As in AutoCAD, nothing changes until the last Enter. */
function* changeProperties(session: Session, records: DrawingRecord[]): Dialogue {
  const props: Record<string, unknown> = {};
  let elevation: number | undefined;
  for (;;) {
    const option = yield* askKeyword(
      "Enter property to change [Color/Elev/LAyer/LType/ltScale/LWeight/Thickness/TRansparency/Material/Annotative/PLotstyle] <end>",
    );
    if (option === undefined) break;
    if (option === "Color") props.color = yield* askColor(session);
    else if (option === "LAyer") props.layer = (yield* askEntry(session, "LAYER"))?.name;
    else if (option === "LType") props.linetype = (yield* askEntry(session, "LTYPE"))?.name;
    else if (option === "ltScale")
      props.linetypeScale = yield* askNumber("Specify new linetype scale <current>", "positive");
    else if (option === "LWeight") props.lineWeight = yield* askLineweight();
    else if (option === "Thickness")
      props.thickness = yield* askDistance(session, "Specify new thickness <current>", "any");
    else if (option === "TRansparency") props.transparency = yield* askTransparency();
    else if (option === "Elev") elevation = yield* askDistance(session, "Specify new elevation <current>", "any");
    else throw missingOption(session, option);
  }
  setEach(session, records, props);
  if (elevation !== undefined) for (const record of records) elevate(session, record, elevation);
}

function* changeText(session: Session, record: DrawingRecord, point: Vec3 | undefined): Dialogue {
  const { drawing } = session;
  const position = point ?? (yield* askPoint(session, "Specify new text insertion point <no change>"));
  const style =
    (yield* askEntry(session, "STYLE")) ?? findEntry(session, "STYLE", String(getProp(drawing, record, "style")));
  const height =
    (style && getProp(drawing, style, "height")) || (yield* askDistance(session, "Specify new height <current>"));
  const direction = yield* askDirection(session, "Specify new rotation angle <current>");
  setProps(drawing, record, {
    position: position && toWorld(session, position),
    style: style?.name,
    height,
    rotation: rotationProp(session, direction),
    text: (yield* askText("Enter new text")) || undefined,
  });
}

const CHANGEABLE = ["LINE", "CIRCLE", "TEXT", "ATTDEF", "INSERT"];

function* change(session: Session, records: DrawingRecord[]): Dialogue {
  const { drawing } = session;
  const answer = yield* askPoint(session, "Specify change point or [Properties/LAyer/Elev] <ask for each>");
  // These two options still work, although AutoCAD's prompt has not listed them since Release 9.
  if (answer === "LAyer" || answer === "Elev") {
    guess(session, messages().commands.oldOption(answer));
    if (answer === "LAyer") return setEach(session, records, { layer: (yield* askEntry(session, "LAYER"))?.name });
    const elevation = yield* askDistance(session, "Specify new elevation", "any");
    for (const record of records) elevate(session, record, elevation);
    return;
  }
  if (answer === "Properties") return yield* changeProperties(session, records);
  const point = answer && toWorld(session, answer);
  const changeable = records.filter(({ type }) => CHANGEABLE.includes(type));
  if (changeable.length === 0) return fail(session, (say) => say.nothingChangeable);
  for (const record of changeable) {
    const reach = (prop: string): number => distance(getProp(drawing, record, prop) as Vec3, point ?? ORIGIN);
    if (record.type === "TEXT") yield* changeText(session, record, answer);
    else if (record.type === "CIRCLE")
      setProps(drawing, record, {
        radius: point ? reach("center") : yield* askDistance(session, "Specify new circle radius <no change>"),
      });
    else if (record.type === "LINE" && answer) {
      const [near, far] = reach("start") < reach("end") ? ["start", "end"] : ["end", "start"];
      const fixed = toUser(session, getProp(drawing, record, far) as Vec3);
      setProps(drawing, record, { [near]: toWorld(session, orthoPoint(session, answer, fixed)) });
    } else if (isInsert(record)) {
      const position = answer ?? (yield* askPoint(session, "Specify new block insertion point <no change>"));
      const direction = yield* askDirection(session, "Specify new block rotation angle <current>");
      setProps(drawing, record, {
        position: position && toWorld(session, position),
        rotation: rotationProp(session, direction),
      });
    } else throw missingOption(session, messages().commands.changePoint(record.type));
  }
}

const MATCHED = ["layer", "color", "linetype", "linetypeScale", "lineWeight", "transparency", "thickness"];
const MATCHED_IN_TEXT = ["style", "height", "widthFactor", "oblique"];

/** Returns a hatch's tags with the pattern and the gradient of the hatch `source`. It keeps its own loops and seed points. */
function withPatternOf(hatch: Tags, source: Tags): Tags {
  const part = (tags: Tags, index: number): Tags => {
    const at = (...codes: number[]): number => {
      const found = tags.findIndex(([code]) => codes.includes(code));
      return found < 0 ? xdataIndex(tags) : found;
    };
    const cuts = [0, at(76), at(47, 98, 450), at(450), xdataIndex(tags), tags.length];
    return tags.slice(cuts[index], cuts[index + 1]);
  };
  const head = withTag(withTag(part(hatch, 0), 2, stringTag(source, 2)), 70, numberTag(source, 70));
  return [head, part(source, 1), part(hatch, 2), part(source, 3), part(hatch, 4)].flat();
}

/** Runs SETBYLAYER with its default settings. */
function* setByLayer(session: Session): Dialogue {
  const { drawing } = session;
  const reached = new Set(yield* askOrImplied(session, "edit", { missing: "Settings" }));
  if (reached.size === 0) return;
  const byBlockToo = yield* confirm("Change ByBlock to ByLayer?", true);
  const entersBlocks = yield* confirm("Include blocks?", true);
  for (const record of reached) {
    const names = ["color", "linetype", "lineWeight", "transparency"].filter((name) => {
      const value = String(getProp(drawing, record, name));
      return !/^bylayer$/i.test(value) && (byBlockToo || !/^byblock$/i.test(value));
    });
    setEach(session, [record], Object.fromEntries(names.map((name) => [name, "ByLayer"])));
    const block = entersBlocks && isInsert(record) && drawing.block(record.name);
    for (const inner of block ? [...drawing.entities(block), ...drawing.subEntities(record)] : [])
      if (!isLocked(drawing, inner)) reached.add(inner);
  }
}

function* matchProperties(session: Session): Dialogue {
  const { drawing } = session;
  const source = (yield* askObject(session, "Select source object", "read")).record;
  for (const record of yield* askObjects(session, "edit")) {
    const alike = record.type === source.type;
    if (alike && isViewport(record)) throw missingOption(session, messages().commands.viewportSettings);
    if (alike && record.type === "HATCH") drawing.update(record, withPatternOf(record.tags, source.tags));
    if (hasDimensionStyle(source) && hasDimensionStyle(record)) {
      setProps(drawing, record, { style: getProp(drawing, source, "style") });
      drawing.update(record, withXdata(record.tags, "ACAD", xdataOf(source.tags, "ACAD") ?? []));
      redraw(drawing, record);
    }
    const ofText = isText(source) && isText(record) ? MATCHED_IN_TEXT : [];
    const ofPolyline = alike && canSet(record, "linetypeGeneration") ? ["width", "linetypeGeneration"] : [];
    const values = [...MATCHED, ...ofText, ...ofPolyline]
      .filter((name) => canSet(source, name))
      .map((name) => [name, getProp(drawing, source, name) ?? undefined]);
    setEach(session, [record], Object.fromEntries(values));
  }
}

function* drawOrder(session: Session, records: DrawingRecord[]): Dialogue {
  const { drawing } = session;
  const option = yield* askKeyword("Enter object ordering option [Above/Under/Front/Back] <Back>");
  if (option !== "Above" && option !== "Under")
    return reorder(drawing, drawing.currentSpace, records, option === "Front" ? "front" : "back");
  const others = yield* askObjects(session, "read");
  const place = option === "Above" ? { above: others } : { under: others };
  if (others.length) reorder(drawing, drawing.currentSpace, records, place);
}

export const PROPERTY_COMMANDS: CommandTable = {
  CHPROP: onSelection(changeProperties),
  CHANGE: onSelection(change),
  MATCHPROP: matchProperties,
  SETBYLAYER: setByLayer,
  PAINTER: matchProperties,
  DRAWORDER: onSelection(drawOrder),
  HATCHTOBACK(session: Session) {
    const { drawing } = session;
    const hatches = drawing.entities(drawing.currentSpace).filter((record) => record.type === "HATCH");
    if (hatches.length) reorder(drawing, drawing.currentSpace, hatches, "back");
  },
  *SELECT(session: Session) {
    yield* askOrImplied(session, "read");
  },
  *PSELECT(session: Session) {
    session.state(Selections).implied = yield* askObjects(session, "read");
  },
};
