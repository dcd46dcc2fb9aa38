// Variants of what a text or an attribute says.
import { messages } from "../../../base/messages/messages.ts";
import { isInsert, setProps, shownText, textsOf } from "../../../drawing/objects/index.ts";
import { numbersIn } from "../../meaning/datum.ts";
import { isNumeral } from "../../run/given.ts";
import { likeShown } from "../unseen/figures.ts";
import type { Clues } from "./clues.ts";
import { having, type Model, type Variant } from "./variant.ts";

const MOST_SLOTS = 4;
/** Revision letters after which the next is hard to get right: I and O are skipped, and Z is followed by AA. */
const LAST_LETTERS = ["H", "N", "Y", "Z", "AA", "AZ"];

export const otherCase = (text: string): string =>
  text === text.toUpperCase() ? text.toLowerCase() : text.toUpperCase();

const reworded = (text: string): string[] => [
  ...[
    "",
    " ",
    "  ",
    "-",
    "+",
    "?",
    "n/a",
    `${text} `,
    ` ${text}`,
    otherCase(text),
    text.slice(1),
    text.split(" ").reverse().join(" "),
  ],
  ...[
    `R${text}`,
    `${text}F`,
    `see ${text} min`,
    `+${text}`,
    `${text} ${text}`,
    `${text}, 2" x`,
    `${text}-2`,
    `${text}.1`,
  ],
];

/** The same text with another first or last number, written as the old one was. */
function renumbered(text: string, values: readonly number[]): string[] {
  const numbers = numbersIn(text);
  return [...new Set([numbers[0], numbers.at(-1)])].flatMap((shown, isLast) => {
    if (shown === undefined) return [];
    const at = isLast ? text.lastIndexOf(shown) : text.indexOf(shown);
    const mayBeNegative = shown === text || /[=:(] ?$/.test(text.slice(0, at));
    return values
      .filter((value) => value >= 0 || mayBeNegative)
      .map((value) => text.slice(0, at) + likeShown(value)(shown) + text.slice(at + shown.length));
  });
}

function otherNumbers(text: string, { numbers }: Clues): string[] {
  const near = numbers.slice(0, 3).flatMap((number) => [number - 1, number, number + 1, -number]);
  const [first] = numbersIn(text);
  const forms = first ? ["007", "0.5", "12.75", "3", "1,250", "2.50"].map((other) => text.replace(first, other)) : [];
  return [...renumbered(text, [0, 999, 0.4, -1.6, ...near]), ...forms];
}

export const withWord = (text: string, word: string): string[] => [
  word,
  word + text,
  text + word,
  `A ${word} ${text} ${word}`,
  otherCase(word) + text,
  text + otherCase(word),
  text.replace(word, ""),
];

export function* wordingVariants({ drawing, record, type, clues, isEdited }: Model): Iterable<Variant> {
  const slots = [...textsOf(drawing, record).entries()];
  const isNamed = ([, { record: holder }]: (typeof slots)[number]): number => Number(clues.mentions(holder.name));
  for (const [at, slot] of slots.sort((a, b) => isNamed(b) - isNamed(a)).slice(0, MOST_SLOTS)) {
    // Rewording would break the codes of formatted text.
    const text = /[\\{]/.test(slot.content) ? shownText(slot).replaceAll("\n", " ") : slot.content;
    const holder = isInsert(record) ? slot.record.name : type;
    const ordinary = renumbered(text, [9, 10, 99, 12_345]);
    const negative = /^\d+\.\d+$/.test(text) ? [`-${text}`] : [];
    const longer = [
      `${text} see note`,
      ...(slot.format === "mtext" && type !== "dimension" ? [`${text}\\PSee note`] : []),
    ];
    const others = [
      ...longer,
      ...reworded(text),
      ...otherNumbers(text, clues),
      ...(/(^|\P{L})[A-Z]$/u.test(text) ? LAST_LETTERS.map((letters) => text.slice(0, -1) + letters) : []),
      ...clues.words.flatMap((word) => withWord(text, word)),
      ...(type === "mtext" ? clues.words.map((word) => `See\\P${word}`) : []),
      ...(slot.format === "mtext" ? [`{\\L${text}\\l}`] : []),
      // A report may give the diameter sign as %%c or as shown, so it is tried only where the routine edits the text.
      ...(isEdited ? [`%%c${text}`] : []),
      ...(type === "mtext" ? ["\\P", "{\\C1;}", "\\S1/2;", "\\~"] : []),
    ];
    // Rules that read a text as a number, and never ask whether it is one, are about texts that are numbers.
    const isAlwaysNumber = isNumeral(text) && clues.mentions("number(") && !clues.mentions("isNumber");
    const isMeant = (other: string): boolean =>
      other !== text && (!isAlwaysNumber || isNumeral(other) || !/\d/.test(other));
    for (const other of new Set([...ordinary, ...negative, ...others].filter(isMeant)))
      yield {
        trial: clues.words.includes(other) ? "limits" : "other-values",
        trait: negative.includes(other) ? `sign ${at}` : "text",
        situation: messages().trials.situations.saying(holder, other),
        expected: [...ordinary, ...negative].includes(other) ? "taken" : longer.includes(other) ? "either" : undefined,
        change: (each, scene) => textsOf(scene.drawing, each)[at]?.write(other),
      };
    if (!isInsert(record)) continue;
    const onAttribute = (props: Record<string, unknown>, situation: string): Variant => ({
      trial: "other-properties",
      trait: Object.keys(props).join(),
      situation,
      change(each, scene) {
        const attribute = scene.drawing.subEntities(each)[at];
        if (attribute) setProps(scene.drawing, attribute, props);
      },
    });
    yield {
      ...onAttribute({ invisible: true }, having(holder, "invisible", true)),
      trait: `invisible ${at}`,
      expected: "taken",
    };
    yield onAttribute({ preset: true }, having(holder, "preset", true));
    yield onAttribute({ tag: `OLD_${holder}` }, having(holder, "tag", `OLD_${holder}`));
  }
}
