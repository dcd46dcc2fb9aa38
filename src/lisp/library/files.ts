import { guessText, refuseGuessedText } from "../../base/decode.ts";
import { Unsupported } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { expectInteger, expectString } from "../arguments.ts";
import { type Builtin, type BuiltinTable, builtin } from "../builtins.ts";
import { LispError } from "../errors.ts";
import type { LispFiles } from "../host.ts";
import { prin1 } from "../printer.ts";
import type { Runtime } from "../runtime.ts";
import { protectedFormatOf } from "../syntax/diagnosis.ts";
import { bool, fromArray, LispFunction, list, type Value } from "../values.ts";
import { wcmatch } from "../wildcard.ts";

interface PathParts {
  folder: string;
  base: string;
  extension: string;
}

function splitPath(path: string): PathParts {
  const nameStart = Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\"), /^[a-z]:/i.test(path) ? 1 : -1) + 1;
  const dot = path.lastIndexOf(".");
  const baseEnd = dot < nameStart ? path.length : dot;
  return { folder: path.slice(0, nameStart), base: path.slice(nameStart, baseEnd), extension: path.slice(baseEnd) };
}

function ofName(compute: (parts: PathParts) => Value): Builtin {
  return { min: 1, max: 1, repeatable: true, run: (_, path) => compute(splitPath(expectString(path))) };
}

/** Defines a built-in that takes a path. It returns nil if the session has no files. */
function ofPath(compute: (files: LispFiles, path: string) => Value | undefined): Builtin {
  return builtin(1, 1, (runtime, given) => {
    const path = expectString(given);
    return (runtime.host.files && compute(runtime.host.files, path)) ?? null;
  });
}

/** Defines a built-in that changes files, and tells the host if it fails. */
function changing(
  name: string,
  min: number,
  max: number,
  change: (files: LispFiles, ...args: Value[]) => Value,
): Builtin {
  return {
    min,
    max,
    run(runtime, ...args) {
      const result = runtime.host.files ? change(runtime.host.files, ...args) : null;
      if (result === null) runtime.host.noteFailure?.(messages().lisp.returnedNil(name, args.map(prin1).join(" ")));
      return result;
    },
  };
}

/** Implements `vl-file-copy`, which never overwrites. Returns the number of bytes copied. */
function copy(files: LispFiles, from: Value, to: Value, append: Value = null): Value {
  const bytes = files.read(expectString(from));
  if (!bytes || (append === null && files.status(expectString(to)))) return null;
  return files.write(expectString(to), bytes, append !== null) ? bytes.length : null;
}

/** Implements `vl-file-rename`. It replaces any file that has the new name. */
function rename(files: LispFiles, from: Value, to: Value): Value {
  const [source, target] = [expectString(from), expectString(to)];
  const bytes = files.read(source);
  if (!bytes || !files.write(target, bytes, false) || !files.remove(source)) return null;
  // The file is written back if it is gone, since the two names may be different spellings of one file.
  return bool(files.status(target) || files.write(target, bytes, false));
}

const byName = (a: string, b: string): number => (a.toUpperCase() < b.toUpperCase() ? -1 : 1);

function directoryFiles(runtime: Runtime, folderName: Value = null, pattern: Value = null, kind: Value = null): Value {
  const { files } = runtime.host;
  const folder = expectString(folderName ?? ".") || ".";
  const wanted = expectString(pattern ?? "*").toUpperCase();
  const wildcard = wanted === "*.*" ? "*" : wanted.replace(/[^*?]/gs, "`$&");
  const only = expectInteger(kind ?? 0);
  const names = files?.list(folder);
  if (!names) return null;
  const isFolder = (name: string): boolean =>
    /^\.\.?$/.test(name) || files?.status(`${folder}/${name}`)?.isFolder === true;
  const isListed = (name: string) =>
    wcmatch(name.toUpperCase(), wildcard) && (only === 0 || isFolder(name) === only < 0);
  return fromArray([".", "..", ...names.toSorted(byName)].filter(isListed));
}

const temporaryCounts = new WeakMap<Runtime, number>();

