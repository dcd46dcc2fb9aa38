import { acceptGuessedText } from "../../base/decode.ts";
import { parseTarget } from "../../base/target.ts";
import { serveContained } from "../../hosts/contained.ts";
import { asWarning } from "./blame.ts";
import { Library } from "./library.ts";
import { LibraryReader } from "./read-library.ts";
import { sampleDrawing } from "./sample-drawing.ts";
import { tryCommand } from "./try-command.ts";
import type { HealthJob, Verdict } from "./types.ts";

// Each verdict is sent as progress, so that a command which kills the worker costs only its own.
// An empty one comes first, to say that the library has been read.
serveContained((job: HealthJob, progress) => {
  acceptGuessedText();
  const library = new Library(job.folder, job.paths);
  const target = parseTarget(job.target);
  const reader = new LibraryReader(library, target);
  const drawing = sampleDrawing();
  progress("");
  for (const command of job.commands.flatMap((index) => library.commands[index] ?? [])) {
    const reach = library.reachableFrom(command);
    const read = reader.about(command, reach);
    const lack = reader.lackOfLisp(command);
    const { status, findings }: Verdict = lack
      ? { status: "fails", findings: [lack] }
      : tryCommand({ library, command, reach, drawing, target }, reader.hasFaults(command));
    // The linter's findings are only warnings, since they may lie in code that never runs.
    progress(JSON.stringify({ status, findings: [...findings, ...read.map(asWarning)] } satisfies Verdict));
  }
});
