import { messages } from "../../../base/messages/messages.ts";
import type { DrawingRecord } from "../../../drawing/drawing.ts";
import { withoutAssociation } from "../../../drawing/hatches/loops.ts";
import { hatchLoops } from "../../../drawing/hatches/outlines.ts";
import { addCurve } from "../../../drawing/objects/curve-records.ts";
import { CannotEdit, getProp, isInsert, isText, type PropInputs, setProps } from "../../../drawing/objects/index.ts";
import { reorder } from "../../../drawing/structure/draw-order.ts";
import { boundaryAt } from "../../../editing/boundary.ts";
import {
  addBoundaries,
  type HatchOptions,
  hatchCurves,
  hatchEntities,
  hatchPicked,
  loopsOfEntities,
  type PickedArea,
  withPattern,
} from "../../../editing/hatch.ts";
import { joinEntities } from "../../../editing/join.ts";
import { withXdata } from "../../../formats/tags.ts";
import { distanceToCurve } from "../../../geometry/closest.ts";
import { type Curve, polyline } from "../../../geometry/curve.ts";
import { ORIGIN, toRadians, type Vec3 } from "../../../geometry/vector.ts";
import { toWorld } from "../../coordinates.ts";
import { matchKeyword } from "../../input/keywords.ts";
import { inKnownView } from "../../selection/find.ts";
import type { Session } from "../../session.ts";
import { visibleEntities } from "../edit/reshape.ts";
import {
  askDirection,
  askDistance,
  askKeyword,
  askName,
  askNumber,
  askPoint,
  confirm,
  isPoint,
} from "../prompts/ask.ts";
import { askObject, askObjects, type SelectionOptions } from "../prompts/ask-objects.ts";
import { askEntry, askMode, askTransparency, findEntry, remembered } from "../prompts/ask-settings.ts";
import { type CommandTable, type Dialogue, fail, guess, missingOption } from "../prompts/dialogue.ts";
import { curveInWorld, planeAngle } from "../prompts/place.ts";

const STYLE_PROMPT = "Enter hatching style [Ignore/Outer/Normal] <current>";
const ISLAND_STYLES = ["N", "O", "I"];

/** Asks for a hatch pattern and its settings, and stores them in the HP variables. Returns a style typed after a comma. */
function* askPattern(session: Session): Dialogue<number | undefined> {
  const { variables } = session;

  const [typed = "", suffix] = (yield* askName("Enter a pattern name or [?/Solid/User defined]"))
    .toUpperCase()
    .split(",");
  const keyword = matchKeyword(typed, "Solid User ? Gradient");
  if (keyword === "?" || keyword === "Gradient" || typed.startsWith("*"))
    throw missingOption(session, keyword ?? messages().commands.explodedPattern);
  const named = typed.replace(/^_/, "") || variables.text("HPNAME");
  const name = keyword === "Solid" ? "SOLID" : keyword ? "_USER" : named;
  variables.store("HPNAME", name);
  if (name === "_USER") {
    remembered(session, "HPANG", yield* askDirection(session, "Specify angle for crosshatch lines <last>"));
    remembered(session, "HPSPACE", yield* askDistance(session, "Specify spacing between the lines <last>"));
    remembered(session, "HPDOUBLE", Number(yield* confirm("Double hatch area?", variables.number("HPDOUBLE") === 1)));
  } else if (name !== "SOLID") {
    remembered(session, "HPSCALE", yield* askDistance(session, "Specify a scale for the pattern <last>"));
    remembered(session, "HPANG", yield* askDirection(session, "Specify an angle for the pattern <last>"));
  }
  return suffix ? Math.max(0, ISLAND_STYLES.indexOf(suffix.replace(/^_/, "").charAt(0))) : undefined;
}

function currentPattern(session: Session): HatchOptions {
  const { variables } = session;
  const pattern = variables.text("HPNAME").toUpperCase().replace(/^U$/, "_USER");
  return {
    pattern,
    scale: variables.number(pattern === "_USER" ? "HPSPACE" : "HPSCALE"),
    angle: planeAngle(session, variables.number("HPANG")),
    double: variables.number("HPDOUBLE") === 1,
  };
}

