// Runs the transcripts that test the engine on a real CAD program, to compare the two.

import { readdirSync, readFileSync } from "node:fs";
import { openSession } from "../../autocad/open-session.ts";
import { Unsupported, UsageError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { packagePath, packageVersion } from "../../base/package.ts";
import { parseTarget } from "../../base/target.ts";
import { parseSource } from "../../lisp/syntax/reader.ts";
import { ERROR_PREFIX, parseTranscript, type TranscriptEntry, transcribe } from "../../lisp/transcript.ts";
import { blankDrawing } from "../../storage/open.ts";
import { exchange, NoResult, step } from "./exchange.ts";
import type { Host } from "./host.ts";
import type { CadFacts } from "./result-file.ts";
import { requireFunctions } from "./screening.ts";
import { blankCopy } from "./snapshots.ts";
import { flattened, textStep } from "./source.ts";

export interface TranscriptOutcome {
  name: string;
  total: number;
  agreed: number;
  differences: (TranscriptEntry & { actual: string })[];
  /** The reason why the transcript did not run at all. */
  skipped?: string;
  /** The reason why the transcript did not run to its end. */
  stopped?: string;
}

export interface Conformance {
  ok: boolean;
  host: string;
  cad?: Pick<CadFacts, "product" | "version" | "lispsys" | "codePage" | "locale">;
  transcripts: TranscriptOutcome[];
}

interface TranscriptRun extends Pick<TranscriptOutcome, "skipped" | "stopped"> {
  results: string[];
  cad?: CadFacts;
}

/** The release from which most of the transcripts' results were recorded. */
const RECORDED_ON = "autocad-2021";
const SECONDS = 120;

export const transcriptNames = (): string[] =>
  readdirSync(packagePath("transcripts")).map((file) => file.replace(/\.txt$/, ""));

function runInEngine(entries: readonly TranscriptEntry[]): TranscriptRun {
  const runtime = openSession({ drawing: blankDrawing(), target: parseTarget(RECORDED_ON) }).createRuntime();
  return { results: entries.map(({ form }) => transcribe(runtime, form)) };
}

/** Joins several forms into one. A single form is left as written, as it may test the reader, unless it reads CMDACTIVE. */
function asOneForm(text: string): string {
  const { forms } = parseSource(text, "");
  if (forms.length <= 1 && !/cmdactive/i.test(text)) return text;
  return `(progn ${forms.map((form) => flattened(form)).join(" ")})`;
}

async function runOn(host: Host, name: string, entries: readonly TranscriptEntry[]): Promise<TranscriptRun> {
  const steps = entries.flatMap(({ form, line }) => textStep("cp:transcribe", String(line), asOneForm(form)));
  // A host that cannot open copies must have a new, empty drawing open. It is emptied again for the next transcript.
  const inScratch = ["(cp:require-scratch)", "(cp:begin-trial)", "(cp:note-names)"].map(step);
  const lines = host.opensCopies ? steps : [...inScratch, ...steps, step("(cp:forget-names)")];
  const resultsIn = (records: string[][] = []): string[] =>
    records.flatMap(([kind, , text]) => (kind === "entry" ? text! : []));
  try {
    await requireFunctions(
      host,
      entries.map(({ form, line }) => ({ file: name, text: "\n".repeat(line - 1) + form })),
    );
    const copy = host.opensCopies ? await blankCopy() : undefined;
    const { cad, records, error } = await exchange(host, { needs: "lisp", copy, lines, seconds: SECONDS });
    return { results: resultsIn(records), cad, stopped: error?.message };
  } catch (error) {
    if (error instanceof Unsupported) return { results: [], skipped: error.message };
    if (!(error instanceof NoResult)) throw error;
    return { results: resultsIn(error.partial?.records), cad: error.partial?.cad, stopped: error.message };
  }
}

function agrees(expected: string, actual: string, cad: CadFacts | undefined): boolean {
  // A program in another language translates its error messages, so any error then counts as the expected one.
  const isTranslated = cad && !/^en/i.test(cad.locale) && expected.startsWith(ERROR_PREFIX);
  return isTranslated ? actual.startsWith(ERROR_PREFIX) : expected === actual;
}

/** Runs the named transcripts on a real CAD program, or with no host in the embedded engine. */
export async function conformance(
  host: Host | undefined,
  names: readonly string[],
  onOutcome: (outcome: TranscriptOutcome) => void = () => {},
): Promise<Conformance> {
  const unknown = names.find((name) => !transcriptNames().includes(name));
  if (unknown) throw new UsageError("usage", ...messages().hosts.noTranscript(unknown, transcriptNames().join(", ")));
  const transcripts: TranscriptOutcome[] = [];
  let seen: CadFacts | undefined;
  for (const name of names.length ? names : transcriptNames()) {
    const entries = parseTranscript(readFileSync(packagePath("transcripts", `${name}.txt`), "utf8"));
    const { results, cad, skipped, stopped } = host ? await runOn(host, name, entries) : runInEngine(entries);
    const differences = results
      .map((actual, index) => ({ ...entries[index]!, actual }))
      .filter(({ expected, actual }) => !agrees(expected, actual, cad));
    const next = entries[results.length];
    const agreed = results.length - differences.length;
    seen ??= cad;
    transcripts.push({
      name,
      total: entries.length,
      agreed,
      differences,
      skipped,
      stopped: stopped && `${next ? `At line ${next.line}: ` : ""}${stopped}`,
    });
    onOutcome(transcripts.at(-1)!);
  }
  const ran = transcripts.filter(({ skipped }) => !skipped);
  const ok = ran.length > 0 && ran.every(({ agreed, total, stopped }) => agreed === total && !stopped);
  const cad = seen && {
    product: seen.product,
    version: seen.version,
    lispsys: seen.lispsys,
    codePage: seen.codePage,
    locale: seen.locale,
  };
  return { ok, host: host?.name ?? "embedded", cad, transcripts };
}

export function describeOutcome({ name, agreed, total, skipped, stopped }: TranscriptOutcome): string {
  return `${name}: ${skipped ? `skipped (${skipped})` : `${agreed} of ${total} agree`}${stopped ? `. ${stopped}` : ""}`;
}

/** Formats the results as Markdown, fit for a bug report. */
export function conformanceReport({ host, cad, transcripts }: Conformance): string {
  const program = cad
    ? `${cad.product} ${cad.version}, LISPSYS ${cad.lispsys}, ${cad.codePage}, ${cad.locale}`
    : "the engine";
  const details = transcripts.flatMap(({ name, differences }) =>
    differences.map(
      ({ line, form, expected, actual }) =>
        `## ${name}.txt:${line}\n\n\`\`\`\n> ${form}\ncadproof: ${expected}\nhost:     ${actual}\n\`\`\``,
    ),
  );
  const summary = transcripts.map((outcome) => `- ${describeOutcome(outcome)}`).join("\n");
  const lead = `cadproof ${packageVersion()} on ${process.platform}, host ${host}: ${program}.`;
  return `${["# Conformance", lead, summary, ...details].join("\n\n")}\n`;
}
