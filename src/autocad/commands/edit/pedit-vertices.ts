// Implements PEDIT's Edit vertex option, which moves a marker from vertex to vertex of a 2D polyline.

import { messages } from "../../../base/messages/messages.ts";
import type { DrawingRecord } from "../../../drawing/drawing.ts";
import { replaceCurve, requireCurve } from "../../../drawing/objects/curve-records.ts";
import { is3dPolyline } from "../../../drawing/objects/entities/polyline.ts";
import { ocsToWorld, worldToOcs } from "../../../geometry/matrix.ts";
import type { Vec3 } from "../../../geometry/vector.ts";
import { toWorld } from "../../coordinates.ts";
import type { Session } from "../../session.ts";
import { askDistance, askKeyword, askPoint } from "../prompts/ask.ts";
import { type Dialogue, missingOption } from "../prompts/dialogue.ts";

export function* editVertices(session: Session, record: DrawingRecord): Dialogue {
  const { drawing } = session;
  const curve = requireCurve(drawing, record, "edit");
  if (curve.kind !== "polyline" || is3dPolyline(record)) throw missingOption(session, messages().commands.vertexIn3d);
  const vertices = [...curve.vertices];
  const elevation = worldToOcs(vertices[0]!.point, curve.normal)[2];
  function* askPlace(): Dialogue<Vec3> {
    const [x, y] = worldToOcs(toWorld(session, yield* askPoint(session, "Specify location for vertex")), normal);
    return ocsToWorld([x, y, elevation], normal);
  }
  const { normal } = curve;
  const moved = (index: number, way: string): number =>
    Math.max(0, Math.min(vertices.length - 1, index + (way === "Next" ? 1 : -1)));
  for (let [at, way] = [0, "Next"]; ; ) {
    const option = yield* askKeyword(
      "Enter a vertex editing option [Next/Previous/Break/Insert/Move/Regen/Straighten/Tangent/Width/eXit] <N>",
    );
    const vertex = vertices[at]!;
    if (option === "eXit") return;
    if (option === "Break" || option === "Tangent") throw missingOption(session, `Edit vertex ${option}`);
    if (option === undefined || option === "Next" || option === "Previous") {
      way = option ?? way;
      at = moved(at, way);
      continue;
    }
    if (option === "Move") vertices[at] = { ...vertex, point: yield* askPlace() };
    else if (option === "Insert") vertices.splice(++at, 0, { ...vertex, point: yield* askPlace(), bulge: 0 });
    else if (option === "Width") {
      const start = yield* askDistance(session, "Specify starting width for next segment <current>", "notNegative");
      const startWidth = start ?? vertex.startWidth;
      const end = yield* askDistance(session, "Specify ending width for next segment <the same>", "notNegative");
      vertices[at] = { ...vertex, startWidth, endWidth: end ?? startWidth };
    } else if (option === "Straighten") {
      const askStep = () => askKeyword("Enter an option [Next/Previous/Go/eXit] <N>");
      let [other, step] = [at, yield* askStep()];
      for (; step !== "Go" && step !== "eXit"; step = yield* askStep()) other = moved(other, step ?? "Next");
      if (step === "eXit") continue;
      const span = Math.max(1, Math.abs(other - at));
      at = Math.min(at, other);
      vertices.splice(at, span, { ...vertices[at]!, bulge: 0 });
    }
    replaceCurve(drawing, record, { ...curve, vertices: [...vertices] });
  }
}
