import { messages } from "../../base/messages/messages.ts";
import type { TableName } from "../../drawing/drawing.ts";
import { type Prop, type PropValue, schemaOf, type TypeSchema } from "../../drawing/objects/index.ts";
import { slotOf } from "../../drawing/objects/layout.ts";
import { choiceNumber } from "../../drawing/objects/props.ts";
import { INHERITED_LINEWEIGHTS } from "../../drawing/objects/values.ts";
import { toDegrees, toRadians, type Vec3 } from "../../geometry/vector.ts";
import { real, type Value } from "../../lisp/values.ts";
import { getter, invalidInput, keyNotFound, type Member, type Members, property, type Reader } from "./com/com.ts";
import { boolean, double, integer, numbers, point, pointsOf, text } from "./com/readers.ts";
import { comBool, doubles } from "./com/variant.ts";
import { type RecordSelf, readProp, writeProps } from "./record.ts";

interface Conversion {
  toLisp(value: never): Value;
  read: Reader<unknown>;
}

function conversionOf({ type, choices = {} }: Prop): Conversion {
  switch (type) {
    case "number":
      return { toLisp: real, read: double };
    case "angle":
      return { toLisp: (degrees) => real(toRadians(degrees)), read: (value, call) => toDegrees(double(value, call)) };
    case "boolean":
      return { toLisp: comBool, read: boolean };
    case "integer":
    case "color":
      return { toLisp: Number, read: integer };
    case "choice":
      return { toLisp: (chosen) => choiceNumber(choices, chosen), read: integer };
    case "lineweight":
      return {
        toLisp: (weight) =>
          typeof weight === "number" ? Math.round(weight * 100) : choiceNumber(INHERITED_LINEWEIGHTS, weight),
        read: (value, call) => INHERITED_LINEWEIGHTS[integer(value, call)] ?? integer(value, call) / 100,
      };
    case "point":
      return { toLisp: doubles, read: point };
    case "points":
      return { toLisp: (points: Vec3[]) => doubles(points.flat()), read: pointsOf(3, 1) };
    case "numbers":
      return { toLisp: doubles, read: numbers };
    default:
      return { toLisp: String, read: text };
  }
}

function memberOf(name: string, prop: Prop): Member<RecordSelf> {
  const { toLisp, read } = conversionOf(prop);
  const get = (self: RecordSelf): Value => {
    const value = readProp<PropValue>(self, name);
    if (value === null) throw invalidInput(messages().activex.noSingleValue(name));
    return toLisp(value as never);
  };
  if (!prop.set) return getter(get);
  return property(read, get, (self, value) => {
    // ActiveX refuses a layer that does not exist, unlike `entmod`, which creates it.
    const table = prop.type === "name" && slotOf(schemaOf(self.record), prop.codes[0] ?? -1)?.field.refers;
    if (table && !self.drawing.tableEntry(table as TableName, value as string))
      throw keyNotFound(messages().activex.noSuchName(table, String(value)));
    writeProps(self, { [name]: value });
  });
}

/** Builds the ActiveX properties for a type's props that have an `activex` name. */
export function schemaMembers({ props }: TypeSchema): Members<RecordSelf> {
  return Object.fromEntries(
    Object.entries(props).flatMap(([name, prop]) => (prop.activex ? [[prop.activex, memberOf(name, prop)]] : [])),
  );
}
