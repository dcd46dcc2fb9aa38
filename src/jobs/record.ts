import { randomUUID } from "node:crypto";
import { appendFileSync, existsSync, readFileSync, rmSync } from "node:fs";
import { writeAtomically } from "../base/files.ts";
import { homePath } from "../base/home.ts";
import { type FileOutcome, FORMAT_VERSION } from "./job.ts";

interface Entry {
  /** The digest of the drawing that was worked on. */
  expected: string;
  outcome: FileOutcome;
}

/** What an unfinished run has done so far: a header, then one line for each drawing. */
export class RunRecord {
  readonly runId: string;
  private readonly path: string;
  private readonly entries = new Map<string, Entry>();

  constructor(key: string) {
    this.path = homePath("each", `${key}.v${FORMAT_VERSION}.jsonl`);
    // A kill can cut the last line short. The split leaves that part last, and it is dropped.
    const lines = existsSync(this.path) ? readFileSync(this.path, "utf8").split("\n").slice(0, -1) : [];
    const [header = JSON.stringify({ version: FORMAT_VERSION, runId: randomUUID() }), ...rest] = lines;
    this.runId = JSON.parse(header).runId;
    for (const line of rest) {
      const entry = JSON.parse(line) as Entry;
      this.entries.set(entry.outcome.file, entry);
    }
    writeAtomically(this.path, `${[header, ...rest].join("\n")}\n`);
  }

  /** Returns the outcome of a drawing that needs no more work: it was saved, or it passed and has not changed since. */
  finished(file: string, content: string): FileOutcome | undefined {
    const entry = this.entries.get(file);
    const stands = entry?.outcome.saved || (entry?.outcome.status === "passed" && entry.expected === content);
    return stands ? entry?.outcome : undefined;
  }

  add(entry: Entry): void {
    appendFileSync(this.path, `${JSON.stringify(entry)}\n`);
  }

  remove(): void {
    rmSync(this.path, { force: true });
  }
}
