import { existsSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { z } from "zod";
import { writeAtomically } from "../../base/files.ts";
import { homePath } from "../../base/home.ts";
import { parseTask } from "../../verify/task/task.ts";
import { describeResult, verifyFor } from "../evidence.ts";
import type { ChangeTracker } from "../gates/change-tracker.ts";
import { addToMemory, rememberTool } from "../memory.ts";
import type { Run } from "../run.ts";
import { ConversationLog, listConversations } from "../store/conversation-log.ts";
import { writeTaskFiles } from "../store/routines.ts";
import { findRoutine, RECENT } from "../tools/history.ts";
import { defineTool, refusal, type Tool } from "../tools/tool.ts";
import { writablePath } from "../workspace.ts";
import { gatedStep } from "./gated-step.ts";
import { findSpecialist, PROJECT_AGENTS } from "./registry.ts";
import type { Specialist } from "./types.ts";

const slug = z.string().regex(/^[a-z0-9][a-z0-9-]{0,63}$/);
const oneLine = z.string().regex(/^.{1,300}$/);

function allUserWords(): string[] {
  const events = listConversations()
    .slice(0, RECENT)
    .flatMap(({ id }) => new ConversationLog(id).events);
  return events.flatMap((event) => (event.type === "start" ? event.request : []));
}

function fileSkillTool(run: Run): Tool {
  return defineTool({
    name: "file_skill",
    description:
      "Verifies a stored routine again and, if it passes, files it as a skill that funlib and `code` can reuse.",
    input: z.object({ routine: z.string().describe("Its id"), name: slug, description: oneLine }),
    async run({ routine, name, description }) {
      const { files, request } = findRoutine(routine);
      const folder = homePath("skills", name);
      if (existsSync(join(folder, "SKILL.md"))) return refusal(`There is already a skill ${name}.`);
      const task = parseTask({ spec: files["task.yaml"], main: files["main.lsp"], checks: files["verify.lsp"] });
      const result = await verifyFor(run, task);
      if (!result.ok) return refusal(`Not filed. ${describeResult(result)}`);
      const usage = `Load main.lsp and call \`${task.cases[0]!.run}\`. Verified for ${result.target} on the ${result.host} host.`;
      writeTaskFiles(folder, files);
      writeAtomically(
        join(folder, "SKILL.md"),
        `---\n${stringify({ name, description }, { lineWidth: 0 })}---\n\n${request}\n\n${usage}\n`,
      );
      addToMemory(`funlib has a verified skill, ${name}.`);
      return `Filed in ${folder}.`;
    },
  });
}

function draftSpecialistTool(run: Run, tracker: ChangeTracker): Tool {
  return defineTool({
    name: "draft_specialist",
    description:
      "Drafts a new specialist from a built-in one, whose tools and gate it keeps. The user installs the draft.",
    input: z.object({
      name: slug,
      from: z.string(),
      description: oneLine,
      prompt: z.string().min(1).describe("What to add"),
    }),
    async run({ name, from, description, prompt }) {
      const head = stringify({ description, extends: findSpecialist(from, run.folder).name });
      const path = writablePath(run, `${name}.agent.md`);
      if (existsSync(path)) return refusal(`${name}.agent.md is already there.`);
      await tracker.writing(path, () => writeAtomically(path, `---\n${head}---\n${prompt}\n`));
      return `Drafted ${name}.agent.md. It takes effect once the user moves it into ${PROJECT_AGENTS}.`;
    },
  });
}

export const specialist: Specialist = {
  prompt: `You keep what is worth keeping. Start with list_history. From conversations, remember the user's lasting standards
and preferences, in their exact words. File verified routines of general use as skills. Then say what you learnt and kept.`,
  tools: ["history", "read", "write"],
  work: (run, self) =>
    gatedStep(run, self, {
      tools: (tracker) => [rememberTool(allUserWords), fileSkillTool(run), draftSpecialistTool(run, tracker)],
    }),
};
