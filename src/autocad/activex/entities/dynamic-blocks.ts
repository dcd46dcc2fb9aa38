// Exposes the dynamic properties of an insert through ActiveX.

import { Unsupported } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import { dynamicValues, graphOfInsert, setDynamicValues } from "../../../drawing/dynamic/inserts.ts";
import { graphOf } from "../../../drawing/dynamic/parameters.ts";
import { type DynamicProperty, nearestAllowed } from "../../../drawing/dynamic/properties.ts";
import { definitionOf } from "../../../drawing/objects/entities/insert-placement.ts";
import type { DrawingRecord } from "../../../drawing/records/record.ts";
import { Real, real, type Value } from "../../../lisp/values.ts";
import { action, automationError, ComClass, type Context, getter, guess, invalidInput } from "../com/com.ts";
import { arrayVariant, comBool, doubles, Variant, VB, variantOf } from "../com/variant.ts";
import type { RecordSelf } from "../record.ts";

export const isDynamicBlock = ({ drawing }: Context, block: DrawingRecord | undefined): boolean =>
  block !== undefined && graphOf(drawing, definitionOf(drawing, block.name)) !== undefined;

/** One dynamic property of an insert. A parameter with two points also has one named Origin, for its base point. */
interface BlockProperty extends RecordSelf {
  readonly property: DynamicProperty;
  readonly isOrigin: boolean;
}

const UNITS = ["none", "angle", "distance"];

function typed({ parameter }: DynamicProperty, value: string | number): Variant {
  return parameter.kind === "FLIP"
    ? new Variant(VB.integer, value)
    : (variantOf(typeof value === "number" ? real(value) : value) as Variant);
}

function currentValue({ drawing, record, property, isOrigin }: BlockProperty): Value {
  const found = dynamicValues(drawing, record).find((each) => each.property.name === property.name);
  if (!found) throw automationError("Not applicable");
  return isOrigin ? doubles(found.state.base.slice(0, 2)) : typed(property, found.value);
}

/** Sets a dynamic property. The value must have the property's own type; a number out of range is clamped. */
function setValue({ drawing, record, property, isOrigin }: BlockProperty, given: Value): void {
  const value = given instanceof Variant ? given.value : given;
  const isNumber = property.unit !== "none";
  const fits = isNumber
    ? value instanceof Real
    : typeof value === (property.parameter.kind === "FLIP" ? "number" : "string");
  if (isOrigin || !fits) throw invalidInput(messages().activex.dynamicValue);
  const setting = value instanceof Real ? nearestAllowed(property.limits, value.value) : (value as string | number);
  setDynamicValues(drawing, record, [[property.name, () => setting]]);
}

export const DYNAMIC_PROPERTY = new ComClass<BlockProperty>(
  "DynamicBlockReferenceProperty",
  {
    PropertyName: getter(({ property, isOrigin }) => (isOrigin ? "Origin" : property.name)),
    Description: getter(({ property, isOrigin }) => (isOrigin ? "" : property.description)),
    Value: {
      ...getter(currentValue),
      put: action([(given: Value | undefined) => given ?? null], setValue, { edits: true }),
    },
    AllowedValues: getter(({ property, isOrigin }) =>
      arrayVariant(VB.variant, isOrigin ? [] : property.limits.list.map((value) => typed(property, value))),
    ),
    UnitsType: getter(({ property, isOrigin }) => (isOrigin ? 0 : UNITS.indexOf(property.unit))),
    ReadOnly: getter(() => comBool(false)),
    Show: getter(({ property, isOrigin }) => comBool(!isOrigin && property.parameter.isShown)),
  },
  { identity: (property) => property },
);

export function dynamicProperties(self: RecordSelf): Value[] {
  const unknown = graphOfInsert(self.drawing, self.record)?.unknown;
  if (unknown) throw new Unsupported(messages().drawing.dynamicNode(unknown));
  const properties = dynamicValues(self.drawing, self.record).map(({ property }) => property);
  if (properties.length) guess(self, "GetDynamicBlockProperties");
  return properties.flatMap((property, i) => {
    const { parameter } = property;
    const hasOrigin =
      ["LINEAR", "POLAR", "XY", "ROTATION"].includes(parameter.kind) && properties[i + 1]?.parameter !== parameter;
    return (hasOrigin ? [false, true] : [false]).map((isOrigin) =>
      DYNAMIC_PROPERTY.wrap({ ...self, property, isOrigin }),
    );
  });
}
