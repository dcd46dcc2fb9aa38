// Writes the steps of a patch as Lisp text. hosts/patch.lsp runs them.

import type { Drawing, DrawingRecord, TableName } from "../../drawing/drawing.ts";
import { isDimension, schemaFor } from "../../drawing/objects/index.ts";
import { tablesNamedBy } from "../../drawing/objects/pointers.ts";
import { isReferenceCode, kindOfCode } from "../../formats/group-codes.ts";
import type { Tag, Tags } from "../../formats/tags.ts";
import { toRadians } from "../../geometry/vector.ts";
import { LINE_LENGTH, realLiteral, textForm } from "./lisp-text.ts";

const COMMON_NAMES: Partial<Record<number, TableName>> = { 6: "LTYPE", 7: "STYLE", 8: "LAYER", 1003: "LAYER" };

export const quoted = ({ handle }: DrawingRecord): string => `"${handle}"`;

export class Steps {
  readonly lines: string[] = [];

  /** Adds a step. `items` is its last argument, a list of any length. */
  add(name: string, args: readonly string[], items?: readonly string[]): void {
    const parts: string[][] = [[]];
    let length = 0;
    for (const item of items ?? []) {
      length += item.length + 1;
      if (length > LINE_LENGTH && parts.at(-1)!.length) {
        parts.push([]);
        length = item.length;
      }
      parts.at(-1)!.push(item);
    }
    const [first, ...rest] = parts.map((part) => `(${part.join(" ")})`);
    this.lines.push(`(cp:step '(${[`cp:${name}`, ...args, ...(items ? [first] : [])].join(" ")}))`);
    for (const part of rest) this.lines.push(`(cp:more '${part})`);
  }

  /** Adds a step that makes the parts of a polyline, an insert or a block, each given as its groups. */
  addSequence(definitions: readonly (readonly string[])[]): void {
    const texts = definitions.flat().flatMap((group) => group.match(/(?<=\(cp:text )"(?:\\.|[^"\\])*"/g) ?? []);
    if (texts.length) this.add("learn-texts", [], [...new Set(texts)]);
    for (const definition of definitions) this.add("make-part", [], definition);
  }
}

/** Writes tags as the groups that `entmake` takes. */
export class GroupWriter {
  constructor(
    private readonly drawing: Drawing,
    /** Called for each record that a group refers to, so that the patch can make or find it first. */
    private readonly need: (record: DrawingRecord) => void,
  ) {}

  groups(type: string, tags: Tags): string[] {
    return tags.flatMap((tag) => this.group(type, tag) ?? []);
  }

  /** Writes the `-3` group of extended data. An application that is listed with no data loses what it had. */
  xdata(applications: readonly (readonly [name: string, data: Tags])[]): string[] {
    const lists = applications.map(([name, data]) => {
      this.needEntry(this.drawing.tableEntry("APPID", name));
      return `(${[textForm(name), ...this.groups("", data)].join(" ")})`;
    });
    return lists.length ? [`(-3 ${lists.join(" ")})`] : [];
  }

  private needEntry(entry: DrawingRecord | undefined): void {
    if (entry) this.need(entry);
  }

  private group(type: string, [code, value]: Tag): string | undefined {
    const kind = kindOfCode(code);
    if (typeof value === "object") return `(${code} ${value.map(realLiteral).join(" ")})`;
    if (typeof value === "number") {
      return `(${code} . ${kind === "real" ? realLiteral(code >= 50 && code <= 58 ? toRadians(value) : value) : value | 0})`;
    }
    if (isReferenceCode(code)) {
      const target = this.drawing.record(value);
      const isHandleText = code === 1005 || code < 330;
      if (!target) return isHandleText ? `(${code} . "${value}")` : undefined;
      this.need(target);
      return `(${code} ${isHandleText ? "cp:handle" : "cp:object"} "${value}")`;
    }
    const named = this.namedBy(type, code, value);
    this.needEntry(named);
    // An anonymous block is referred to through its record, since the CAD program may give it another number.
    if (named?.type === "BLOCK_RECORD" && value.startsWith("*")) return `(${code} cp:block-name ${quoted(named)})`;
    return `(${code} . ${textForm(value)})`;
  }

  private namedBy(type: string, code: number, name: string): DrawingRecord | undefined {
    const { drawing } = this;
    if (type === "XRECORD") return undefined;
    const schema = schemaFor(type);
    const table = (schema && tablesNamedBy(schema)[code]) || COMMON_NAMES[code];
    // A dimension's block is not looked up, since the CAD program draws that itself.
    return table && !(table === "BLOCK_RECORD" && isDimension({ type, tags: [] }))
      ? drawing.tableEntry(table, name)
      : undefined;
  }
}
