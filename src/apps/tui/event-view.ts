import type { AgentEvent, Status } from "../../agent/events.ts";
import type { Catalogue } from "../../base/messages/messages.ts";
import { describeFinding } from "../../verify/report/report.ts";
import { progressLine } from "../cli/agent-console.ts";
import { describeFailedCheck } from "../cli/verdict.ts";
import type { Entry, Tone, Transcript } from "./transcript.ts";

const TONES: Readonly<Record<Status, Tone>> = {
  verified: "good",
  answered: "reply",
  unverified: "doubt",
  failed: "bad",
};
const REASONS_SHOWN = 5;

/** Turns the agent's events into entries of the transcript. */
export class EventView {
  /** The model's message that is still arriving, and the one that it finished last. */
  private streaming: Entry | undefined;
  private lastMessage: Entry | undefined;

  constructor(
    private readonly transcript: Transcript,
    private readonly words: Catalogue["tui"],
  ) {}

  show(event: AgentEvent): void {
    const { transcript, words } = this;
    if (event.type === "text") {
      this.streaming ??= transcript.add("reply", "");
      this.streaming.text += event.delta;
      return;
    }
    if (event.type === "message" || event.type === "retry") transcript.remove(this.streaming);
    if (["message", "retry", "done", "error"].includes(event.type)) this.streaming = undefined;
    switch (event.type) {
      case "message":
        this.lastMessage = event.text.trim() ? transcript.add("reply", event.text.trim()) : undefined;
        break;
      case "draft":
        if (event.name === "main.lsp") transcript.add("lisp", event.text);
        break;
      case "verdict": {
        const { verdict, checks, findings } = event.result;
        const failed = checks.filter(({ pass }) => !pass).map(describeFailedCheck);
        const errors = findings
          .filter(({ severity }) => severity === "error")
          .map((finding) => `  ${describeFinding(finding)}`);
        const heading = `${words.attempt(event.attempt)}: ${words.statuses[verdict]}`;
        transcript.add(TONES[verdict], [heading, ...[...failed, ...errors].slice(0, REASONS_SHOWN)].join("\n"));
        break;
      }
      case "done": {
        const { status, answer } = event.result;
        // The model's last message is removed if the final answer repeats it under cadproof's verdict.
        if (this.lastMessage && answer.includes(this.lastMessage.text)) transcript.remove(this.lastMessage);
        if (words.statuses[status]) transcript.add(TONES[status], `■ ${words.statuses[status]}`);
        transcript.add("reply", answer);
        this.lastMessage = undefined;
        break;
      }
      default: {
        const line = progressLine(event);
        if (line) transcript.add("activity", line);
      }
    }
  }
}
