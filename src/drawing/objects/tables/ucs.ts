import { X_AXIS, Y_AXIS } from "../../../geometry/vector.ts";
import { always, DIRECTION, optional, pointField, repeated } from "../fields.ts";
import { point } from "../props.ts";
import { tableType } from "./table-type.ts";

const FIELDS = {
  origin: pointField(10),
  xAxis: always(11, X_AXIS, DIRECTION),
  yAxis: always(12, Y_AXIS, DIRECTION),
  kind: always(79, 0),
  elevation: always(146, 0),
  base: optional(346),
  orthographicOrigins: repeated(71, 13),
};

tableType("UCS", FIELDS, {
  props: {
    origin: point(10, { activex: "Origin" }),
    xAxis: point(11, { activex: "XVector" }),
    yAxis: point(12, { activex: "YVector" }),
  },
});
