import { makeStatic, resetBlock } from "../../../drawing/dynamic/inserts.ts";
import type { DrawingRecord } from "../../../drawing/records/record.ts";
import { numberTag } from "../../../formats/tags.ts";
import { real } from "../../../lisp/values.ts";
import { unitFactor } from "../../entities/traits.ts";
import { edit, getter, type Members, method, property } from "../com/com.ts";
import { double, text } from "../com/readers.ts";
import { arrayVariant, comBool, VB } from "../com/variant.ts";
import { objectArray, type RecordSelf, readProp, writeProps } from "../record.ts";
import { dynamicProperties, isDynamicBlock } from "./dynamic-blocks.ts";
import { explodeMembers } from "./entity.ts";

const definitionOf = (self: RecordSelf): RecordSelf => ({ ...self, record: self.drawing.block(self.record.name)! });

const unitsFactor = (self: RecordSelf): number => unitFactor(self.drawing, definitionOf(self).record);

/** Defines an insert's effective scale: its scale divided by the factor from the block's units to the drawing's. */
function effectiveScale(name: string) {
  return property(
    double,
    (self: RecordSelf) => real(readProp<number>(self, name) / unitsFactor(self)),
    (self, factor) => writeProps(self, { [name]: factor * unitsFactor(self) }),
  );
}

export const insertMembers = (): Members<RecordSelf> => ({
  ...explodeMembers(),
  GetAttributes: method([], (self) => objectArray(self, self.drawing.subEntities(self.record))),
  GetConstantAttributes: method([], (self) => {
    const contents = self.drawing.entities(definitionOf(self).record);
    const isConstant = ({ type, tags }: DrawingRecord) => type === "ATTDEF" && numberTag(tags, 70) & 2;
    return objectArray(self, contents.filter(isConstant));
  }),
  IsDynamicBlock: getter((self) => comBool(isDynamicBlock(self, definitionOf(self).record))),
  ResetBlock: edit([], ({ drawing, record }) => resetBlock(drawing, record)),
  ConvertToStaticBlock: edit([text], ({ drawing, record }, name) => makeStatic(drawing, record, name)),
  ConvertToAnonymousBlock: edit([], ({ drawing, record }) => makeStatic(drawing, record)),
  GetDynamicBlockProperties: method([], (self) => arrayVariant(VB.object, dynamicProperties(self))),
  InsUnitsFactor: getter((self) => real(unitsFactor(self))),
  XEffectiveScaleFactor: effectiveScale("xScale"),
  YEffectiveScaleFactor: effectiveScale("yScale"),
  ZEffectiveScaleFactor: effectiveScale("zScale"),
  Path: property(
    text,
    (self) => readProp<string>(definitionOf(self), "path"),
    (self, path) => writeProps(definitionOf(self), { path }),
  ),
});
