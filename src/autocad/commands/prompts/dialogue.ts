import { Unsupported } from "../../../base/errors.ts";
import type { Language } from "../../../base/language.ts";
import { type Catalogue, messages } from "../../../base/messages/messages.ts";
import type { Problem } from "../../../base/messages/problem.ts";
import type { DrawingRecord } from "../../../drawing/drawing.ts";
import { CannotEdit } from "../../../drawing/objects/index.ts";
import type { Vec3 } from "../../../geometry/vector.ts";
import type { Expected } from "../../input/expected.ts";
import type { Session } from "../../session.ts";

/** One answer to a command. An entity with the place where it was picked has both `records` and `point`. */
export interface Reply {
  /** The answer as typed. Enter is "". */
  text?: string;
  /** The answer's point, in the UCS. */
  point?: Vec3;
  records?: DrawingRecord[];
  /** How the point was given, which decides whether running object snaps move it. */
  source: "lisp" | "script" | "keyboard" | "mouse";
}

export interface Prompt {
  text: string;
  /** The kind of answer that the prompt takes. The default is a point. */
  expected?: Expected;
  /** The reason why the last answer was refused. */
  refusal?: string;
  /** Whether Enter is accepted as an answer. */
  optional?: boolean;
  /** Whether a space in a script is part of the answer, and does not end it. */
  wholeLine?: boolean;
}

/** A command as a generator: it yields each prompt, and is resumed with the answer. Esc ends it at once. */
export type Dialogue<Result = void> = Generator<Prompt, Result, Reply>;

export interface Call {
  /** Whether `initcommandversion` has asked for the prompts that a person gets. Lisp otherwise gets older ones. */
  modern: boolean;
  fromScript: boolean;
}

/** The implementation of a command: a generator if it prompts, or else a plain function. */
export type Command = ((session: Session, call: Call) => Dialogue) | ((session: Session) => void);
export type CommandTable = Readonly<Record<string, Command>>;

const runningName = (session: Session): string => session.variables.text("CMDNAMES").replace(/.*'/, "");

/** A function that picks a command's message from the catalogue of any language. */
type Wording = (say: Catalogue["commands"]) => string | Problem;

/**
 * Reports that the running command did not do what it was asked. This is always a finding, since `(command)` returns no value
 * that a routine could have tested. The command line, which Lisp can read, gets AutoCAD's English text, and the finding gets the
 * user's language.
 */
export function fail(session: Session, wording: Wording | string, advice = ""): void {
  const wordsIn = (language?: Language) =>
    [typeof wording === "string" ? wording : wording(messages(language).commands)].flat();
  const [message, suggestion = advice] = wordsIn();
  session.write(`\n${wordsIn("en")[0]}\n`);
  session.reportError("silent-failure", `${runningName(session)}: ${message}`, suggestion);
}

export function missingOption(session: Session, option: string): Unsupported {
  return new Unsupported(messages().commands.option(option, runningName(session)));
}

/** Notes, for the report, that what follows is a guess at AutoCAD's behaviour. */
export function guess(session: Session, what = messages().commands.prompts): void {
  session.runtime.guessed.add(`${runningName(session)} (${what})`);
}

/** Prints what a command reports, such as an area. */
export function say(session: Session, text: string): void {
  if (session.variables.number("CMDECHO")) session.write(`\n${text}\n`);
}

/** Runs one edit, and reports a refusal without ending the command, so that it can go on to its next prompt. */
export function attempt<Result>(session: Session, edit: () => Result): Result | undefined {
  try {
    return edit();
  } catch (error) {
    if (!(error instanceof CannotEdit)) throw error;
    fail(session, error.cadText, error.suggestion);
    return undefined;
  }
}
