// Gives a formatted text new wording. The words that stay keep their own format, such as a colour or a superscript.
import { groupedBy, itemAt } from "../base/lists.ts";
import { outOfOrder } from "../drawing/diff/order.ts";
import { escapeMText } from "../text/plain.ts";
import { type Content, piecesOf } from "./replace-text.ts";

/** A Latin word, a number, or any other one character. */
const WORD = /\p{Script=Latin}+|\d+|./gsu;
/** A word that occurs more often than this is too common to tell what stayed. */
const MOST_REPEATS = 50;

/** Pairs the old and new positions of the words that stay: a longest common subsequence of those that are not blank. */
function keptWords(old: readonly string[], current: readonly string[]): [number, number][] {
  const places = groupedBy([...current.keys()].reverse(), (at) => current[at]);
  const pairs = old.flatMap((word, was) => {
    const own = (word.trim() && places.get(word)) || [];
    return own.length > MOST_REPEATS ? [] : own.map((now): [number, number] => [was, now]);
  });
  const dropped = new Set(outOfOrder(pairs.map(([, now]) => now)));
  return pairs.filter((_, at) => !dropped.has(at));
}

/** Returns the new text for each old word. Added words replace the first word that went, or else follow the word before them. */
function successorsOf(old: readonly string[], current: readonly string[]): string[] {
  const words = [...old];
  let [was, now] = [0, 0];
  for (const [nextWas, nextNow] of [...keptWords(old, current), [old.length, current.length] as const]) {
    let [oldEnd, newEnd] = [nextWas, nextNow];
    while (was < oldEnd && now < newEnd && old[was] === current[now]) [was, now] = [was + 1, now + 1];
    while (was < oldEnd && now < newEnd && old[oldEnd - 1] === current[newEnd - 1])
      [oldEnd, newEnd] = [oldEnd - 1, newEnd - 1];
    const added = current.slice(now, newEnd).join("");
    words.fill("", was, oldEnd);
    if (was < oldEnd || was === 0) words[was] = added + words[was];
    else words[was - 1] += added;
    [was, now] = [nextWas + 1, nextNow + 1];
  }
  return words;
}

/** Returns content that shows `wording` with the old text's formatting. The old text must not be empty. */
export function reworded(old: Content, wording: string): string {
  const { pieces, shown } = piecesOf(old);
  const words = shown.join("").match(WORD) ?? [];
  const successors = successorsOf(words, wording.match(WORD) ?? []);
  // This gives the new text for each old character. A word that only got longer keeps its characters, and so their formats.
  const characters = words.flatMap((word, at) => {
    const successor = itemAt(successors, at);
    const kept = successor.startsWith(word) ? word.slice(0, -1).split("") : [];
    return [...kept, successor.slice(kept.length), ...Array<string>(word.length - kept.length - 1).fill("")];
  });
  const literal = (text: string): string => (old.format === "mtext" ? escapeMText(text) : text);
  let end = 0;
  return pieces
    .map((piece, at) => {
      const was = itemAt(shown, at);
      end += was.length;
      const now = characters.slice(end - was.length, end).join("");
      return now.startsWith(was) ? piece + literal(now.slice(was.length)) : literal(now);
    })
    .join("");
}
