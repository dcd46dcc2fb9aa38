// The one place where a user's text file becomes a string.
import { isAscii, isUtf8 } from "node:buffer";
import type Iconv from "iconv-lite";
import type * as Detector from "jschardet";
import { codePageNamed, currentCodePage, namedEncoding, WESTERN } from "./code-page.ts";
import { CadproofError, UsageError } from "./errors.ts";
import { readBytes } from "./files.ts";
import { messages } from "./messages/messages.ts";
import { requireModule } from "./package.ts";

export interface DecodedText {
  text: string;
  encoding: string;
}

export const MAX_TEXT_BYTES = 256 * 2 ** 20;

export function iconv(): typeof Iconv {
  return requireModule("iconv-lite");
}

const UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16"];
/** The code pages that the detector tries on a Western system, where any bytes would pass as valid Western text. */
const COMMON_PAGES = [WESTERN, "cp1251", "cp932", "cp936", "cp949", "cp950"];

function detect(bytes: Uint8Array): { encoding: string; sure: boolean } {
  const { chardet } = requireModule("jschardet") as typeof Detector;
  const page = currentCodePage();
  const { encoding, confidence } = chardet.detect(bytes, {
    includeEncodings: [...UNICODE, ...(page && page !== WESTERN ? [page] : COMMON_PAGES)],
    noMatchEncoding: page ?? WESTERN,
    maxBytes: bytes.length + 1,
  });
  // The detector calls UTF-8 with a byte order mark "UTF-8-SIG", so the suffix is removed.
  const name = (encoding ?? "UTF-8").toUpperCase().replace("-SIG", "");
  const found = codePageNamed(name);
  // The detector's confidence in the Western code page is ignored, since it comes only from the ASCII words.
  const isConfident = confidence > chardet.MINIMUM_THRESHOLD && found !== WESTERN;
  return { encoding: name, sure: encoding !== null && (isConfident || !found || found === page) };
}

/**
 * Whether valid UTF-8 could equally be text in the user's code page: the GBK for 实时 is also the UTF-8 for ʵʱ. That needs
 * characters of two bytes in both. Chinese in UTF-8 takes three, and so does a byte order mark.
 */
export function hasTwoReadings(utf8: Uint8Array): boolean {
  const page = isAscii(utf8) || utf8.some((byte) => byte >= 0xe0) ? undefined : currentCodePage();
  if (!page) return false;
  const other = iconv().decode(utf8, page);
  return !other.includes("\ufffd") && other.length === new TextDecoder().decode(utf8).length;
}

/**
 * Decodes text that will only be shown or searched; `sure` is false if some characters may be wrong. A named `encoding` is used
 * as it is. Otherwise the file is Unicode or in the user's code page.
 */
export function guessText(bytes: Uint8Array, encoding?: string, name?: string): DecodedText & { sure: boolean } {
  if (bytes.length > MAX_TEXT_BYTES) {
    throw new CadproofError("limit", ...messages().base.textTooLarge(name, bytes.length, MAX_TEXT_BYTES));
  }
  // Plain UTF-8, as most files are, needs no detector library. Zero bytes may mean UTF-16 with no byte order mark.
  if (!encoding && isUtf8(bytes) && !bytes.includes(0)) {
    const sure = !hasTwoReadings(bytes);
    if (!sure && namedEncoding()) return guessText(bytes, namedEncoding(), name);
    return { text: new TextDecoder().decode(bytes), encoding: isAscii(bytes) ? "ASCII" : "UTF-8", sure };
  }
  const used = encoding ? { encoding, sure: true } : detect(bytes);
  const codec = iconv().encodingExists(used.encoding) ? used.encoding : codePageNamed(used.encoding);
  if (!codec) throw new UsageError("bad-encoding", ...messages().base.unknownEncoding(used.encoding));
  const text = iconv().decode(bytes, codec);
  const isMisfit = !encoding && codePageNamed(codec) !== undefined && text.includes("\ufffd");
  return { text, encoding: used.encoding, sure: used.sure && !isMisfit };
}

let guessesAccepted = false;

/** Lets this thread read text of doubtful encoding. It is for a worker whose run verifies, delivers and saves nothing. */
export function acceptGuessedText(accepts = true): void {
  guessesAccepted = accepts;
}

/** Throws `unsure-encoding`, unless this thread accepts guesses. */
export function refuseGuessedText(name: string | undefined): void {
  if (!guessesAccepted) throw new CadproofError("unsure-encoding", ...messages().base.unsureEncoding(name));
}

/** Decodes like `guessText`, but refuses text whose characters may be wrong. */
export function decodeText(bytes: Uint8Array, encoding?: string, name?: string): DecodedText {
  const { sure, ...decoded } = guessText(bytes, encoding, name);
  if (!sure) refuseGuessedText(name);
  return decoded;
}

export function readText(path: string, encoding?: string): DecodedText {
  return decodeText(readBytes(path), encoding, path);
}

export function readGuessedText(path: string, encoding?: string): DecodedText & { sure: boolean } {
  return guessText(readBytes(path), encoding, path);
}

/** Reads a text file as lines, whatever its line endings. */
export const readLines = (path: string): string[] => readText(path).text.split(/\r\n?|\n/);

/** The code page for each digit of a `\M+nXXXX` text escape. 4 is Johab, which iconv-lite lacks, so it stays as written. */
const MULTIBYTE_PAGES: Readonly<Record<string, string>> = { 1: "cp932", 2: "cp950", 3: "cp949", 5: "cp936" };

/** Returns the character that a `\M+nXXXX` escape stands for, from its digit and its bytes in hexadecimal. */
export function decodeMultibyte(digit: string, hex: string): string | undefined {
  const page = MULTIBYTE_PAGES[digit];
  return page && iconv().decode(Buffer.from(hex, "hex"), page);
}
