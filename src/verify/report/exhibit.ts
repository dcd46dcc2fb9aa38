import type { Shrunk } from "../trials/counterexample.ts";
import type { Step } from "../trials/scene.ts";

/** The files that illustrate a counterexample, which is a drawing on which the routine goes wrong. */
export interface Exhibit {
  /** The counterexample's drawing, before the routine ran. */
  dxf: Uint8Array;
  /** An SVG picture of that drawing, with the routine's changes highlighted. */
  svg?: string;
}

/** Makes POINT entities show as crosses, since a dot is too small to see in a picture. */
const pointsAsCrosses: Step = ({ drawing }) => drawing.variables.set("PDMODE", 3);

/** Makes a counterexample's DXF file and, if `fontFolders` is given, its picture. The renderer is loaded on demand. */
export async function exhibitFor({ lab, fault }: Shrunk, fontFolders?: readonly string[]): Promise<Exhibit> {
  const { writeDxf } = await import("../../storage/dxf/write.ts");
  const { steps } = fault.attempt;
  const dxf = lab.inspect(({ drawing }) => writeDxf(drawing, false).bytes, ...steps);
  if (!fontFolders) return { dxf };
  const { reportPictures } = await import("./html/pictures.ts");
  const { run } = lab.run([...steps, pointsAsCrosses], { checks: "none" });
  return { dxf, svg: reportPictures(run.session.drawing, run.start, [...fontFolders])?.difference };
}
