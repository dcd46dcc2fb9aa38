import type { Shrunk } from "../trials/counterexample.ts";
import type { Step } from "../trials/scene.ts";

/** What a counterexample is shown with. */
export interface Exhibit {
  /** The small drawing, as the routine found it. */
  dxf: Uint8Array;
  /** An SVG picture of that drawing, with what the routine did to it marked. */
  svg?: string;
}

/** A point that is drawn as a dot is lost in a picture. */
const pointsAsCrosses: Step = ({ drawing }) => drawing.variables.set("PDMODE", 3);

/** The writer and the renderer are loaded only when there is something to show. Without font folders there is no picture. */
export async function exhibitFor({ lab, fault }: Shrunk, fontFolders?: readonly string[]): Promise<Exhibit> {
  const { writeDxf } = await import("../../storage/dxf/write.ts");
  const { steps } = fault.attempt;
  const dxf = lab.inspect(({ drawing }) => writeDxf(drawing, false).bytes, ...steps);
  if (!fontFolders) return { dxf };
  const { reportPictures } = await import("./html/pictures.ts");
  const { run } = lab.run([...steps, pointsAsCrosses], { checks: "none" });
  return { dxf, svg: reportPictures(run.session.drawing, run.start, [...fontFolders])?.difference };
}
