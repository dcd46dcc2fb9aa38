// Implements Scripting.FileSystemObject on the session's sandboxed files.
import { win32 } from "node:path";
import { Unsupported } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import type { Value } from "../../../lisp/values.ts";
import { callBuiltin } from "../../builtin.ts";
import { automationError, ComClass, type Context, getter, type Member, type Members, method, PARTIAL } from "./com.ts";
import { boolean, integer, optional, text } from "./readers.ts";
import { comBool } from "./variant.ts";

interface Entry extends Context {
  path: string;
}

/** The state of a TextStream object, which wraps an ordinary Lisp file handle. */
interface Stream extends Context {
  file: Value;
  /** The line that `AtEndOfStream` read ahead, which the next read returns. */
  ahead?: Value;
}

const MODES: Readonly<Record<number, string>> = { 1: "r", 2: "w", 8: "a" };

const isFolder = ({ session }: Context, path: string): boolean => session.files.status(path)?.isFolder === true;
const isFile = ({ session }: Context, path: string): boolean => session.files.status(path)?.isFolder === false;

function must(isDone: unknown, description: string): void {
  if (!isDone) throw automationError(description);
}

function peek(stream: Stream): Value {
  stream.ahead ??= callBuiltin(stream.session, "read-line", stream.file);
  return stream.ahead;
}

function nextLine(stream: Stream): Value {
  const line = peek(stream);
  must(line !== null, "Input past end of file");
  stream.ahead = null;
  return line;
}

const STREAM = new ComClass<Stream>(
  "ITextStream",
  {
    AtEndOfStream: getter((self) => comBool(peek(self) === null)),
    ReadLine: method([], nextLine),
    Write: method([text], ({ session, file }, content) => void callBuiltin(session, "princ", content, file)),
    WriteLine: method(
      [optional(text)],
      ({ session, file }, line = "") => void callBuiltin(session, "write-line", line, file),
    ),
    Close: method([], ({ session, file }) => void callBuiltin(session, "close", file)),
  },
  PARTIAL,
);

function openStream(self: Context, path: string, mode: string, isUnicode: unknown): Value {
  if (isUnicode) throw new Unsupported(messages().activex.member("Unicode", STREAM.name));
  const file = callBuiltin(self.session, "open", path, mode);
  must(file, "Path not found");
  return STREAM.wrap({ ...self, file });
}

function contents(folders: boolean): Member<Entry> {
  return getter((self: Entry) => {
    const paths = (self.session.files.list(self.path) ?? [])
      .filter((name) => !/^\.\.?$/.test(name))
      .map((name) => `${self.path}/${name}`);
    return ENTRIES.wrap(
      paths.filter((path) => isFolder(self, path) === folders).map((path) => entryAt(self, path, folders)),
    );
  });
}

const ENTRIES = new ComClass<Value[]>(
  "ICollection",
  { Count: getter((all) => all.length) },
  { ...PARTIAL, items: (all) => all },
);

const ENTRY_MEMBERS: Members<Entry> = {
  Name: getter(({ path }) => win32.basename(path)),
  Path: getter(({ path }) => path),
  ParentFolder: getter((self) => entryAt(self, win32.dirname(self.path), true)),
};

const FILE = new ComClass<Entry>(
  "IFile",
  { ...ENTRY_MEMBERS, Size: getter(({ session, path }) => callBuiltin(session, "vl-file-size", path)) },
  PARTIAL,
);
const FOLDER = new ComClass<Entry>(
  "IFolder",
  { ...ENTRY_MEMBERS, Files: contents(false), SubFolders: contents(true) },
  PARTIAL,
);

function entryAt(self: Context, path: string, folder: boolean): Value {
  must((folder ? isFolder : isFile)(self, path), folder ? "Path not found" : "File not found");
  return (folder ? FOLDER : FILE).wrap({ ...self, path });
}

/** Copies a file. A target that ends in a path separator is a folder to copy it into. */
function copyFile(self: Context, from: string, to: string, overwrites = true): void {
  if (/[*?]/.test(from)) throw new Unsupported(messages().activex.member(from, "IFileSystem"));
  const target = /[\\/]$/.test(to) ? to + win32.basename(from) : to;
  const bytes = isFile(self, from) ? self.session.files.read(from) : undefined;
  must(bytes, "File not found");
  must(overwrites || !isFile(self, target), "File already exists");
  must(bytes && self.session.files.write(target, bytes, false), "Path not found");
}

export const FILE_SYSTEM = new ComClass<Context>(
  "IFileSystem",
  {
    FileExists: method([text], (self, path) => comBool(isFile(self, path))),
    FolderExists: method([text], (self, path) => comBool(isFolder(self, path))),
    GetFile: method([text], (self, path) => entryAt(self, path, false)),
    GetFolder: method([text], (self, path) => entryAt(self, path, true)),
    GetFileName: method([text], (_, path) => win32.basename(path)),
    GetBaseName: method([text], (_, path) => win32.parse(path).name),
    GetExtensionName: method([text], (_, path) => win32.extname(path).slice(1)),
    GetParentFolderName: method([text], (_, path) => (win32.basename(path) ? win32.parse(path).dir : "")),
    BuildPath: method([text, text], (_, folder, name) => folder + (/^$|[\\/]$/.test(folder) ? "" : "\\") + name),
    CreateFolder: method([text], (self, path) => {
      must(!self.session.files.status(path), "File already exists");
      must(self.session.files.makeFolder(path), "Path not found");
      return entryAt(self, path, true);
    }),
    CopyFile: method([text, text, optional(boolean)], copyFile),
    MoveFile: method([text, text], (self, from, to) => {
      copyFile(self, from, to, false);
      callBuiltin(self.session, "vl-file-delete", from);
    }),
    DeleteFile: method([text, optional(boolean)], (self, path) =>
      must(isFile(self, path) && callBuiltin(self.session, "vl-file-delete", path), "File not found"),
    ),
    CreateTextFile: method([text, optional(boolean), optional(boolean)], (self, path, overwrites = true, isUnicode) => {
      must(overwrites || !isFile(self, path), "File already exists");
      return openStream(self, path, "w", isUnicode);
    }),
    OpenTextFile: method(
      [text, optional(integer), optional(boolean), optional(integer)],
      (self, path, mode = 1, creates, format) => {
        must(isFile(self, path) || (creates && mode !== 1), "File not found");
        must(MODES[mode], "Invalid procedure call or argument");
        return openStream(self, path, MODES[mode] ?? "r", format === -1);
      },
    ),
  },
  PARTIAL,
);
