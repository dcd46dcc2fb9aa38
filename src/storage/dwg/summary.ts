import {
  CUSTOM_PROPERTIES,
  packProperties,
  SUMMARY_VARIABLES,
  unpackProperties,
} from "../../drawing/variables/summary.ts";
import type { TagValue } from "../../formats/tags.ts";
import type { Loose } from "./library.ts";

const propertyOf = (variable: string): string =>
  SUMMARY_VARIABLES[variable]!.replace(/^./, (first) => first.toLowerCase());

/** The variables that have a value. */
export function readSummary({ summaryInfo }: Loose): [string, string][] {
  if (!summaryInfo) return [];
  const standard = Object.keys(SUMMARY_VARIABLES).map((name): [string, string] => [
    name,
    summaryInfo[propertyOf(name)],
  ]);
  const custom = packProperties([...summaryInfo.properties]);
  return [...standard, [CUSTOM_PROPERTIES, custom] as [string, string]].filter(([, value]) => value);
}

export function writeSummary({ summaryInfo }: Loose, name: string, value: TagValue): void {
  if (!summaryInfo) return;
  if (name === CUSTOM_PROPERTIES) summaryInfo.properties = new Map(unpackProperties(value));
  else summaryInfo[propertyOf(name)] = value;
}
