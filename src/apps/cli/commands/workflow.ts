import type { Command } from "commander";
import { planWorkflow, readWorkflow } from "../../../agent/workflow/plan.ts";
import { runWorkflow } from "../../../agent/workflow/runner.ts";
import { UsageError } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import { type AgentOptions, addModelOptions, converse, settingsFrom } from "../agent-console.ts";
import { collect } from "../options.ts";
import { printResult } from "../output.ts";

interface Options extends AgentOptions {
  var?: string[];
  file?: string;
  check?: boolean;
  restart?: boolean;
}

function variablesOf({ var: pairs = [], file, dwg }: Options): Record<string, string> {
  const given = pairs.map((pair) => {
    const [, name, value] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (!name) throw new UsageError("usage", messages().agent.workflow.badVariable(pair));
    return [name, value];
  });
  return Object.fromEntries([["file", file], ["dwg", dwg], ...given].filter(([, value]) => value !== undefined));
}

export function define(command: Command): void {
  addModelOptions(command)
    .argument("<workflow>", "a YAML or JSON file")
    .option("--var <name=value>", "the value of {name}; may be repeated", collect)
    .option("--file <file>", "the value of {file}")
    .option("--dwg <file>", "the drawing of every step, and the value of {dwg}")
    .option("--check", "validate the workflow, and run nothing")
    .option("--restart", "forget the steps that an interrupted run finished")
    .action(async (path: string, options: Options) => {
      const request = { message: "", agent: "workflow", drawing: options.dwg };
      const plan = planWorkflow(readWorkflow(path), variablesOf(options), { folder: process.cwd(), request });
      if (options.check)
        return printResult(options, { ok: true, ...plan }, () => messages().agent.workflow.valid(plan.name));
      await converse(options, settingsFrom(options), (conversation, sending) =>
        conversation.perform({ ...request, message: plan.name }, sending, (run) => runWorkflow(run, plan, options)),
      );
    });
}
