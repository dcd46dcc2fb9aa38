/** One option of a prompt. Typing anything from `shortest` to the whole of `full` chooses it. */
interface Spelling {
  full: string;
  shortest: string;
}

function spellingOf(word: string): Spelling {
  const [full = "", abbreviation] = word.split(",");
  const capitals = /\p{Lu}[\p{Lu}\d]*/u.exec(full);
  const digits = full.replace(/\D.*/s, "");
  const marked = capitals && capitals.index === digits.length ? digits + capitals[0] : capitals?.[0];
  return { full, shortest: (abbreviation ?? marked ?? full).toUpperCase() };
}

function chooses(typed: string, { full, shortest }: Spelling): boolean {
  const whole = full.toUpperCase();
  if (typed === shortest || typed === whole) return true;
  return whole.startsWith(typed) && typed.includes(shortest);
}

function indexIn(spellings: readonly Spelling[], typed: string): number {
  const exact = spellings.findIndex(({ full, shortest }) => typed === shortest || typed === full.toUpperCase());
  if (exact >= 0) return exact;
  const abbreviated = spellings.findIndex((spelling) => chooses(typed, spelling));
  if (abbreviated >= 0) return abbreviated;
  // A keyword all in lower case has no capitals to mark its abbreviation, so any leading part of it is accepted.
  return spellings.findIndex(({ full }) => full === full.toLowerCase() && full.toUpperCase().startsWith(typed));
}

/**
 * Returns the option that `text` chooses, as it is spelt in `keywords`, which has `initget`'s form: "LType eXit", "LTYPE,LT", or
 * local names followed by global ones, "Ja Nein _Yes No".
 */
export function matchKeyword(text: string, keywords: string): string | undefined {
  const typed = text.trim().toUpperCase();
  const [localWords = "", globalWords = ""] = keywords.split(/(?:^|\s)_/, 2);
  const spell = (words: string): Spelling[] => words.split(/\s+/).filter(Boolean).map(spellingOf);
  const local = spell(localWords);
  const global = globalWords ? spell(keywords.slice(localWords.length).replace(/(^|\s)_/g, " ")) : local;
  const bare = typed.replace(/^_/, "");
  if (bare === "") return undefined;
  const index = indexIn(typed.startsWith("_") ? global : local, bare);
  return index < 0 ? undefined : (global[index] ?? local[index])?.full;
}

/** The buttons of a Windows message box by the low bits of its type, and the number that each returns. */
export const BUTTON_SETS = ["OK", "OK Cancel", "Abort Retry Ignore", "Yes No Cancel", "Yes No", "Retry Cancel"];
export const BUTTON_IDS = ["", "OK", "Cancel", "Abort", "Retry", "Ignore", "Yes", "No"];
