// One request to a real CAD program: its folder, its lines, the wait, and its result.

import { randomBytes } from "node:crypto";
import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, parse, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { iconv } from "../../base/decode.ts";
import { CadproofError } from "../../base/errors.ts";
import { makeFolder } from "../../base/files.ts";
import { homePath } from "../../base/home.ts";
import { messages } from "../../base/messages/messages.ts";
import { toBytes } from "../../lisp/code-page.ts";
import { withFileLock } from "../../storage/file-lock.ts";
import { libraryLines, textForm } from "../../storage/patch/lisp-text.ts";
import { DEFAULT_TIMEOUT_SECONDS } from "../embedded.ts";
import type { Host } from "./host.ts";
import { type CadFacts, encodingOf, isComplete, parseResult, type ResultFile } from "./result-file.ts";

/** A drawing's content, which the program gets as a file of this name in a folder of its own. */
export interface Copy {
  name: string;
  bytes: Buffer;
}

export interface Request {
  /** The permission that the request needs from guard.lsp, in the CAD program. */
  needs: "read" | "change" | "lisp";
  /** The request's lines of Lisp: definitions, and steps made by `step`. */
  lines: string[];
  copy?: Copy;
  /** A folder whose files are copied to where the CAD program will look for them. */
  companions?: { folder: string; except: readonly string[] };
  /** The open document to work on, if there is no copy. The default is the active one. */
  document?: string;
  /** The answers to type at the steps' prompts. The steps must then include `DRAIN`. */
  answers?: string[];
  /** Script lines to type at the Command prompt, at the point where the steps have `PAUSE`. */
  script?: string[];
  /** The files that the steps write, to be read back. */
  files?: string[];
  seconds?: number;
  workingFolder?: string;
  signal?: AbortSignal;
}

export interface Reply extends ResultFile {
  token: string;
  /** The Lisp error that ended the steps, in the program's own language. */
  error?: { message: string; where: string };
  output: string;
  /** Returns the fields of each result record of this kind. */
  all(kind: string): string[][];
  /** Returns a file that the steps wrote. Throws if the program did not write it. */
  file(name: string): Buffer;
}

/** The error when a CAD program gives no complete result. `partial` may explain why, but proves nothing. */
export class NoResult extends CadproofError {
  partial: ResultFile | undefined;
}

export const step = (form: string): string => `(cp:then '${form})`;
export const PAUSE = "(cp:then nil)";
export const DRAIN = step("(cp:drain)");

const POLL_MS = 25;

function linesOf(host: Host, request: Request, token: string, folder: string): string[] {
  const { copy, needs, answers } = request;
  return [
    ...libraryLines("text"),
    ...libraryLines("request"),
    `(cp:start "${token}" ${textForm(`${folder.replaceAll("\\", "/")}/`)})`,
    step("(cp:introduce)"),
    ...(copy ? [step(`(cp:require-copy ${textForm(parse(copy.name).name)})`)] : []),
    ...(host.isAttended ? [step(`(cp:require-leave "${needs}")`)] : []),
    ...(answers ? [PAUSE, step("(setq *cp:unread* t)")] : []),
    ...request.lines,
    step("(cp:end)"),
    "(cp:run)",
  ];
}

/** Encodes a script: as ASCII if possible, and otherwise in the encoding that this CAD program's Lisp uses. */
function encodeScript(lines: string[], cad: CadFacts | undefined): Buffer {
  const text = `${lines.join("\r\n")}\r\n`;
  if (cad?.unicode) return iconv().encode(text, "utf8", { addBOM: true });
  return Buffer.from(cad ? toBytes(text, encodingOf(cad)) : text, "latin1");
}

function noResult(host: Host, folder: string, seconds: number | undefined, said: string | undefined): NoResult {
  const cause = seconds ? messages().hosts.within(seconds) : messages().hosts.inFolder(folder);
  const suggestion = host.isAttended ? messages().hosts.lookAtProgram : messages().hosts.mayHaveWaited;
  const message = messages().hosts.noResult(cause, said);
  return new NoResult(seconds ? "host-timeout" : "host-failed", message, suggestion);
}

