import { statSync } from "node:fs";
import { extname, sep } from "node:path";
import { runInNewContext } from "node:vm";
import { glob } from "tinyglobby";
import { z } from "zod";
import { readGuessedText } from "../../base/decode.ts";
import { CadproofError } from "../../base/errors.ts";
import { readBytes } from "../../base/files.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Image } from "../events.ts";
import type { Run } from "../run.ts";
import { canRead, readablePath, shownPath, TOOLING_FOLDERS } from "../workspace.ts";
import { numbered } from "./text-edit.ts";
import { defineTool, type Tool } from "./tool.ts";

const MAX_READ_BYTES = 32 * 2 ** 20;
const DEFAULT_LINES = 400;
const MAX_MATCHES = 500;
const PATTERN_MILLISECONDS = 2000;
const IMAGE_TYPES: Readonly<Record<string, string>> = {
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".jpeg": "image/jpeg",
  ".gif": "image/gif",
  ".webp": "image/webp",
};

const imageType = (path: string): string | undefined => IMAGE_TYPES[extname(path).toLowerCase()];

export function readImage(path: string): Image {
  const mediaType = imageType(path);
  if (!mediaType) throw new CadproofError("bad-image", messages().agent.errors.notAnImage(path));
  return { mediaType, base64: readBytes(path).toString("base64") };
}

/** Reads a file as text. Returns undefined for a binary, special or very large file. */
function textIn(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && (!stats.isFile() || stats.size > MAX_READ_BYTES)) return undefined;
  const { text } = readGuessedText(path);
  return text.includes("\0") ? undefined : text;
}

async function findFiles(run: Run, given: string): Promise<string[]> {
  const pattern = given.replaceAll(sep, "/");
  const ignore = TOOLING_FOLDERS.map((name) => `**/${name}/**`);
  // A glob pattern that starts outside the readable folders is refused before the disk is searched.
  readablePath(run, pattern.replace(/[^/]*[*?[{(].*/, ""));
  const options = { cwd: run.folder, absolute: true, followSymbolicLinks: false, caseSensitiveMatch: false, ignore };
  return (await glob(pattern, options)).filter((path) => canRead(run, path)).sort();
}

function listed(lines: string[]): string {
  const more = lines.length > MAX_MATCHES ? `\n[${lines.length - MAX_MATCHES} more. Narrow the search.]` : "";
  return lines.slice(0, MAX_MATCHES).join("\n") + more || "No match.";
}

export function readingTools(run: Run): Tool[] {
  return [
    defineTool({
      name: "read",
      description: `Reads a text file with line numbers, ${DEFAULT_LINES} lines unless told, or shows an image.`,
      readOnly: true,
      input: z.object({ path: z.string(), from: z.int().min(1).default(1), to: z.int().min(1).optional() }),
      run({ path: given, from, to = from + DEFAULT_LINES - 1 }) {
        const path = readablePath(run, given);
        if (imageType(path)) return { text: "The picture follows.", image: readImage(path) };
        const text = textIn(path);
        if (text !== undefined) return numbered(text, from, to);
        throw new CadproofError("not-text", `${given} is not a text file of at most ${MAX_READ_BYTES} bytes.`);
      },
    }),
    defineTool({
      name: "glob",
      description: "Lists the files that match a pattern such as **/*.lsp.",
      readOnly: true,
      input: z.object({ pattern: z.string().min(1) }),
      run: async ({ pattern }) => listed((await findFiles(run, pattern)).map((path) => shownPath(run, path))),
    }),
    defineTool({
      name: "grep",
      description: "Finds the lines that match a regular expression, in any case.",
      readOnly: true,
      input: z.object({ pattern: z.string(), files: z.string().default("**/*").describe("A glob") }),
      async run({ pattern, files }) {
        const expression = new RegExp(pattern, "i");
        const matches = (await findFiles(run, files)).flatMap((path) => {
          const lines = textIn(path)?.split(/\r?\n/) ?? [];
          const search = (): string[] =>
            lines.flatMap((line, index) => (expression.test(line) ? `:${index + 1}: ${line.slice(0, 300)}` : []));
          // The timeout is the only way to stop a pattern that backtracks without end.
          const found: string[] = runInNewContext("search()", { search }, { timeout: PATTERN_MILLISECONDS });
          const name = found.length ? shownPath(run, path) : "";
          return found.map((line) => name + line);
        });
        return listed(matches);
      },
    }),
  ];
}
