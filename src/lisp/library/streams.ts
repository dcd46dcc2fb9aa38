import { isUtf8 } from "node:buffer";
import { currentCodePage, WESTERN } from "../../base/code-page.ts";
import { decodeText, hasTwoReadings, refuseGuessedText } from "../../base/decode.ts";
import { Unsupported } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { type Argument, badType, expectInstance, expectInteger, expectString } from "../arguments.ts";
import { type Builtin, type BuiltinTable, builtin } from "../builtins.ts";
import { codePageOf, decodeUnicodeEscapes, textOfUnits, toBytes, unitsOf } from "../code-page.ts";
import { LispError, LispFault } from "../errors.ts";
import { FILE_SIZE_LIMIT } from "../limits.ts";
import { prin1, princ, quoteString } from "../printer.ts";
import type { Runtime } from "../runtime.ts";
import { BLANK, LispObject, type Value } from "../values.ts";
import { unitOf } from "./strings.ts";

const UNICODE_YEAR = 2021;

export class LispFile extends LispObject {
  readonly typeName = "FILE";
  /** The content of a file opened for reading, in the target's string units, with `\n` ending each line. */
  input?: { units: string; position: number };
  /** Writes text to the file. It is set only if the file was opened for writing. */
  output?: (text: string) => void;
  closed = false;

  constructor(readonly path: string) {
    super();
  }

  print(): string {
    return this.closed ? "#<FILE internal>" : `#<file ${quoteString(this.path)}>`;
  }
}

function startsWithUtf16Mark(bytes: Uint8Array): boolean {
  return bytes[0] === 0xff && bytes[1] === 0xfe;
}

/** Chooses a data file's encoding as AutoCAD does: from 2021 Unicode if the bytes allow it, or else the code page. */
function encodingOf(runtime: Runtime, bytes: Uint8Array): string {
  if (runtime.target.unicode && startsWithUtf16Mark(bytes)) return "utf16le";
  return runtime.target.unicode && bytes.length > 0 && isUtf8(bytes) ? "utf8" : codePageOf(runtime);
}

/** The files that the code itself created. Their encoding is known, so it is never guessed. */
const ownFiles = new WeakMap<Runtime, Set<string>>();

function openToRead(runtime: Runtime, file: LispFile, encoding: string | undefined): boolean {
  const bytes = runtime.host.files?.read(file.path);
  if (!bytes) return false;
  const isOwn = ownFiles.get(runtime)?.has(file.path);
  const page = encoding ? "utf8" : encodingOf(runtime, bytes);
  // Text that is not UTF-8 has an uncertain encoding if the Western code page is only our fallback and not the user's own.
  if (!isOwn && page === WESTERN && currentCodePage() !== WESTERN && !isUtf8(bytes)) refuseGuessedText(file.path);
  const isInDoubt = !isOwn && !encoding && page === "utf8" && hasTwoReadings(bytes);
  const units = runtime.target.unicode
    ? decodeText(bytes, isInDoubt ? undefined : page, file.path).text.replaceAll("\ufffd", "?")
    : Buffer.from(bytes).toString("latin1");
  file.input = { units: units.replace(/\r\n?/g, "\n").split("\u001a", 1).join(""), position: 0 };
  return true;
}

function openToWrite(runtime: Runtime, file: LispFile, append: boolean, encoding: string | undefined): boolean {
  const { files } = runtime.host;
  const existing = (append && files?.read(file.path)) || new Uint8Array();
  const mark = Buffer.from(encoding === "utf8-bom" && existing.length === 0 ? "\ufeff" : "");
  if (!files?.write(file.path, mark, append)) return false;
  const page = encoding ? "utf8" : encodingOf(runtime, existing);
  if (existing.length === 0) ownFiles.set(runtime, (ownFiles.get(runtime) ?? new Set<string>()).add(file.path));
  let written = 0;
  file.output = (text) => {
    const lines = text.replaceAll("\n", "\r\n");
    const isUnicode = page === "utf8" || page === "utf16le";
    const bytes = isUnicode ? Buffer.from(lines, page) : Buffer.from(toBytes(lines, page), "latin1");
    written += bytes.length;
    if (written > FILE_SIZE_LIMIT)
      throw new LispFault("limit", messages().lisp.fileTooLarge(file.path, FILE_SIZE_LIMIT));
    if (!files.write(file.path, bytes, true)) throw new LispError(`cannot write to ${file.print()}`);
  };
  return true;
}

