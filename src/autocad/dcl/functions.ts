import { dirname, join } from "node:path";
import { decodeText } from "../../base/decode.ts";
import { messages } from "../../base/messages/messages.ts";
import { type Argument, expectInteger, expectString } from "../../lisp/arguments.ts";
import type { Builtin, BuiltinTable } from "../../lisp/builtins.ts";
import { LispError } from "../../lisp/errors.ts";
import { list, T, type Value } from "../../lisp/values.ts";
import { cad } from "../builtin.ts";
import type { Session } from "../session.ts";
import { Dialog, DialogError, type Tile } from "./dialog.ts";
import { DclSyntaxError, parseDcl, type TileNode } from "./parser.ts";
import { runDialog } from "./run.ts";

const [CHANGE_ITEM, APPEND_ITEMS, NEW_LIST] = [1, 2, 3];
const CHARACTER_PIXELS = { width: 6, height: 13 };

class Dialogs {
  readonly files = new Map<number, Map<string, TileNode>>();
  readonly open: Dialog[] = [];
  lastId = 0;
  list: { tile: Tile | undefined; changeAt: number | undefined } | undefined;
}

function readDefinitions(session: Session, path: string, seen = new Set<string>()): Map<string, TileNode> {
  // The tiles of base.dcl are built in.
  if (seen.has(path) || (session.files.isInstalled(path) && /base\.dcl$/i.test(path))) return new Map();
  seen.add(path);
  const { text } = decodeText(session.files.read(path) ?? new Uint8Array(), session.sourceEncoding, path);
  const { definitions, includes } = parseDcl(text);
  const included = includes.flatMap((name) => {
    const found = session.files.find(join(dirname(path), name)) ?? session.files.find(name);
    return found ? [...readDefinitions(session, found, seen)] : [];
  });
  return new Map([...included, ...definitions]);
}

function loadDialog(session: Session, file: Value): Value {
  const name = expectString(file);
  const path = session.files.find(name) ?? session.files.find(`${name}.dcl`);
  if (!path) return -1;
  const dialogs = session.state(Dialogs);
  try {
    dialogs.files.set(dialogs.lastId + 1, readDefinitions(session, path));
    return ++dialogs.lastId;
  } catch (error) {
    if (!(error instanceof DclSyntaxError)) throw error;
    session.reportError("syntax", messages().autocad.dialogFileError(name, error.line, error.message));
    return -1;
  }
}

function newDialog(session: Session, name: Value, id: Value, action?: Value): Value {
  const dialogs = session.state(Dialogs);
  const definitions = dialogs.files.get(expectInteger(id));
  const dialogName = expectString(name);
  if (!definitions?.has(dialogName)) {
    const cause = definitions ? messages().autocad.noSuchDialog : messages().autocad.dialogFileNotLoaded;
    return session.noteFailure(messages().autocad.dialogFailed(dialogName, cause));
  }
  try {
    dialogs.open.push(new Dialog(dialogName, definitions, typeof action === "string" ? action : ""));
    return T;
  } catch (error) {
    if (!(error instanceof DialogError)) throw error;
    session.reportError("syntax", messages().autocad.inDialog(dialogName, error.message));
    return null;
  }
}

function startDialog(session: Session): Value {
  const { open } = session.state(Dialogs);
  const dialog = open.at(-1);
  if (!dialog) return -1;
  try {
    return runDialog(session, dialog);
  } finally {
    if (open.includes(dialog)) open.length = open.indexOf(dialog);
  }
}

function tileAt(session: Session, key: Argument): Tile | undefined {
  const name = expectString(key);
  const dialog = session.state(Dialogs).open.at(-1);
  const tile = dialog?.tile(name);
  const words = messages().autocad;
  if (!tile) session.warn("fragile", dialog ? words.noSuchTile(dialog.name, name) : words.noDialogOpen(name));
  return tile;
}

function onTile(count: number, run: (tile: Tile, argument: Argument, dialog: Dialog) => Value): Builtin {
  return cad(count, count, (session, key, argument) => {
    const tile = tileAt(session, key);
    return tile ? run(tile, argument, session.state(Dialogs).open.at(-1)!) : null;
  });
}

const pixelsOf = (side: "width" | "height"): Builtin => ({
  ...onTile(1, (tile) => Math.round((Number(tile.attributes.get(side)) || 10) * CHARACTER_PIXELS[side])),
  guessed: true,
});

/** Defines a function that draws on an image tile. It only checks its arguments, since nothing can read the image back. */
const painting = (count: number): Builtin =>
  cad(count, count, (_session, ...args) => {
    args.slice(0, 4).forEach(expectInteger);
    return args.at(-1) ?? null;
  });

export const dialogFunctions: BuiltinTable = {
  load_dialog: cad(1, 1, loadDialog),
  unload_dialog: cad(1, 1, (session, id) => {
    session.state(Dialogs).files.delete(expectInteger(id));
    return null;
  }),
  new_dialog: cad(2, 4, newDialog),
  start_dialog: cad(0, 0, startDialog),
  done_dialog: cad(0, 1, (session, status = 1) => {
    const dialog = session.state(Dialogs).open.at(-1);
    if (dialog) dialog.status = expectInteger(status ?? 1);
    return dialog ? list(0, 0) : null;
  }),
  term_dialog: cad(0, 0, (session) => {
    for (const dialog of session.state(Dialogs).open.splice(0)) dialog.status = -1;
    return null;
  }),
  action_tile: onTile(2, (tile, action) => {
    tile.action = expectString(action);
    return T;
  }),
  client_data_tile: onTile(2, (tile, data) => {
    tile.data = expectString(data);
    return null;
  }),
  get_tile: onTile(1, (tile) => tile.value),
  set_tile: onTile(2, (tile, value, dialog) => {
    dialog.setValue(tile, expectString(value));
    return tile.value;
  }),
  get_attr: onTile(2, (tile, name) => tile.attributes.get(expectString(name)) ?? ""),
  mode_tile: onTile(2, (tile, mode) => {
    if (expectInteger(mode) <= 1) tile.enabled = mode === 0;
    return null;
  }),
  start_list: cad(1, 3, (session, key, operation = NEW_LIST, index = 0) => {
    const tile = tileAt(session, key);
    if (tile && operation !== CHANGE_ITEM && operation !== APPEND_ITEMS) tile.items = [];
    session.state(Dialogs).list = { tile, changeAt: operation === CHANGE_ITEM ? expectInteger(index) : undefined };
    return tile ? key : null;
  }),
  add_list: cad(1, 1, (session, item) => {
    const text = expectString(item);
    const { list: started } = session.state(Dialogs);
    if (!started) throw new LispError("AutoCAD rejected function: add_list");
    if (!started.tile) return null;
    started.tile.items.splice(started.changeAt ?? started.tile.items.length, 1, text);
    return text;
  }),
  end_list: cad(0, 0, (session) => {
    session.state(Dialogs).list = undefined;
    return null;
  }),
  dimx_tile: pixelsOf("width"),
  dimy_tile: pixelsOf("height"),
  start_image: onTile(1, (tile) => tile.key),
  fill_image: painting(5),
  vector_image: painting(5),
  slide_image: painting(5),
  end_image: cad(0, 0, () => null),
};
