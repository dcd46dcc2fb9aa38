export type Language = "en" | "zh";

/** One message, or a table of messages, in each language. */
export type Localized<Message = string> = Readonly<Record<Language, Message>>;

/** Detects the language to answer a request in. Quoted text is data, such as a layer name, so it does not count. */
export function languageOf(request: string): Language {
  const prose = request.replace(/"[^"]*"|“[^”]*”/g, "");
  const han = prose.match(/\p{Script=Han}/gu)?.length ?? 0;
  const words = prose.match(/[A-Za-z]+/g)?.length ?? 0;
  return han > words ? "zh" : "en";
}

let locale: string | undefined;

/** Returns the system's locale, such as "zh-CN". The first call takes about 10 ms, so call it only when needed. */
export function systemLocale(): string {
  locale ??= new Intl.Collator().resolvedOptions().locale;
  return locale;
}

export const systemLanguage = (): Language => (systemLocale().startsWith("zh") ? "zh" : "en");
