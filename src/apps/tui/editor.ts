import stringWidth from "string-width";
import type { Keystroke } from "./keys.ts";

/** Keys that act as other keys. Readline's name for a line feed (Ctrl+J) is `enter`. */
const SAME_AS: Readonly<Record<string, string>> = { "meta-return": "enter", "ctrl-a": "home", "ctrl-e": "end" };

const segmenter = new Intl.Segmenter();
const charactersOf = (text: string): string[] => [...segmenter.segment(text)].map(({ segment }) => segment);

/** The chat's input line. Its cursor moves by whole characters, so a wide or combined one is never split. */
export class Editor {
  private characters: string[] = [];
  private cursor = 0;
  private readonly history: string[];
  /** Which entry of the history is shown, and what had been typed before going there. */
  private recalled?: { index: number; draft: string };

  constructor(history: readonly string[] = []) {
    this.history = [...history];
  }

  get text(): string {
    return this.characters.join("");
  }

  set text(text: string) {
    this.characters = charactersOf(text);
    this.cursor = this.characters.length;
  }

  take(): string {
    const { text } = this;
    if (text.trim() && text !== this.history.at(-1)) this.history.push(text);
    this.text = "";
    this.recalled = undefined;
    return text;
  }

  press({ name, text }: Keystroke): void {
    const { characters, cursor } = this;
    const start = cursor === 0 ? 0 : characters.lastIndexOf("\n", cursor - 1) + 1;
    const end = characters.includes("\n", cursor) ? characters.indexOf("\n", cursor) : characters.length;
    const before = characters.slice(0, cursor).join("");
    const wordStart = charactersOf(before.replace(/\S*\s*$/, "")).length;
    const actions: Record<string, () => void> = {
      text: () => this.replace(cursor, cursor, text.replaceAll("\t", "  ").replace(/(?!\n)\p{Cc}/gu, "")),
      enter: () => this.replace(cursor, cursor, "\n"),
      backspace: () => this.replace(Math.max(0, cursor - 1), cursor),
      delete: () => this.replace(cursor, cursor + 1),
      "ctrl-u": () => this.replace(start, cursor),
      "ctrl-k": () => this.replace(cursor, end),
      "ctrl-w": () => this.replace(wordStart, cursor),
      left: () => this.moveTo(cursor - 1),
      right: () => this.moveTo(cursor + 1),
      home: () => this.moveTo(start),
      end: () => this.moveTo(end),
      up: () => (start === 0 ? this.recall(-1) : this.moveTo(start - 1)),
      down: () => (end === characters.length ? this.recall(1) : this.moveTo(end + 1)),
    };
    actions[SAME_AS[name] ?? name]?.();
  }

  /** Wraps the text into rows of `width` columns, and returns them with the cursor's position. */
  layout(width: number): { rows: string[]; x: number; y: number } {
    const rows = [""];
    let [column, x, y] = [0, 0, 0];
    for (const [index, character] of [...this.characters, ""].entries()) {
      const columns = stringWidth(character);
      if (character !== "\n" && column + Math.max(columns, 1) > width) [column, rows[rows.length]] = [0, ""];
      if (index === this.cursor) [x, y] = [column, rows.length - 1];
      if (character === "\n") [column, rows[rows.length]] = [0, ""];
      else [column, rows[rows.length - 1]] = [column + columns, rows.at(-1) + character];
    }
    return { rows, x, y };
  }

  private replace(from: number, to: number, text = ""): void {
    const added = charactersOf(text);
    this.characters = [...this.characters.slice(0, from), ...added, ...this.characters.slice(to)];
    this.cursor = from + added.length;
  }

  private moveTo(position: number): void {
    this.cursor = Math.min(this.characters.length, Math.max(0, position));
  }

  private recall(step: number): void {
    const { index, draft } = this.recalled ?? { index: this.history.length, draft: this.text };
    const next = index + step;
    if (next < 0 || next > this.history.length) return;
    this.recalled = next === this.history.length ? undefined : { index: next, draft };
    this.text = this.history[next] ?? draft;
  }
}
