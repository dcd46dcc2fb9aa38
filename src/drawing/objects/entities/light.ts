// The type LIGHT, a light source for rendering. It does not plot, so it has a position and nothing to draw.
import { always, NOT_NEGATIVE, pointField, subclass } from "../fields.ts";
import { choice, flag, name, number, point, readOnly } from "../props.ts";
import { entityType } from "../registry.ts";

const BODY = subclass("AcDbLight", {
  name: always(1, ""),
  kind: always(70, 2),
  isOn: always(290, 1),
  intensity: always(40, 1, NOT_NEGATIVE),
  position: pointField(10),
  target: pointField(11),
});

entityType({
  dxf: "LIGHT",
  subclasses: [BODY],
  verbatim: true,
  madeFrom: "nothing",
  inWorld: true,
  props: {
    name: name(1),
    kind: readOnly(choice(70, { 1: "Distant", 2: "Point", 3: "Spot" })),
    on: flag(290, 1),
    intensity: number(40),
    position: point(10),
    target: point(11),
  },
  figures: () => [],
  transform: ({ tags }, mapper) => mapper.map(tags, { 10: "point", 11: "point", 41: "length", 42: "length" }),
  anchor: ({ tags }) => BODY.read(tags).position,
});
