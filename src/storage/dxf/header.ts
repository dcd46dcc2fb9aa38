// Reads and writes a DXF's HEADER section: system variables and custom drawing properties.

import type { Drawing } from "../../drawing/drawing.ts";
import {
  CUSTOM_PROPERTIES,
  type CustomProperty,
  packProperties,
  unpackProperties,
} from "../../drawing/variables/summary.ts";
import type { DxfFile, Section } from "../../formats/dxf/file.ts";
import type { Output } from "../../formats/dxf/output.ts";
import { type TagValue, tagList } from "../../formats/tags.ts";
import { TextCodec } from "../../formats/text-codec.ts";
import { R12 } from "../../formats/versions.ts";

const FILE_VARIABLE_CODES: Readonly<Record<string, number>> = { ACADVER: 1, DWGCODEPAGE: 3, HANDSEED: 5 };

export function readHeader(drawing: Drawing, file: DxfFile, variableStarts: readonly number[]): void {
  const headers = file.sections.filter(({ name }) => name === "HEADER");
  const spans = variableStarts.map((start, index) => {
    const { end } = headers.find(({ head }) => head.end > start)!.head;
    return { start, end: Math.min(variableStarts[index + 1] ?? end, end) };
  });
  const declared = (name: string) => {
    const span = spans.find(({ start }) => file.bytes.toString("latin1", start, start + 24).includes(name));
    return span && String(file.tagsIn(span)[1]?.[1] ?? "").trim();
  };
  const version = declared("$ACADVER")?.toUpperCase() || R12;
  file.codec = new TextCodec(version, declared("$DWGCODEPAGE") ?? "", file.format === "dxf" ? file.bytes : undefined);

  const custom: CustomProperty[] = [];
  for (const span of spans) {
    const [label, group] = file.tagsIn(span);
    const name = String(label![1]).trim().replace(/^\$/, "").toUpperCase();
    if (group && /^CUSTOMPROPERTY(TAG)?$/.test(name)) {
      if (name.endsWith("TAG")) custom.push([String(group[1]), ""]);
      else custom.at(-1)?.splice(1, 1, String(group[1]));
      // Consecutive custom properties, as AutoCAD writes them, are kept as one span of the file.
      const { start, end } = file.variables.get(CUSTOM_PROPERTIES) ?? { start: span.start, end: span.start };
      const value = packProperties(custom);
      file.variables.set(CUSTOM_PROPERTIES, { start, end: end === span.start ? span.end : end, value });
      drawing.store.variables.set(CUSTOM_PROPERTIES, value);
      continue;
    }
    if (!group || file.variables.has(name)) continue;
    const [code, stored] = group;
    const value = name === "ACADVER" ? version : stored;
    file.variables.set(name, { ...span, value });
    drawing.variables.fileCodes.set(name, code);
    if (name !== "HANDSEED") drawing.store.variables.set(name, value);
  }
}

function writeVariable(out: Output, { variables }: Drawing, name: string, value: TagValue): void {
  const write = (label: string, code: number, stored: TagValue): void =>
    out.tags(tagList([9, `$${label}`], [code, stored]));
  if (name !== CUSTOM_PROPERTIES) write(name, variables.headerCode(name) ?? FILE_VARIABLE_CODES[name] ?? 1, value);
  else {
    for (const [key, text] of unpackProperties(value)) {
      write("CUSTOMPROPERTYTAG", 1, key);
      write("CUSTOMPROPERTY", 1, text);
    }
  }
}

/** Writes `values` in their places in the file's own header, if it has one, and copies the rest of that. */
export function writeHeader(
  out: Output,
  drawing: Drawing,
  values: ReadonlyMap<string, TagValue>,
  file: DxfFile | undefined,
  section: Section | undefined,
): void {
  const unwritten = new Map(values);
  if (section && file) {
    let position = section.head.start;
    for (const [name, { start, end, value: stored }] of file.variables) {
      const value = values.get(name);
      if (value === undefined || end > section.head.end) continue;
      unwritten.delete(name);
      if (value === stored) continue;
      out.copy({ start: position, end: start });
      writeVariable(out, drawing, name, value);
      position = end;
    }
    out.copy({ start: position, end: section.tail.start });
  }
  for (const [name, value] of unwritten) writeVariable(out, drawing, name, value);
}
