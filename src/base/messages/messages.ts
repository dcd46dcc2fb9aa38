// Everything that cadproof says to a user. The folder en/ has one file for each area, and zh/ has its twin, typed by it.
// Error codes, and the AutoCAD texts that Lisp can see, are not messages. The browser imports its own web.ts directly.
import type { Language, Localized } from "../language.ts";
import { currentLanguage } from "./current-language.ts";
import * as en from "./en/index.ts";
import * as zh from "./zh/index.ts";

export { currentLanguage, inLanguage, setLanguage, withLanguageForWorkers } from "./current-language.ts";

export type Catalogue = typeof en;

const CATALOGUES: Localized<Catalogue> = { en, zh };

/** Returns the message catalogue. Never call it while a module loads, since the language is not known then. */
export function messages(language: Language = currentLanguage()): Catalogue {
  return CATALOGUES[language];
}
