// The DWG layout of MATERIAL. A DXF leaves out each property that has its default.
import { impossibleValue } from "../../bits/malformed.ts";
import { BD } from "../filer/bit-codes.ts";
import { fields } from "../filer/fields.ts";
import type { Filer } from "../filer/filer.ts";
import { object } from "../layout.ts";

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const [FROM_SCENE, FROM_FILE] = [0, 1];

function color(filer: Filer, method: number, factor: number, value: number): void {
  const overrides = fields(filer, `color method RC ${method}?`);
  fields(filer, `color factor BD ${factor}?=1`);
  if (overrides) fields(filer, `color BL ${value}`);
  else filer.ignore(value);
}

/** Reads or writes a material's texture map, given the group codes of its seven fields. */
function map(filer: Filer, [blend, source, file, projection, tiling, automatic, matrix = 0]: readonly number[]): void {
  fields(
    filer,
    `blend BD ${blend}?=1, projection RC ${projection}?=2, tiling RC ${tiling}?=1, transform RC ${automatic}?=1`,
  );
  const elements = IDENTITY.map((usual) => filer.store(BD, filer.takeNumber(matrix, usual)));
  if (elements.some((element, index) => !Object.is(element, IDENTITY[index]))) {
    for (const element of elements) filer.show(matrix, element);
  }
  const from = fields(filer, `source RC ${source}?=${source === MAPS.refraction[1] ? FROM_SCENE : FROM_FILE}`);
  if (from === FROM_FILE) fields(filer, `file TV ${file}?`);
  else if (from !== FROM_SCENE) throw impossibleValue(from);
}

const MAPS = {
  diffuse: [42, 72, 3, 73, 74, 75, 43],
  specular: [46, 77, 4, 78, 79, 170, 47],
  reflection: [48, 171, 6, 172, 173, 174, 49],
  opacity: [141, 175, 7, 176, 177, 178, 142],
  bump: [143, 179, 8, 270, 271, 272, 144],
  refraction: [146, 273, 9, 274, 275, 276, 147],
};

const ORDER = ["AcDbMaterial 1 2 70 40 90 71 41 91", MAPS.diffuse, "44 76 45 92", MAPS.specular, MAPS.reflection, 140]
  .concat([MAPS.opacity, MAPS.bump, 145, MAPS.refraction, 148])
  .flat()
  .join(" ");

export const MATERIAL = object("MATERIAL", {}, (filer) => {
  filer.order(ORDER);
  fields(filer, "name TV 1, description TV 2?");
  color(filer, 70, 40, 90);
  color(filer, 71, 41, 91);
  map(filer, MAPS.diffuse);
  color(filer, 76, 45, 92);
  map(filer, MAPS.specular);
  fields(filer, "gloss BD 44?=0.5");
  map(filer, MAPS.reflection);
  fields(filer, "opacity BD 140?=1");
  map(filer, MAPS.opacity);
  map(filer, MAPS.bump);
  fields(filer, "refraction index BD 145?=1");
  map(filer, MAPS.refraction);
  // Some programs add a normal map that reuses the diffuse map's groups. It is dropped if it names no file (group 3).
  if (!filer.peek(3)) filer.ignore(...MAPS.diffuse);
  filer.order();
  fields(
    filer,
    `2007+ translucence BD 148?~, 2007+ self illumination BD 149?~, 2007+ reflectivity BD 468?~,
     2007+ illumination model BL 93?~, 2007+ channels BL 94?~=127, 2007+ mode BL 282?~`,
  );
});
