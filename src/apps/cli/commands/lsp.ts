import type { Command } from "commander";
import { createConnection } from "vscode-languageserver/node";
import { parseTarget } from "../../../base/target.ts";
import { type ServerOptions, serveLanguage } from "../../lsp/server.ts";

export function define(command: Command): void {
  command
    .option("--target <release>", "the CAD release that the code must run on, unless the editor names one")
    .option("--encoding <name>", "the code page of the files that are not Unicode")
    .option("--stdio", "has no effect; editors add it")
    .option("--clientProcessId <id>", "end when this process does")
    .action((options: ServerOptions) => {
      if (options.target) parseTarget(options.target);
      serveLanguage(createConnection(process.stdin, process.stdout), options);
    });
}
