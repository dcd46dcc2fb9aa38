import type { Finding } from "../base/findings.ts";
import type { Value } from "./values.ts";

export interface FileStatus {
  isFolder: boolean;
  size: number;
  modified: Date;
}

/**
 * The files that Lisp may see. Paths come as the code wrote them: relative or absolute, with either kind of slash.
 * A refusal is `undefined` or `false`, which Lisp sees as nil.
 */
export interface LispFiles {
  /** Returns the full path of an existing file or folder, searching the support folders as `findfile` does. */
  find(path: string): string | undefined;
  status(path: string): FileStatus | undefined;
  read(path: string): Uint8Array | undefined;
  write(path: string, bytes: Uint8Array, append: boolean): boolean;
  remove(path: string): boolean;
  makeFolder(path: string): boolean;
  list(path: string): string[] | undefined;
  /** The folder in which `vl-filename-mktemp` makes its names. */
  readonly temporaryFolder: string;
}

/** All that the Lisp interpreter needs from the program around it. */
export interface LispHost {
  /** Prints text on the command line. */
  write(text: string): void;
  /** Returns a system variable, such as DIMZIN or LUPREC, by upper-case name, or nil if there is none. */
  getVar(name: string): Value;
  /** The files that Lisp may use. Without this, there are none. */
  readonly files?: LispFiles;
  /** The encoding of the files that `load` reads. Without it, each file's encoding is detected. */
  readonly sourceEncoding?: string;
  /** Called when the built-in now running has failed and will return nil. */
  noteFailure?(message: string): void;
  /** Returns a line typed at the keyboard, for `(read-line)` and `(read-char)`. */
  readLine?(): string;
  /** Returns a number that changes whenever the drawing or a system variable does, or an input is used. */
  revision?(): number;
  /** Receives warnings, and the `silent-failure` finding for a caught error that the code never tests. */
  report?(finding: Finding): void;
}
