// The Windows code page in which the user's CAD program reads text files that are not Unicode.
import { getEnvironmentData, setEnvironmentData } from "node:worker_threads";
import { systemLocale } from "./language.ts";
import { requireModule } from "./package.ts";

export const WESTERN = "cp1252";

/** Each code page with its other names, and the locales for which Windows chooses it. */
const CODE_PAGES: Record<string, { names?: string; locales: RegExp }> = {
  cp874: { names: "tis620", locales: /^th\b/ },
  cp932: { names: "shiftjis sjis", locales: /^ja\b/ },
  cp950: { names: "big5", locales: /^zh-(Hant|TW|HK|MO)/ },
  cp936: { names: "gbk gb2312 gb18030", locales: /^zh\b/ },
  cp949: { names: "euckr", locales: /^ko\b/ },
  cp1250: { locales: /^(cs|hr|hu|pl|ro|sk|sl|sq)\b/ },
  cp1251: { locales: /^(be|bg|mk|ru|uk)\b/ },
  // English locales do not select the Western page, because servers and containers everywhere are set to English.
  cp1252: { names: "latin1 iso88591", locales: /^(ca|da|de|es|fi|fr|id|is|it|nb|nl|pt|sv)\b/ },
  cp1253: { locales: /^el\b/ },
  cp1254: { locales: /^tr\b/ },
  cp1255: { locales: /^he\b/ },
  cp1256: { locales: /^(ar|fa|ur)\b/ },
  cp1257: { locales: /^(et|lt|lv)\b/ },
  cp1258: { locales: /^vi\b/ },
};

/** Normalises a code page's name: "GBK", "936" and "ANSI_936" all give "cp936". Any other kind of name gives undefined. */
export function codePageNamed(name: string): string | undefined {
  const plain = name.toLowerCase().replace(/[-_ ]/g, "");
  const numbered = plain.replace(/^(ansi|windows|win|ms)?(?=\d)/, "cp");
  return Object.entries(CODE_PAGES).find(
    ([page, { names }]) => page === numbered || names?.split(" ").includes(plain),
  )?.[0];
}

/** Reads the system's code page. Outside Windows, it is the one that a Windows in the system's language would have. */
function readSystemCodePage(): string | undefined {
  if (process.platform !== "win32") {
    const locale = systemLocale();
    return Object.entries(CODE_PAGES).find(([, { locales }]) => locales.test(locale))?.[0];
  }
  const { spawnSync } = requireModule("node:child_process") as typeof import("node:child_process");
  // The full path keeps a reg.exe in the working folder from being run.
  const program = `${process.env.SystemRoot ?? "C:\\Windows"}\\System32\\reg.exe`;
  const query = ["query", "HKLM\\SYSTEM\\CurrentControlSet\\Control\\Nls\\CodePage", "/v", "ACP"];
  const { stdout } = spawnSync(program, query, { encoding: "latin1", windowsHide: true });
  return codePageNamed(/REG_SZ\s+(\d+)/.exec(stdout ?? "")?.[1] ?? "");
}

const CODE_PAGE_KEY = "cadproof-code-page";
const NAMED_KEY = "cadproof-named-encoding";
let system: { page: string | undefined } | undefined;

/** Sets the code page of this thread, and of the workers that it starts afterwards. Other names restore the system's. */
export function setCodePage(name: string | undefined): void {
  setEnvironmentData(CODE_PAGE_KEY, codePageNamed(name ?? "") ?? "");
}

/** Returns the code page that `setCodePage` set, if any. */
export const chosenCodePage = (): string | undefined => getEnvironmentData(CODE_PAGE_KEY) as string | undefined;

/** Applies `--encoding`: it sets the code page, and is used for files that are valid both in that page and as UTF-8. */
export function nameEncoding(name: string | undefined): void {
  if (codePageNamed(name ?? "")) setCodePage(name);
  setEnvironmentData(NAMED_KEY, name ?? "");
}

export const namedEncoding = (): string | undefined => (getEnvironmentData(NAMED_KEY) as string) || undefined;

/** Returns the `encoding` setting, or else the system's code page, in the form "cp936". It is undefined if neither is set. */
export function currentCodePage(): string | undefined {
  const chosen = chosenCodePage();
  if (chosen) return chosen;
  system ??= { page: readSystemCodePage() };
  return system.page;
}
