// Groups the jobs for the page's list, and gives their forms' initial values.
import type { JobOffer } from "../http/workbench/types.ts";

export const nameOf = ({ verb, action }: JobOffer): string => (action ? `${verb} ${action.name}` : verb);

/** The groups of the job list, with the verbs or actions in each. A job that none of them names goes in the last. */
const GROUPS = {
  sheets: ["export", "import"],
  publishing: ["publish", "transmit", "edit repath", "plot", "view", "save"],
  standards: ["check standards", "edit standardize", "edit purge", "edit overkill", "edit audit"],
  revisions: ["diff"],
  reading: ["query", "get", "stats", "measure", "check", "dump"],
  editing: [],
} as const satisfies Record<string, readonly string[]>;
type Group = keyof typeof GROUPS;
export const GROUP_NAMES = Object.keys(GROUPS) as Group[];

export const groupOf = (offer: JobOffer): Group =>
  GROUP_NAMES.find((group) => GROUPS[group].some((name) => name === nameOf(offer) || name === offer.verb)) ?? "editing";

/** The values that a job's form starts with, by job and field. The path `/` means the whole drawing. */
const USUAL_VALUES: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  export: { selector: "insert", output: "table.xlsx" },
  publish: { out: "sheets.pdf" },
  transmit: { out: "transmittal.zip" },
  plot: { output: "sheet.pdf" },
  "view capture": { output: "view.png" },
  ...Object.fromEntries(
    ["standardize", "purge", "audit", "repath", "update-fields"].map((action) => [`edit ${action}`, { path: "/" }]),
  ),
};

export const usualValue = (offer: JobOffer, field: string): string | undefined => USUAL_VALUES[nameOf(offer)]?.[field];
