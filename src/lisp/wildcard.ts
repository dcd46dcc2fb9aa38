import { entryOf } from "../base/lists.ts";

/** One step of a wildcard pattern: a test of one character, or `undefined` for `*`. */
type Step = RegExp | string | undefined;

type Matcher = (text: string) => boolean;

interface Alternative {
  negated: boolean;
  steps: Step[];
}

const CLASSES: Readonly<Record<string, RegExp>> = { "#": /\d/, "@": /\p{L}/u, ".": /[^\p{L}\d]/u, "?": /./s };
const PIECE = /`.|\[~?\]?(?:`.|[^\]])*\]|./gs;
const CACHED_PATTERNS = 1000;

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

function bracketStep(inside: string): RegExp {
  const negated = inside.length > 1 && inside.startsWith("~");
  const members = inside.slice(Number(negated)).replace(/`?(.)(?:-`?(.))?/gs, (_, from: string, to = from) => {
    return from <= to ? `${escaped(from)}-${escaped(to)}` : "";
  });
  return new RegExp(`[${negated ? "^" : ""}${members}]`);
}

function stepOf(piece: string): Step {
  if (piece.length > 1) return piece.startsWith("`") ? piece[1] : bracketStep(piece.slice(1, -1));
  return piece === "*" ? undefined : (CLASSES[piece] ?? piece);
}

function parse(pattern: string): Alternative[] {
  const groups: string[][] = [[]];
  for (const piece of pattern.match(PIECE) ?? []) {
    if (piece === ",") groups.push([]);
    else groups.at(-1)?.push(piece);
  }
  return groups.map((pieces) => {
    const negated = pieces.length > 1 && pieces[0] === "~";
    return { negated, steps: pieces.slice(Number(negated)).map(stepOf) };
  });
}

/** Matches text against a pattern. It backs up only to the last star, so that no pattern takes exponential time. */
function matches(text: string, steps: Step[]): boolean {
  let next = 0;
  let star = -1;
  let afterStar = 0;
  for (let position = 0; position < text.length; ) {
    const step = steps[next];
    if (next < steps.length && step === undefined) {
      star = next++;
      afterStar = position;
    } else if (typeof step === "string" ? step === text[position] : step?.test(text.charAt(position))) {
      next++;
      position++;
    } else if (star < 0) return false;
    else {
      next = star + 1;
      position = ++afterStar;
    }
  }
  while (next < steps.length && steps[next] === undefined) next++;
  return next === steps.length;
}

/** Compiles a pattern of AutoCAD's wild cards: `* ? # @ . [a-c] [~a] ~ ,` and the backquote. Case matters. */
export function wildcardMatcher(pattern: string): Matcher {
  const alternatives = parse(pattern);
  return (text) => alternatives.some(({ negated, steps }) => matches(text, steps) !== negated);
}

const matchers = new Map<string, Matcher>();

export function wcmatch(text: string, pattern: string): boolean {
  if (matchers.size >= CACHED_PATTERNS) matchers.clear();
  return entryOf(matchers, pattern, () => wildcardMatcher(pattern))(text);
}
