import { handleList } from "../common/ownership.ts";
import { BL, SOFT } from "../filer/bit-codes.ts";
import { entryName, fields } from "../filer/fields.ts";
import type { Filer } from "../filer/filer.ts";
import { object } from "../layout.ts";

function plotSettings(filer: Filer): void {
  filer.order(
    "AcDbPlotSettings 1 2 4 6 40 41 42 43 44 45 46 47 48 49 140 141 142 143 70 72 73 74 7 75 147 76 77 78 148 149 333",
  );
  fields(
    filer,
    `page setup TV 1, printer TV 2, flags BS 70=688, left margin BD 40, bottom margin BD 41, right margin BD 42,
     top margin BD 43, paper width BD 44, paper height BD 45, paper size TV 4, origin x BD 46, origin y BD 47,
     paper units BS 72, rotation BS 73, plot type BS 74=5, window left BD 48, window bottom BD 49, window right BD 140,
     window top BD 141`,
  );
  if (filer.release < 2004) fields(filer, "view TV 6");
  else {
    const view = filer.takeText(6);
    filer.show(6, entryName(filer, "VIEW", filer.context.handleOf("VIEW", view) ? view : ""));
  }
  fields(
    filer,
    `real world units BD 142=1, drawing units BD 143=1, style sheet TV 7, scale type BS 75=16, scale factor BD 147=1,
     image origin x BD 148, image origin y BD 149, 2004+ shade plot mode BS 76, 2004+ shade plot resolution BS 77~=2,
     2004+ shade plot DPI BS 78~=300, 2007+ shade plot H 333?`,
  );
}

const layout = object("LAYOUT", { number: 82, numberedSince: 2004 }, (filer) => {
  const { structure } = filer;
  filer.within("AcDbPlotSettings", () => plotSettings(filer));
  filer.order("AcDbLayout 1 70 71 10 11 12 14 15 146 13 16 17 76 330 331 345 346");
  fields(
    filer,
    `name TV 1, tab order BL 71, layout flags BS 70=1, insertion base 3BD 12, minimum limits 2RD 10, maximum limits 2RD 11=420/297,
     UCS origin 3BD 13, UCS x axis 3BD 16=1/0/0, UCS y axis 3BD 17=0/1/0, elevation BD 146, orthographic type BS 76,
     minimum extents 3BD 14=1e20/1e20/1e20, maximum extents 3BD 15=-1e20/-1e20/-1e20, block H 330,
     active viewport H 331?, base UCS H 346?, named UCS H 345?`,
  );
  if (filer.release < 2004) return;
  structure.viewports = handleList(filer, SOFT, filer.store(BL, structure.viewports?.length ?? 0), structure.viewports);
});

export const PLOTTING = [layout, object("PLOTSETTINGS", {}, plotSettings)];
