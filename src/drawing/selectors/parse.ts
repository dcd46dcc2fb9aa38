import { CadproofError } from "../../base/errors.ts";
import { type Catalogue, messages } from "../../base/messages/messages.ts";

export const OPERATORS = ["!=", ">=", "<=", "~=", "=", ">", "<"] as const;
export type Operator = (typeof OPERATORS)[number];

export interface Clause {
  readonly name: string;
  readonly operator: Operator;
  readonly value: string;
  /** Whether the value was in quotes, which turn off wildcards and comma lists. */
  readonly quoted: boolean;
  /** Whether only the property's name was given, as in `[closed]`. */
  readonly isBare?: boolean;
}

export interface TermSyntax {
  readonly type: string;
  readonly clauses: readonly Clause[];
}

export class SelectorError extends CadproofError {
  constructor(message: string, suggestion = "") {
    super("invalid-selector", message, suggestion || messages().drawing.selectorForm);
  }
}

const TYPE = /\s*([\w*]*)\s*/y;
/** Matches a property's name in a selector. The part after a dot comes from the drawing, and may have spaces. */
const NAME = /\[\s*@?(\w+\.[^=!<>~[\]'"]*[^\s=!<>~[\]'"]|[^\s=!<>~[\]'"]+)\s*/y;
const OPERATOR = /(!=|>=|<=|~=|==?|>|<)\s*/y;
const QUOTED = /(?:"((?:\\"|[^"])*)"|'((?:\\'|[^'])*)')\s*(?=\])/y;
const BARE = /[^[\]]*/y;
const CLOSE = /\]\s*/y;
/** Maps the full-width punctuation of a Chinese keyboard to the ASCII punctuation of a selector. */
const FULL_WIDTH: Readonly<Record<string, string>> = {
  "【": "[",
  "［": "[",
  "】": "]",
  "］": "]",
  "＝": "=",
  "＜": "<",
  "《": "<",
  "＞": ">",
  "》": ">",
  "！": "!",
  "～": "~",
  "，": ",",
  "“": '"',
  "”": '"',
  "‘": "'",
  "’": "'",
};

function refuseFullWidth(selector: string, part: string): void {
  const character = [...part].find((each) => FULL_WIDTH[each]);
  if (!character) return;
  const code = character.charCodeAt(0).toString(16).toUpperCase();
  throw new SelectorError(
    ...messages().drawing.fullWidth(selector.slice(0, 200), character, code, FULL_WIDTH[character] ?? ""),
  );
}

/** Parses a selector's terms, which have the form `type[name=value]…` and are joined by commas. */
export function parseTerms(text: string): TermSyntax[] {
  let position = 0;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = position;
    const match = pattern.exec(text);
    if (match) position = pattern.lastIndex;
    return match;
  };
  const fail = (expected: keyof Catalogue["drawing"]["selectorParts"]): never => {
    refuseFullWidth(text, text[position] ?? text.at(-1) ?? "");
    const { unexpected, selectorParts, closeBracket } = messages().drawing;
    const message = unexpected(text.slice(0, 200), selectorParts[expected], text.slice(position, position + 12));
    throw new SelectorError(message, expected === "close" ? closeBracket : "");
  };

  function clause(): Clause {
    const name = (take(NAME) ?? fail("name"))[1]!;
    refuseFullWidth(text, name);
    if (take(CLOSE)) return { name, operator: "=", value: "true", quoted: false, isBare: true };
    const operator = (take(OPERATOR) ?? fail("operator"))[1]!.replace("==", "=") as Operator;
    const quoted = take(QUOTED);
    const value = quoted
      ? (quoted[1]?.replaceAll('\\"', '"') ?? quoted[2]!.replaceAll("\\'", "'"))
      : take(BARE)![0].trim();
    if (!quoted && /^(“.*”|‘.*’)$/.test(value)) refuseFullWidth(text, value);
    if (!take(CLOSE)) fail("close");
    return { name, operator, value, quoted: quoted !== null };
  }

  const terms: TermSyntax[] = [];
  do {
    const type = take(TYPE)![1]!;
    const clauses: Clause[] = [];
    while (text[position] === "[") clauses.push(clause());
    if (!type && !clauses.length) fail("type");
    terms.push({ type: type || "entity", clauses });
  } while (take(/,/y));
  if (position < text.length) fail("more");
  return terms;
}
