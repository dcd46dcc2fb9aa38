// Everything that cadproof says to a user. The folder en/ has one file for each area, and zh/ has its twin, typed by it.
// Error codes, and the AutoCAD texts that Lisp can see, are not messages. The browser imports its own web.ts directly.
import { AsyncLocalStorage } from "node:async_hooks";
import { getEnvironmentData, setEnvironmentData } from "node:worker_threads";
import { type Language, type Localized, systemLanguage } from "../language.ts";
import * as en from "./en/index.ts";
import * as zh from "./zh/index.ts";

export type Catalogue = typeof en;

const CATALOGUES: Localized<Catalogue> = { en, zh };
const LANGUAGE_KEY = "cadproof-language";
const languageOfJob = new AsyncLocalStorage<Language>();

/** Sets the language of this thread, and of the workers that it starts afterwards. The default is the system's. */
export function setLanguage(language: Language | undefined): void {
  setEnvironmentData(LANGUAGE_KEY, language ?? "");
}

/** Runs one job, such as a request to the server, in a language of its own. */
export function inLanguage<Result>(language: Language, job: () => Result): Result {
  return languageOfJob.run(language, job);
}

export function currentLanguage(): Language {
  return languageOfJob.getStore() ?? ((getEnvironmentData(LANGUAGE_KEY) as Language | undefined) || systemLanguage());
}

/** A worker that `start` makes speaks the language of the current job. */
export function withLanguageForWorkers<Result>(start: () => Result): Result {
  const ofThread = getEnvironmentData(LANGUAGE_KEY) as Language | undefined;
  setLanguage(languageOfJob.getStore() ?? ofThread);
  try {
    return start();
  } finally {
    setLanguage(ofThread);
  }
}

/** Call it where the message is needed, never while a module loads: the language is not known then. */
export function messages(language: Language = currentLanguage()): Catalogue {
  return CATALOGUES[language];
}
