import { CadproofError, UsageError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { readTable } from "../../base/table.ts";
import { openDrawing } from "../../storage/open.ts";
import { VerbSession } from "../../verbs/core/session.ts";
import { runVerb } from "../../verbs/index.ts";
import { standardsProblems } from "../analysis/standards.ts";
import { describeSurvey, survey } from "../analysis/survey.ts";
import { DRAWING_FILE, exclusively } from "../gates/file-changes.ts";
import type { Outcome, Run } from "../run.ts";
import { SELECTOR_GUIDE } from "../tools/guides.ts";
import { subjectFiles } from "../workspace.ts";
import { type Computed, explain } from "./explain.ts";
import { gatedStep } from "./gated-step.ts";
import type { Specialist } from "./types.ts";

async function analyse(path: string): Promise<Computed> {
  const words = messages().agent.analysis;
  const drawing = await openDrawing(path);
  const facts = survey(drawing);
  const problems = standardsProblems(drawing);
  const lines = problems.map(({ rule, count, examples }) => {
    const more = count > examples.length ? ", …" : "";
    return `  ${words.rules[rule]} (${count}): ${examples.join(", ")}${more}`;
  });
  const report = [describeSurvey(facts), words.standards, lines.join("\n") || `  ${words.none}`].join("\n");
  return { report, data: { ...facts, problems } };
}

async function schedule(run: Run, path: string): Promise<Outcome> {
  const { schedule: wanted, out } = run.request;
  if (!wanted || !out) throw new UsageError("usage", ...messages().agent.errors.scheduleNeeds);
  const props = { output: out, columns: wanted.columns, importable: false };
  const args = { selector: wanted.selector, dwg: path, props, force: true };
  const { reply, exitCode } = await exclusively(run.folder, () =>
    runVerb(new VerbSession({ folder: run.folder }), "export", args),
  );
  const { error } = reply;
  if (error) throw new (exitCode === 2 ? UsageError : CadproofError)(error.code, error.message, error.suggestion);
  const rows = (await readTable(out)).rows.length;
  return { status: "verified", answer: messages().agent.analysis.schedule(rows, out), files: [out], data: { rows } };
}

export const specialist: Specialist = {
  prompt: `You analyse drawings and pictures of drawings, and change nothing. Answer the question from the computed report and
from queries; with no question, say in a few lines what the drawing is and which problems matter. Take every number from a tool.
For a schedule, table or list of quantities, call export. Never retype rows yourself.

${SELECTOR_GUIDE}`,
  tools: ["inspect", "read", "user"],
  async work(run, self) {
    const drawing = run.request.drawing ?? subjectFiles(run, DRAWING_FILE)[0];
    if (!drawing) {
      if (run.request.images?.length || (run.stream && run.request.message)) return gatedStep(run, self);
      throw new UsageError("no-drawing", ...messages().agent.errors.nothingToAnalyse);
    }
    if (run.request.schedule || (run.request.out && !run.stream)) return schedule(run, drawing);
    const computed = { ...(await analyse(drawing)), background: run.request.message !== "" };
    return explain({ ...run, request: { ...run.request, drawing } }, self, computed);
  },
};
