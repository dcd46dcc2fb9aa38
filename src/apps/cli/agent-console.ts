import { createInterface } from "node:readline/promises";
import { Writable } from "node:stream";
import type { Command } from "commander";
import { Conversation, type SendOptions } from "../../agent/conversation.ts";
import type { AgentEvent, Answers, Question, RunResult } from "../../agent/events.ts";
import { listConversations } from "../../agent/store/conversation-log.ts";
import { UsageError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { type LoadedSettings, loadSettings, type SettingFlags } from "../../base/settings.ts";
import { EXIT, type OutputOptions, printProgress, printResult } from "./output.ts";
import { answerTo, isYes, questionText } from "./questions.ts";
import { exitCodeOf } from "./verdict.ts";

export interface AgentOptions extends OutputOptions, SettingFlags {
  dwg?: string;
  out?: string;
  image?: string[];
  resume?: string | true;
  cache?: boolean;
}

export const atTerminal = (): boolean => Boolean(process.stdin.isTTY && process.stderr.isTTY);

/** Removes control characters, with which text from a drawing or a model could rewrite what the terminal shows. */
export const printable = (text: string): string => text.replace(/(?![\n\t])\p{Cc}/gu, "");

export function addModelOptions(command: Command): Command {
  return command
    .option("--provider <name>", "openai, anthropic, gemini, deepseek, qwen, glm, kimi, ollama or vllm")
    .option("--model <name>", "the model")
    .option("--base-url <url>", "the model's address; alone, it means OpenAI-compatible")
    .option("--temperature <number>", "the model's temperature")
    .option("--max-tokens <count>", "the longest reply")
    .option("--max-iterations <count>", "the most model turns in one step")
    .option("--max-repairs <count>", "how often failed work goes back to the model")
    .option("--target <release>", "the CAD release, such as autocad-2018")
    .option("--read-only", "change no drawing and no file in the workspace")
    .option("--no-cache", "reuse no earlier reply")
    .option("--resume [id]", "continue a conversation; without an id, the last one in this folder");
}

export function settingsFrom(options: AgentOptions): LoadedSettings {
  const settings = loadSettings({ ...options, cacheSeconds: options.cache === false ? 0 : undefined });
  for (const warning of settings.warnings) printProgress(messages().agent.progress.warning(warning));
  return settings;
}

export async function askLine(prompt: string, { secret = false } = {}): Promise<string> {
  if (secret) process.stderr.write(prompt);
  const output = secret ? new Writable({ write: (_chunk, _encoding, done) => done() }) : process.stderr;
  const lines = createInterface({ input: process.stdin, output, terminal: true });
  lines.on("SIGINT", () => process.exit(130));
  try {
    return (await lines.question(printable(prompt))).trim();
  } finally {
    lines.close();
    if (secret) printProgress("");
  }
}

export const confirm = async (prompt: string): Promise<boolean> => isYes(await askLine(`${prompt} [y/N] `));

export async function askQuestion(question: Question): Promise<Answers[string]> {
  return answerTo(question, await askLine(`${questionText(question)}\n> `)) ?? askQuestion(question);
}

async function respond(conversation: Conversation, event: AgentEvent): Promise<void> {
  if (event.type === "approval") {
    const question = `${event.action}\n${event.reason}\n${messages().agent.approval.allow}`;
    conversation.approve(event.id, await confirm(question));
  }
  if (event.type !== "questions") return;
  const answers: Answers = {};
  for (const question of event.questions) answers[question.id] = await askQuestion(question);
  conversation.answer(event.id, answers);
}

export function progressLine(event: AgentEvent): string | undefined {
  const words = messages().agent.progress;
  switch (event.type) {
    case "step":
      return event.step === "start"
        ? `[${event.agent}]`
        : `[${(words.steps as Record<string, string>)[event.step] ?? event.step}]`;
    case "tool-start":
      return `  ${event.summary ?? event.name}`;
    case "tool-end":
      return event.problem && `    ${event.problem}`;
    case "retry":
      return `  ${event.reason} ${words.retrying(event.waitSeconds.toFixed(1))}`;
    case "verdict":
      return `  ${words.attempt(event.attempt, messages().agent.statuses[event.result.verdict])}`;
    case "sent-back":
      return `  ${words.sentBack}`;
    case "notice":
      return event.text;
    default:
      return undefined;
  }
}

export function resumedId({ resume }: AgentOptions): string | undefined {
  if (resume !== true) return resume;
  const last = listConversations().find(({ folder }) => folder === process.cwd());
  if (!last) throw new UsageError("no-conversation", messages().agent.errors.nothingToResume);
  return last.id;
}

/** Runs one request with progress on stderr, prints its result, and sets the exit code. */
export async function converse(
  options: AgentOptions,
  settings: LoadedSettings,
  send: (conversation: Conversation, sending: SendOptions) => Promise<RunResult>,
): Promise<void> {
  const conversation = new Conversation({ id: resumedId(options), settings, attended: atTerminal() });
  const interrupt = new AbortController();
  process.once("SIGINT", () => interrupt.abort());
  // Questions are queued, since parallel steps may both ask and there is one keyboard.
  let asking = Promise.resolve();
  const onEvent = (event: AgentEvent): void => {
    const line = progressLine(event);
    if (line) printProgress(printable(line));
    asking = asking.then(() => respond(conversation, event)).catch(() => interrupt.abort());
  };
  const { verification, data, ...result } = await send(conversation, { onEvent, signal: interrupt.signal });
  printResult(options, { ...verification, ...data, ...result }, ({ answer }) => printable(answer));
  process.exitCode = result.status === "answered" ? EXIT.success : exitCodeOf(result.status);
}
