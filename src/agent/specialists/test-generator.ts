import { basename } from "node:path";
import { readText } from "../../base/decode.ts";
import { UsageError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { DELIVERY_TARGET } from "../../base/target.ts";
import { mutantsOf } from "../../lisp/analysis/mutants.ts";
import { openDrawing } from "../../storage/open.ts";
import { writeDelivery } from "../../verify/report/delivery.ts";
import { taskPictures } from "../../verify/report/html/task-pictures.ts";
import { describeEffort } from "../../verify/report/report.ts";
import type { VerifyResult } from "../../verify/result.ts";
import { sampleOf } from "../../verify/sample.ts";
import { parseTask, type Task } from "../../verify/task/task.ts";
import { verifyTask } from "../../verify/verify.ts";
import { summaryOf } from "../analysis/survey.ts";
import { describeResult, problemsIn, verifyFor } from "../evidence.ts";
import { ChangeTracker } from "../gates/change-tracker.ts";
import { exclusively, LISP_FILE } from "../gates/file-changes.ts";
import { notVerified } from "../gates/outcome.ts";
import { asData, systemPrompt } from "../prompts.ts";
import type { Run } from "../run.ts";
import { toolsOf } from "../tools/groups.ts";
import { numbered } from "../tools/text-edit.ts";
import { shownPath, subjectFiles } from "../workspace.ts";
import { ChecksAuthor, type FrozenChecks } from "./code/checks-author.ts";
import { addToFolder, freshFolder, specFor } from "./code/handover.ts";
import { CHECKS_GUIDE } from "./code/prompts.ts";
import type { Specialist } from "./types.ts";

/** Extra time allowed for a mutant (a routine broken on purpose), beyond the original's. Mutants often loop for ever. */
const MUTANT_GRACE_SECONDS = 2;

interface Scored {
  checks: FrozenChecks;
  task: Task;
  result: VerifyResult;
  mutation?: { tried: number; killed: number; survivors: string[] };
}

async function score(run: Run, checks: FrozenChecks, main: Task["main"]): Promise<Scored> {
  const { signal } = run;
  const task = parseTask({ spec: checks.spec, main, checks: checks.script });
  const started = performance.now();
  const result = await verifyFor(run, task);
  if (result.verdict === "failed") return { checks, task, result };
  const timeout = Math.ceil((performance.now() - started) / 1000) + MUTANT_GRACE_SECONDS;
  const mutants = sampleOf(mutantsOf(main.text));
  const survivors: string[] = [];
  for (const { text, line, description } of mutants) {
    run.emit({ type: "progress", text: messages().agent.tests.mutant(line, description) });
    const { verdict } = await verifyTask({ ...task, timeout, main: { ...main, text } }, { level: "quick", signal });
    if (verdict !== "failed") survivors.push(`${line}: ${description}`);
  }
  return {
    checks,
    task,
    result,
    mutation: { tried: mutants.length, killed: mutants.length - survivors.length, survivors },
  };
}

function feedback({ result, mutation }: Scored): string | undefined {
  if (result.ok && mutation?.survivors.length === 0) return undefined;
  const survivors = mutation?.survivors.map((survivor) => `This mutant passed too, at line ${survivor}`) ?? [];
  const ask = mutation
    ? "Submit tighter checks, or reply in words if what is left changes nothing."
    : "If your checks are wrong, submit better ones. If the routine is wrong, keep them and say what its fault is.";
  return `${asData("the run", [describeResult(result), ...survivors].join("\n"))}\n${ask}`;
}

export const specialist: Specialist = {
  prompt: `You write checks for an existing AutoLISP routine: for what it is meant to do, with cases that reach each branch.
They are scored by how many small faults put into the code they catch. Call submit_checks.\n\n${CHECKS_GUIDE}`,
  tools: ["inspect", "trial", "user"],
  async work(run, self) {
    const [path] = subjectFiles(run, LISP_FILE);
    if (!path) throw new UsageError("usage", messages().agent.errors.nameLispFile);
    const main = { name: basename(path), path, ...readText(path) };
    const { message, drawing } = run.request;
    const tracker = new ChangeTracker(run);
    const tools = await toolsOf(self.tools, run, tracker);
    tracker.close();
    const author = new ChecksAuthor(run, {
      system: systemPrompt(run, self.prompt),
      tools,
      fixed: { request: message, target: run.settings.target ?? DELIVERY_TARGET, drawing },
      gaveUp: () => false,
    });
    const summary = drawing ? asData("the drawing", summaryOf(await openDrawing(drawing))) : "The drawing is blank.";
    let request: string | undefined = [message, asData(shownPath(run, path), numbered(main.text)), summary]
      .join("\n\n")
      .trim();
    let scored: Scored | undefined;
    let remarks = "";
    for (let attempt = 1; request && attempt <= run.settings.maxRepairs + 1; attempt++) {
      remarks = (await author.consult(request)).text;
      if (!author.frozen || author.frozen === scored?.checks) break;
      scored = await score(run, author.frozen, main);
      run.emit({ type: "verdict", attempt, result: scored.result });
      request = feedback(scored);
    }
    if (!scored)
      return {
        status: "failed",
        answer: notVerified([author.rejection ?? messages().agent.code.noChecks], remarks),
      };

    const { checks, task, result, mutation } = scored;
    const words = messages().agent.tests;
    const pictures = await taskPictures(task, result, run.settings.fontFolders);
    return exclusively(run.folder, () => {
      const folder = run.request.out ?? freshFolder(run, `(${basename(path, ".lsp")}-checks)`);
      const written = writeDelivery(folder, task, result, { summary: checks.plan }, pictures);
      const beside = addToFolder(folder, { "task.yaml": specFor(folder, checks.spec), "verify.lsp": checks.script });
      const lines = [
        ...(mutation ? [words.score(mutation.killed, mutation.tried)] : []),
        ...(mutation?.survivors.map((survivor) => `${words.survived} ${survivor}`) ?? []),
        ...problemsIn(result),
        `${words.folder} ${folder}`,
      ];
      const { verified, ranIn } = messages().agent.code;
      const passed = `${verified} ${describeEffort(result)} ${ranIn(result.target)}`;
      const answer = result.ok ? [passed, ...lines].join("\n") : notVerified(lines, remarks);
      const files = [...Object.values(written), ...beside];
      return {
        status: result.verdict,
        answer,
        verification: result,
        files,
        data: { mutation, folder, code: checks.script },
      };
    });
  },
};
