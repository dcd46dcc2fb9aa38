// Supports drawings other than the one that the code runs in: further documents, and ObjectDBX databases.

import { Unsupported } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import type { Drawing } from "../../../drawing/drawing.ts";
import { blankDrawing } from "../../../drawing/structure/skeleton.ts";
import { R12, releaseOf } from "../../../formats/versions.ts";
import type { Value } from "../../../lisp/values.ts";
import { runCommand } from "../../builtin.ts";
import { readFile, withExtension } from "../../commands/manage/drawing-files.ts";
import {
  extract,
  type FileKind,
  nameDrawing,
  nativeVersion,
  saveCopy,
  VERSIONS,
  withEnding,
  writeDrawing,
} from "../../commands/manage/saving.ts";
import { followEdits } from "../../entities/dependants.ts";
import { Refusal } from "../../input/initget.ts";
import { Session } from "../../session.ts";
import { collection } from "../com/collection.ts";
import {
  applicationOf,
  automationError,
  ComClass,
  type Context,
  documentOf,
  getter,
  hostOf,
  invalidInput,
  type Members,
  method,
  Opened,
  undescribedError,
} from "../com/com.ts";
import { boolean, given, integer, object, optional, text } from "../com/readers.ts";
import { hasName, referenceMembers } from "../com/reference.ts";
import { comBool, FALSE } from "../com/variant.ts";
import { entityArgument } from "../record.ts";
import { documentMembers } from "./document.ts";

class OtherDocuments {
  readonly open = new Set<Context>();
}

/** Opens a session for another drawing. It shares the files of the main session, and reports its findings there. */
function sideSession(context: Context, drawing: Drawing): Context {
  const { session: host, model } = hostOf(context);
  const session = new Session(host.catalogue, { drawing, target: host.target, files: host.files });
  session.state(Opened).by = host;
  session.onReport = (finding) => host.report({ ...finding, ...host.location() });
  followEdits(session);
  return { session, drawing, model };
}

const isHost = ({ session }: Context): boolean => !session.state(Opened).by;
const fileOf = ({ session: { variables } }: Context): string =>
  variables.number("DWGTITLED") ? variables.text("DWGPREFIX") + variables.text("DWGNAME") : "";
const everyDocument = (self: Context): Context[] => [hostOf(self), ...hostOf(self).session.state(OtherDocuments).open];

function isOpen(self: Context, file: string): boolean {
  const key = (path: string): string => path.replaceAll("\\", "/").toLowerCase();
  return everyDocument(self).some((each) => key(fileOf(each)) === key(self.session.files.find(file) ?? file));
}

function openFile(self: Context, file: string): Context {
  const drawing = readFile(self.session, file);
  if (drawing instanceof Refusal) throw undescribedError(messages().commands.noFile(file));
  const opened = sideSession(self, drawing);
  nameDrawing(opened.session, /^([a-z]:|[\\/])/i.test(file) ? file : (self.session.files.find(file) ?? file));
  return opened;
}

/** Maps each DWG constant of AcSaveAsType to its release year. The constant for that release's DXF is one higher. */
const SAVE_TYPES: Readonly<Record<number, number>> = { 12: 2000, 24: 2004, 36: 2007, 48: 2010, 60: 2013, 64: 2018 };

function kindOfType({ session }: Context, type: number | undefined): FileKind {
  if (type === undefined) return { format: "dwg", version: nativeVersion(session) };
  if (type === 1) return { format: "dxf", version: R12 };
  const version = VERSIONS[SAVE_TYPES[type - (type % 2)] ?? 0];
  if (!version) throw new Unsupported(messages().activex.saveType(type));
  if (version > nativeVersion(session)) throw invalidInput(messages().commands.noSuchFormat(releaseOf(version)));
  return { format: type % 2 ? "dxf" : "dwg", version };
}

/** Saves a document, and returns the file's full name. */
function save(self: Context, name: string, kind: FileKind): string {
  const file = withEnding(name, kind.format);
  if (/\.(dwg|dxf)$/i.test(name) && file !== name)
    throw automationError("Error saving the document", messages().activex.wrongExtension(name));
  if (!isHost(self)) self.session.finish();
  if (!saveCopy(self.session, file, kind))
    throw automationError("Error saving the document", messages().commands.cannotWrite(file));
  return file;
}

const saveAs = (self: Context, name: string, type?: number): void =>
  nameDrawing(self.session, save(self, name, kindOfType(self, type)));

