import { messages } from "../../base/messages/messages.ts";
import { type Builtin, type BuiltinTable, MANY, withTraits } from "../../lisp/builtins.ts";
import { LispError } from "../../lisp/errors.ts";
import { refusesCommandInHandler } from "../../lisp/lint/handlers.ts";
import { T, type Value } from "../../lisp/values.ts";
import { cad, sessionOf } from "../builtin.ts";
import type { Input } from "../input/queue.ts";
import type { Session } from "../session.ts";
import { CommandLine } from "./command-line.ts";
import { bareName, CommandDefinitions, definitionFunctions } from "./definitions.ts";
import { replyOf } from "./lisp-replies.ts";
import { fail } from "./prompts/dialogue.ts";
import { findCommand } from "./support.ts";

const PAUSE = "\\";

/** Reports a nil passed to `command` where an answer was needed. It acts as Esc, and usually means an unset variable. */
function reportMissingValue(session: Session): void {
  const { prompt } = session.state(CommandLine);
  if (!prompt || (prompt.optional && prompt.expected?.kind !== "selection")) return;
  fail(session, (say) => say.nilCancelled(prompt.text));
}

type LazyValues = (() => Value)[];
const ready = (values: Value[]): LazyValues => values.map((value) => () => value);

/** Runs a command that `vlax-add-cmd` added. The arguments after its name answer its function's prompts. */
function runAdded(session: Session, callee: Value, args: LazyValues): void {
  const answers = args
    .map((evaluate) => evaluate())
    .filter((value) => value !== PAUSE)
    .map((value): Input => {
      if (value === null) return { cancel: true };
      const { text, point, records = [] } = replyOf(session, value);
      return text ?? point?.join() ?? { select: records.map(({ handle }) => `[handle=${handle}]`).join() };
    });
  for (const answer of answers.reverse()) session.inputs.putBack(answer);
  session.runtime.call(callee, []);
}

/** Sends values to the commands above `depth` on the stack. Stops, and returns false, at a value that is refused. */
function send(session: Session, args: LazyValues, depth = 0): boolean {
  const line = session.state(CommandLine);
  line.requireIdle();
  if (args.length === 0) line.cancel(depth);
  let isDone = false;
  return args.every((evaluate, index) => {
    if (isDone) return true;
    const value = evaluate();
    const added =
      typeof value === "string" && line.depth === depth && session.state(CommandDefinitions).added.get(bareName(value));
    if (added) {
      runAdded(session, added, args.slice(index + 1));
      isDone = true;
    } else if (value === null) {
      if (index > 0 && line.depth > depth) reportMissingValue(session);
      line.cancel(depth);
    } else if (value === PAUSE) line.pause();
    else if (line.depth === depth) line.start(replyOf(session, value));
    else return line.feed(replyOf(session, value));
    return true;
  });
}

function command(session: Session, args: LazyValues): Value {
  const { runtime, target } = session;
  const isRefused =
    runtime.inErrorHandler && refusesCommandInHandler(target) && runtime.errorModes.at(-1) !== "command";
  if (isRefused && args.length > 0) {
    const message = "Cannot invoke (command) from *error* without prior call to (*push-error-using-command*).";
    throw new LispError(message, messages().commands.useCommandS);
  }
  if (!send(session, args)) throw new LispError("Function cancelled");
  return null;
}

/** Implements `command-s`, which runs one whole command. The user answers any prompts that the arguments leave open. */
function commandS(session: Session, ...args: Value[]): Value {
  const line = session.state(CommandLine);
  const { depth } = line;
  const accepted = send(session, ready(args), depth);
  line.handOver(depth);
  if (!accepted) throw new LispError("Unknown (command-s) failure.");
  return null;
}

function vlCmdf(session: Session, ...args: Value[]): Value {
  // Unlike `command`, this function checks every argument before it sends the first.
  for (const value of args) if (value !== null) replyOf(session, value);
  send(session, ready(args));
  return T;
}

function setCommandVersion(session: Session, version: Value): Value {
  session.state(CommandLine).modern = version !== 1;
  return T;
}

/** Matches words that are more often answers to a waiting command than names of commands. */
const USUALLY_AN_ANSWER = /^_?(.{1,2}|END|EXIT)$/i;

const TRAITS: Partial<Builtin> = {
  unsupportedUse(literals) {
    const names = literals.filter(
      (word, index): word is string =>
        typeof word === "string" && (/^(_\.|\._)/.test(word) || (index === 0 && !USUALLY_AN_ANSWER.test(word))),
    );
    const missing = names.map(findCommand).find((found) => found && !found.run);
    return missing && messages().commands.command(missing.name);
  },
};

export const commandFunctions: BuiltinTable = {
  ...withTraits({ windowsOnly: true }, definitionFunctions),
  command: cad(0, MANY, (session, ...args) => command(session, ready(args)), {
    ...TRAITS,
    runLazily: (runtime, args) => command(sessionOf(runtime), args),
  }),
  "command-s": cad(0, MANY, commandS, { ...TRAITS, since: 2012 }),
  "vl-cmdf": cad(0, MANY, vlCmdf, TRAITS),
  initcommandversion: cad(0, 1, setCommandVersion, { since: 2009 }),
};
