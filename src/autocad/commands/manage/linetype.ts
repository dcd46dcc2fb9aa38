import { decodeText } from "../../../base/decode.ts";
import { messages } from "../../../base/messages/messages.ts";
import { createTableRecord, setProps } from "../../../drawing/objects/index.ts";
import { loadStandardLinetype, STANDARD_LINETYPE_NAMES } from "../../../drawing/structure/linetypes.ts";
import type { Session } from "../../session.ts";
import { askKeyword, askName, confirm } from "../prompts/ask.ts";
import { askEntry, isListed } from "../prompts/ask-settings.ts";
import { type Dialogue, fail, guess, missingOption } from "../prompts/dialogue.ts";

/** Matches one linetype in a .lin file, which is two lines: `*NAME,description`, then `A,dash,gap,…`. */
const DEFINITION = /^\s*\*([^,\r\n]+),?(.*)[\r\n]+\s*A\s*,(.*)/gim;

function* mayLoad(session: Session, name: string): Dialogue<boolean> {
  if (!session.drawing.tableEntry("LTYPE", name) || session.variables.number("EXPERT") >= 3) return true;
  return yield* confirm(`Linetype "${name}" is already loaded. Reload it?`, true);
}

function* loadFromFile(session: Session, list: string, file: string): Dialogue {
  const { drawing, files } = session;
  const path = files.find(/\.lin$/i.test(file) ? file : `${file}.lin`);
  const bytes = path && files.read(path);
  // The file may exist on the user's own search path, so this is unsupported rather than an error.
  if (!bytes) throw missingOption(session, messages().commands.loadUnreadable(file));
  const listed = [...decodeText(bytes).text.matchAll(DEFINITION)].filter(([, name = ""]) =>
    isListed(name.trim(), list),
  );
  if (listed.length === 0) fail(session, (say) => say.undefinedLinetype(list, file));
  for (const [, typed = "", description, dashes = ""] of listed) {
    const name = typed.trim();
    if (!(yield* mayLoad(session, name))) continue;
    if (dashes.includes("[")) throw missingOption(session, messages().commands.loadComplex(name));
    const props = { description, pattern: dashes.split(",").map(Number) };
    const entry = drawing.tableEntry("LTYPE", name);
    if (props.pattern.some(Number.isNaN)) fail(session, (say) => say.badLinetype(name, file));
    else if (entry) setProps(drawing, entry, props);
    else createTableRecord(drawing, "linetype", { name, ...props });
  }
}

function* load(session: Session): Dialogue {
  const { drawing } = session;
  const list = yield* askName("Enter linetype(s) to load");
  const file = yield* askName("Enter name of linetype file to search <acad.lin>");
  if (!/^(acad(lt)?(iso)?(\.lin)?)?$/i.test(file)) return yield* loadFromFile(session, list, file);
  const names = STANDARD_LINETYPE_NAMES.filter((name) => isListed(name, list));
  if (names.length === 0) throw missingOption(session, messages().commands.loadOf(list));
  for (const name of names) {
    if (!drawing.tableEntry("LTYPE", name)) loadStandardLinetype(drawing, name, file ? /iso/i.test(file) : undefined);
    else if (yield* mayLoad(session, name)) guess(session, messages().commands.reloadingLinetype);
  }
}

export function* linetypeCommand(session: Session): Dialogue {
  for (;;) {
    const option = yield* askKeyword("Enter an option [?/Create/Load/Set] <end>");
    if (!option) return;
    if (option === "Load") yield* load(session);
    else if (option === "Set") {
      const linetype = yield* askEntry(session, "LTYPE");
      if (linetype) session.setVar("CELTYPE", linetype.name);
    } else throw missingOption(session, option);
  }
}
