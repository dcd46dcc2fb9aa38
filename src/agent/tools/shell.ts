import { lstatSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { realLocation } from "../../base/files.ts";
import { messages } from "../../base/messages/messages.ts";
import { type ChangeTracker, PROJECT_CHECK } from "../gates/change-tracker.ts";
import { kindOf } from "../gates/file-changes.ts";
import { alteredInCheck, checkCommandOf, checkDefinition, installedTools, testsOf } from "../gates/project-check.ts";
import { headAndTail } from "../long-text.ts";
import type { Run } from "../run.ts";
import { type CommandOptions, type CommandResult, DEFAULT_COMMAND_SECONDS, runCommand } from "./sandbox.ts";
import { SHELL } from "./shell-syntax.ts";
import { defineTool, refusal, type Tool, type ToolOutput } from "./tool.ts";

const LONGEST_COMMAND_SECONDS = 1800;
const FAILURE_CHARACTERS = 4000;
const SAVE_STATE =
  "const {PWD, OLDPWD, SHLVL, _, ...variables} = process.env;" +
  "require('fs').writeFileSync(process.argv[1], JSON.stringify({folder: process.cwd(), variables}))";
const shellState = z.object({ folder: z.string(), variables: z.record(z.string(), z.string()) });

const report = ({ code, output }: CommandResult): ToolOutput => ({
  ok: code === 0,
  text: `${output.trimEnd()}\n[exit code ${code ?? "none: stopped"}]`.trimStart(),
});

/** Makes separate shell processes act as one session: each starts with the folder and variables that the last left. */
function persistent(run: Run, command: string): Omit<CommandOptions, "shown"> {
  return {
    start: run.state.shell,
    script(scratch) {
      return SHELL.thenAlways(command, [process.execPath, "-e", SAVE_STATE, join(scratch, "state.json")]);
    },
    collect(scratch) {
      const path = join(scratch, "state.json");
      if (!lstatSync(path, { throwIfNoEntry: false })?.isFile()) return;
      run.state.shell = shellState.parse(JSON.parse(readFileSync(path, "utf8")));
    },
  };
}

export function shellTools(run: Run, tracker: ChangeTracker): Tool[] {
  const watched = (options: CommandOptions): Promise<CommandResult> =>
    tracker.watching(async () => {
      const before = installedTools(run);
      const result = await runCommand(run, options);
      run.state.toolsAltered ||= installedTools(run) !== before;
      return result;
    });

  /** Returns a reason not to trust the project's test command: it was altered, and the user has not accepted that. */
  async function reasonToDistrust(command: string): Promise<string | undefined> {
    const words = messages().agent.approval;
    const altered = [
      ...alteredInCheck(run, run.state.originalCheck ?? {}),
      ...(run.state.toolsAltered ? [words.installedTools] : []),
    ];
    if (altered.length === 0) return undefined;
    const reason = words.checkChanged(altered.join(", "));
    if (!(await run.approve(words.acceptCheck(command), reason))) return reason;
    run.state.originalCheck = checkDefinition(run);
    run.state.toolsAltered = false;
    return undefined;
  }

  async function runCheck(): Promise<ToolOutput> {
    const command = checkCommandOf(run);
    if (!command) return refusal("This project has no check command. Tell the user to set checkCommand.");
    const doubt = await reasonToDistrust(command);
    if (doubt) {
      tracker.generalFailures.set(PROJECT_CHECK, doubt);
      return refusal(`${doubt} Put it back as it was.`);
    }
    const options = {
      script: () => SHELL.projectCommand(command),
      shown: command,
      timeoutSeconds: LONGEST_COMMAND_SECONDS,
    };
    const output = report(await tracker.watching(() => runCommand(run, options)));
    if (output.ok) {
      tracker.generalFailures.delete(PROJECT_CHECK);
      for (const path of tracker.unverifiedFiles()) if (kindOf(path) === "code") tracker.pass(path, command);
      // The check passes, so the test files are no longer watched for edits; only the command's own definition is.
      if (alteredInCheck(run, run.state.originalCheck ?? {}).length === 0)
        run.state.originalCheck = checkDefinition(run);
    } else {
      tracker.generalFailures.set(PROJECT_CHECK, `${command}\n${headAndTail(output.text, FAILURE_CHARACTERS)}`);
      // Once the check has failed, the test files are recorded, so that editing or deleting one cannot count as a fix.
      const tests = testsOf(run, (path) => tracker.originals.of(realLocation(path)) === "new");
      run.state.originalCheck = { ...run.state.originalCheck, ...tests };
    }
    run.saveState();
    return output;
  }

  return [
    defineTool({
      name: "shell",
      description:
        `Runs a ${SHELL.name} command with no network. The folder and variables carry over ` +
        "to the next call; background processes do not. Its output is never evidence.",
      input: z.object({
        command: z.string(),
        timeoutSeconds: z.number().min(0.1).max(LONGEST_COMMAND_SECONDS).default(DEFAULT_COMMAND_SECONDS),
      }),
      async run({ command, timeoutSeconds }) {
        const check = checkCommandOf(run);
        if (check && [check, check.replace("npm run test", "npm test")].includes(command.trim())) return runCheck();
        return report(await watched({ ...persistent(run, command), shown: command, timeoutSeconds }));
      },
    }),
    defineTool({
      name: "run_code",
      description: "Runs a Python or Node script in the workspace, with no network. For AutoLISP use `lisp`.",
      input: z.object({ language: z.enum(["python", "node"]), code: z.string() }),
      async run({ language, code }) {
        const script = (scratch: string): string => {
          const file = join(scratch, language === "python" ? "script.py" : "script.js");
          writeFileSync(file, code);
          return SHELL.program([language === "python" ? SHELL.python : process.execPath, file]);
        };
        return report(await watched({ script, shown: `${language} ${SHELL.word(code)}` }));
      },
    }),
    defineTool({
      name: "run_check",
      description:
        "Runs the project's own check command in a fresh shell. Exit code 0 is the evidence for changed code.",
      input: z.object({}),
      run: runCheck,
    }),
  ];
}
