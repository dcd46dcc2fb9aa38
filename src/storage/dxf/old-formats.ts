// Fits new and changed records to R12, R13 and R14, and names what those formats cannot hold.

import { type Catalogue, messages } from "../../base/messages/messages.ts";
import type { DrawingRecord } from "../../drawing/records/record.ts";
import {
  numberTag,
  pointTag,
  sameValue,
  stringTag,
  type Tag,
  type Tags,
  tagValue,
  xdataIndex,
} from "../../formats/tags.ts";
import { R12, R2000, releaseOf } from "../../formats/versions.ts";
import { plainText } from "../../text/plain.ts";
import type { Losses } from "../losses.ts";
import { isR12Entity } from "./subclasses.ts";

export type PlainRecord = readonly [type: string, tags: Tags];

type PropertyName = keyof Catalogue["storage"]["properties"];

/** The entity and layer properties that old formats lack: the name, the format that added it, and its "not set" values. */
const PROPERTIES: Readonly<Record<number, readonly [name: PropertyName, since: string, ...unset: number[]]>> = {
  48: ["linetypeScale", "AC1012", 1],
  60: ["invisibility", "AC1012", 0],
  290: ["noPlot", R2000, 1],
  370: ["lineweight", R2000, -1, -2, -3],
  420: ["trueColour", R2000],
  440: ["transparency", R2000, 0],
};
/** Group codes from 2000 and later that only point at defaults, and so can be dropped with no loss. */
const LATER_POINTERS = new Set([284, 347, 348, 390, 410, 430]);

const isR12Code = (code: number): boolean =>
  code < 80 || (code >= 140 && code <= 147) || (code >= 170 && code <= 178) || code === 210 || code >= 1000;

/** Whether R12 has the entity, or one that means exactly the same. */
export function fitsR12({ type, parent }: DrawingRecord): boolean {
  return isR12Entity(type) || type === "LWPOLYLINE" || (type === "MTEXT" && /^\*D/i.test(parent?.name ?? ""));
}

export class OldFormat {
  private readonly lose: (record: DrawingRecord, what: string) => void;

  constructor(
    private readonly version: string,
    private readonly typesInFile: ReadonlySet<string>,
    losses: Losses,
    private readonly newHandle: () => string,
  ) {
    this.lose = (record, what) => losses.add(record, messages().storage.formatLacks(releaseOf(version), what));
  }

  /** Returns the records to write for `record` in an old format: usually one, and none if it cannot be written. */
  fit(record: DrawingRecord, current: Tags): PlainRecord[] {
    const { type, parent } = record;
    const tags = parent ? this.withoutLaterProperties(record, current) : current;
    const isNewName = parent?.type === "TABLE" && stringTag(record.openedTags ?? [], 2) !== record.name;
    if (isNewName && record.name.includes(" ")) this.lose(record, messages().storage.spacesInNames(record.name));

    if (this.version > R12) return [[type, tags]];
    if (type === "TABLE" || parent?.type === "TABLE" || isR12Entity(type)) return [[type, r12Tags(record, tags)]];
    // A file that declares no version may hold types newer than R12. Those that it already has are kept, except a new LAYOUT.
    if (this.typesInFile.has(type) && (type !== "LAYOUT" || record.openedTags)) return [[type, tags]];
    if (fitsR12(record)) return type === "MTEXT" ? [["TEXT", dimensionText(tags)]] : this.heavyPolyline(tags);
    this.lose(record, parent ? messages().storage.entitiesOfType(type) : messages().storage.anyObjects);
    return [];
  }

  private withoutLaterProperties(record: DrawingRecord, tags: Tags): Tags {
    let subclass = "";
    return tags.filter(([code, value]) => {
      if (code === 100) subclass = String(value);
      if (subclass !== "AcDbEntity" && subclass !== "AcDbLayerTableRecord") return true;
      const property = PROPERTIES[code];
      if (!property) return !LATER_POINTERS.has(code);
      const [name, since, ...unset] = property;
      if (this.version >= since) return true;
      // The layer Defpoints never plots, in any version.
      if (unset.includes(value as number) || (code === 290 && /^defpoints$/i.test(record.name))) return false;
      if (sameValue(tagValue(record.openedTags ?? [], code), value)) return true;
      this.lose(record, messages().storage.properties[name]);
      return false;
    });
  }

  private heavyPolyline(tags: Tags): PlainRecord[] {
    const body = tags.slice(0, xdataIndex(tags));
    const only = (codes: number[]) => body.filter(([code]) => codes.includes(code));
    const width = numberTag(body, 43);
    const widths: Tags = width ? [40, 41].map((code) => [code, width]) : [];
    const vertices: Tag[][] = [];
    for (const tag of body) {
      if (tag[0] === 10) vertices.push([[10, pointTag([tag], 10)]]);
      else if (tag[0] >= 40 && tag[0] <= 42 && tag[1] !== 0) vertices.at(-1)?.push(tag);
    }
    const head: Tags = [...only([5, 67, 8, 6, 62]), [66, 1], [10, [0, 0, numberTag(body, 38)]], ...widths];
    const subEntity = (type: string, own: Tags): PlainRecord => [
      type,
      [[5, this.newHandle()], ...only([67, 8]), ...own],
    ];
    return [
      ["POLYLINE", [...head, ...only([39, 70, 210]), ...tags.slice(body.length)]],
      ...vertices.map((vertex) => subEntity("VERTEX", vertex)),
      subEntity("SEQEND", []),
    ];
  }
}

function r12Tags({ type, parent }: DrawingRecord, tags: Tags): Tags {
  const keepsHandle = type === "DIMSTYLE" || (type !== "TABLE" && parent?.type !== "TABLE");
  const isLaterDimensionCode = (code: number) => type === "DIMENSION" && [41, 42, 71, 72].includes(code);
  return tags
    .filter(([code]) => isR12Code(code) && (code !== 5 || keepsHandle) && !isLaterDimensionCode(code))
    .map((tag) => (type === "BLOCK" && tag[0] <= 3 ? [tag[0], String(tag[1]).replace(/^\*(?=.+_space$)/i, "$")] : tag));
}

/** Converts a dimension's MTEXT to the single-line text that R12 draws. */
function dimensionText(tags: Tags): Tags {
  const attachment = numberTag(tags, 71, 1) - 1;
  const [x, y] = pointTag(tags, 11, [1, 0, 0]);
  const position = pointTag(tags, 10);
  return [
    ...tags.filter(([code]) => [5, 8, 6, 62, 7, 40].includes(code)),
    [10, position],
    [1, plainText(stringTag(tags, 1)).replaceAll("\n", " ")],
    [50, numberTag(tags, 50, (Math.atan2(y, x) * 180) / Math.PI)],
    [72, attachment % 3],
    [11, position],
    [73, 3 - Math.floor(attachment / 3)],
  ];
}
