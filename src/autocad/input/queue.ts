import { CadproofError } from "../../base/errors.ts";
import type { SourceLocation } from "../../base/findings.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Expected } from "./expected.ts";

/** An answer to a prompt: text as typed ("" is Enter), the objects that a selector matches, a click, or Esc. */
export type Input = string | { select: string } | { pick: string } | { cancel: true };

export type Answer = Exclude<Input, { cancel: true }>;

export interface AskedPrompt extends Partial<SourceLocation> {
  prompt: string;
  answer: Input;
  /** Why the prompt refused this answer and asked again. */
  refusal?: string;
}

export function describeInput(input: Input): string {
  return typeof input === "string" ? JSON.stringify(input) : JSON.stringify(input).replace(/"(\w+)":/, "$1: ");
}

export interface QueueOptions {
  /** The number, from 1, of the prompt at which to press Esc in place of its answer. */
  cancelAt?: number;
  /** Called for another answer when the list runs out. The REPL uses it to ask the real user. */
  more?(prompt: string, expected: Expected): Input | undefined;
}

/** A simulated user: a list of answers that are given to prompts in order. */
export class InputQueue {
  readonly asked: AskedPrompt[] = [];
  /** For each input, by its position in the list, what the prompt that took it expected. */
  readonly expected: Expected[] = [];
  /** Whether every answer comes from a person, one at a time, who also presses each Enter. */
  readonly isLive: boolean;
  /** Reads the next answer from the running script, if there is one. It is asked before the list. */
  script: ((wholeLine: boolean) => string | undefined) | undefined;
  /** Whether the next prompt takes the rest of a script's line, spaces included. */
  nextTakesSpaces = false;
  private readonly inputs: Input[];
  private readonly options: QueueOptions;
  private position = 0;
  private spareEnter = false;

  constructor(inputs: readonly Input[] = [], options: QueueOptions = {}) {
    this.inputs = [...inputs];
    this.options = options;
    this.isLive = options.more !== undefined && inputs.length === 0;
  }

  get remaining(): number {
    return this.inputs.length - this.position;
  }

  add(...inputs: Input[]): void {
    this.inputs.push(...inputs);
  }

  /** Skips an optional Enter in the inputs. If it is the last input, a later prompt may still use it. */
  skipEnter(): void {
    if (this.peek() !== "") return;
    this.position++;
    this.spareEnter = this.remaining === 0;
  }

  putBack(input: Input): void {
    this.inputs.splice(this.position, 0, input);
  }

  peek(): Input | undefined {
    return this.inputs[this.position];
  }

  /** Returns the next input. Running out is an error that Lisp cannot catch, since a real CAD program would wait. */
  next(prompt: string, expected: Expected, where?: SourceLocation): Input {
    const label = prompt.trim();
    const wholeLine = this.nextTakesSpaces;
    this.nextTakesSpaces = false;
    const answer =
      this.asked.length + 1 === this.options.cancelAt
        ? { cancel: true as const }
        : (this.script?.(wholeLine) ?? this.take(label, expected));
    if (answer === undefined) throw this.exhausted(label);
    this.asked.push({ prompt: label, answer, ...where });
    return answer;
  }

  refuseLast(refusal: string): void {
    const last = this.asked.at(-1);
    if (last) last.refusal = refusal;
  }

  private take(prompt: string, expected: Expected): Input | undefined {
    if (this.remaining > 0) {
      this.expected[this.position] = expected;
      return this.inputs[this.position++];
    }
    if (!this.spareEnter) return this.options.more?.(prompt, expected);
    this.spareEnter = false;
    return "";
  }

  private exhausted(prompt: string): CadproofError {
    const refused = this.asked.findLast((asked) => asked.refusal);
    const used = this.position === 0 ? messages().autocad.noInputs : messages().autocad.inputsUsed(this.position);
    const cause = refused
      ? messages().autocad.inputRefused(refused.prompt, describeInput(refused.answer), refused.refusal ?? "")
      : "";
    return new CadproofError("out-of-inputs", ...messages().autocad.outOfInputs(prompt, used, cause));
  }
}
