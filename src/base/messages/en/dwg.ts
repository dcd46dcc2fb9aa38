import { problem } from "../problem.ts";

export const dwg = {
  // These are causes of damage to a file. Each is a clause that follows a colon.
  cutOff: "its data ends early, as when a copy or a download is cut off",
  badFileHeader: "its file header fails its checksum",
  badPage: (address: number) => `the page at byte ${address} fails its checksum`,
  badMap: "its map of pages contradicts itself",
  badCompression: "a page cannot be decompressed",
  badObjectMap: "its list of objects fails its checksum",
  badSection: (name: string) => `the section ${name} fails its checksum`,
  missingSection: (name: string) => `it has no section ${name}`,
  impossibleSize: (bytes: number) => `it declares ${bytes} bytes of data, more than a file of its size can hold`,
  lacksObject: (type: string, handle: string) => `its ${type} ${handle} cannot be read`,
  objectsDiffer: "its objects do not read back as they were written",
  membersDiffer: (type: string, handle: string) => `the contents of ${type} ${handle} do not read back in their order`,

  damaged: (name: string, cause: string) =>
    problem(`${name} is a damaged DWG: ${cause}.`, "Get the file again, or open it with RECOVER in a CAD program."),
  encrypted: (name: string) =>
    problem(`${name} is protected by a password, or damaged.`, "Remove the password in a CAD program."),
  unsupportedVersion: (name: string, version: string) =>
    problem(
      `${name} is a DWG of format ${version}; formats from R13 to 2018 can be read.`,
      "Save it as DXF, or as a 2018 DWG, in a CAD program.",
    ),
  tooManyObjects: (name: string, count: number, limit: number) =>
    problem(`${name} has ${count} objects; the limit is ${limit}.`, "Split or purge the drawing."),
  unsound: (cause: string) =>
    problem(`The drawing cannot be written as a sound DWG: ${cause}.`, "Nothing was saved. Save it as DXF."),
  unknownRelease: (given: string, choices: string[]) =>
    problem(`There is no version "${given}" of this format to save in.`, `Choose one of: ${choices.join(", ")}.`),
  versionNeedsName: problem("Saving in another version needs a name for the new file.", "Add --as FILE."),
  damagedInPart: (what: string) => `The file is damaged, and was read without ${what}.`,
  unreadProperties: "The drawing's properties could not be read.",
  /** This word stands in for the type of an object that could not be read. */
  damagedType: "damaged",

  // These are things that a file lacks or would lose.
  damagedObjects: (handles: string[], count: number) =>
    `${count} damaged ${count === 1 ? "object" : "objects"} (${handles.join(", ")}${count > handles.length ? ", …" : ""})`,
  damagedSection: (name: string, cause: string) => `a part of the section ${name} (${cause})`,
  signatureLost: "its digital signature",
  macrosLost: "its VBA project",
  variablesLost: (names: string[]) => `the values of ${names.join(", ")}`,
  records: (type: string, handle: string, others: number) => `${type} ${handle}${others ? ` and ${others} more` : ""}`,
  loss: (records: string[], otherTypes: number, reason: string) =>
    `${records.join(", ")}${otherTypes ? ` and ${otherTypes} other types` : ""}: ${reason}`,

  // These are reasons for losing a record or a part of it.
  undecodable: "its data cannot be read",
  typeNotWritten: (isEntity: boolean) => `such ${isEntity ? "entities" : "objects"} cannot be converted to DWG here`,
  changeNotWritten: (reason: string) => `the change (${reason})`,
  /** Says that a release cannot store some groups. Each is a group code, with its meaning where that is known. */
  noPlace: (release: string, groups: readonly (readonly [code: number, meaning?: string])[]) =>
    `a ${release} file has no place for ${groups.map(([code, meaning]) => (meaning ? `${meaning} (group ${code})` : `group ${code}`)).join(", ")}`,
  /** What each group holds, keyed by its code, or by a type and a code. */
  groupMeanings: {
    284: "shadows",
    347: "a material",
    348: "a visual style",
    370: "a lineweight",
    420: "a true colour",
    430: "a colour's name",
    440: "transparency",
    "BLOCK_RECORD 280": "a ban on exploding",
    "BLOCK_RECORD 281": "uniform scaling",
    "DIMSTYLE 49": "a fixed length of extension lines",
    "DIMSTYLE 69": "a fill behind the text",
    "DIMSTYLE 70": "the colour behind the text",
    "DIMSTYLE 90": "the place of the arc length symbol",
    "DIMSTYLE 345": "a dimension line's linetype",
    "DIMSTYLE 346": "an extension line's linetype",
    "DIMSTYLE 347": "an extension line's linetype",
    "HATCH 450": "a gradient",
    "LAYOUT 76": "a shade plot mode",
    "MTEXT 90": "a background mask",
    "MTEXT 101": "columns",
    "MULTILEADER 271": "a leader attached above or below its text",
  } as Record<string, string>,
  typeNotConverted: (release: string) => `this type cannot be converted to ${release} here`,
  typeNotInDxf: "this type cannot be converted to DXF here",
  binaryShape: "a DXF can hold its binary shape only from version 2013 on",
  shapeNotCopied: "its shape is stored apart from it, and cannot be taken along",
  notInR12: "R12 has no such objects",
  simplifiedForR12: "R12 has no such entities, so they become polylines, lines and texts",
  renamedForR12: "R12 has only short names without spaces, so they are renamed",
  oneLayoutInR12: "R12 has only one layout",
  valuesDiffer: (codes: number[]) => `a DWG cannot hold the value of group ${codes.join(", ")}`,

  inflatesTooFar: (bytes: number, limit: number) =>
    problem(`The DWG holds ${bytes} bytes once decompressed; the limit is ${limit}.`, "Split or purge the drawing."),
};
