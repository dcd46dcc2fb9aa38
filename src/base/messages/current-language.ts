// The web page imports this file through base/errors.ts, so Node's modules are loaded only when they are called.
import type { AsyncLocalStorage } from "node:async_hooks";
import { type Language, systemLanguage } from "../language.ts";

const LANGUAGE_KEY = "cadproof-language";
const threads = () => process.getBuiltinModule("node:worker_threads");
let languageOfJob: AsyncLocalStorage<Language> | undefined;

/** Sets the language of this thread, and of the workers that it starts afterwards. The default is the system's. */
export function setLanguage(language: Language | undefined): void {
  threads().setEnvironmentData(LANGUAGE_KEY, language ?? "");
}

/** Runs one job, such as a request to the server, in a language of its own. */
export function inLanguage<Result>(language: Language, job: () => Result): Result {
  languageOfJob ??= new (process.getBuiltinModule("node:async_hooks").AsyncLocalStorage)<Language>();
  return languageOfJob.run(language, job);
}

export function currentLanguage(): Language {
  return (
    languageOfJob?.getStore() ??
    ((threads().getEnvironmentData(LANGUAGE_KEY) as Language | undefined) || systemLanguage())
  );
}

/** Runs `start` so that any worker that it makes uses the language of the current job. */
export function withLanguageForWorkers<Result>(start: () => Result): Result {
  const ofThread = threads().getEnvironmentData(LANGUAGE_KEY) as Language | undefined;
  setLanguage(languageOfJob?.getStore() ?? ofThread);
  try {
    return start();
  } finally {
    setLanguage(ofThread);
  }
}
