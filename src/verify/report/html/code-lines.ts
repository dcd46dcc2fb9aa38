export type CodeSpan = readonly [kind: "comment" | "string" | "head" | "plain", text: string];

const TOKEN = /(;\|[\s\S]*?(?:\|;|$)|;[^\n]*|"(?:\\[\s\S]|[^"\\])*"?|(?<=\()[^\s()";']+)/;

/** Splits AutoLISP source into lines of spans for syntax colouring. The source need not be valid. */
export function codeLines(source: string): CodeSpan[][] {
  const lines: CodeSpan[][] = [[]];
  const parts = source.replace(/\r\n?/g, "\n").trimEnd().split(TOKEN);
  for (const [index, part] of parts.entries()) {
    const kind = index % 2 === 0 ? "plain" : part[0] === ";" ? "comment" : part[0] === '"' ? "string" : "head";
    for (const [row, text] of part.split("\n").entries()) {
      if (row > 0) lines.push([]);
      if (text) lines.at(-1)!.push([kind, text]);
    }
  }
  return lines;
}
