import type { Command } from "commander";
import { runAgent } from "../agent-command.ts";
import { type AgentOptions, addModelOptions } from "../agent-console.ts";
import { collect } from "../options.ts";

export function define(command: Command): void {
  addModelOptions(command)
    .argument("[question]", "what you want to know", "")
    .option("--dwg <file>", "the drawing")
    .option("--image <file>", "attach a picture; may be repeated", collect)
    .option("--out <file>", "write a schedule here, as .csv or .xlsx")
    .option("--select <selector>", "what the schedule lists; this needs no model")
    .option("--columns <names>", "its columns, such as name,layer,attributes.NUMBER")
    .action((message: string, options: AgentOptions & { select?: string; columns?: string }) => {
      const { select, columns } = options;
      const schedule = select === undefined ? undefined : { selector: select, columns: columns?.split(/\s*,\s*/) };
      return runAgent({ agent: "analyze", message, schedule }, options, { needsModel: false });
    });
}
