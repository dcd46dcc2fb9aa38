// The DWG layouts of dynamic block parameters, and of their grips.
import { fields, list, times, values } from "../filer/fields.ts";
import type { Filer } from "../filer/filer.ts";
import { type Layout, object } from "../layout.ts";
import { element } from "./graph.ts";

function parameter(filer: Filer): void {
  element(filer);
  fields(filer, "AcDbBlockParameter, is shown B 280=1, chains actions B 281");
}

/** Reads or writes the list of graph nodes that feed one coordinate of a parameter. */
function connections(filer: Filer, count: number, node: number, property: number): void {
  list(filer, `connections BL ${count}`, `node BL ${node}, property TV ${property}`);
}

function onePoint(filer: Filer): void {
  parameter(filer);
  filer.order("AcDbBlock1PtParameter 1010 93 170");
  fields(filer, "point 3BD 1010");
  connections(filer, 170, 91, 301);
  connections(filer, 171, 92, 302);
  fields(filer, "grip BL 93");
}

function twoPoints(filer: Filer): void {
  parameter(filer);
  filer.order("AcDbBlock2PtParameter 1010 1011 170 91 171 177");
  fields(filer, "base point 3BD 1010, end point 3BD 1011, 170=4");
  for (let index = 0; index < 4; index++) connections(filer, 171 + index, 92 + index, 301 + index);
  times(filer, 4, "grip BL 91");
  fields(filer, "base location BS 177");
}

/** Reads or writes the values that a parameter may take. The arguments give the group codes, which differ for each set. */
function valueSet(filer: Filer, name: number, flags: number, first: number, count: number): void {
  fields(filer, `${name}=, flags BL ${flags}, least BD ${first}, most BD ${first + 1}, increment BD ${first + 2}`);
  values(filer, `values BS ${count}`, `value BD ${first + 3}`);
}

function kind(name: string, base: (filer: Filer) => void, own: string | ((filer: Filer) => void)): Layout {
  return object(name, {}, (filer) => {
    base(filer);
    if (typeof own === "string") fields(filer, own);
    else own(filer);
  });
}

const linear = kind("BLOCKLINEARPARAMETER", twoPoints, (filer) => {
  fields(filer, "AcDbBlockLinearParameter, label TV 305, description TV 306, label offset BD 140");
  valueSet(filer, 307, 96, 141, 175);
});

const polar = kind("BLOCKPOLARPARAMETER", twoPoints, (filer) => {
  fields(
    filer,
    `AcDbBlockPolarParameter, distance label TV 305, distance description TV 306, angle label TV 307,
     angle description TV 308, label offset BD 140`,
  );
  valueSet(filer, 309, 96, 141, 175);
  valueSet(filer, 410, 97, 145, 176);
});

const xy = kind("BLOCKXYPARAMETER", twoPoints, (filer) => {
  filer.order("AcDbBlockXYParameter 305 306 307 308 141 140 309 410");
  fields(
    filer,
    `y label TV 305, x label TV 306, y description TV 307, x description TV 308, x label offset BD 140,
     y label offset BD 141`,
  );
  valueSet(filer, 410, 96, 142, 175);
  valueSet(filer, 309, 97, 146, 176);
});

const rotation = kind("BLOCKROTATIONPARAMETER", twoPoints, (filer) => {
  filer.order("AcDbBlockRotationParameter 305 306 1011 140");
  fields(filer, "base angle point 3BD 1011, label TV 305, description TV 306, label offset BD 140");
  valueSet(filer, 307, 96, 141, 175);
});

const flip = kind("BLOCKFLIPPARAMETER", twoPoints, (filer) => {
  fields(
    filer,
    `AcDbBlockFlipParameter, label TV 305, description TV 306, base state TV 307, flipped state TV 308,
     label point 3BD 1012, property TV 309, node BL 96`,
  );
});

const visibility = kind("BLOCKVISIBILITYPARAMETER", onePoint, (filer) => {
  fields(filer, "AcDbBlockVisibilityParameter, is initialized B 281=1, label TV 301, description TV 302, unknown B 91");
  values(filer, "entities BL 93", "entity H 331");
  const state = () => {
    fields(filer, "state name TV 303");
    values(filer, "visible entities BL 94", "entity H 332");
    values(filer, "active nodes BL 95", "node H 333");
  };
  list(filer, "states BL 92", state, { start: 303 });
});

function grip(filer: Filer): void {
  element(filer);
  fields(filer, "AcDbBlockGrip, x node BL 91, y node BL 92, location 3BD 1010, cycles B 280, weight BL 93=-1");
}

const DIRECTION = "x direction BD 140, y direction BD 141, z direction BD 142";

export const PARAMETERS = [
  linear,
  polar,
  xy,
  rotation,
  flip,
  visibility,
  kind("BLOCKALIGNMENTPARAMETER", twoPoints, "AcDbBlockAlignmentParameter, is perpendicular B 280"),
  kind("BLOCKBASEPOINTPARAMETER", onePoint, "AcDbBlockBasepointParameter, point 3BD 1011, base point 3BD 1012"),
  kind(
    "BLOCKPOINTPARAMETER",
    onePoint,
    "AcDbBlockPointParameter, label TV 303, description TV 304, label point 3BD 1011",
  ),
  kind("BLOCKLOOKUPPARAMETER", onePoint, "AcDbBlockLookUpParameter, label TV 303, description TV 304, action BL 94"),
  kind("BLOCKALIGNMENTGRIP", grip, `AcDbBlockAlignmentGrip, ${DIRECTION}`),
  kind("BLOCKLINEARGRIP", grip, `AcDbBlockLinearGrip, ${DIRECTION}`),
  kind("BLOCKFLIPGRIP", grip, (filer) => {
    filer.order("AcDbBlockFlipGrip 140 141 142 93");
    fields(filer, `flip node BL 93, ${DIRECTION}`);
  }),
  kind("BLOCKLOOKUPGRIP", grip, "AcDbBlockLookUpGrip"),
  kind("BLOCKPOLARGRIP", grip, "AcDbBlockPolarGrip"),
  kind("BLOCKROTATIONGRIP", grip, "AcDbBlockRotationGrip"),
  kind("BLOCKVISIBILITYGRIP", grip, "AcDbBlockVisibilityGrip"),
  kind("BLOCKXYGRIP", grip, "AcDbBlockXYGrip"),
];
