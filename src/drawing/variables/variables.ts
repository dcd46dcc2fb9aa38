import type { TagValue } from "../../formats/tags.ts";
import type { Journal } from "../records/journal.ts";
import type { RecordStore } from "../records/store.ts";
import { HEADER_VARIABLES } from "./header.ts";
import { isSummaryVariable } from "./summary.ts";

/**
 * System variables, named without the `$` and in any case. Those of the DXF header are saved with the drawing and have
 * the header's form (ANGBASE in degrees, CECOLOR a number). Any other name lives in memory. All are journalled.
 */
export class Variables {
  /** @internal The group code of each variable that the file's header has. */
  readonly fileCodes = new Map<string, number>();
  /** A callback that is given the name of each variable that is read. */
  onRead: ((name: string) => void) | undefined;

  constructor(
    private readonly store: RecordStore,
    private readonly journal: Journal,
  ) {}

  /** Returns a variable's value, or undefined if the file has none and none was set. */
  get(name: string): TagValue | undefined {
    this.onRead?.(name);
    return this.store.variables.get(name) ?? this.store.variables.get(name.toUpperCase());
  }

  number(name: string, fallback = 0): number {
    const value = this.get(name);
    return typeof value === "number" ? value : fallback;
  }

  string(name: string, fallback = ""): string {
    const value = this.get(name);
    return typeof value === "string" ? value : fallback;
  }

  /** Sets a variable. Passing undefined removes its value. */
  set(name: string, value: TagValue | undefined): void {
    this.journal.writeVariable(name.toUpperCase(), value);
  }

  names(): string[] {
    return [...this.store.variables.keys()];
  }

  /** Returns a variable's group code in a DXF header, or undefined if a header does not store it. */
  headerCode(name: string): number | undefined {
    const key = name.toUpperCase();
    return this.fileCodes.get(key) ?? HEADER_VARIABLES.get(key)?.code ?? (isSummaryVariable(key) ? 1 : undefined);
  }
}
