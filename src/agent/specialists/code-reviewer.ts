import { readText } from "../../base/decode.ts";
import { UsageError } from "../../base/errors.ts";
import type { Finding } from "../../base/findings.ts";
import { messages } from "../../base/messages/messages.ts";
import { type CodeResult, runEmbedded } from "../../hosts/embedded.ts";
import { parseSource } from "../../lisp/syntax/reader.ts";
import { isDefinition, nameOf, type SourceText } from "../../lisp/syntax/tree.ts";
import { describeFinding } from "../../verify/report/report.ts";
import { DRAWING_FILE, LISP_FILE } from "../gates/file-changes.ts";
import { asData } from "../prompts.ts";
import type { Run } from "../run.ts";
import { lintLisp } from "../tools/lint-written.ts";
import { numbered } from "../tools/text-edit.ts";
import { shownPath, subjectFiles } from "../workspace.ts";
import { explain } from "./explain.ts";
import type { Specialist } from "./types.ts";

const MAX_COMMANDS_TRIED = 10;
const MOST_LINES_SHOWN = 1500;
const TRIAL_SECONDS = 10;

interface Trial extends Pick<CodeResult, "changes" | "output"> {
  /** The file that was loaded, or the command that was run. */
  subject: string;
  ending: "ended" | "error" | "prompt" | "unsupported";
}

const NO_FAULT: Record<string, Trial["ending"]> = { "out-of-inputs": "prompt", unsupported: "unsupported" };

function sourcesOf(run: Run): SourceText[] {
  const paths = [
    ...new Set([
      ...(run.request.files ?? []).filter((path) => !DRAWING_FILE.test(path)),
      ...subjectFiles(run, LISP_FILE),
    ]),
  ];
  if (paths.length) return paths.map((path) => ({ file: shownPath(run, path), text: readText(path).text }));
  const pasted = /\(defun\s[\s\S]*\)/i.exec(run.request.message)?.[0];
  if (!pasted) throw new UsageError("usage", ...messages().agent.errors.nothingToReview);
  return [{ file: "request.lsp", text: pasted }];
}

/** Loads the Lisp files in order, then runs each of their commands with all of them loaded. */
async function tryOut(run: Run, sources: SourceText[]): Promise<{ trials: Trial[]; findings: Finding[] }> {
  const trials: Trial[] = [];
  const findings: Finding[] = [];
  const attempt = async (subject: string, loaded: SourceText[], call?: string): Promise<Trial["ending"]> => {
    const { text: code, file } = loaded.at(-1) ?? { text: "", file: "" };
    const job = {
      code,
      file,
      preload: loaded.slice(0, -1),
      run: call,
      timeout: TRIAL_SECONDS,
      drawing: run.request.drawing,
    };
    const result = await runEmbedded({ ...job, target: run.settings.target }, { signal: run.signal });
    const ending = result.error ? (NO_FAULT[result.error.code] ?? "error") : "ended";
    findings.push(...result.findings.filter(({ message }) => ending !== "prompt" || message !== result.error?.message));
    trials.push({ subject, ending, changes: result.changes, output: result.output.slice(0, 500) });
    return ending;
  };
  for (const [index, { file }] of sources.entries()) {
    if ((await attempt(`(load "${file}")`, sources.slice(0, index + 1))) !== "ended") return { trials, findings };
  }
  const definitions = sources.flatMap(({ text, file }) => parseSource(text, file).forms.filter(isDefinition));
  const commands = definitions.map(({ items }) => nameOf(items[1])).filter((name) => name.startsWith("c:"));
  for (const name of commands.slice(0, MAX_COMMANDS_TRIED)) await attempt(`(${name})`, sources, `(${name})`);
  return { trials, findings };
}

export const specialist: Specialist = {
  prompt: `You review AutoLISP. Lint and a trial run are done; do not repeat their findings. Look for what they cannot see: wrong
logic, failures that go unnoticed, missing error handling and undo, assumptions about units, UCS and locked layers, and slowness.
Give each point with its line, worst first, and a fix. Try a suspicion with the lisp tool before you state it.`,
  tools: ["read", "trial", "inspect"],
  async work(run, self) {
    const words = messages().agent.review;
    const sources = sourcesOf(run);
    const linted = await lintLisp(run, sources);
    const { trials, findings: ran } = await tryOut(run, sources);
    const place = ({ kind, file, line, severity }: Finding): string => `${kind} ${severity} ${file} ${line}`;
    const known = new Set(linted.map(place));
    const findings = [...linted, ...ran.filter((finding) => known.size < known.add(place(finding)).size)];
    const report = [
      ...trials.map(
        ({ subject, ending, changes }) =>
          `${subject}: ${words[ending]} (+${changes.added} ~${changes.modified} -${changes.removed})`,
      ),
      findings.map((finding) => `${finding.severity} ${describeFinding(finding)}`).join("\n") || words.clean,
      ...(!run.request.drawing && ran.some(({ kind }) => kind === "empty-selection") ? [words.blank] : []),
      words.noProof,
    ].join("\n");
    const wrong = findings.some(({ severity, kind }) => severity === "error" && kind !== "unsupported");
    const data = { findings, trials, code: sources.map(({ text }) => text).join("\n") };
    const facts = sources.map(({ file, text }) => asData(file, numbered(text, 1, MOST_LINES_SHOWN))).join("\n\n");
    return explain(run, self, { report, data, status: wrong ? "failed" : undefined }, { facts });
  },
};
