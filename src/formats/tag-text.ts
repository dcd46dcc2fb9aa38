import { holdsText, kindOfCode } from "./group-codes.ts";
import type { Tag, Tags, TagValue } from "./tags.ts";

/** Parses tags written compactly in source code, such as `"2=Standard|70=0|10=0,0,0"`. Line breaks also separate. */
export function parseTags(text: string): Tags {
  return text
    .trim()
    .split(/\||\n\s*/)
    .map((item): Tag => {
      const equals = item.indexOf("=");
      const code = Number(item.slice(0, equals));
      return [code, parseValue(code, item.slice(equals + 1))];
    });
}

export function parseValue(code: number, text: string): TagValue {
  if (holdsText(code)) return text;
  return kindOfCode(code) === "point" ? (text.split(",").map(Number) as [number, number]) : Number(text);
}
