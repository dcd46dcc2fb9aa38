// The names by which the page asks the server for drawings, besides `accepted` and the id of the pending change.
import type { Counterexample } from "../../../base/findings.ts";

const LONGEST_NAME = 800;

/** Names one drawing of a folder's dry run, either as it is on disk or as the routine left it. */
export const folderDrawingName = (side: "original" | "result", index: number): string => `${side}:${index}`;

/** Makes a short name for a counterexample from its content, for use in a URL. */
export const counterexampleName = ({ trial, summary, entities }: Counterexample): string =>
  `example:${[...JSON.stringify([trial, entities, summary])].slice(0, LONGEST_NAME).join("")}`;
