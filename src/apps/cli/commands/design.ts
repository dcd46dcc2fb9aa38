import type { Command } from "commander";
import { runAgent } from "../agent-command.ts";
import { type AgentOptions, addModelOptions } from "../agent-console.ts";
import { collect } from "../options.ts";

export function define(command: Command): void {
  addModelOptions(command)
    .argument("<request>", "what to draw or change")
    .option("--dwg <file>", "the drawing; it is made if it does not exist")
    .option("--image <file>", "attach a sketch; may be repeated", collect)
    .action((message: string, options: AgentOptions) => runAgent({ agent: "design", message }, options));
}
