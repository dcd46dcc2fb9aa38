import { messages } from "../../../base/messages/messages.ts";
import { annotateByStyle } from "../../../drawing/annotative/contexts.ts";
import { addDimension, type DimensionGeometry } from "../../../drawing/dimensions/dimension.ts";
import { type DrawingRecord, isSpace } from "../../../drawing/drawing.ts";
import { addTable } from "../../../drawing/grids/table.ts";
import { addMultileader } from "../../../drawing/multileaders/write.ts";
import { createEntity, type PropInputs } from "../../../drawing/objects/index.ts";
import { flagAttributes } from "../../../editing/blocks.ts";
import { addEmptyHatch } from "../../../editing/hatch.ts";
import { addLeader } from "../../../editing/leader.ts";
import { addMultiline, multilineStyle } from "../../../editing/multiline.ts";
import { addViewport } from "../../../editing/viewports.ts";
import { numberTag } from "../../../formats/tags.ts";
import { magnitude, midpoint, subtract, toDegrees, type Vec3, Z_AXIS } from "../../../geometry/vector.ts";
import type { Value } from "../../../lisp/values.ts";
import { attachFile, findBlock } from "../../commands/manage/drawing-files.ts";
import { Refusal } from "../../input/initget.ts";
import type { Session } from "../../session.ts";
import { automationError, edit, guess, keyNotFound, type Members, objectOf, type Reader } from "../com/com.ts";
import { boolean, double, integer, optional, output, point, pointsOf, text } from "../com/readers.ts";
import { NULL } from "../com/variant.ts";
import { entityArgument, entityArray, objectArray, type RecordSelf } from "../record.ts";
import { gradientTags, patternNamed } from "./hatches.ts";
import { addRegions } from "./regions.ts";
import { attributeModes } from "./texts.ts";

const add = (self: RecordSelf, type: string, props: PropInputs): Value =>
  objectOf(self, createEntity(self.drawing, type, props, self.record));

function dimension(self: RecordSelf, geometry: DimensionGeometry): Value {
  const record = addDimension(self.drawing, geometry, self.record);
  if (annotateByStyle(self.drawing, record)) self.session.runtime.guessed.add(messages().autocad.guesses.addDimension);
  return objectOf(self, record);
}

function insert(self: RecordSelf, position: Vec3, name: string, scale: Vec3, rotation: number, array = {}): Value {
  // If the name is that of a DWG file, the file redefines the block of the same name.
  const block = self.drawing.block(name) ?? findBlock(self.session, /\.dwg$/i.test(name) ? `${name}=` : name);
  if (block instanceof Refusal) throw automationError("Filer error", messages().activex.noSuchBlock(name));
  return add(self, "insert", { name: block.name, position, scale, rotation: toDegrees(rotation), ...array });
}

const tangent = (direction: Vec3): Vec3 | undefined => (magnitude(direction) > 0 ? direction : undefined);
const annotationArgument: Reader<DrawingRecord | undefined> = (value, call) =>
  value === NULL ? undefined : optional(entityArgument)(value, call);

