// The fields and props that the entries of every symbol table share.

import { messages } from "../../../base/messages/messages.ts";
import { numberTag } from "../../../formats/tags.ts";
import type { TableName } from "../../drawing.ts";
import { TABLE_SUBCLASSES } from "../../structure/table-entries.ts";
import { HANDLE } from "../common.ts";
import { InvalidData } from "../errors.ts";
import { isValidName, optional, required, rule, subclass } from "../fields.ts";
import { derived, name } from "../props.ts";
import { register } from "../registry.ts";
import type { Definition, Prop, TypeSchema } from "../types.ts";

/** Registers the type of a symbol table's entries. Its own `fields` follow the name and the flags. */
export function tableType(dxf: TableName, fields: object, { props, ...rest }: Partial<Definition>): TypeSchema {
  const mayHaveStar = dxf === "VPORT" || dxf === "BLOCK_RECORD";
  const head = {
    name: required(
      2,
      rule<string>("name", (value) => isValidName(mayHaveStar ? value.replace(/^\*/, "") : value)),
    ),
    flags: dxf === "BLOCK_RECORD" ? optional(70, 0) : required(70),
  };
  return register({
    dxf,
    name: dxf.toLowerCase(),
    objectName: TABLE_SUBCLASSES[dxf],
    category: "table",
    subclasses: [subclass("AcDbSymbolTableRecord"), subclass(TABLE_SUBCLASSES[dxf], { ...head, ...fields })],
    props: { name: name(2, { activex: "Name" }), ...props, handle: HANDLE },
    needsMarkers: true,
    // A CAD program sets bit 64 by itself, if something referred to the entry when the drawing was last edited.
    bookkeepingFlags: 64,
    seed: () => [[70, 0]],
    ...rest,
  });
}

/** Defines a prop that is true for the entry that a system variable names. Setting it sets the variable. */
export function current(variable: string): Prop {
  return derived(
    "boolean",
    ({ drawing, record }) => drawing.variables.string(variable).toUpperCase() === record.name.toUpperCase(),
    {
      set(draft, on: boolean) {
        if (!on) throw new InvalidData(...messages().drawing.onlyCurrent);
        draft.afterwards.push((record) => {
          if (variable === "CLAYER" && numberTag(record.tags, 70) & 1)
            throw new InvalidData(...messages().drawing.frozenCurrent);
          draft.drawing.variables.set(variable, record.name);
        });
      },
    },
  );
}
