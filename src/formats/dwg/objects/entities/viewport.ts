import { withStoredView, withViewGroups } from "../../../viewport-xdata.ts";
import { NO_HANDLE } from "../../bits/handles.ts";
import { handleList } from "../common/ownership.ts";
import { B, HARD, SOFT } from "../filer/bit-codes.ts";
import { counted, fields } from "../filer/fields.ts";
import { entity, object } from "../layout.ts";
import { entryHead } from "../tables/entry.ts";
import { LIGHTING } from "../tables/views.ts";

const TURNED_OFF = 0x20000;

const viewport = entity(
  "VIEWPORT",
  { number: 34, afterReading: withViewGroups, beforeWriting: withStoredView },
  (filer) => {
    const { release, structure } = filer;
    filer.order(`AcDbViewport 10 40 41 68 69 12 13 14 15 16 17 42 43 44 45 50 51 72 331 90 340 1 281 71 74 110 111 112 345
    346 79 146 170 61 332 333 348 292 282 141 142 63 361`);
    fields(
      filer,
      `center 3BD 10, width BD 40, height BD 41, 2000+ target 3BD 17, 2000+ direction 3BD 16=0/0/1, 2000+ twist ANGLE 51,
     2000+ view height BD 45, 2000+ lens length BD 42=50, 2000+ front clip BD 43, 2000+ back clip BD 44,
     2000+ snap angle ANGLE 50, 2000+ view center 2RD 12, 2000+ snap base 2RD 13, 2000+ snap spacing 2RD 14=10/10,
     2000+ grid spacing 2RD 15=10/10, 2000+ circle zoom BS 72=1000, 2007+ grid major BS 61~=5`,
    );
    let status = 0;
    if (release >= 2000) {
      // A DXF of 2000 has a viewport's frozen layers in group 341 and not 331.
      const given = [...filer.takeAll<string>(331), ...filer.takeAll<string>(341)];
      const count = counted(filer, "frozen layers BL", given.length);
      for (const layer of handleList(filer, release < 2004 ? HARD : SOFT, count, given)) filer.show(331, layer);
      status = fields(filer, "status BL 90=32864");
      fields(
        filer,
        `style sheet TV 1, render mode RC 281, UCS at origin B 74, UCS per viewport B 71=1, UCS origin 3BD 110,
       UCS x axis 3BD 111=1/0/0, UCS y axis 3BD 112=0/1/0, elevation BD 146, orthographic type BS 79,
       2004+ shade plot mode BS 170, clip boundary H 340?`,
      );
      fields(filer, LIGHTING);
    }
    if (release < 2004) structure.viewportRecord = filer.store(HARD, structure.viewportRecord ?? NO_HANDLE);
    fields(
      filer,
      `2000+ named UCS H 345?, 2000+ base UCS H 346?, 2007+ background H 332?, 2007+ visual style H 348?~,
     2007+ shade plot H 333?, 2007+ sun H 361?`,
    );
    filer.ignore(68, 69);
    if (!filer.reading) return;
    const number = filer.context.viewportNumber(filer.handle);
    filer.show(68, status & TURNED_OFF ? 0 : number);
    filer.show(69, number);
  },
);

/** The layout of VX_RECORD, an entry in a table of active viewports that only DWGs before 2004 have. */
const viewportRecord = object("VX_RECORD", { number: 71 }, (filer) => {
  const given = filer.takeNumber(70);
  const flags = entryHead(filer, "AcDbVXTableRecord", given);
  filer.show(70, flags | filer.store(B, given & 1));
  fields(filer, "viewport H4 340, next record H 341");
});

export const VIEWPORTS = [viewport, viewportRecord];
