// The DWG layouts of the detail and section view styles, which every drawing of AutoCAD 2013 or later has.
import { fields, list } from "../filer/fields.ts";
import type { Filer } from "../filer/filer.ts";
import { type Layout, object } from "../layout.ts";

/** The fields of a line in a view style. A DXF from before 2004 leaves out the colours. */
const LINE = "linetype H 340, lineweight BL 90=25, color CMC 62";
const IDENTIFIER = "71=1, text style H 340, text color CMC 62, text height BD 40";
const LABEL = `71=3, label style H 340, label color CMC 62, label height BD 40, attachment BL 90, label offset BD 40,
  alignment BL 90, pattern TV 300`;

function viewStyle(name: string, subclass: string, own: (filer: Filer) => void): Layout {
  return object(name, {}, (filer) => {
    filer.within("AcDbModelDocViewStyle", () => {
      fields(
        filer,
        `AcDbModelDocViewStyle, version BS 70, description TV 3, is modified B 290, 2018+ display name TV 300~,
         2018+ flags BL 90~`,
      );
    });
    fields(filer, `${subclass}, version BS 70, 71=0, flags BL 90, ${IDENTIFIER}`);
    own(filer);
  });
}

/** Takes the next tags with these codes, for fields that come later in a DWG than in a DXF. */
const takeNext = (filer: Filer, ...codes: number[]) =>
  codes.flatMap((code) => {
    const value = filer.take(code);
    return value === undefined ? [] : [[code, value] as const];
  });

const detail = viewStyle("ACDBDETAILVIEWSTYLE", "AcDbDetailViewStyle", (filer) => {
  const arrowSize = takeNext(filer, 40);
  const placing = filer.aside(() => fields(filer, "excluded letters TV 300, offset BD 40, placement RC 280"));
  fields(filer, "arrow block H 340, arrow color CMC 62");
  filer.showAll(filer.aside(() => fields(filer, "arrow size BD 40"), arrowSize));
  filer.showAll(placing);
  fields(filer, `71=2, ${LINE}, ${LABEL}, 71=4, ${LINE}, ${LINE}, model edge RC 280`);
});

const section = viewStyle("ACDBSECTIONVIEWSTYLE", "AcDbSectionViewStyle", (filer) => {
  fields(
    filer,
    `start arrow H 340, end arrow H 340, arrow color CMC 62, arrow size BD 40, excluded letters TV 300,
     arrow extension BD 40`,
  );
  const givenPlacing = takeNext(filer, 90, 40, 90);
  const lines = filer.aside(() => fields(filer, `71=2, ${LINE}, ${LINE}, bend length BD 40`));
  const givenOvershoot = takeNext(filer, 40);
  const rest = filer.aside(() =>
    fields(
      filer,
      `end length BD 40, ${LABEL}, 71=4, hatch color CMC 62, hatch background CMC 62=257, hatch pattern TV 300,
       hatch scale BD 40, transparency BL 90, first unknown B 290, second unknown B 290`,
    ),
  );
  const placing = () => fields(filer, "identifier position BL 90, identifier offset BD 40, arrow position BL 90");
  filer.showAll([...filer.aside(placing, givenPlacing), ...lines]);
  filer.showAll([...filer.aside(() => fields(filer, "overshoot BD 40"), givenOvershoot), ...rest]);
  list(filer, "hatch angles BL 90", "hatch angle BD 40");
});

export const VIEW_STYLES = [detail, section];
