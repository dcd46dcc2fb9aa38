// The drawing's properties, which DWGPROPS shows. Each is a variable, so that the journal covers it.

/** By their names in a DXF header, with their names in ActiveX. */
export const SUMMARY_VARIABLES: Readonly<Record<string, string>> = {
  TITLE: "Title",
  SUBJECT: "Subject",
  AUTHOR: "Author",
  KEYWORDS: "Keywords",
  COMMENTS: "Comments",
  LASTSAVEDBY: "LastSavedBy",
  REVISIONNUMBER: "RevisionNumber",
};

/** A header repeats two variables for each custom property. This one holds them all, as JSON. */
export const CUSTOM_PROPERTIES = "CUSTOMPROPERTIES";

export type CustomProperty = [key: string, value: string];

export const isSummaryVariable = (name: string): boolean =>
  name === CUSTOM_PROPERTIES || Object.hasOwn(SUMMARY_VARIABLES, name);
export const packProperties = (properties: readonly CustomProperty[]): string =>
  properties.length > 0 ? JSON.stringify(properties) : "";
export const unpackProperties = (packed: unknown): CustomProperty[] => JSON.parse(String(packed || "[]"));
