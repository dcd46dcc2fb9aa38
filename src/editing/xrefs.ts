import type { Drawing, DrawingRecord } from "../drawing/drawing.ts";
import { importModel } from "../drawing/objects/copy.ts";
import { getProp, setProps } from "../drawing/objects/index.ts";
import { DEPENDENT_TABLES, dependentsOf } from "../drawing/structure/blocks.ts";
import { withoutTags, withTag } from "../formats/tags.ts";
import { vec3 } from "../geometry/vector.ts";

/** Makes an ordinary block of it. As in AutoCAD, its layer WALL becomes NAME$0$WALL, and so for styles and blocks. */
export function bindDrawing(drawing: Drawing, xref: DrawingRecord, source: Drawing): void {
  const dependents = dependentsOf(drawing, xref);
  const isTaken = (prefix: string): boolean =>
    DEPENDENT_TABLES.some((table) =>
      drawing.tableEntries(table).some(({ name }) => name.toUpperCase().startsWith(prefix.toUpperCase())),
    );
  let number = 0;
  while (isTaken(`${xref.name}$${number}$`)) number++;
  const prefix = `${xref.name}$${number}$`;
  const begin = drawing.blockBegin(xref);
  for (const entity of drawing.entities(xref)) drawing.remove(entity);
  drawing.update(
    begin,
    withTag(
      withTag(withTag(withoutTags(begin.tags, 71), 70, 0), 1, ""),
      10,
      vec3((source.variables.get("INSBASE") ?? []) as number[]),
    ),
  );
  importModel(drawing, source, xref, prefix);
  for (const dependent of dependents) {
    // The host's own settings for the xref's layers win over those in its file.
    const bound =
      dependent.type === "LAYER" && drawing.tableEntry("LAYER", prefix + dependent.name.slice(xref.name.length + 1));
    if (bound)
      setProps(
        drawing,
        bound,
        Object.fromEntries(
          ["color", "on", "frozen", "locked", "plot", "lineWeight"].map((name) => [
            name,
            getProp(drawing, dependent, name),
          ]),
        ),
      );
    drawing.remove(dependent);
  }
}