/** Asks for hatch boundaries that the user draws point by point. */
function* askOutlines(session: Session): Dialogue<Curve[]> {
  const retains = yield* confirm("Retain polyline boundary?", false);
  const outlines: Curve[] = [];
  for (;;) {
    const start = yield* askPoint(session, "Specify start point for new boundary or <apply hatch>");
    if (!start) break;
    const points = [start];
    for (;;) {
      const next = yield* askPoint(session, "Specify next point or [Arc/Close/Length/Undo] <close>", points.at(-1));
      if (next === undefined || next === "Close") break;
      if (!isPoint(next)) throw missingOption(session, next);
      points.push(next);
    }
    outlines.push(curveInWorld(session, polyline(points, true)));
  }
  if (retains) for (const outline of outlines) addCurve(session.drawing, outline);
  return outlines;
}

function* askBoundaries(session: Session, options?: SelectionOptions): Dialogue<DrawingRecord[]> {
  const records = yield* askObjects(session, "read", options);
  // AutoCAD can use a block as a boundary and the engine cannot, so this is reported as unsupported.
  if (records.some(isInsert)) throw missingOption(session, messages().commands.blockBoundary);
  if (records.some(isText)) guess(session, messages().commands.roomAroundText);
  return records;
}

/** Runs the old HATCH command, whose prompts Lisp gets if it calls HATCH without a dash. */
function* oldHatch(session: Session): Dialogue {
  const style = (yield* askPattern(session)) ?? 0;
  const boundaries = yield* askBoundaries(session, { mayBeEmpty: true });
  const options = { ...currentPattern(session), style, associative: false };
  if (boundaries.length) hatchEntities(session.drawing, boundaries, options);
  else hatchCurves(session.drawing, yield* askOutlines(session), options);
}

interface Search {
  among?: DrawingRecord[];
  islands: boolean;
}

/** Lists the entities in which to look for a boundary. AutoCAD searches only what the screen shows. */
const searched = (session: Session, { among }: Search): DrawingRecord[] =>
  among ?? inKnownView(session, visibleEntities(session));

function outlinesAround(session: Session, point: Vec3, search: Search): Curve[] {
  const options = { islands: search.islands, gap: session.variables.number("HPGAPTOL") };
  try {
    const seed = toWorld(session, point);
    const outlines = boundaryAt(session.drawing, seed, searched(session, search), options);
    // AutoCAD finds no region for a point that lies on a boundary.
    return outlines.some((outline) => distanceToCurve(outline, seed) < 1e-9) ? [] : outlines;
  } catch (error) {
    if (error instanceof CannotEdit) return [];
    throw error;
  }
}

function* askSearchOption(session: Session, option: "Boundary" | "Island", search: Search): Dialogue {
  if (option === "Boundary") {
    const isNew = (yield* askKeyword("Specify candidate set for boundary [New/Everything] <Everything>")) === "New";
    search.among = isNew ? yield* askObjects(session, "read") : undefined;
    return;
  }
  search.islands = yield* confirm("Do you want island detection?", true);
  if (!search.islands && (yield* askName("Specify type of ray casting")).match(/^_?[^n_]/i))
    guess(session, messages().commands.rayCasting);
}

function* asksForRegion(): Dialogue<boolean> {
  return (yield* askKeyword("Enter type of boundary object [Region/Polyline] <Polyline>")) === "Region";
}

function* boundary(session: Session): Dialogue {
  const search: Search = { islands: true };
  const found: Curve[] = [];
  for (;;) {
    const answer = yield* askPoint(session, "Specify internal point or [Advanced] <end>");
    if (answer === undefined) break;
    if (isPoint(answer)) {
      const outlines = outlinesAround(session, answer, search);
      // Routines use BOUNDARY as a probe and then test `entlast`, so finding no outline is not always an error.
      if (outlines.length === 0)
        session.warn("empty-selection", messages().commands.noBoundaryAround(answer.join(",")));
      found.push(...outlines.toReversed());
    }
    while (answer === "Advanced") {
      const option = yield* askKeyword("Enter an option [Boundary/Island/Object] <end>");
      if (option === undefined) break;
      if (option !== "Object") yield* askSearchOption(session, option, search);
      else session.setVar("HPBOUND", Number(!(yield* asksForRegion())));
    }
  }
  if (found.length && !session.variables.number("HPBOUND")) throw missingOption(session, "Region");
  for (const outline of found) addCurve(session.drawing, outline);
}

