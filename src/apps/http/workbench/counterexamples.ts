// Keeps the drawings of counterexamples for the viewer, since a finding describes one but does not hold its drawing.
import { digest } from "../../../agent/store/json-files.ts";
import { writeAtomically } from "../../../base/files.ts";
import type { VerifyResult } from "../../../verify/result.ts";
import { exhibitOf } from "../../../verify/verify.ts";
import { counterexampleName } from "./drawing-names.ts";
import type { ProjectFiles } from "./project-files.ts";

export const counterexamplePath = (files: ProjectFiles, name: string): string =>
  files.path("counterexamples", `${digest(name)}.dxf`);

export function keepCounterexamples(files: ProjectFiles, { findings }: VerifyResult): void {
  for (const counterexample of findings.flatMap((finding) => finding.counterexample ?? [])) {
    const dxf = exhibitOf(counterexample)?.dxf;
    if (dxf) writeAtomically(counterexamplePath(files, counterexampleName(counterexample)), dxf);
  }
}
