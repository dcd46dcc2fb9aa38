// Articles and plurals for the English messages.

/** Matches words that take "an". MTEXT, LWPOLYLINE and XLINE start with a spoken letter, but UCS with the sound of a y. */
const VOWEL_SOUND = /^(m[lt]|minsert|mpolygon|lw|x|(?!ucs|uni)[aeiou])/i;

export const an = (noun: string): string => `${VOWEL_SOUND.test(noun) ? "an" : "a"} ${noun}`;

/** Puts "A" or "An" before a noun, to start a sentence. */
export const capitalAn = (noun: string): string => `A${an(noun).slice(1)}`;

export const counted = (count: number, one: string, several = `${one}s`): string =>
  `${count} ${count === 1 ? one : several}`;
