import type { Command } from "commander";
import { UsageError } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import { addCodeOptions, type CodeOptions, runAndPrint } from "../run-code.ts";

export function define(command: Command): void {
  addCodeOptions(command.argument("[script]", "a .scr file, or the text of a script")).action(
    (script: string | undefined, options: CodeOptions) => {
      if ((script === undefined) === !options.file) throw new UsageError("usage", messages().cli.giveOneScript);
      const isFile = script !== undefined && /^[^\n]+\.scr$/i.test(script);
      return isFile
        ? runAndPrint("script", undefined, { ...options, file: script })
        : runAndPrint("script", script, options);
    },
  );
}
