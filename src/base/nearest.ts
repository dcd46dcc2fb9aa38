import { distance } from "fastest-levenshtein";

const lettersOf = (text: string): string => [...text].sort().join("");

/** Returns the candidate that a misspelt name most likely stands for, if any is close. Case is ignored. */
export function nearestName(name: string, candidates: Iterable<string>): string | undefined {
  const typed = name.toLowerCase();
  let nearest: string | undefined;
  let limit = name.length < 5 ? 1 : Math.max(2, Math.floor(name.length / 3));
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - name.length) > limit) continue;
    const meant = candidate.toLowerCase();
    let edits = distance(typed, meant);
    // Two swapped letters count as one mistake.
    if (edits === 2 && lettersOf(typed) === lettersOf(meant)) edits = 1;
    if (edits > limit) continue;
    nearest = candidate;
    limit = edits - 1;
  }
  return nearest;
}
