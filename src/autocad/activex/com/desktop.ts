// Simulates the COM servers for the Windows shell, Explorer and the clipboard. No program is really started.

import { win32 } from "node:path";
import { Unsupported } from "../../../base/errors.ts";
import { lastOf } from "../../../base/lists.ts";
import { messages } from "../../../base/messages/messages.ts";
import type { Value } from "../../../lisp/values.ts";
import { callBuiltin } from "../../builtin.ts";
import { BUTTON_IDS, BUTTON_SETS } from "../../input/keywords.ts";
import { automationError, ComClass, type Context, getter, guess, method, PARTIAL } from "./com.ts";
import { boolean, given, integer, optional, text } from "./readers.ts";
import { NULL, plainValue, requireVariant, TRUE } from "./variant.ts";

const ROOTS: Readonly<Record<string, string>> = {
  HKCU: "HKEY_CURRENT_USER",
  HKLM: "HKEY_LOCAL_MACHINE",
  HKCR: "HKEY_CLASSES_ROOT",
};

/** Splits a registry path into its key and its value's name, which follows the last backslash. */
function registryPlace(path: string): [key: string, name: string] {
  const whole = path.replace(/^\w+/, (root) => ROOTS[root.toUpperCase()] ?? root);
  const cut = whole.lastIndexOf("\\");
  return [whole.slice(0, cut), whole.slice(cut + 1)];
}

function popup({ session }: Context, message: string, type: number): Value {
  const buttons = (BUTTON_SETS[type & 7] ?? "OK").split(" ");
  if (buttons.length === 1) return callBuiltin(session, "alert", message) ?? BUTTON_IDS.indexOf("OK");
  for (;;) {
    const answer = session.askDialog(`${message} [${buttons.join("/")}]`) ?? "Cancel";
    const pressed = buttons.find((name) => answer !== "" && name.toLowerCase().startsWith(answer.toLowerCase()));
    if (pressed || answer === "Cancel") return BUTTON_IDS.indexOf(pressed ?? lastOf(buttons));
  }
}

const show = ({ session }: Context, path: Value): void =>
  void callBuiltin(session, "startapp", "explorer", plainValue(path));

export const SCRIPT_SHELL = new ComClass<Context>(
  "IWshShell",
  {
    ExpandEnvironmentStrings: method([text], ({ session }, source) =>
      source.replace(/%(\w+)%/g, (whole, name: string) => String(callBuiltin(session, "getenv", name) ?? whole)),
    ),
    Popup: method(
      [text, optional(integer), optional(text), optional(integer)],
      (self, message, _seconds, _title, type = 0) => popup(self, message, type),
    ),
    RegRead: method([text], ({ session }, path) => {
      const value = callBuiltin(session, "vl-registry-read", ...registryPlace(path));
      if (value === null) throw automationError(`Unable to open registry key "${path}" for reading.`);
      return requireVariant(value);
    }),
    RegWrite: method([text, given, optional(text)], ({ session }, path, value) => {
      callBuiltin(session, "vl-registry-write", ...registryPlace(path), plainValue(value));
    }),
    Run: method([text, optional(integer), optional(boolean)], ({ session }, line, _window, waits) => {
      if (waits) throw new Unsupported(messages().autocad.startingProgram(line));
      callBuiltin(session, "startapp", line);
      return 0;
    }),
  },
  PARTIAL,
);

/** The class of a folder picked in the Windows shell. It serves as both the Folder and its FolderItem. */
const PICKED_FOLDER: ComClass<{ path: string }> = new ComClass<{ path: string }>(
  "IShellFolder",
  {
    Self: getter((self) => PICKED_FOLDER.wrap(self)),
    Path: getter(({ path }) => path),
    Title: getter(({ path }) => win32.basename(path)),
  },
  PARTIAL,
);

export const EXPLORER = new ComClass<Context>(
  "IShellDispatch",
  {
    BrowseForFolder: method([integer, text, integer, optional(given)], ({ session }, _window, title) => {
      const path = session.askDialog(title);
      return path ? PICKED_FOLDER.wrap({ path }) : null;
    }),
    Open: method([given], show),
    Explore: method([given], show),
  },
  PARTIAL,
);

class Clipboard {
  text: string | undefined;
}

const CLIPBOARD = new ComClass<Context>(
  "IHTMLDataTransfer",
  {
    SetData: method([text, text], ({ session }, _format, content) => {
      session.state(Clipboard).text = content;
      return TRUE;
    }),
    GetData: method([text], (self) => {
      const held = self.session.state(Clipboard).text;
      if (held === undefined) guess(self, messages().activex.emptyClipboard);
      return held === undefined ? NULL : requireVariant(held);
    }),
    ClearData: method([optional(text)], ({ session }) => {
      session.state(Clipboard).text = undefined;
      return TRUE;
    }),
  },
  PARTIAL,
);

const WINDOW = new ComClass<Context>("IHTMLWindow", { ClipboardData: getter((self) => CLIPBOARD.wrap(self)) }, PARTIAL);
export const HTML_FILE = new ComClass<Context>(
  "IHTMLDocument",
  { ParentWindow: getter((self) => WINDOW.wrap(self)) },
  PARTIAL,
);
