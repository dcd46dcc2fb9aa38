// Implements renaming and formatting. The editor, never the server, writes the file, in the encoding it was opened in.

import { LSPErrorCodes, ResponseError, type TextEdit, type WorkspaceEdit } from "vscode-languageserver";
import { catalogue } from "../../autocad/catalogue.ts";
import { messages } from "../../base/messages/messages.ts";
import { binderOf, occurrencesOf, topFormOf } from "../../lisp/analysis/occurrences.ts";
import { formatSource } from "../../lisp/format.ts";
import { parseSource } from "../../lisp/syntax/reader.ts";
import { contains, type Node, nameOf } from "../../lisp/syntax/tree.ts";
import type { SourceFile } from "./source-file.ts";
import type { Workspace } from "./workspace.ts";

const refusal = (message: string): Error => new ResponseError(LSPErrorCodes.RequestFailed, message);

const isBuiltIn = (name: string): boolean =>
  catalogue.builtin(name) !== undefined || catalogue.constant(name) !== undefined || /^(\/|\*error\*)$/.test(name);

/** Refuses a file that the editor opened in the wrong encoding, since saving an edit would destroy its text. */
export function requireReadable({ misreadAs }: SourceFile): void {
  if (misreadAs) throw refusal(messages().editor.misread(misreadAs));
}

/** Lists the places that a rename changes. Throws if the symbol is not one that the workspace defines. */
export function renamedPlaces(workspace: Workspace, symbol: Node | undefined): Node[] {
  const name = nameOf(symbol);
  const places = symbol ? occurrencesOf(symbol, workspace.files) : [];
  if (places.length === 0) throw refusal(messages().editor.nothingToRename);
  const isOwn = name !== "*error*" && (workspace.program.definitions.has(name) || places.every(binderOf));
  if (isBuiltIn(name) && !isOwn) throw refusal(messages().editor.isBuiltIn(name));
  return places;
}

/** Whether the new name is already in use where it could be confused with one of the renamed places. */
function clashes(workspace: Workspace, places: readonly Node[], newName: string): boolean {
  const forms = new Set(places.map(topFormOf));
  const isLocal = places.every(binderOf);
  return workspace.files
    .flatMap(({ symbols }) => symbols.get(newName) ?? [])
    .some((other) => {
      if ([...forms].some((form) => contains(form, other))) return true;
      // AutoLISP has dynamic scope, so a local variable can hide a global of the same name in any function that it calls.
      return !isLocal || (!binderOf(other) && occurrencesOf(other, workspace.files).length > 0);
    });
}

export function rename(workspace: Workspace, symbol: Node | undefined, newText: string): WorkspaceEdit {
  const words = messages().editor;
  const places = renamedPlaces(workspace, symbol);
  const newName = nameOf(parseSource(newText, "").forms[0]);
  if (!newName || newName !== newText.toLowerCase()) throw refusal(words.notAName(newText));
  if (isBuiltIn(newName)) throw refusal(words.isBuiltIn(newText));
  if (newName !== nameOf(symbol) && clashes(workspace, places, newName)) throw refusal(words.nameIsTaken(newText));
  const changes: Record<string, TextEdit[]> = {};
  for (const place of places) {
    const file = workspace.fileOf(place);
    requireReadable(file);
    changes[file.uri] ??= [];
    changes[file.uri]?.push({ range: file.range(place), newText });
  }
  return { changes };
}

/** Formats a file as a single edit. A file with a syntax error is left alone, so that saving it is not held up. */
export function format(file: SourceFile): TextEdit[] {
  const { text, fault } = file.source;
  requireReadable(file);
  const newText = fault ? text : formatSource(text);
  return newText === text ? [] : [{ range: file.range({ start: 0, end: text.length }), newText }];
}
