import { messages } from "../../base/messages/messages.ts";
export interface TileNode {
  /** The tile or prototype that this one is made from, such as `edit_box`. */
  kind: string;
  attributes: Map<string, string>;
  children: TileNode[];
}

export interface DclFile {
  /** The file's dialogs and prototype tiles, by name. */
  definitions: Map<string, TileNode>;
  includes: string[];
}

export class DclSyntaxError extends Error {
  constructor(
    message: string,
    readonly line: number,
  ) {
    super(message);
  }
}

export const MAX_TILE_DEPTH = 100;
export const bareTile = (kind: string): TileNode => ({ kind, attributes: new Map(), children: [] });

interface Token {
  type: "word" | "string" | "mark" | "end";
  text: string;
  line: number;
}

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r" };

function tokenize(source: string): Token[] {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: DOS editors end a file with Ctrl+Z
  const pattern = /[\s\x1a]+|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"((?:[^"\\]|\\[\s\S])*)"|([\p{L}\p{N}_.+\-@$]+)|([:;={}])/uy;
  const tokens: Token[] = [];
  let line = 1;
  for (let at = 0; at < source.length; at = pattern.lastIndex) {
    const match = pattern.exec(source);
    if (!match) {
      const { stringNeverClosed, unexpected } = messages().autocad;
      throw new DclSyntaxError(source[at] === '"' ? stringNeverClosed : unexpected(source.charAt(at)), line);
    }
    const [whole, quoted, word, mark] = match;
    if (quoted !== undefined) {
      tokens.push({ type: "string", text: quoted.replace(/\\([\s\S])/g, (_, c: string) => ESCAPES[c] ?? c), line });
    } else if (word ?? mark) {
      tokens.push({ type: word ? "word" : "mark", text: whole, line });
    }
    line += whole.split("\n").length - 1;
  }
  return [...tokens, { type: "end", text: messages().autocad.endOfFile, line }];
}

class Parser {
  private readonly tokens: Token[];
  private position = 0;

  constructor(source: string) {
    this.tokens = tokenize(source);
  }

  file(): DclFile {
    const file: DclFile = { definitions: new Map(), includes: [] };
    while (this.current.type !== "end") {
      if (this.accept(";")) continue;
      const name = this.expect(messages().autocad.aName, "word");
      if (name === "@include") {
        file.includes.push(this.expect(messages().autocad.aFileName, "string"));
      } else {
        this.expectMark(":");
        file.definitions.set(name, this.tile(0));
      }
    }
    return file;
  }

  private tile(depth: number): TileNode {
    if (depth > MAX_TILE_DEPTH) throw new DclSyntaxError(messages().autocad.tilesTooDeep, this.current.line);
    const tile = bareTile(this.expect(messages().autocad.aTileKind, "word"));
    this.expectMark("{");
    while (!this.accept("}")) {
      if (this.accept(";")) continue;
      if (this.accept(":")) {
        tile.children.push(this.tile(depth + 1));
        continue;
      }
      const name = this.expect(messages().autocad.anAttribute, "word");
      if (this.accept(":")) {
        tile.children.push(this.tile(depth + 1));
        continue;
      }
      if (this.accept("=")) tile.attributes.set(name, this.expect(messages().autocad.aValue, "word", "string"));
      else tile.children.push(bareTile(name));
      this.expectMark(";");
    }
    return tile;
  }

  private get current(): Token {
    return this.tokens[this.position]!;
  }

  private accept(mark: string): boolean {
    const found = this.current.type === "mark" && this.current.text === mark;
    if (found) this.position++;
    return found;
  }

  private expectMark(mark: string): void {
    if (!this.accept(mark)) throw this.unexpected(`"${mark}"`);
  }

  private expect(what: string, ...types: Token["type"][]): string {
    if (!types.includes(this.current.type)) throw this.unexpected(what);
    return this.tokens[this.position++]!.text;
  }

  private unexpected(what: string): DclSyntaxError {
    const { type, text, line } = this.current;
    return new DclSyntaxError(messages().autocad.expected(what, type === "end" ? text : `"${text}"`), line);
  }
}

export function parseDcl(source: string): DclFile {
  return new Parser(source).file();
}
