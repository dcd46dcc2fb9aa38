// The DWG layouts of dynamic block actions. Each input is a node's number and the name of one of its properties.
import { fields, list, times, values } from "../filer/fields.ts";
import type { Filer } from "../filer/filer.ts";
import { type Layout, object } from "../layout.ts";
import { element } from "./graph.ts";

function action(name: string, own: (filer: Filer) => void): Layout {
  return object(name, {}, (filer) => {
    element(filer);
    filer.order("AcDbBlockAction 70 71 1010");
    filer.within("AcDbBlockAction", () => {
      fields(filer, "location 3BD 1010");
      values(filer, "entities BL 71", "entity H 330");
      values(filer, "nodes BL 70", "node BL 91");
    });
    own(filer);
  });
}

function inputs(filer: Filer, count: number, node = 92, property = 301): void {
  for (let index = 0; index < count; index++) fields(filer, `node BL ${node + index}, property TV ${property + index}`);
}

function withBasePoint(filer: Filer): void {
  filer.order("AcDbBlockActionWithBasePt 92 93 301 302 1011 280 1012");
  fields(filer, "offset 3BD 1011");
  inputs(filer, 2);
  fields(filer, "is dependent B 280=1, base point 3BD 1012");
}

const OFFSETS = "distance multiplier BD 140=1, angle offset BD 141, axes RC 280";

const stretch = action("BLOCKSTRETCHACTION", (filer) => {
  filer.subclass("AcDbBlockStretchAction");
  inputs(filer, 2);
  values(filer, "frame points BL 72", "point 2RD 1011");
  list(filer, "stretched entities BL 73", () => {
    fields(filer, "entity H 331");
    list(filer, "points BL 74", "point index BL 94");
  });
  list(filer, "stretched nodes BL 75", () => {
    fields(filer, "node BL 95");
    list(filer, "points BL 76", "point index BL 94");
  });
  fields(filer, OFFSETS);
});

const polarStretch = action("BLOCKPOLARSTRETCHACTION", (filer) => {
  filer.subclass("AcDbBlockPolarStretchAction");
  inputs(filer, 6);
  values(filer, "frame points BL 73", "point 2RD 1011");
  values(filer, "rotated entities BL 72", "entity H 331");
  list(filer, "stretched entities BL 74", () => {
    fields(filer, "entity H 332");
    list(filer, "points BL 75", "point index BL 76");
  });
  list(filer, "stretched nodes BL 78", () => {
    fields(filer, "node BL 98");
    list(filer, "points BL 79", "point index BL 76");
  });
  fields(filer, "distance multiplier BD 141=1, angle offset BD 140");
  list(filer, "rotated nodes BL 77", "node BL 99");
});

const lookup = action("BLOCKLOOKUPACTION", (filer) => {
  const rows = fields(filer, "AcDbBlockLookupAction, rows BL 92");
  const columns = fields(filer, "columns BL 93");
  fields(filer, "301=");
  times(filer, rows * columns, "cell TV 302");
  filer.repeat(columns, () => {
    fields(filer, "303=, node BL 94, value type BL 95, unit type BL 96, is lookup property B 282");
    fields(filer, "unmatched name TV 305, is writable B 281, property TV 304");
  });
  fields(filer, "unknown B 280=1");
});

export const ACTIONS = [
  stretch,
  polarStretch,
  lookup,
  action("BLOCKMOVEACTION", (filer) => {
    filer.subclass("AcDbBlockMoveAction");
    inputs(filer, 2);
    fields(filer, OFFSETS);
  }),
  action("BLOCKSCALEACTION", (filer) => {
    withBasePoint(filer);
    filer.order("AcDbBlockScaleAction 94 95 96 303 304 305");
    inputs(filer, 3, 94, 303);
    fields(filer, "axes RC");
  }),
  action("BLOCKROTATEACTION", (filer) => {
    withBasePoint(filer);
    filer.subclass("AcDbBlockRotationAction");
    inputs(filer, 1, 94, 303);
  }),
  action("BLOCKFLIPACTION", (filer) => {
    filer.order("AcDbBlockFlipAction 92 93 94 95 301 302 303 304");
    inputs(filer, 4);
  }),
  action("BLOCKARRAYACTION", (filer) => {
    filer.order("AcDbBlockArrayAction 92 93 94 95 301 302 303 304 140 141");
    inputs(filer, 4);
    fields(filer, "row offset BD 140, column offset BD 141");
  }),
];