function* askAdvanced(session: Session, search: Search): Dialogue {
  function* askFlag(name: string, question: string): Dialogue {
    session.setVar(name, Number(yield* confirm(question, session.variables.number(name) === 1)));
  }
  for (;;) {
    const option = yield* askKeyword("Enter an option [Boundary/Retain/Island/Style/Associativity/Gap/Hatches] <end>");
    if (option === undefined) return;
    if (option === "Retain") yield* askFlag("HPBOUNDRETAIN", "Retain derived boundaries?");
    else if (option === "Associativity") yield* askFlag("HPASSOC", "Do you want associativity?");
    else if (option === "Hatches") yield* askFlag("HPSEPARATE", "Create separate hatches?");
    else if (option === "Gap")
      remembered(
        session,
        "HPGAPTOL",
        (yield* askNumber("Enter a boundary gap tolerance value <0>", "notNegative")) ?? 0,
      );
    else if (option === "Style")
      yield* askMode(session, "HPISLANDDETECTION", STYLE_PROMPT, ["Normal", "Outer", "Ignore"]);
    else yield* askSearchOption(session, option, search);
  }
}

/** Returns the layer, colour and transparency that the HP variables give a hatch. A dot means the current one. */
function hatchAppearance({ variables }: Session): PropInputs {
  const names = { layer: "HPLAYER", color: "HPCOLOR", transparency: "HPTRANSPARENCY" };
  const values = Object.entries(names).map(([prop, name]) => [prop, variables.text(name)]);
  return Object.fromEntries(values.filter(([, value]) => value !== "." && value !== ""));
}

const askDrawOrder = () => askKeyword("Enter draw order [Not/Back/Front/beHind/frOnt] <current>");

function* hatch(session: Session): Dialogue {
  const { drawing, variables } = session;
  const search: Search = { islands: true };
  const drawn: Curve[][] = [];
  const areas: PickedArea[] = [];
  const boundaries: DrawingRecord[] = [];
  let style: number | undefined;
  let order: string | undefined;
  for (;;) {
    const answer = yield* askPoint(
      session,
      "Specify internal point or [Properties/Select/draW/Boundaries/Advanced/DRaw/Origin/ANnotative/COlor/LAyer/Transparency] <end>",
    );
    if (answer === undefined) break;
    if (isPoint(answer)) {
      const outlines = outlinesAround(session, answer, search);
      if (outlines.length) areas.push({ seed: toWorld(session, answer), outlines, among: searched(session, search) });
      else fail(session, (say) => say.noHatchBoundary(answer.join(",")));
    } else if (answer === "Properties") style = yield* askPattern(session);
    else if (answer === "Select") boundaries.push(...(yield* askBoundaries(session)));
    else if (answer === "draW") drawn.push(yield* askOutlines(session));
    else if (answer === "Advanced") yield* askAdvanced(session, search);
    else if (answer === "DRaw") order = (yield* askDrawOrder()) ?? order;
    else if (answer === "Transparency") variables.store("HPTRANSPARENCY", (yield* askTransparency()) ?? ".");
    else if (answer === "LAyer") {
      const name = yield* askName('Specify layer or "." to use current');
      if (name && name !== "." && !findEntry(session, "LAYER", name)) fail(session, (say) => say.noLayer(name));
      else if (name) variables.store("HPLAYER", name);
    } else if (answer === "COlor") {
      const color = yield* askName('New hatch color or "." to use current');
      variables.store("HPCOLOR", color.replace(/^_/, "") || variables.text("HPCOLOR"));
      const isSolid = variables.text("HPNAME").toUpperCase() === "SOLID";
      if (!isSolid && /[^.]/.test(yield* askName("New background color")))
        throw missingOption(session, messages().commands.backgroundColor);
    } else throw missingOption(session, answer);
  }
  if (variables.number("HPBOUNDRETAIN"))
    for (const outline of areas.flatMap(({ outlines }) => outlines)) addCurve(drawing, outline);
  const options = { ...currentPattern(session), style: style ?? variables.number("HPISLANDDETECTION") };
  const associative = variables.number("HPASSOC") === 1;
  const setsOf = <Item>(items: Item[]): Item[][] =>
    (variables.number("HPSEPARATE") === 1 ? items.map((each) => [each]) : [items]).filter((set) => set.length);
  const picked = setsOf(areas).map((set) => hatchPicked(drawing, set, { ...options, associative }));
  if (associative && picked.some((each) => !getProp(drawing, each, "associative")))
    guess(session, messages().commands.notAssociative);
  const made = [
    ...picked,
    ...setsOf(drawn.filter((area) => area.length)).map((set) => hatchCurves(drawing, set.flat(), options)),
    ...setsOf(boundaries).map((set) => hatchEntities(drawing, set, { ...options, associative })),
  ];
  for (const record of made) {
    // AutoCAD keeps the pattern's origin in extended data.
    drawing.update(record, withXdata(record.tags, "ACAD", [[1010, ORIGIN]]));
    setProps(drawing, record, hatchAppearance(session));
  }
  if (order === "Back" || order === "Front")
    reorder(drawing, drawing.currentSpace, made, order === "Back" ? "back" : "front");
  else if (order === "beHind" && boundaries.length) reorder(drawing, drawing.currentSpace, made, { under: boundaries });
  else if (order === "beHind") throw missingOption(session, messages().commands.behindFoundBoundary);
}

