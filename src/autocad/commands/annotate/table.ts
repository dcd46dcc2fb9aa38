import { messages } from "../../../base/messages/messages.ts";
import { ROW_TYPES, styleFormat } from "../../../drawing/grids/grid.ts";
import { styleSettings } from "../../../drawing/grids/groups.ts";
import { addTable } from "../../../drawing/grids/table.ts";
import { annotationStyle } from "../../../drawing/structure/annotation-styles.ts";
import { toWorld } from "../../coordinates.ts";
import type { Session } from "../../session.ts";
import { askDistance, askInteger, askName, askPoint } from "../prompts/ask.ts";
import { type Dialogue, guess, missingOption } from "../prompts/dialogue.ts";

/** TABLE asks for the number of data rows. The title and header rows are added to that. */
export function* table(session: Session): Dialogue {
  const { drawing } = session;
  guess(session, messages().commands.tablePrompts);
  const columns = yield* askInteger("Enter number of columns or [Auto/from Style/data Link] <5>", 1);
  if (typeof columns === "string") throw missingOption(session, columns);
  const rows = yield* askInteger("Enter number of rows or [Auto] <1>", 1);
  if (typeof rows === "string") throw missingOption(session, rows);
  let style = annotationStyle(drawing, "TABLESTYLE");
  let columnWidth = drawing.variables.number("MEASUREMENT", 1) ? 63.5 : 2.5;
  let lines = 1;
  for (;;) {
    const answer = yield* askPoint(session, "Specify insertion point or [Style/Width/Height]");
    if (answer === "Style") style = annotationStyle(drawing, "TABLESTYLE", yield* askName("Enter table style name"));
    else if (answer === "Width") columnWidth = yield* askDistance(session, "Enter column width", "positive");
    else if (answer === "Height") lines = yield* askInteger("Enter minimum number of lines per row", 1);
    else {
      const { hasTitle, hasHeader, margins } = styleSettings(style.tags);
      const rowHeight = ((5 * lines - 1) / 3) * styleFormat(style.tags, ROW_TYPES.data).textHeight + 2 * margins[1];
      const size = { rows: (rows ?? 1) + Number(hasTitle) + Number(hasHeader), columns: columns ?? 5 };
      addTable(drawing, { position: toWorld(session, answer), ...size, rowHeight, columnWidth, style });
      return;
    }
  }
}
