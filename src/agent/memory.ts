import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { readGuessedText, readText } from "../base/decode.ts";
import { writeAtomically } from "../base/files.ts";
import { homePath } from "../base/home.ts";
import { headAndTail } from "./long-text.ts";
import type { Run } from "./run.ts";
import { defineTool, refusal, type Tool } from "./tools/tool.ts";
import { canRead } from "./workspace.ts";

const MAX_NOTES_CHARACTERS = 16_000;

const memoryPath = (): string => homePath("memory.md");
const textOrNothing = (path: string): string => (existsSync(path) ? readText(path).text : "");
const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

export function addToMemory(note: string): void {
  const memory = textOrNothing(memoryPath()) || "# Memory\n\n";
  const line = `- ${oneLine(note)}`;
  if (!memory.split(/\r?\n/).includes(line)) writeAtomically(memoryPath(), `${memory.replace(/\n?$/, "\n")}${line}\n`);
}

/** Reads the user's memory file and the project's AGENTS.md, for the system prompt. */
export function standingNotes(run: Run): string[] {
  const project = join(run.folder, "AGENTS.md");
  const notes = {
    "What the user has asked you to remember": textOrNothing(memoryPath()),
    "The project's AGENTS.md": canRead(run, project) && existsSync(project) ? readGuessedText(project).text : "",
  };
  return Object.entries(notes).flatMap(([title, text]) =>
    text ? `## ${title}\n${headAndTail(text, MAX_NOTES_CHARACTERS)}` : [],
  );
}

/** Makes the tool that saves a note. It stores only quotes of the user's own `words`, so injected text cannot get in. */
export function rememberTool(words: () => readonly string[]): Tool {
  return defineTool({
    name: "remember",
    description: "Keeps a lasting preference or standard for later conversations. It must be the user's exact words.",
    input: z.object({ quote: z.string().min(4) }),
    run({ quote }) {
      if (!words().some((said) => oneLine(said).includes(oneLine(quote)))) {
        return refusal("The user never said that. Quote their words exactly.");
      }
      addToMemory(quote);
      return "Remembered.";
    },
  });
}
