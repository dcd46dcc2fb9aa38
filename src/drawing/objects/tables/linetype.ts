import { parseTags } from "../../../formats/tag-text.ts";
import { numberTag, withTag } from "../../../formats/tags.ts";
import { always, repeated, storedValues } from "../fields.ts";
import { derived, text } from "../props.ts";
import { current, tableType } from "./table-type.ts";

const FIELDS = {
  description: always(3, ""),
  alignment: always(72, 65),
  count: always(73, 0),
  period: always(40, 0),
  dashes: repeated(49, 74, 75, 340, 46, 50, 44, 45, 9),
};

tableType("LTYPE", FIELDS, {
  name: "linetype",
  props: {
    description: text(3, { activex: "Description" }),
    pattern: derived("numbers", ({ tags }) => storedValues<number>(tags, 49), {
      codes: [49, 74, 73, 40],
      repeated: true,
      derived: false,
      help: "lengths: a dash is positive, a gap negative, a dot 0",
      set: (draft, dashes: number[]) =>
        draft.putRun(
          49,
          dashes.flatMap((dash) => parseTags(`49=${dash}|74=0`)),
        ),
    }),
    current: current("CELTYPE"),
  },
  isBookkeeping: (code) => code === 40 || code === 73,
  finish(tags, before) {
    const dashes = storedValues<number>(tags, 49);
    const total = dashes.reduce((sum, dash) => sum + Math.abs(dash), 0);
    const counted = withTag(tags, 73, dashes.length);
    // If a linetype's dashes are unchanged, AutoCAD keeps whatever pattern length it is given.
    const keepsDashes = before && dashes.join() === storedValues(before, 49).join();
    return keepsDashes || Math.abs(total - numberTag(tags, 40)) < 1e-9 ? counted : withTag(counted, 40, total);
  },
});