function open(runtime: Runtime, path: Value, modeName: Value, encodingName?: Value): Value {
  const file = new LispFile(expectString(path));
  const mode = expectString(modeName).toLowerCase();
  const encoding = encodingName === undefined ? undefined : expectString(encodingName).toLowerCase();
  if (encoding !== undefined && !runtime.target.unicode) {
    throw new LispFault("version", messages().lisp.openTakesNoEncoding(runtime.target.name, UNICODE_YEAR));
  }
  if (!/^[rwa]/.test(mode)) throw new LispError(`unknown open mode: ${prin1(modeName)}`);
  if (encoding && !/^utf8(-bom)?$/.test(encoding))
    throw new LispError(`unknown open mode: ${prin1(encodingName ?? null)}`);
  if (mode.length > 1) return null;
  const opened =
    mode === "r" ? openToRead(runtime, file, encoding) : openToWrite(runtime, file, mode === "a", encoding);
  if (opened) runtime.openFiles.add(file);
  else runtime.host.noteFailure?.(messages().lisp.cannotOpen(prin1(path), prin1(modeName)));
  return opened ? file : null;
}

function closedError(file: LispFile): LispError {
  return new LispError(`stream is closed: ${file.print()}`);
}

/** Writes text to a file, or else to the command line, which shows `\U+XXXX` as the character. */
function write(runtime: Runtime, text: string, file: Argument): void {
  if (file === undefined || file === null) {
    runtime.host.write(decodeUnicodeEscapes(text));
    return;
  }
  if (!(file instanceof LispFile && file.output)) throw badType("output-streamp:", file);
  if (file.closed) throw closedError(file);
  runtime.effects++;
  file.output(text);
}

function printing(format: (value: Value) => string): Builtin {
  return {
    min: 0,
    max: 2,
    repeatable: true,
    run(runtime, value, file) {
      if (value === undefined) return BLANK;
      const isUsable = file instanceof LispFile && !(file.closed && file.input);
      if (file !== undefined && !isUsable) throw badType("FILE", file);
      write(runtime, format(value), file);
      return value;
    },
  };
}

const keyboards = new WeakMap<Runtime, NonNullable<LispFile["input"]>>();

/** Returns the unread input of a file, or of the line typed at the keyboard. */
function inputOf(runtime: Runtime, given: Value): NonNullable<LispFile["input"]> {
  if (given === null) {
    const pending = keyboards.get(runtime);
    if (pending && pending.position < pending.units.length) return pending;
    if (!runtime.host.readLine) throw new Unsupported(messages().lisp.keyboard);
    const typed = { units: `${unitsOf(runtime, runtime.host.readLine())}\n`, position: 0 };
    keyboards.set(runtime, typed);
    return typed;
  }
  const file = expectInstance(given, LispFile, "FILE");
  if (file.closed) throw closedError(file);
  if (!file.input) throw badType("input-streamp:", file);
  return file.input;
}

function readLine(runtime: Runtime, file: Value = null): Value {
  if (file instanceof LispFile && file.closed && !file.input) throw badType("FILE", file);
  const input = inputOf(runtime, file);
  const { units, position } = input;
  if (position >= units.length) return null;
  const end = units.indexOf("\n", position);
  input.position = end < 0 ? units.length : end + 1;
  return textOfUnits(runtime, units.slice(position, end < 0 ? undefined : end));
}

function readCharacter(runtime: Runtime, file: Value = null): Value {
  const input = inputOf(runtime, file);
  return input.position < input.units.length ? input.units.charCodeAt(input.position++) : null;
}

/** Defines an output function such as `princ`, which writes its first argument as `text` formats it, and returns it. */
function writing(text: (runtime: Runtime, value: Value) => string): Builtin {
  return builtin(1, 2, (runtime, value, file) => {
    write(runtime, text(runtime, value), file);
    return value;
  });
}

function onScreen(count: number, text: (value: Argument) => string): Builtin {
  return {
    min: count,
    max: count,
    repeatable: true,
    run(runtime, value) {
      write(runtime, text(value), null);
      return null;
    },
  };
}

export const STREAMS: BuiltinTable = {
  princ: printing(princ),
  prin1: printing(prin1),
  print: printing((value) => `\n${prin1(value)} `),
  prompt: onScreen(1, expectString),
  terpri: onScreen(0, () => "\n"),
  "write-line": writing((_, line) => `${expectString(line)}\n`),
  "write-char": writing((runtime, code) => textOfUnits(runtime, unitOf(runtime, expectInteger(code)))),
  "read-line": builtin(0, 1, readLine),
  "read-char": builtin(0, 1, readCharacter),
  open: builtin(2, 3, open),
  close: builtin(1, 1, (runtime, given) => {
    const file = expectInstance(given, LispFile, "streamp");
    file.closed = true;
    runtime.openFiles.delete(file);
    return null;
  }),
};
