import type { Command } from "commander";
import { listConversations } from "../../../agent/store/conversation-log.ts";
import { messages } from "../../../base/messages/messages.ts";
import { printable } from "../agent-console.ts";
import { type OutputOptions, printResult } from "../output.ts";

export function define(command: Command): void {
  command.action((options: OutputOptions) =>
    printResult(options, { ok: true, conversations: listConversations() }, ({ conversations }) => {
      const lines = conversations.map(({ id, title }) => `${id}  ${title.replace(/\s+/g, " ").slice(0, 80)}`);
      return printable(lines.join("\n")) || messages().tui.noHistory;
    }),
  );
}