/** The `Add…` methods with which a space or block creates entities. Points are in WCS. */
export const drawingMembers = (): Members<RecordSelf> => ({
  AddLine: edit([point, point], (self, start, end) => add(self, "line", { start, end })),
  AddPoint: edit([point], (self, position) => add(self, "point", { position })),
  AddCircle: edit([point, double], (self, center, radius) => add(self, "circle", { center, radius })),
  AddArc: edit([point, double, double, double], (self, center, radius, start, end) =>
    add(self, "arc", { center, radius, startAngle: toDegrees(start), endAngle: toDegrees(end) }),
  ),
  AddEllipse: edit([point, point, double], (self, center, majorAxis, ratio) =>
    add(self, "ellipse", { center, majorAxis, ratio }),
  ),
  AddLightWeightPolyline: edit([pointsOf(2, 2)], (self, points) => add(self, "polyline", { points })),
  AddPolyline: edit([pointsOf(3, 2)], (self, points) =>
    add(self, "polyline2d", { points: points.map(([x, y]) => [x, y, 0]) }),
  ),
  Add3DPoly: edit([pointsOf(3, 2)], (self, points) => add(self, "polyline3d", { points })),
  AddSpline: edit([pointsOf(3, 2), point, point], (self, fitPoints, start, end) =>
    add(self, "spline", { fitPoints, startTangent: tangent(start), endTangent: tangent(end) }),
  ),
  AddRay: edit([point, point], (self, start, through) =>
    add(self, "ray", { start, direction: subtract(through, start) }),
  ),
  AddXline: edit([point, point], (self, start, through) =>
    add(self, "xline", { start, direction: subtract(through, start) }),
  ),
  AddSolid: edit([point, point, point, point], (self, ...points) => add(self, "solid", { points })),
  Add3DFace: edit([point, point, point, point], (self, ...points) => add(self, "3dface", { points })),
  AddTrace: edit([pointsOf(3, 4, 4)], (self, points) => add(self, "trace", { points })),
  AddText: edit([text, point, double], (self, content, position, height) =>
    add(self, "text", { text: content, position, height }),
  ),
  AddMText: edit([point, double, text], (self, position, width, content) =>
    add(self, "mtext", { text: content, position, width }),
  ),
  AddAttribute: edit(
    [double, integer, text, point, text, text],
    (self, height, mode, prompt, position, tag, content) => {
      const made = add(self, "attdef", { height, prompt, position, tag, text: content, ...attributeModes(mode) });
      if (!isSpace(self.record)) flagAttributes(self.drawing, self.record);
      return made;
    },
  ),
  AddPViewport: edit([point, double, double], (self, center, width, height) => {
    if (!isSpace(self.record) || self.record === self.drawing.modelSpace) throw automationError("Not in paperspace");
    return objectOf(self, addViewport(self.drawing, self.record, { center, width, height, on: false }));
  }),
  InsertBlock: edit(
    [point, text, double, double, double, double, optional(text)],
    (self, position, name, x, y, z, rotation) => insert(self, position, name, [x, y, z], rotation),
  ),
  AttachExternalReference: edit(
    [text, text, point, double, double, double, double, boolean, optional(text)],
    (self, file, name, position, x, y, z, rotation, overlay) => {
      const xref = attachFile(self.session, `${name}=${file}`, overlay);
      if (!xref) throw automationError("File access error");
      return insert(self, position, xref.name, [x, y, z], rotation);
    },
  ),
  AddMInsertBlock: edit(
    [point, text, double, double, double, double, integer, integer, double, double, optional(text)],
    (self, position, name, x, y, z, rotation, rows, columns, rowSpacing, columnSpacing) =>
      insert(self, position, name, [x, y, z], rotation, { rows, columns, rowSpacing, columnSpacing }),
  ),
  AddHatch: edit([integer, text, boolean, optional(integer)], (self, type, name, associative, kind) => {
    const pattern = kind === 1 ? "SOLID" : patternNamed(type, name);
    const hatch = addEmptyHatch(self.drawing, { pattern, associative, space: self.record });
    if (kind === 1) self.drawing.update(hatch, [...hatch.tags, ...gradientTags(name)]);
    self.session.state(OpenHatches).add(hatch);
    return objectOf(self, hatch);
  }),
  AddLeader: edit([pointsOf(3, 2), annotationArgument, integer], (self, points, annotation, type) => {
    const spec = { points, arrow: (type & 2) !== 0, spline: (type & 1) !== 0, annotation };
    return objectOf(self, addLeader(self.drawing, spec, self.record));
  }),
  AddMLeader: edit([pointsOf(3, 2), optional(output)], (self, points, setIndex) => {
    guess(self, messages().activex.multileaderText);
    setIndex?.(0);
    return objectOf(self, addMultileader(self.drawing, points, self.record));
  }),
  AddMLine: edit([pointsOf(3, 2)], (self, points) => {
    const { variables } = self.session;
    const style = multilineStyle(self.drawing, variables.text("CMLSTYLE"));
    if (!style) throw keyNotFound(messages().activex.noMultilineStyle(variables.text("CMLSTYLE")));
    const settings = { style, scale: variables.number("CMLSCALE"), justification: variables.number("CMLJUST") };
    const multiline = { points, normal: Z_AXIS, closed: false, ...settings };
    return objectOf(self, addMultiline(self.drawing, multiline, self.record));
  }),
  AddRegion: edit([entityArray], (self, boundaries) => objectArray(self, addRegions(self, boundaries))),
  AddTable: edit([point, integer, integer, double, double], (self, position, rows, columns, rowHeight, columnWidth) =>
    objectOf(self, addTable(self.drawing, { position, rows, columns, rowHeight, columnWidth }, self.record)),
  ),
  AddDimAligned: edit([point, point, point], (self, first, second, location) =>
    dimension(self, { kind: "aligned", first, second, location }),
  ),
  AddDimRotated: edit([point, point, point, double], (self, first, second, location, rotation) =>
    dimension(self, { kind: "linear", first, second, location, rotation }),
  ),
  AddDimAngular: edit([point, point, point, point], (self, vertex, first, second, location) =>
    dimension(self, { kind: "angular", firstLine: [vertex, first], secondLine: [vertex, second], location }),
  ),
  AddDim3PointAngular: edit([point, point, point, point], (self, vertex, first, second, location) =>
    dimension(self, { kind: "angular3", vertex, first, second, location }),
  ),
  AddDimArc: edit([point, point, point, point], (self, center, first, second, location) =>
    dimension(self, { kind: "arc", center, first, second, location }),
  ),
  AddDimRadial: edit([point, point, double], (self, center, chordPoint, leaderLength) =>
    dimension(self, { kind: "radius", center, chordPoint, leaderLength }),
  ),
  AddDimDiametric: edit([point, point, double], (self, chordPoint, far, leaderLength) =>
    dimension(self, { kind: "diameter", center: midpoint(chordPoint, far), chordPoint, leaderLength }),
  ),
  AddDimOrdinate: edit([point, point, boolean], (self, feature, leaderEnd, useX) =>
    dimension(self, { kind: "ordinate", feature, leaderEnd, axis: useX ? "x" : "y" }),
  ),
});

/** Tracks hatches that have no loop yet. They would make the file invalid, so any left at the end are reported and erased. */
class OpenHatches extends Set<DrawingRecord> {
  constructor(session: Session) {
    super();
    session.onFinish(() => {
      for (const hatch of this) {
        if (session.drawing.record(hatch.handle) !== hatch || numberTag(hatch.tags, 91) > 0) continue;
        session.drawing.remove(hatch);
        session.reportError("silent-failure", messages().activex.hatchWithoutBoundary, messages().activex.appendLoop);
      }
      this.clear();
    });
  }
}
