import { resolve } from "node:path";
import type { Command } from "commander";
import { UsageError } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import { Chat } from "../../tui/chat.ts";
import { showChat } from "../../tui/screen.tsx";
import { settingsWithModel } from "../agent-command.ts";
import { type AgentOptions, addModelOptions, resumedId } from "../agent-console.ts";

export function define(command: Command): void {
  addModelOptions(command)
    .option("--dwg <file>", "the drawing to work on")
    .action(async (options: AgentOptions) => {
      if (options.json || !process.stdin.isTTY || !process.stdout.isTTY) {
        throw new UsageError("no-terminal", ...messages().agent.errors.needsTerminal);
      }
      const settings = await settingsWithModel(options);
      await showChat(new Chat({ settings, id: resumedId(options), drawing: options.dwg && resolve(options.dwg) }));
    });
}
