import { isMapping } from "../base/lists.ts";
import { messages } from "../base/messages/messages.ts";

const LONGEST_SUBJECT = 80;
/** The tool arguments that best describe a call to the user, most informative first. */
const SUBJECT_ARGUMENTS = [
  "selector",
  "path",
  "type",
  "pattern",
  "command",
  "folder",
  "output",
  "file",
  "as",
  "agent",
  "query",
  "topic",
];

/** Describes what a tool call is doing, as a short sentence for the user. */
export function describeCall(name: string, input: unknown): string {
  const { doing, using } = messages().agent.progress;
  const args = isMapping(input) ? input : {};
  const given = SUBJECT_ARGUMENTS.map((key) => args[key]).find((value) => typeof value === "string") ?? "";
  const [subject = "", more] = given.split("\n");
  const shown =
    more === undefined && subject.length <= LONGEST_SUBJECT ? subject : `${subject.slice(0, LONGEST_SUBJECT)}…`;
  const sentences: Record<string, string | undefined> = doing;
  const sentence = (Object.hasOwn(doing, name) && sentences[name]) || using(name);
  return shown ? `${sentence}: ${shown}` : sentence;
}
