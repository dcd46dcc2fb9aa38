import { catalogue } from "../../autocad/catalogue.ts";
import { parseTarget } from "../../base/target.ts";
import { whyLacking } from "../../lisp/catalogue.ts";
import { GLOSSARY } from "./builtin-notes.ts";
import type { LibraryFunction } from "./library.ts";

const STOP_WORDS = new Set(
  "a an the of to in on by or and for with it its is that all every each as at from".split(" "),
);
const SHORT_REQUEST_TERMS = 7;
const LEAST_SHARE_OF_BEST = 0.6;
const TRANSLATIONS = GLOSSARY.split(",").map((pair) => pair.split(":") as [string, string]);

const stem = (word: string): string => word.replace("colour", "color").replace(/(?<=...)(ing|ed|es|s|e)$/, "");

/** Splits text into search terms: words, or for Chinese, which has no spaces, each character and each pair. */
function termsOf(text: string): string[] {
  const words = (text.toLowerCase().match(/[a-z]{2,}|\p{Script=Cyrillic}+/gu) ?? []).filter((w) => !STOP_WORDS.has(w));
  const han = [...text.matchAll(/(\p{Script=Han})(?=(\p{Script=Han})?)/gu)];
  return [...words.map(stem), ...han.flatMap(([, first = "", next]) => (next ? [first, first + next] : first))];
}

interface Match {
  entry: LibraryFunction;
  score: number;
  /** How many of the query's words the function matches. A match of the whole phrase counts as all of them. */
  words: number;
}

/** Ranks functions for a query, best first. Rare terms weigh more, and a whole name or phrase outranks the rest. */
function ranked(functions: readonly LibraryFunction[], query: string): Match[] {
  const phrase = query.trim().toLowerCase();
  const translated = TRANSLATIONS.filter(([chinese]) => phrase.includes(chinese)).map(([, english]) => english);
  const wanted = [...new Set(termsOf([phrase, ...translated].join(" ")))];
  const held = functions.map(
    ({ name, description, category }) => new Set(termsOf(`${name} ${description} ${category}`)),
  );
  const weights = wanted.map((term) => {
    const rarity = Math.log(functions.length / (1 + held.filter((terms) => terms.has(term)).length));
    return term.length === 1 ? rarity / 4 : rarity;
  });
  const scored = functions.map((entry, index) => {
    const terms = held[index] ?? new Set();
    const overlap = wanted.reduce((sum, term, at) => sum + (terms.has(term) ? (weights[at] ?? 0) : 0), 0);
    const whole =
      entry.name === phrase ? 100 : `${entry.name} ${entry.description}`.toLowerCase().includes(phrase) ? 20 : 0;
    const words = whole ? wanted.length : wanted.filter((term) => term.length > 1 && terms.has(term)).length;
    return { entry, words, score: ((overlap + whole) * (entry.description ? 1 : 0.6)) / (1 + terms.size / 200) };
  });
  return scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
}

export function searchFunctions(
  functions: readonly LibraryFunction[],
  query: string,
  limit: number,
): LibraryFunction[] {
  return ranked(functions, query)
    .slice(0, limit)
    .map(({ entry }) => entry);
}

/** Picks the library functions that fit a request well, that the engine can run, and that the target CAD has. */
export function recommendFunctions(
  functions: readonly LibraryFunction[],
  request: string,
  target: string,
  limit: number,
): LibraryFunction[] {
  const release = parseTarget(target);
  const usable = functions.filter(({ name, description, supported = true }) => {
    const builtin = catalogue.builtin(name);
    return description && supported && !(builtin && whyLacking(builtin, release));
  });
  const matches = ranked(usable, request);
  // A long request shares one word with many functions by chance, so more than one is required.
  const leastWords = termsOf(request).length > SHORT_REQUEST_TERMS ? 2 : 1;
  const fitting = matches.filter(({ words }) => words >= leastWords);
  const leastScore = (fitting[0]?.score ?? 0) * LEAST_SHARE_OF_BEST;
  return fitting
    .filter(({ score }) => score >= leastScore)
    .slice(0, limit)
    .map(({ entry }) => entry);
}

export function describeFunction({ signature, source, description, supported = true }: LibraryFunction): string {
  return `${signature} [${source}${supported ? "" : ", not in the engine"}] ${description}`.trim();
}
