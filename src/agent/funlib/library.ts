import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { globSync } from "tinyglobby";
import { catalogue } from "../../autocad/catalogue.ts";
import { readGuessedText, readText } from "../../base/decode.ts";
import { homePath } from "../../base/home.ts";
import { countsOf } from "../../base/lists.ts";
import type { Settings } from "../../base/settings.ts";
import { parseSource } from "../../lisp/syntax/reader.ts";
import { isDefinition, type Node, nameOf, textOf } from "../../lisp/syntax/tree.ts";
import { namesIn } from "../store/json-files.ts";
import { routineFolder, storedRoutines } from "../store/routines.ts";
import { BUILTIN_NOTES } from "./builtin-notes.ts";

const LONGEST_DESCRIPTION = 400;

export interface LibraryFunction {
  name: string;
  signature: string;
  description: string;
  category: string;
  source: "built-in" | "library" | "verified";
  /** For a built-in function, whether the engine can run it. */
  supported?: boolean;
  file?: string;
  /** The source of the whole `defun` form. */
  code?: string;
  /** Whether the file's encoding had to be guessed, so that some characters may be wrong. */
  isGuessed?: boolean;
}

function builtIns(): LibraryFunction[] {
  const noted = new Map<string, Pick<LibraryFunction, "signature" | "description" | "category">>();
  let category = "";
  for (const line of BUILTIN_NOTES.trim().split("\n")) {
    const [signature = "", ...words] = line.split(" | ");
    if (line.startsWith("#")) category = line.slice(2);
    else noted.set(signature.split(/[() ]/)[1]!, { signature, description: words.join(" / "), category });
  }
  return [...catalogue.names()].map((name) => ({
    name,
    signature: `(${name} …)`,
    description: "",
    category: /^vla/.test(name) ? "activex 对象" : "other 其他",
    ...noted.get(name),
    source: "built-in",
    supported: catalogue.builtin(name)?.run !== undefined || noted.has(name),
  }));
}

/** Finds a function's description: the strings that open its body, or else the comments above it. */
function describe(definition: Node, previous: Node | undefined): string {
  const opening = definition.items
    .slice(3, -1)
    .slice(0, 2)
    .map(({ value }) => value);
  const comments = definition.source.text.slice(previous?.end ?? 0, definition.start).replace(/[;|]|[-=*]{3,}/g, " ");
  const strings = typeof opening[0] === "string" ? opening.filter((value) => typeof value === "string").join(" ") : "";
  return (
    strings.trim().replace(/\s+/g, " ").slice(0, LONGEST_DESCRIPTION) ||
    comments.trim().replace(/\s+/g, " ").slice(-LONGEST_DESCRIPTION)
  );
}

function definedIn(file: string, source: LibraryFunction["source"], category: string, about = ""): LibraryFunction[] {
  const { text, sure } = readGuessedText(file);
  const { forms } = parseSource(text, file);
  return forms.flatMap((form, index) => {
    const name = nameOf(form.items[1]);
    if (!isDefinition(form) || !name) return [];
    const parameters = (form.items[2]?.items ?? []).map(nameOf);
    const signature = `(${[name, ...parameters.slice(0, [...parameters, "/"].indexOf("/"))].join(" ")})`;
    const description = `${about} ${describe(form, forms[index - 1])}`.trim();
    return { name, signature, description, category, source, file, code: textOf(form), isGuessed: !sure || undefined };
  });
}

/** Loads library functions from the user's folders, saved skills and verified routines. The first of each name wins. */
export function userFunctions(settings: Settings): LibraryFunction[] {
  const files = settings.lispFolders.flatMap((cwd) =>
    globSync("**/*.lsp", { cwd, absolute: true, caseSensitiveMatch: false }).sort(),
  );
  const skills = namesIn(homePath("skills")).filter((name) => existsSync(homePath("skills", name, "SKILL.md")));
  const aboutSkill = (name: string): string =>
    /^description: (.*)/m.exec(readText(homePath("skills", name, "SKILL.md")).text)?.[1] ?? "";
  const verified = storedRoutines().filter(({ verdict, breaks }) => verdict === "verified" && !breaks);
  const all = [
    ...files.flatMap((file) => definedIn(file, "library", basename(dirname(file)))),
    ...skills.flatMap((name) =>
      definedIn(homePath("skills", name, "main.lsp"), "verified", "skills", aboutSkill(name)),
    ),
    ...verified.flatMap(({ id, request }) =>
      definedIn(join(routineFolder(id), "main.lsp"), "verified", "routines", request),
    ),
  ];
  const byName = new Map(all.toReversed().map((entry) => [entry.name, entry]));
  return all.filter((entry) => byName.get(entry.name) === entry && !catalogue.builtin(entry.name));
}

export const allFunctions = (settings: Settings): LibraryFunction[] => [...builtIns(), ...userFunctions(settings)];

export function categoriesOf(functions: readonly LibraryFunction[]): { name: string; count: number }[] {
  const counts = countsOf(functions.map(({ category }) => category));
  return [...counts].map(([name, count]) => ({ name, count })).sort((a, b) => a.name.localeCompare(b.name));
}
