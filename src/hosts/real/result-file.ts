// Parses the result file that hosts/request.lsp writes. Nothing else from a real CAD program is trusted.
import { decodeText } from "../../base/decode.ts";
import { decodeUnicodeEscapes } from "../../lisp/code-page.ts";

/** What a real CAD program reports about itself. */
export interface CadFacts {
  product: string;
  version: string;
  /** Whether the program's Lisp strings are Unicode, and not bytes in `codePage`. */
  unicode: boolean;
  codePage: string;
  lispsys: string;
  locale: string;
  /** The path of the drawing, or only its name if it was never saved. */
  document: string;
  /** The drawing's path as the variables DWGPREFIX and DWGNAME give it. */
  openPath: string;
  created: string;
}

export interface ResultFile {
  cad: CadFacts;
  /** The file's records. Each is its kind, followed by its fields. */
  records: string[][];
  complete: boolean;
}

export const encodingOf = ({ codePage }: Pick<CadFacts, "codePage">): string =>
  `cp${/\d+$/.exec(codePage)?.[0] ?? 1252}`;

export const isComplete = (text: string, token: string): boolean => text.trimEnd().endsWith(`\nend|${token}`);

/** Parses a result file. Returns undefined unless it belongs to the request with this token. */
export function parseResult(text: string, token: string): ResultFile | undefined {
  const [head = [], ...rows] = text
    .split(/\r?\n/)
    .slice(0, -1)
    .map((line) => line.split("|"));
  if (head[0] !== "begin" || head[1] !== token) return undefined;
  const [unicode, codePage = ""] = [head[2] === "T", head[3]];
  const decode = (field: string): string => {
    const units = field.replace(/%(\d+);/g, (_, code: string) => String.fromCodePoint(Number(code)));
    if (unicode) return units;
    return decodeUnicodeEscapes(
      units === field ? field : decodeText(Buffer.from(units, "latin1"), encodingOf({ codePage })).text,
    );
  };
  const [product = "", version = "", lispsys = "", locale = "", openPath = "", titled, created = ""] = head
    .slice(4)
    .map(decode);
  const document = titled === "1" || /\.dxf$/i.test(openPath) ? openPath : openPath.replace(/^.*[\\/]/s, "");
  return {
    cad: { product, version, unicode, codePage, lispsys, locale, document, openPath, created },
    records: rows.map((row) => row.map(decode)),
    complete: isComplete(text, token),
  };
}
