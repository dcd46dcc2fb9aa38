// The DWG layout of GEODATA (20.4.78) from 2010 on. The older form is kept as raw bits.
import { impossibleValue } from "../../bits/malformed.ts";
import { joinPieces, longText } from "../filer/chunks.ts";
import { fields, list } from "../filer/fields.ts";
import { unfitValue } from "../filer/refusal.ts";
import { object } from "../layout.ts";

const FIRST_DESCRIBED_VERSION = 2;

export const GEODATA = object("GEODATA", { essentials: (tags) => joinPieces(tags, { 303: 301 }) }, (filer) => {
  const version = fields(filer, "AcDbGeoData, version BL 90=2");
  if (version < FIRST_DESCRIBED_VERSION || filer.release < 2010) {
    throw filer.reading ? impossibleValue(version) : unfitValue(`90 . ${version}`);
  }
  fields(
    filer,
    `block H 330, coordinate type BS 70, design point 3BD 10, reference point 3BD 11, horizontal scale BD 40=1,
     horizontal units BL 91, vertical scale BD 41=1, vertical units BL 92, up 3BD 210=0/0/1, north 2RD 12=0/1,
     scale estimation BL 95=1, user scale BD 141=1, corrects sea level B 294, sea level BD 142, radius BD 143`,
  );
  longText(filer, 301, 303, 255);
  fields(filer, "RSS tag TV 302, observed from TV 305, observed to TV 306, coverage TV 307");
  list(filer, "mesh points BL 93", "source 2RD 13, destination 2RD 14", { start: 13 });
  list(filer, "mesh faces BL 96", "first BL 97, second BL 98, third BL 99", { start: 97 });
});
