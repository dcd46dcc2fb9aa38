import type { Command } from "commander";
import { runAgent } from "../agent-command.ts";
import { type AgentOptions, addModelOptions } from "../agent-console.ts";
import { collect } from "../options.ts";

export function define(command: Command): void {
  addModelOptions(command)
    .argument("<request>", "a task with several parts")
    .option("--dwg <file>", "the drawing")
    .option("--image <file>", "attach a picture; may be repeated", collect)
    .action((message: string, options: AgentOptions) => runAgent({ agent: "all", message }, options));
}
