import { UsageError } from "../../base/errors.ts";
import type { Localized } from "../../base/language.ts";
import { openDrawing } from "../../storage/open.ts";
import { writeSchedule } from "../analysis/schedule.ts";
import { RULES, standardsProblems } from "../analysis/standards.ts";
import { describeSurvey, survey } from "../analysis/survey.ts";
import { DRAWING_FILE, exclusively } from "../gates/file-changes.ts";
import type { Outcome, Run } from "../run.ts";
import { SELECTOR_GUIDE } from "../tools/guides.ts";
import { type Computed, explain, gatedStep, type Specialist, subjectFiles } from "./specialist.ts";

const WORDS: Localized<{ problems: string; none: string; schedule(rows: number, path: string): string }> = {
  en: {
    problems: "Standards:",
    none: "nothing found",
    schedule: (rows, path) => `Wrote ${path}, and read back its ${rows} rows.`,
  },
  zh: { problems: "制图规范：", none: "未发现问题", schedule: (rows, path) => `已写入 ${path}，回读确认 ${rows} 行。` },
};

async function analyse(run: Run, path: string): Promise<Computed> {
  const words = WORDS[run.language];
  const drawing = await openDrawing(path);
  const facts = survey(drawing);
  const problems = standardsProblems(drawing);
  const lines = problems.map(({ rule, count, examples }) => {
    const more = count > examples.length ? ", …" : "";
    return `  ${RULES[rule]!.words[run.language]} (${count}): ${examples.join(", ")}${more}`;
  });
  const report = [describeSurvey(facts, run.language), words.problems, lines.join("\n") || `  ${words.none}`].join(
    "\n",
  );
  return { report, data: { ...facts, problems } };
}

async function schedule(run: Run, path: string): Promise<Outcome> {
  const { schedule: wanted, out } = run.request;
  if (!wanted || !out)
    throw new UsageError("usage", "A schedule needs both --select and --out.", "Or set a model, and ask in words.");
  const drawing = await openDrawing(path);
  const rows = await exclusively(run.folder, () => writeSchedule(drawing, wanted, out));
  return { status: "verified", answer: WORDS[run.language].schedule(rows, out), files: [out], data: { rows } };
}

export const specialist: Specialist = {
  prompt: `You analyse drawings and pictures of drawings, and change nothing. Answer the question from the computed report and
from queries; with no question, say in a few lines what the drawing is and which problems matter. Take every number from a tool.
For a schedule, table or list of quantities, call schedule.

${SELECTOR_GUIDE}`,
  tools: ["inspect", "schedule", "read", "user"],
  async work(run, self) {
    const drawing = run.request.drawing ?? subjectFiles(run, DRAWING_FILE)[0];
    if (!drawing) {
      if (run.request.images?.length || (run.stream && run.request.message)) return gatedStep(run, self);
      throw new UsageError("no-drawing", "There is nothing to analyse.", "Give --dwg FILE or --image FILE.");
    }
    if (run.request.schedule || (run.request.out && !run.stream)) return schedule(run, drawing);
    const computed = { ...(await analyse(run, drawing)), background: run.request.message !== "" };
    return explain({ ...run, request: { ...run.request, drawing } }, self, computed);
  },
};
