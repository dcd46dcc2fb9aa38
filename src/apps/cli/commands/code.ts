import { type Command, Option } from "commander";
import type { Level } from "../../../verify/result.ts";
import { runAgent } from "../agent-command.ts";
import { type AgentOptions, addModelOptions } from "../agent-console.ts";
import { collect } from "../options.ts";

export function define(command: Command): void {
  addModelOptions(command)
    .argument("<request>", "what the routine should do")
    .option("--dwg <file>", "the drawing to try it on; it is not changed")
    .option("--file <file>", "a routine to fix or extend, or a data file that it reads; may be repeated", collect)
    .option("--image <file>", "attach a picture; may be repeated", collect)
    .option("--out <folder>", "the delivery folder; by default a new one under deliveries/")
    .addOption(new Option("--level <level>", "how much to try").choices(["quick", "full"]).default("full"))
    .action((message: string, options: AgentOptions & { file?: string[]; level: Level }) =>
      runAgent({ agent: "code", message, files: options.file, level: options.level }, options),
    );
}
