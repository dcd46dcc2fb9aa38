import { existsSync, readdirSync } from "node:fs";
import { resolve } from "node:path";
import type { Conversation } from "../../agent/conversation.ts";
import { allFunctions, categoriesOf, type LibraryFunction } from "../../agent/funlib/library.ts";
import { describeFunction, recommendFunctions, searchFunctions } from "../../agent/funlib/search.ts";
import type { Request } from "../../agent/run.ts";
import { listSpecialists } from "../../agent/specialists/registry.ts";
import { listConversations } from "../../agent/store/conversation-log.ts";
import { statistics } from "../../agent/store/statistics.ts";
import { UsageError } from "../../base/errors.ts";
import { readBytes } from "../../base/files.ts";
import { without } from "../../base/lists.ts";
import type { Catalogue } from "../../base/messages/messages.ts";
import type { Settings } from "../../base/settings.ts";
import { DELIVERY_TARGET } from "../../base/target.ts";

/** The part of the chat that a slash command may use. */
interface Chat {
  readonly settings: Settings;
  readonly words: Catalogue["tui"];
  readonly conversation: Conversation;
  drawing: string | undefined;
  open(id?: string): void;
  send(request: Request): Promise<undefined>;
}

interface SlashCommand {
  /** The command's argument as `/help` shows it. One in brackets may be left out. */
  argument: string;
  /** Runs the command. Any text that it returns is shown. */
  run(chat: Chat, argument: string): string | undefined | Promise<undefined>;
}

const MATCHES_SHOWN = 10;
const CONVERSATIONS_SHOWN = 20;

/** Splits text into words, or phrases in double quotes. A backslash is part of a Windows path, never an escape. */
const wordsIn = (text: string): string[] =>
  [...text.matchAll(/"([^"]*)"|(\S+)/g)].map(([, quoted, bare]) => quoted ?? bare!);

const request = (agent: string, argument = "REQUEST"): SlashCommand => ({
  argument,
  run: (chat, message) => chat.send({ agent, message }),
});

function aboutFiles(agent: string, argument: string): SlashCommand {
  return {
    argument,
    run(chat, text) {
      const isFile = (word: string): boolean => /\.(lsp|dxf|dwg)$/i.test(word);
      const files = wordsIn(text).filter(isFile);
      return chat.send({ agent, message: without(wordsIn(text), files).join(" "), files });
    },
  };
}

const listed = (chat: Chat, functions: LibraryFunction[]): string =>
  functions.map(describeFunction).join("\n") || chat.words.noMatch;

function history(chat: Chat, number: string): string | undefined {
  const conversations = listConversations().slice(0, CONVERSATIONS_SHOWN);
  const chosen = conversations[Number(number) - 1];
  if (chosen) return void chat.open(chosen.id);
  const lines = conversations.map(
    ({ title, updated }, index) => `${index + 1}. ${updated.slice(0, 10)}  ${title.replace(/\s+/g, " ").slice(0, 60)}`,
  );
  return lines.join("\n") || chat.words.noHistory;
}

const COMMANDS: Readonly<Record<keyof Catalogue["tui"]["commands"], SlashCommand>> = {
  code: request("code"),
  design: request("design"),
  analyze: request("analyze", "[QUESTION]"),
  all: request("all"),
  knowledge: request("knowledge", "[REQUEST]"),
  diagnose: request("diagnose", "[QUESTION]"),
  review: aboutFiles("review", "FILE.lsp"),
  compare: aboutFiles("compare", "OLD NEW"),
  recommend: {
    argument: "REQUEST",
    run(chat, text) {
      const target = chat.settings.target ?? DELIVERY_TARGET;
      return listed(chat, recommendFunctions(allFunctions(chat.settings), text, target, MATCHES_SHOWN));
    },
  },
  funlib: {
    argument: "[WORDS]",
    run(chat, text) {
      const all = allFunctions(chat.settings);
      if (text) return listed(chat, searchFunctions(all, text, MATCHES_SHOWN));
      const categories = categoriesOf(all).map(({ name, count }) => `${name} (${count})`);
      return categories.join(", ");
    },
  },
  agents: {
    argument: "",
    run: () =>
      listSpecialists()
        .map(({ name, command, description }) => `/${command} (${name}): ${description}`)
        .join("\n"),
  },
  tokens: {
    argument: "",
    run({ words, conversation }) {
      const totals = (scope: string, { inputTokens, outputTokens, runs } = statistics()): string =>
        words.tokenTotals(scope, inputTokens, outputTokens, runs);
      return `${totals(words.thisConversation, statistics(conversation.id))}\n${totals(words.allConversations)}`;
    },
  },
  history: { argument: "[NUMBER]", run: history },
  clear: { argument: "", run: (chat) => void chat.open() },
  accept: {
    argument: "",
    run({ conversation, words }) {
      conversation.noteDecision("accept");
      return words.accepted;
    },
  },
  dwg: {
    argument: "FILE",
    run(chat, text) {
      const path = resolve(chat.conversation.folder, text.replace(/^"(.*)"$/, "$1"));
      readBytes(path);
      chat.drawing = path;
      return chat.words.drawingIs(path);
    },
  },
  help: {
    argument: "",
    run: ({ words }) => {
      const lines = Object.entries(words.commands).map(
        ([name, summary]) => `${`/${name} ${commandNamed(name)!.argument}`.padEnd(24)}${summary}`,
      );
      return [...lines, words.keys].join("\n");
    },
  },
};

function commandNamed(name: string): SlashCommand | undefined {
  if (Object.hasOwn(COMMANDS, name)) return COMMANDS[name as keyof typeof COMMANDS];
  return listSpecialists().some(({ command }) => command === name) ? request(name) : undefined;
}

/** Runs a line such as `/code draw a grid`. Any other text is sent to the agent as a request. */
export async function runLine(chat: Chat, line: string): Promise<string | undefined> {
  const [, name, argument = ""] = /^\/([\w-]+)(?:\s+([\s\S]*))?$/.exec(line) ?? [];
  if (!name) return chat.send({ message: line });
  const command = commandNamed(name.toLowerCase());
  if (!command) throw new UsageError("usage", chat.words.unknownCommand(`/${name}`));
  if (!argument && /^[A-Z]/.test(command.argument))
    throw new UsageError("usage", chat.words.usage(`/${name} ${command.argument}`));
  return command.run(chat, argument);
}

/** Lists the completions of a line: of a command's name, or of the path at its end. */
export function completionsOf(line: string, folder: string): string[] {
  if (/^\/[\w-]*$/.test(line)) {
    const names = new Set([...Object.keys(COMMANDS), ...listSpecialists().map(({ command }) => command)]);
    return [...names].map((name) => `/${name} `).filter((full) => full.startsWith(line));
  }
  const [, directory = "", start = ""] = /(?:^|\s)(\S*[\\/])?([^\s\\/]*)$/.exec(line) ?? [];
  const path = resolve(folder, directory);
  if (!line || !existsSync(path)) return [];
  return readdirSync(path, { withFileTypes: true })
    .filter(({ name }) => name.toLowerCase().startsWith(start.toLowerCase()) && !name.startsWith("."))
    .map((entry) => line.slice(0, line.length - start.length) + entry.name + (entry.isDirectory() ? "/" : ""));
}
