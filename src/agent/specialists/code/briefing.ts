import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { stringify } from "yaml";
import { readText } from "../../../base/decode.ts";
import { explained } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import { saveUserSettings } from "../../../base/settings.ts";
import { FIELDS } from "../../../base/settings-fields.ts";
import { DELIVERY_TARGET } from "../../../base/target.ts";
import { openDrawing } from "../../../storage/open.ts";
import { summaryOf } from "../../analysis/survey.ts";
import { allFunctions } from "../../funlib/library.ts";
import { describeFunction, recommendFunctions } from "../../funlib/search.ts";
import { LISP_FILE } from "../../gates/file-changes.ts";
import { headAndTail } from "../../long-text.ts";
import { asData, requestBriefing } from "../../prompts.ts";
import type { Run } from "../../run.ts";
import { subjectFiles } from "../../workspace.ts";
import type { FrozenChecks } from "./checks-author.ts";

const RECOMMENDATIONS = 5;
const DATA_CHARACTERS = 2000;
const TRIES_AT_RELEASE = 3;

export const dataFilesOf = (run: Run): string[] => (run.request.files ?? []).filter((file) => !LISP_FILE.test(file));

/** Returns the user's CAD release. The user is asked once, and the answer is kept. */
export async function releaseOf(run: Run): Promise<string> {
  let label = messages().agent.code.whichRelease;
  for (let tries = 0; !run.settings.target && tries < TRIES_AT_RELEASE; tries++) {
    const answers = await run.ask([{ id: "target", type: "text", label, default: DELIVERY_TARGET }]);
    if (!answers) break;
    try {
      run.settings.target = FIELDS.target.parse(answers.target || DELIVERY_TARGET, run.folder);
    } catch (error) {
      label = explained(error);
    }
    if (run.settings.target) saveUserSettings({ target: run.settings.target });
  }
  return run.settings.target ?? DELIVERY_TARGET;
}

/** Returns the routine to fix or extend: the file given, or else the last one that this conversation delivered. */
export function existingRoutine(run: Run): { title: string; code: string } | undefined {
  const [given] = subjectFiles(run, LISP_FILE);
  if (given) return { title: `${basename(given)}, the routine to fix or extend`, code: readText(given).text };
  const last = run.state.lastDelivery && join(run.state.lastDelivery, "main.lsp");
  if (!last || !existsSync(last)) return undefined;
  return { title: "the routine delivered earlier, in case this request is about it", code: readText(last).text };
}

/** Writes the briefing that both the author of the checks and the author of the routine receive. */
export async function commonBriefing(run: Run, target: string): Promise<string> {
  const { message, drawing } = run.request;
  const existing = existingRoutine(run);
  const recommended = recommendFunctions(allFunctions(run.settings), message, target, RECOMMENDATIONS);
  const data = dataFilesOf(run);
  return [
    requestBriefing(run),
    `Target release: ${target}`,
    drawing
      ? asData("the drawing", summaryOf(await openDrawing(drawing)))
      : "No drawing is given: it is blank, and metric.",
    existing && asData(existing.title, existing.code),
    ...data.map((file) =>
      asData(`${basename(file)}, which findfile finds`, headAndTail(readText(file).text, DATA_CHARACTERS)),
    ),
    recommended.length > 0 && asData("functions that may help", recommended.map(describeFunction).join("\n")),
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** Reduces a selector to its types, each named once. */
const typesIn = (selector: string): string =>
  [...new Set(selector.replace(/\[(?:"(?:\\"|[^"])*"|[^\]])*]/g, "").split(","))].join(",");

/** Describes the task for the routine's author, leaving out what would reveal the held-out (hidden) test case. */
export function planBriefing({ plan, spec, heldOut }: FrozenChecks): string {
  const { run, inputs, conditions } = spec;
  const cases = spec.cases?.filter(({ name }) => name !== heldOut);
  const kinds = spec.mayChange?.map(({ action, select, props }) =>
    [action, typesIn(select), props && `(${props.join(", ")})`].filter(Boolean).join(" "),
  );
  const mayChange = [...new Set(kinds)];
  return `Plan: ${plan}\n\n${stringify({ run, inputs, mayChange, conditions, cases: cases?.length ? cases : undefined })}`;
}

/** Describes what differs between two results of `planBriefing`, if anything. An unchanged plan is not repeated. */
export function planRevision(before: string, after: string): string | undefined {
  if (before === after) return undefined;
  const words = messages().agent.repair;
  const termsAt = after.lastIndexOf("\n\nrun:");
  return termsAt >= 0 && before.startsWith(after.slice(0, termsAt + "\n\nrun:".length))
    ? words.termsRevised + after.slice(termsAt)
    : `${words.planRevised}\n${after}`;
}
