import { z } from "zod";
import { CadproofError } from "../../base/errors.ts";

export const editsSchema = z
  .array(z.object({ oldText: z.string().min(1).describe("Must occur exactly once"), newText: z.string() }))
  .min(1);
export type Edits = z.output<typeof editsSchema>;

/** Applies all the edits or none. A model writes LF, so the edits are converted if the text uses CRLF. */
export function applyEdits(original: string, edits: Edits): string {
  const fit = (text: string): string => (original.includes("\r\n") ? text.replace(/\r?\n/g, "\r\n") : text);
  return edits.reduce((text, { oldText, newText }, index) => {
    const old = text.includes(fit(oldText)) ? fit(oldText) : oldText;
    const at = text.indexOf(old);
    if (at < 0 || text.includes(old, at + 1)) {
      const problem = at < 0 ? "was not found; copy it exactly" : "occurs more than once; include more around it";
      throw new CadproofError("bad-edit", `The oldText of edit ${index + 1} ${problem}. Nothing was changed.`);
    }
    return text.slice(0, at) + fit(newText) + text.slice(at + old.length);
  }, original);
}

export function numbered(text: string, first = 1, last = Number.POSITIVE_INFINITY): string {
  const lines = text.replace(/\r?\n$/, "").split(/\r?\n/);
  const shown = lines.slice(first - 1, last).map((line, index) => `${first + index}\t${line}`);
  return shown.join("\n") + (shown.length < lines.length ? `\n[${lines.length} lines in all]` : "");
}
