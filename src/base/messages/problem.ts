/** What went wrong, and what to do about it. Spread it into an error: `new CadproofError(code, ...problem)`. */
export type Problem = readonly [message: string, suggestion: string];

export function problem(message: string, suggestion = ""): Problem {
  return [message, suggestion];
}
