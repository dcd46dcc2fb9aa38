// The VIEW entries (named views), and the VPORT entries that tile model space.

import { Z_AXIS } from "../../../geometry/vector.ts";
import { always, DIRECTION, kept, POSITIVE, pointField } from "../fields.ts";
import { point, size } from "../props.ts";
import { tableType } from "./table-type.ts";

const FIELDS = {
  height: always(40, 1, POSITIVE),
  center: always(10, [0, 0]),
  width: always(41, 1, POSITIVE),
  direction: always(11, Z_AXIS, DIRECTION),
  target: pointField(12),
  lensLength: always(42, 50),
  frontClip: always(43, 0),
  backClip: always(44, 0),
  twist: always(50, 0),
  mode: always(71, 0),
  renderMode: always(281, 0),
  hasUcs: always(72, 0),
  ...kept(73, 110, 111, 112, 79, 146, 332, 334, 345, 346, 348, 361),
};
const ZOOM_CODES = [12, 40, 41, 45];

tableType("VIEW", FIELDS, {
  props: {
    center: point(10, { activex: "Center" }),
    height: size(40, { activex: "Height" }),
    width: size(41, { activex: "Width" }),
    direction: point(11, { activex: "Direction" }),
    target: point(12, { activex: "Target" }),
  },
});

tableType(
  "VPORT",
  {},
  {
    verbatim: true,
    props: { center: point(12, { activex: "Center" }), height: size(40, { activex: "Height" }) },
    isBookkeeping: (code, { record }) => /^\*active$/i.test(record.name) && ZOOM_CODES.includes(code),
  },
);