function replyOf(result: ResultFile, token: string, files: Map<string, Buffer>): Reply {
  const all = (kind: string): string[][] => result.records.filter(([each]) => each === kind).map((row) => row.slice(1));
  const [[code, detail = ""] = []] = all("refusal");
  const { refusals } = messages().hosts;
  if (code) throw new CadproofError(code, ...(refusals[code as keyof typeof refusals] ?? refusals["no-lisp"])(detail));
  const [[message, where = ""] = []] = all("error");
  return {
    ...result,
    token,
    all,
    error: message === undefined ? undefined : { message, where },
    output: all("output")[0]?.[0] ?? "",
    file(name) {
      const bytes = files.get(name);
      if (bytes) return bytes;
      throw new CadproofError("host-failed", messages().hosts.didNotWrite(name, message));
    },
  };
}

async function exchangeIn(folder: string, token: string, host: Host, request: Request, cad?: CadFacts): Promise<Reply> {
  const { copy, answers, script, document, companions } = request;
  const resultPath = join(folder, "result.txt");
  const resultText = (): string => (existsSync(resultPath) ? readFileSync(resultPath, "latin1") : "");
  const copyPath = copy && join(folder, "in", copy.name);
  // A console runs outside the copy's folder, since if it cannot open the copy it makes a blank drawing where it runs.
  const work = join(folder, host.isAttended ? "in" : "work");
  for (const each of [join(folder, "in"), work]) makeFolder(each);
  for (const name of companions ? readdirSync(companions.folder) : []) {
    const path = join(companions!.folder, name);
    if (lstatSync(path).isFile() && !companions!.except.includes(path))
      writeFileSync(join(work, name), readFileSync(path));
  }
  if (copy) writeFileSync(copyPath!, copy.bytes);

  const seconds = (request.seconds ?? DEFAULT_TIMEOUT_SECONDS) + host.options.graceSeconds;
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  const timer = setTimeout(abort, seconds * 1000);
  request.signal?.addEventListener("abort", abort);
  const finished = (async () => {
    while (!stop.signal.aborted && !isComplete(resultText(), token)) await sleep(POLL_MS);
  })().catch(abort);
  try {
    const said = await host.deliver({
      folder,
      token,
      lines: linesOf(host, request, token, folder),
      typed: answers ? ["(cp:run)", ...answers, token] : script && [...script, "(cp:run)"],
      writeScript(lines) {
        writeFileSync(join(folder, "run.scr"), encodeScript(lines, cad));
        return join(folder, "run.scr");
      },
      copy: copyPath,
      document,
      workingFolder: request.workingFolder ?? work,
      finished,
      signal: stop.signal,
    });
    const result = parseResult(resultText(), token);
    if (!result?.complete) {
      if (request.signal?.aborted) throw new CadproofError("cancelled", messages().hosts.cancelled);
      throw Object.assign(noResult(host, folder, stop.signal.aborted ? seconds : undefined, said), { partial: result });
    }
    const written = (request.files ?? []).filter((name) => existsSync(join(folder, name)));
    return replyOf(result, token, new Map(written.map((name) => [name, readFileSync(join(folder, name))])));
  } finally {
    clearTimeout(timer);
    request.signal?.removeEventListener("abort", abort);
    abort();
  }
}

/** Runs `work` while holding a named lock, which is shared by every call and process. */
export function withHostLock<Result>(name: string, work: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
  makeFolder(homePath("hosts"));
  return withFileLock(homePath("hosts", name), work, signal);
}

/** Sends a request to a CAD program. Throws unless it writes a complete result for this request, and refuses nothing. */
export async function exchange(host: Host, request: Request): Promise<Reply> {
  const { copy, document, signal, answers, script } = request;
  if (signal?.aborted) throw new CadproofError("cancelled", messages().hosts.cancelled);
  const needsEncoding = /[^\0-\x7f]/.test([answers, script].join());
  const probe = needsEncoding ? await exchange(host, { needs: "read", lines: [], copy, document, signal }) : undefined;
  const token = `CP${randomBytes(6).toString("hex").toUpperCase()}`;
  const folder = resolve(host.options.folder ?? tmpdir(), token);
  makeFolder(folder, 0o700);
  // The folder's long path is used, since that is the form in which the program reports it.
  const run = (): Promise<Reply> => exchangeIn(realpathSync.native(folder), token, host, request, probe?.cad);
  try {
    return await (host.capacity > 1 ? run() : withHostLock(host.name, run, signal));
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
  }
}