function* addToHatch(session: Session, record: DrawingRecord): Dialogue {
  guess(session);
  const boundaries: DrawingRecord[] = [];
  for (;;) {
    const answer = yield* askPoint(session, "Specify internal point or [Select/Boundaries] <end>");
    if (answer === undefined) break;
    if (answer !== "Select") throw missingOption(session, isPoint(answer) ? messages().commands.addByPoint : answer);
    boundaries.push(...(yield* askBoundaries(session)));
  }
  if (boundaries.length) addBoundaries(session.drawing, record, loopsOfEntities(session.drawing, boundaries));
}

function* editHatch(session: Session): Dialogue {
  const { drawing } = session;
  const objection = ({ type }: DrawingRecord) => type !== "HATCH" && "Selected object must be a hatch object.";
  const { record } = yield* askObject(session, "Select hatch object", "edit", objection);
  const option = yield* askKeyword(
    "Enter hatch option [DIsassociate/Style/Properties/DRaw/ADd/Remove/Boundary/ASsociate/Hatches/Origin/ANnotative/COlor/LAyer/Transparency] <Properties>",
  );
  if (option === "DIsassociate") drawing.update(record, withoutAssociation(record.tags));
  else if (option === "ADd") yield* addToHatch(session, record);
  else if (option === "LAyer") setProps(drawing, record, { layer: (yield* askEntry(session, "LAYER"))?.name });
  else if (option === "Transparency") setProps(drawing, record, { transparency: yield* askTransparency() });
  else if (option === "Style") setProps(drawing, record, { islands: yield* askKeyword(STYLE_PROMPT) });
  else if (option === "Boundary") {
    if (yield* asksForRegion()) throw missingOption(session, "Region");
    if (yield* confirm("Reassociate hatch with new boundary?", false)) throw missingOption(session, "Reassociate");
    for (const { curves } of hatchLoops(record.tags)) {
      const pieces = curves.map((curve) => addCurve(drawing, curve));
      joinEntities(drawing, pieces, { asPolyline: true });
    }
  } else if (option === undefined || option === "Properties") {
    const { variables } = session;
    const [name, scale, angle] = ["pattern", "scale", "angle"].map((prop) => getProp(drawing, record, prop));
    variables.store("HPNAME", String(name));
    variables.store(name === "_USER" ? "HPSPACE" : "HPSCALE", Number(scale) || 1);
    variables.store("HPANG", toRadians(Number(angle)));
    yield* askPattern(session);
    drawing.update(record, withPattern(drawing, record.tags, currentPattern(session)));
  } else throw missingOption(session, option);
}

export const HATCH_COMMANDS: CommandTable = {
  HATCH: oldHatch,
  "-HATCH": hatch,
  BHATCH: hatch,
  HATCHEDIT: editHatch,
  BOUNDARY: boundary,
  BPOLY: boundary,
};
