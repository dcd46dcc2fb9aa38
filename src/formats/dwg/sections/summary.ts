// The section with the drawing's properties, such as its title, from 2004 on: DWG specification chapter 13.
import { R2007 } from "../../versions.ts";
import { withoutClosingZero } from "../bits/code-page.ts";
import { BitReader } from "../bits/reader.ts";
import { BitWriter } from "../bits/writer.ts";
import type { Format } from "./streams.ts";

/** The summary's texts in the order in which they are stored, by the names of their variables. */
export const SUMMARY_TEXTS = [
  "TITLE",
  "SUBJECT",
  "AUTHOR",
  "KEYWORDS",
  "COMMENTS",
  "LASTSAVEDBY",
  "REVISIONNUMBER",
  "HYPERLINKBASE",
] as const;

export interface Summary {
  readonly texts: readonly string[];
  /** Three times, each as days and milliseconds: the time spent editing, the creation, and the last change. */
  readonly times: readonly number[];
  readonly properties: readonly (readonly [key: string, value: string])[];
}

const TIME_FIELDS = 6;

export function readSummary(section: Buffer, { version, codePage }: Format): Summary {
  const from = new BitReader(section);
  const text = (): string =>
    version >= R2007
      ? withoutClosingZero(from.bytes(from.rawShort() * 2).toString("utf16le"))
      : codePage.decode(from.bytes(from.rawShort()).toString("latin1"));
  return {
    texts: SUMMARY_TEXTS.map(text),
    times: Array.from({ length: TIME_FIELDS }, () => from.rawLong()),
    properties: Array.from({ length: from.rawShort() }, () => [text(), text()]),
  };
}

export function writeSummary({ texts, times, properties }: Summary, { version, codePage }: Format): Buffer {
  const out = new BitWriter();
  const put = (text: string) => {
    const stored = `${version >= R2007 ? text : codePage.encode(text)}\0`;
    out.rawShort(stored.length);
    out.bytes(Buffer.from(stored, version >= R2007 ? "utf16le" : "latin1"));
  };
  for (const text of texts) put(text);
  for (const time of times) out.rawLong(time);
  out.rawShort(properties.length);
  for (const text of properties.flat()) put(text);
  out.rawLongLong(0n);
  return out.toBytes();
}
