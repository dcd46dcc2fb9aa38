// Reads a drawing that is open in a running CAD program, and keeps cadproof's history of the changes to it.

import { CadproofError } from "../../base/errors.ts";
import { realLocation } from "../../base/files.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Drawing } from "../../drawing/drawing.ts";
import { type ChangeEntry, FileHistory } from "../../storage/file-history.ts";
import { textForm } from "../../storage/patch/lisp-text.ts";
import { exchange, type Reply, type Request, step } from "./exchange.ts";
import type { Host } from "./host.ts";
import type { CadFacts } from "./result-file.ts";
import { contentDigest, requireSuccess } from "./snapshots.ts";

export const isUntitled = ({ document, openPath }: CadFacts): boolean => document !== openPath;

/** Runs steps that only read, in the document at `path` or else the active one. */
export async function readDocument(
  host: Host,
  path: string | undefined,
  request: Omit<Request, "document">,
): Promise<Reply> {
  const reply = requireSuccess(await exchange(host, { ...request, document: path }));
  const { document } = reply.cad;
  const key = (each: string): string => realLocation(each).toLowerCase();
  if (path === undefined || path === document || key(path) === key(document)) return reply;
  throw new CadproofError("wrong-drawing", ...messages().hosts.inOtherDocument(document, path));
}

/** Makes a request for the document that an earlier request saw, even if another has been made active since. */
export function inDocument({ document, openPath }: CadFacts, request: Omit<Request, "document">): Request {
  return { ...request, document, lines: [step(`(cp:require-document ${textForm(openPath)})`), ...request.lines] };
}

/** Returns an open drawing's history. Every new drawing is called Drawing1, so its creation time is part of the key. */
export function historyOf(cad: CadFacts): FileHistory {
  return new FileHistory(`open ${cad.document} ${isUntitled(cad) ? cad.created : ""}`);
}

/** Records a change to an open drawing in its history. `before` is a snapshot's bytes, and the digest of its content. */
export function recordChange(
  history: FileHistory,
  before: { bytes: Buffer; digest: string },
  after: Drawing,
  entry: ChangeEntry,
): void {
  history.noteState(before.digest);
  const last = contentDigest(after);
  const { bytes, digest: from } = before;
  history.addStep(entry, { before: history.keep(bytes), from, after: last, size: bytes.length });
  history.state.last = last;
  history.commit(entry);
}
