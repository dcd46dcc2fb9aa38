import type { Command } from "commander";
import { runAgent } from "../agent-command.ts";
import { type AgentOptions, addModelOptions } from "../agent-console.ts";
import { collect } from "../options.ts";

export function define(command: Command): void {
  addModelOptions(command)
    .argument("<request>", "what you want, in your own words")
    .option("--agent <name>", "give it to this specialist, which may be one of your own")
    .option("--dwg <file>", "the drawing")
    .option("--image <file>", "attach a picture; may be repeated", collect)
    .option("--out <path>", "where the result goes")
    .action((message: string, options: AgentOptions & { agent?: string }) =>
      runAgent({ message, agent: options.agent }, options),
    );
}
