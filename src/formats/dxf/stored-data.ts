// Reads and writes the ACDSDATA section of a DXF, which holds the shapes of solids and the previews of layouts.
import { ATTRIBUTE_SCHEMAS, DATA_KINDS, ID_PROPERTY, type StoredData } from "../stored-data.ts";
import { parseTags } from "../tag-text.ts";
import { numberTag, splitAt, stringTag, type Tag, type Tags, tagValues } from "../tags.ts";

export const DATA_SECTION = "ACDSDATA";
/** Cuts hex text into groups of binary data, each of which holds 127 bytes. */
const PIECES = /.{1,254}/g;

/** Reads the stored shapes and previews from all the tags of the ACDSDATA section. */
export function readStoredData(section: Tags): StoredData {
  const records = splitAt(section, 0);
  const ofType = (type: string) => records.filter((tags) => stringTag(tags, 0) === type);
  const schemas = new Map(ofType("ACDSSCHEMA").map((tags) => [numberTag(tags, 90), stringTag(tags, 1)]));
  const data = { thumbnails: new Map<string, Buffer>(), shapes: new Map<string, Buffer>(), hasMore: false };
  for (const tags of ofType("ACDSRECORD")) {
    const kind = DATA_KINDS.find(({ schema }) => schema === schemas.get(numberTag(tags, 90)));
    if (kind) data[kind.key].set(stringTag(tags, 320), Buffer.from(tagValues(tags, 310).join(""), "hex"));
    else data.hasMore = true;
  }
  return data;
}

/** Builds the ACDSDATA section's records, each as its type and its tags. The first is the section's own. */
export function storedDataRecords(data: StoredData): [type: string, tags: Tags][] {
  const attributes = (owner: number) =>
    ATTRIBUTE_SCHEMAS.map(({ property, type }, index) => {
      // The first two attribute records are about the owning schema (group 95), and the others about its ID property.
      const subject = index < 2 ? `95=${owner}` : `1=${ID_PROPERTY}`;
      return `101=ACDSRECORD|${subject}|90=${DATA_KINDS.length + index}|2=${property}|280=${type}|${type === 1 ? 291 : 282}=1`;
    });
  const schemas = [
    ...DATA_KINDS.map(({ schema, property }, index) =>
      [`1=${schema}|2=${ID_PROPERTY}|280=10|91=8|2=${property}|280=15|91=0`, ...attributes(index)].join("|"),
    ),
    ...ATTRIBUTE_SCHEMAS.map(
      ({ schema, property, type }) => `1=${schema}|2=${property}|280=${type}|${type === 1 ? "91=0" : "91=1|284=1"}`,
    ),
  ];
  const records = DATA_KINDS.flatMap(({ key, property }, index) =>
    [...data[key]].map(([handle, bytes]): [string, Tags] => {
      const head = parseTags(
        `90=${index}|2=${ID_PROPERTY}|280=10|320=${handle}|2=${property}|280=15|94=${bytes.length}`,
      );
      const pieces = bytes.toString("hex").toUpperCase().match(PIECES) ?? [];
      return ["ACDSRECORD", [...head, ...pieces.map((piece): Tag => [310, piece])]];
    }),
  );
  return [
    ["SECTION", parseTags(`2=${DATA_SECTION}|70=2|71=${schemas.length + 2}`)],
    ...schemas.map((text, index): [string, Tags] => ["ACDSSCHEMA", parseTags(`90=${index}|${text}`)]),
    ...records,
    ["ENDSEC", []],
  ];
}