export function documentClass(): ComClass {
  const saveOwn = (self: Context): void =>
    isHost(self)
      ? runCommand(self.session, "QSAVE")
      : saveAs(self, fileOf(self) || self.session.variables.text("DWGNAME"));
  const members: Members<Context> = {
    ...documentMembers(),
    Active: getter((self) => comBool(isHost(self))),
    ReadOnly: getter(() => FALSE),
    Activate: method([], (self) => {
      // Another document cannot be activated, since AutoCAD would suspend the code until its own drawing is active again.
      if (!isHost(self)) throw new Unsupported(messages().activex.activating);
    }),
    Save: method([], saveOwn),
    SaveAs: method([text, optional(integer)], saveAs),
    WBlock: method([text, object], (self, name, set) => {
      const entities = (set.com.traits.items?.(set.self) ?? []).map((item) =>
        entityArgument(item, { session: self.session, plain: false }),
      );
      if (!writeDrawing(self.session, withEnding(name, "dwg"), extract(self.session, entities)))
        throw automationError("Filer error", messages().commands.cannotWrite(name));
    }),
    Close: method([optional(boolean), optional(text)], (self, saves = true, name) => {
      if (isHost(self)) throw automationError("Drawing is busy", messages().activex.closingOwnDrawing);
      if (saves && name) saveAs(self, name);
      else if (saves && self.session.variables.number("DBMOD")) saveOwn(self);
      const { open } = hostOf(self).session.state(OtherDocuments);
      for (const each of open) if (each.session === self.session) open.delete(each);
    }),
  };
  return new ComClass("Document", members, {
    requireLive(self) {
      if (everyDocument(self).some(({ session }) => session === self.session)) return;
      throw automationError("The object invoked has disconnected from its clients", messages().activex.documentClosed);
    },
  });
}

export function documentsClass(): ComClass {
  const { members, items } = collection<Context, Context>({
    all: everyDocument,
    named: (self, name) =>
      everyDocument(self).find(({ session }) => session.variables.text("DWGNAME").toUpperCase() === name.toUpperCase()),
    wrap: (_, document) => documentOf(document),
  });
  const listed = (self: Context, document: Context): Value => {
    self.session.state(OtherDocuments).open.add(document);
    return documentOf(document);
  };
  return new ComClass(
    "Documents",
    {
      ...members,
      Application: getter(applicationOf),
      Open: method([text, optional(boolean), optional(given)], (self: Context, file) =>
        listed(self, openFile(self, withExtension(file))),
      ),
      Add: method([optional(text)], (self: Context, template) => {
        const isOwn = template !== undefined && !/^(acad(iso)?(\.dwt)?)?$/i.test(template);
        const drawing = isOwn ? openFile(self, withEnding(template, "dwt")).drawing : blankDrawing();
        drawing.path = undefined;
        const document = sideSession(self, drawing);
        const name = `Drawing${everyDocument(self).length + 1}.dwg`;
        document.session.variables.provide("DWGNAME", () => name);
        return listed(self, document);
      }),
    },
    { items },
  );
}

/** Makes an existing document object refer to a newly opened drawing. */
function load(self: Context, opened: Context): void {
  opened.session.state(Opened).database = self.session.state(Opened).database;
  Object.assign(self, opened);
}

export function databaseClass(): ComClass {
  const listed = referenceMembers("IAxDbDocument");
  const shared = Object.entries(documentMembers()).filter(([name]) =>
    hasName(listed, name.toLowerCase().replace(/32$/, "")),
  );
  const open = (self: Context, file: string): void => {
    if (isOpen(self, file)) throw undescribedError(messages().activex.alreadyOpen(file));
    load(self, openFile(self, file));
  };
  const members: Members<Context> = {
    ...Object.fromEntries(shared),
    Name: getter(fileOf),
    Open: method([text, optional(given)], open),
    DxfIn: method([text, optional(text)], open),
    Save: method([], () => {
      throw undescribedError(messages().activex.useSaveAs);
    }),
    SaveAs: method([text, optional(given)], (self, name) => saveAs(self, name)),
    DxfOut: method([text, optional(integer), optional(boolean)], (self, name) => {
      save(self, name, { format: "dxf", version: nativeVersion(self.session) });
    }),
  };
  return new ComClass("IAxDbDocument", members, { identity: (self) => self });
}

/** Creates an ObjectDBX document. Each release of AutoCAD loads only the ObjectDBX of its own version. */
export function newDatabase(context: Context, name: string): Value {
  if (name.split(".")[2] !== context.session.variables.text("ACADVER").slice(0, 2)) return null;
  const self = sideSession(context, blankDrawing());
  const database = context.model.classNamed("IAxDbDocument").wrap(self);
  self.session.state(Opened).database = database;
  return database;
}
