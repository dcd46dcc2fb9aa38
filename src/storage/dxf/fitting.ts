// Fits records to a DXF's limits. A CAD program refuses a whole file over one overlong text, or one group that is too new.
import { messages } from "../../base/messages/messages.ts";
import type { DrawingRecord } from "../../drawing/records/record.ts";
import type { Output } from "../../formats/dxf/output.ts";
import { cutIntoPieces, PIECE_LENGTH, piecesIn } from "../../formats/dxf/pieces.ts";
import { kindOfCode } from "../../formats/group-codes.ts";
import type { Tag, Tags } from "../../formats/tags.ts";
import { R2000, releaseOf } from "../../formats/versions.ts";
import type { Losses } from "../losses.ts";

interface Limits {
  record: DrawingRecord;
  version: string;
  /** Whether the record comes from a file that is not DXF, and so may hold values that a DXF cannot. */
  isConversion: boolean;
  losses: Losses;
}

const [MAX_TEXT_BYTES, MAX_OLD_TEXT_BYTES] = [2049, 255];
/** The most bytes that one character can take, as `\U+XXXX`. */
const ESCAPE_LENGTH = 7;

/** The groups that came with the 2007 format, each with the value that means "not set". */
const GROUPS_OF_2007: Readonly<Record<string, Readonly<Record<number, number>>>> = {
  MTEXT: { 46: 0 },
  BLOCK_RECORD: { 70: 0, 280: 1, 281: 0 },
};

const wasOpenedWith = ({ openedTags = [] }: DrawingRecord, [code, value]: Tag): boolean =>
  openedTags.some((tag) => tag[1] === value && (typeof value === "string" || tag[0] === code));

export function withoutGroupsOf2007(tags: Tags, { record, version, isConversion, losses }: Limits): Tags {
  const later = GROUPS_OF_2007[record.type];
  if (!later) return tags;
  return tags.filter((tag) => {
    const [code, value] = tag;
    if (!(code in later)) return true;
    if (value === later[code]) return false;
    if (wasOpenedWith(record, tag)) return !isConversion;
    losses.add(record, messages().storage.groupTooNew(releaseOf(version), code));
    return false;
  });
}

/** Cuts an MTEXT's text by the bytes that it will take. Any other text that is too long is noted as a loss. */
export function fitTexts(type: string, given: Tags, out: Output, limits: Limits): Tags {
  const { record, version, isConversion, losses } = limits;
  const exceeds = ([code, value]: Tag, limit: number): boolean =>
    typeof value === "string" &&
    value.length * ESCAPE_LENGTH > limit &&
    kindOfCode(code) === "string" &&
    out.lengthOf(value) > limit;
  const [start, end] = piecesIn(type, given) ?? [0, 0];
  const pieces = given.slice(start, end);
  const text = pieces.map(([, piece]) => piece).join("");
  const needsCutting = pieces.some((piece) => exceeds(piece, PIECE_LENGTH)) && !text.includes("\ufffd");
  const tags = needsCutting
    ? given.toSpliced(start, end - start, ...cutIntoPieces(text, (character) => out.lengthOf(character)))
    : given;

  const limit = version < R2000 ? MAX_OLD_TEXT_BYTES : MAX_TEXT_BYTES;
  const isTrusted = (tag: Tag): boolean => !(isConversion && version < R2000) && wasOpenedWith(record, tag);
  if (tags.some((tag) => exceeds(tag, limit) && !isTrusted(tag))) {
    losses.add(record, messages().storage.textTooLong(releaseOf(version), limit));
  }
  return tags;
}
