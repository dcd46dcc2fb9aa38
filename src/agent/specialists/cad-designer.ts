import { resolve } from "node:path";
import { DRAWING_FILE } from "../gates/file-changes.ts";
import type { Run } from "../run.ts";
import { DRAWING_GUIDE } from "../tools/guides.ts";
import { freshPath, subjectFiles } from "../workspace.ts";
import { gatedStep } from "./gated-step.ts";
import type { Specialist } from "./types.ts";

function drawingOf(run: Run): string | undefined {
  const given = run.request.drawing ?? subjectFiles(run, DRAWING_FILE)[0] ?? run.request.out;
  return given ?? (run.settings.host === "embedded" ? freshPath(resolve(run.folder, "design"), ".dxf") : undefined);
}

export const specialist: Specialist = {
  prompt: `You draw in CAD, with the verbs; \`help\` shows each type's properties. Work out the sizes first. Then set up units and
layers, and draw at full size, in batches, each thing on its layer. Use \`check\` for overlap, adjacency and containment, and
\`view\` to see your work. Change only what was asked.

${DRAWING_GUIDE}`,
  tools: ["draw", "read", "user"],
  work: (run, self) =>
    gatedStep({ ...run, request: { ...run.request, drawing: drawingOf(run) } }, self, { mustDraw: true }),
};