function temporaryName(runtime: Runtime, pattern: Value = null, folder: Value = null, extension: Value = null): Value {
  const { files } = runtime.host;
  const parts = splitPath(expectString(pattern ?? "$VL~~"));
  const place = (parts.folder || expectString(folder ?? files?.temporaryFolder ?? ".")).replace(/[/\\]$/, "");
  const ending = expectString(extension ?? parts.extension);
  for (let count = (temporaryCounts.get(runtime) ?? 0) + 1; ; count++) {
    temporaryCounts.set(runtime, count);
    const name = `${parts.base.slice(0, 5)}${count.toString(16).padStart(3, "0")}${ending}`;
    const path = `${place}\\${name}`;
    if (!files?.status(path)) return path;
  }
}

function modifiedTime(files: LispFiles, path: string): Value | undefined {
  const status = files.status(path);
  if (!status || status.isFolder) return undefined;
  const time = status.modified;
  const day = [time.getFullYear(), time.getMonth() + 1, time.getDay(), time.getDate()];
  return list(...day, time.getHours(), time.getMinutes(), time.getSeconds(), time.getMilliseconds());
}

function load(runtime: Runtime, name: Value, onFailure?: Value): Value {
  const { files } = runtime.host;
  const given = expectString(name);
  const candidates = splitPath(given).extension ? [given] : [".lsp", ".vlx", ".fas"].map((ending) => given + ending);
  const path = candidates.map((candidate) => files?.find(candidate)).find((found) => found !== undefined);
  const bytes = path === undefined ? undefined : files?.read(path);
  if (!path || !bytes) {
    if (onFailure === undefined) throw new LispError(`LOAD failed: ${prin1(name)}`);
    return onFailure instanceof LispFunction ? runtime.call(onFailure, []) : onFailure;
  }
  const { text, sure } = guessText(bytes, runtime.host.sourceEncoding, given);
  const format = /\.(fas|vlx)$/i.test(path) ? messages().lisp.compiledFile : protectedFormatOf(text);
  if (format) throw new Unsupported(...messages().lisp.loadingCompiled(given, format));
  if (!sure) refuseGuessedText(given);
  return runtime.evalText(text, path);
}

const ENDS_IN_SEPARATOR = /[/\\]$/;

function findFile(files: LispFiles, path: string): string | undefined {
  return ENDS_IN_SEPARATOR.test(path) ? undefined : files.find(path);
}

/** Returns a path's folder. A root keeps its separator only if a file's name follows it. */
function folderName({ folder, base, extension }: PathParts): string {
  return /^([a-z]:)?[/\\]$/i.test(folder) && base + extension ? folder : folder.replace(ENDS_IN_SEPARATOR, "");
}

/** Returns a path's parts as a Lisp list, with the folder spelt as on Windows, or nil if the path names no file. */
function splitForLisp({ folder, base, extension }: PathParts): Value {
  const spelt = folder
    .replaceAll("/", "\\")
    .replace(/^([a-z]):\\?/i, (_, drive: string) => `${drive.toUpperCase()}:\\`);
  return base === "" ? null : list(spelt, extension ? base : base.trimEnd(), extension.trimEnd());
}

export const FILES: BuiltinTable = {
  load: builtin(1, 2, load),
  findfile: ofPath(findFile),
  findtrustedfile: { ...ofPath(findFile), since: 2014 },
  "vl-file-directory-p": ofPath((files, path) => bool(files.status(path)?.isFolder)),
  "vl-file-size": ofPath((files, path) => files.status(path)?.size),
  "vl-file-systime": ofPath(modifiedTime),
  "vl-directory-files": builtin(0, 3, directoryFiles),
  "vl-filename-mktemp": builtin(0, 3, temporaryName),
  "vl-filename-base": ofName(({ folder, base, extension }) => (folder && !base && !extension ? "." : base)),
  "vl-filename-extension": ofName(({ extension }) => extension || null),
  "vl-filename-directory": ofName(folderName),
  fnsplitl: ofName(splitForLisp),
  // A nil from `vl-mkdir` or `vl-file-delete` is not reported as a failure, since code often calls them just in case.
  "vl-mkdir": ofPath((files, path) => bool(files.status(path)?.isFolder || files.makeFolder(path))),
  "vl-file-delete": { ...ofPath((files, path) => bool(files.remove(path))), unsafe: "deletesFile" },
  "vl-file-copy": changing("vl-file-copy", 2, 3, copy),
  "vl-file-rename": { ...changing("vl-file-rename", 2, 2, rename), unsafe: "renamesFile" },
};
