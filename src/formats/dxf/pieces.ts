// A long text, such as an MTEXT's, is stored in pieces: any number in group 3, and the last in group 1.
import { type Tag, type Tags, tagIndex } from "../tags.ts";

export const PIECE_LENGTH = 250;

/** Cuts a long text into tags, each within the limit as `lengthOf` measures it, without splitting a character. */
export function cutIntoPieces(text: string, lengthOf: (character: string) => number): Tags {
  const pieces: Tag[] = [];
  let [piece, length] = ["", 0];
  for (const character of text) {
    const added = lengthOf(character);
    if (length + added > PIECE_LENGTH) {
      pieces.push([3, piece]);
      [piece, length] = ["", 0];
    }
    piece += character;
    length += added;
  }
  return [...pieces, [1, piece]];
}

/** Returns the range of tags that holds the text of an MTEXT, or of the one embedded in a multi-line attribute. */
export function piecesIn(type: string, tags: Tags): [start: number, end: number] | undefined {
  const from = type === "MTEXT" ? 0 : /^ATT(RIB|DEF)$/.test(type) ? tagIndex(tags, 101) : -1;
  const last = from < 0 ? -1 : tags.findIndex(([code], index) => code === 1 && index >= from);
  if (last < 0) return undefined;
  return [tags.findLastIndex(([code], index) => code !== 3 && index < last) + 1, last + 1];
}
