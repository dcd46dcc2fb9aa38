// The drawing's properties, which DWGPROPS shows. Each is kept as a variable, so that the journal records its changes.

/** Maps each drawing property's name in a DXF header to its name in ActiveX. */
export const SUMMARY_VARIABLES: Readonly<Record<string, string>> = {
  TITLE: "Title",
  SUBJECT: "Subject",
  AUTHOR: "Author",
  KEYWORDS: "Keywords",
  COMMENTS: "Comments",
  LASTSAVEDBY: "LastSavedBy",
  REVISIONNUMBER: "RevisionNumber",
};

/** The variable that holds all custom drawing properties as JSON. A DXF header repeats two variables for each. */
export const CUSTOM_PROPERTIES = "CUSTOMPROPERTIES";

export type CustomProperty = [key: string, value: string];

export const isSummaryVariable = (name: string): boolean =>
  name === CUSTOM_PROPERTIES || Object.hasOwn(SUMMARY_VARIABLES, name);
export const packProperties = (properties: readonly CustomProperty[]): string =>
  properties.length > 0 ? JSON.stringify(properties) : "";
export const unpackProperties = (packed: unknown): CustomProperty[] => JSON.parse(String(packed || "[]"));
