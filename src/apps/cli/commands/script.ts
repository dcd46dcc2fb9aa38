import { type Command, Option } from "commander";
import { UsageError } from "../../../base/errors.ts";
import { isSetOfFiles } from "../../../base/find-files.ts";
import { messages } from "../../../base/messages/messages.ts";
import { addCodeOptions, type CodeOptions, codeAndDrawing, runAndPrint } from "../run-code.ts";

async function run(words: string[], { text, ...given }: CodeOptions & { text?: string }): Promise<void> {
  const [code = text, options] = codeAndDrawing(words, given);
  if ((code === undefined) === !options.file) throw new UsageError("usage", messages().cli.giveOneScript);
  if (!options.dwg || !isSetOfFiles(options.dwg)) return runAndPrint("script", code, options);
  const { json, host, ...args } = options;
  await (await import("../verb-command.ts")).runAndReport("script", { ...args, code }, { json, host });
}

export function define(command: Command): void {
  command.argument("[script...]", "a .scr file or the text of a script, and a drawing or a pattern of drawings");
  addCodeOptions(command).addOption(new Option("--text <script>").hideHelp()).action(run);
}
