import { CadproofError } from "../base/errors.ts";
import { parseSource } from "./syntax/reader.ts";
import { type Token, tokensOf, wordValue } from "./syntax/tokens.ts";
import { Sym } from "./values.ts";

const STEP = 2;
/** Matches forms whose later lines are a body, indented by one step. In other calls they line up with the first argument. */
const HAS_BODY = /^(defun|defun-q|lambda|if|while|repeat|foreach|vlax-for|progn|cond)$/i;

interface OpenList {
  column: number;
  /** The indentation of the list's later lines. */
  indent: number;
  items: number;
  /** Whether the second item sets the indentation, if it is on the first line. */
  aligns: boolean;
}

/** Notes that an item of `list` starts at `column`. */
function noteItem(list: OpenList, word: string | undefined, column: number, startsLine: boolean): void {
  list.items++;
  if (list.items === 1) {
    const isCall = word !== undefined && wordValue(word) instanceof Sym;
    list.aligns = isCall && !HAS_BODY.test(word);
    list.indent = isCall && !startsLine ? list.column + STEP : column;
  } else if (list.items === 2 && list.aligns && !startsLine) list.indent = column;
}

/** Indents a source by its parentheses. Only white space changes; line breaks, comments and strings stay. */
export function formatSource(text: string, file = "<input>"): string {
  const { fault } = parseSource(text, file);
  if (fault) throw new CadproofError("syntax", `${file}:${fault.line}: ${fault.message}`, fault.suggestion);
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const open: OpenList[] = [];
  const parts: string[] = [];
  let column = 0;
  let previous: Token | undefined;
  const write = (part: string): void => {
    const lastBreak = Math.max(part.lastIndexOf("\n"), part.lastIndexOf("\r"));
    column = lastBreak < 0 ? column + part.length : part.length - lastBreak - 1;
    parts.push(part);
  };
  for (const token of tokensOf(text)) {
    const gap = text.slice(previous?.end ?? 0, token.start);
    const breaks = gap.match(/\r\n?|\n/g)?.length ?? 0;
    const inner = open.at(-1);
    const isComment = token.kind === "comment";
    if (breaks > 0 && previous) {
      write(newline.repeat(breaks) + " ".repeat((token.kind === "close" ? inner?.column : inner?.indent) ?? 0));
    } else if (previous && gap) write(isComment ? gap : " ");
    const source = text.slice(token.start, token.end);
    if (token.kind === "close") open.pop();
    else if (inner && !isComment && previous?.kind !== "quote") {
      noteItem(inner, token.kind === "word" ? source : undefined, column, breaks > 0);
    }
    if (token.kind === "open") open.push({ column, indent: column + 1, items: 0, aligns: false });
    write(isComment ? source.replace(/(?<![ \t])[ \t]+$/, "") : source);
    previous = token;
  }
  if (previous && previous.kind !== "unclosed") parts.push(newline);
  return parts.join("") + text.slice(previous?.end ?? 0).trimStart();
}
