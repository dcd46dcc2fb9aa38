import { z } from "zod";
import { decodeText, hasTwoReadings, iconv } from "../../base/decode.ts";
import { CadproofError } from "../../base/errors.ts";
import { readBytes, writeAtomically } from "../../base/files.ts";
import type { ChangeTracker } from "../gates/change-tracker.ts";
import { kindOf } from "../gates/file-changes.ts";
import type { Run } from "../run.ts";
import { approvedPath, shownPath } from "../workspace.ts";
import { lintWritten } from "./lint-written.ts";
import { applyEdits, type Edits, editsSchema } from "./text-edit.ts";
import { defineTool, type Tool } from "./tool.ts";

/** Applies edits to a file's text and encodes it as before. It throws if that would alter anything but the edits. */
function edited(path: string, edits: Edits): { text: string; bytes: Buffer } {
  const original = readBytes(path);
  const decoded = decodeText(original);
  const encoding = original.every((byte) => byte > 0 && byte < 128) ? "UTF-8" : decoded.encoding;
  const addBOM = !iconv().encode(decoded.text, encoding).equals(original);
  const encode = (text: string): Buffer => iconv().encode(text, encoding, { addBOM });
  const text = applyEdits(decoded.text, edits);
  if (encode(decoded.text).equals(original) && iconv().decode(encode(text), encoding) === text) {
    return { text, bytes: encode(text) };
  }
  throw new CadproofError("bad-edit", `${path} is in ${encoding}, which cannot hold the edited text.`);
}

export function writingTools(run: Run, tracker: ChangeTracker): Tool[] {
  async function save(given: string, make: (path: string) => { text: string; bytes?: Buffer }): Promise<string> {
    const path = await approvedPath(run, given);
    if (kindOf(path) === "drawing") throw new CadproofError("not-allowed", "Change a drawing with the drawing verbs.");
    const text = await tracker.writing(path, () => {
      const made = make(path);
      const bytes = made.bytes ?? Buffer.from(made.text);
      // Without a byte order mark, the verifier could not tell this UTF-8 from the user's code page.
      const needsMark = kindOf(path) === "lisp" && bytes.equals(Buffer.from(made.text)) && hasTwoReadings(bytes);
      writeAtomically(path, needsMark ? `\ufeff${made.text}` : bytes);
      return made.text;
    });
    const name = shownPath(run, path);
    return [`Wrote ${name}.`, await lintWritten(run, name, text), tracker.status()].filter(Boolean).join("\n");
  }

  return [
    defineTool({
      name: "write",
      description: "Writes a whole text file, and returns lint findings. To change part of a file use `edit_file`.",
      input: z.object({ path: z.string(), content: z.string() }),
      run: ({ path, content }) => save(path, () => ({ text: content })),
    }),
    defineTool({
      name: "edit_file",
      description: "Replaces text in a file, all edits or none, and returns lint findings.",
      input: z.object({ path: z.string(), edits: editsSchema }),
      run: ({ path, edits }) => save(path, (real) => edited(real, edits)),
    }),
  ];
}
