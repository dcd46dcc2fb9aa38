import type { Value } from "../../lisp/values.ts";
import type { Session } from "../session.ts";
import type { Expected } from "./expected.ts";
import { matchKeyword } from "./keywords.ts";
import type { Answer } from "./queue.ts";

const NO_EMPTY = 1;
export const NO_ZERO = 2;
export const NO_NEGATIVE = 4;
export const IGNORE_Z = 64;
const ANY_TEXT = 128;

/** The input bits and keywords that `initget` set for the next prompt. */
export class PromptRules {
  bits = 0;
  keywords = "";
}

/** A refused answer. The prompt prints the message and asks again. */
export class Refusal {
  constructor(readonly message: string) {}
}

export interface Question extends Pick<Expected, "kind" | "base"> {
  prompt: string;
  /** Converts an answer to the prompt's value. Returns undefined if the answer is of the wrong kind. */
  read(answer: Answer, bits: number): Value | Refusal | undefined;
  /** AutoCAD's messages for an answer of the wrong kind, for a prompt without keywords and with them. */
  complaints: readonly [plain: string, withKeywords: string];
  /** Whether Enter ends the prompt, whatever `initget` said. */
  alwaysOptional?: boolean;
}

/** Asks until an answer is accepted under the rules that `initget` set, and then clears those rules. */
export function askByRules(session: Session, question: Question): Value {
  const rules = session.state(PromptRules);
  const { bits, keywords } = rules;
  rules.bits = 0;
  rules.keywords = "";
  for (;;) {
    const answer = session.ask(question.prompt, { kind: question.kind, base: question.base, keywords });
    const typed = typeof answer === "string" ? answer : undefined;
    if (typed === "" && (question.alwaysOptional || !(bits & NO_EMPTY))) return null;
    const keyword = typed === undefined ? undefined : matchKeyword(typed, keywords);
    // An answer such as 3 is a number even if a keyword starts with it. Any other answer is tried as a keyword first.
    const isWord = keyword !== undefined && !/^[\d.+-]+$/.test(typed ?? "");
    const value = isWord ? keyword : typed === "" ? undefined : question.read(answer, bits);
    const result = value === undefined ? (keyword ?? (bits & ANY_TEXT ? typed : undefined)) : value;
    if (result !== undefined && !(result instanceof Refusal)) return result;
    session.inputs.refuseLast(result?.message ?? question.complaints[keywords || typed === "" ? 1 : 0]);
  }
}
