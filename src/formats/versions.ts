/** The `$ACADVER` of each file format, with the release that introduced it. The codes sort by age as plain strings. */
export const RELEASES: Readonly<Record<string, string>> = {
  AC1009: "R12",
  AC1012: "R13",
  AC1014: "R14",
  AC1015: "2000",
  AC1018: "2004",
  AC1021: "2007",
  AC1024: "2010",
  AC1027: "2013",
  AC1032: "2018",
};

export const R12 = "AC1009";
export const R13 = "AC1012";
export const R14 = "AC1014";
export const R2000 = "AC1015";
export const R2004 = "AC1018";
/** The first format whose text is Unicode. */
export const R2007 = "AC1021";
export const R2010 = "AC1024";
export const R2013 = "AC1027";
export const R2018 = "AC1032";
/** New drawings have this format, which AutoCAD 2013 and later open. */
export const DEFAULT_VERSION = "AC1027";

export function releaseOf(version: string): string {
  return RELEASES[version] ?? version;
}
