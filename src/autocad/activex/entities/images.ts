import { Unsupported } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import { getProp } from "../../../drawing/objects/index.ts";
import { transformEntity } from "../../../editing/transform.ts";
import { pointTag, stringTag } from "../../../formats/tags.ts";
import { type Matrix, rotation, scaling, translation } from "../../../geometry/matrix.ts";
import { angleOf, magnitude, subtract } from "../../../geometry/vector.ts";
import { real } from "../../../lisp/values.ts";
import { getter, invalidInput, type Members, property } from "../com/com.ts";
import { double, point } from "../com/readers.ts";
import { doubles } from "../com/variant.ts";
import type { RecordSelf } from "../record.ts";
import { storedIn } from "../stored.ts";

/** The ActiveX members of IMAGE and WIPEOUT. Groups 11 and 12 are the sides of one pixel, and 13 counts the pixels. */
export function imageMembers(subclass: string): Members<RecordSelf> {
  const { bit, whole } = storedIn(subclass);
  const origin = ({ record }: RecordSelf) => pointTag(record.tags, 10);
  const angle = ({ record }: RecordSelf) => angleOf(pointTag(record.tags, 11));
  const pixels = ({ record }: RecordSelf, axis: 0 | 1) => pointTag(record.tags, 13)[axis];
  const extent = (self: RecordSelf, axis: 0 | 1) =>
    pixels(self, axis) * magnitude(pointTag(self.record.tags, 11 + axis));
  const transform = ({ drawing, record }: RecordSelf, matrix: Matrix) => void transformEntity(drawing, record, matrix);
  const side = (axis: 0 | 1) =>
    property(
      double,
      (self: RecordSelf) => real(extent(self, axis)),
      (self, size) => {
        if (size <= 0) throw invalidInput(messages().activex.size);
        transform(self, scaling(size / extent(self, axis), origin(self)));
      },
    );
  const definition = ({ drawing, record }: RecordSelf) => {
    const found = drawing.record(stringTag(record.tags, 340, "0"));
    if (!found) throw new Unsupported(messages().activex.fileOf(record.type));
    return found;
  };
  return {
    Origin: property(
      point,
      (self) => doubles(origin(self)),
      (self, to) => transform(self, translation(subtract(to, origin(self)))),
    ),
    Rotation: property(
      double,
      (self) => real(angle(self)),
      (self, to) => transform(self, rotation(to - angle(self), origin(self))),
    ),
    ImageWidth: side(0),
    ImageHeight: side(1),
    Width: getter((self) => real(pixels(self, 0))),
    Height: getter((self) => real(pixels(self, 1))),
    ImageVisibility: bit(70, 1),
    ShowRotation: bit(70, 2),
    Transparency: bit(70, 8),
    ClippingEnabled: bit(280),
    Brightness: whole(281, 0, 100),
    Contrast: whole(282, 0, 100),
    Fade: whole(283, 0, 100),
    Name: getter((self) => String(getProp(self.drawing, definition(self), "name"))),
    ImageFile: getter((self) => stringTag(definition(self).tags, 1)),
  };
}
