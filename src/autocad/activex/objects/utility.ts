import { messages } from "../../../base/messages/messages.ts";
import { angleOf, polar, subtract, vec3 } from "../../../geometry/vector.ts";
import { coordinatesOf, expectCoordinates } from "../../../lisp/arguments.ts";
import { real, realList, T, toArray, type Value } from "../../../lisp/values.ts";
import { callBuiltin } from "../../builtin.ts";
import { toUser, toWorld } from "../../coordinates.ts";
import { trans } from "../../functions/geometry.ts";
import { Ename } from "../../objects.ts";
import {
  automationError,
  ComClass,
  type Context,
  invalidInput,
  type Member,
  method,
  objectOf,
  undescribedError,
} from "../com/com.ts";
import { boolean, double, integer, optional, output, point, text } from "../com/readers.ts";
import { comBool, doubles, unwrap } from "../com/variant.ts";
import { objectIdOf, recordArgument } from "../record.ts";

/** Returns a prompt's answer. Where an AutoLISP prompt would return nil or a keyword, ActiveX raises an error. */
function answered(value: Value): Value {
  if (value === null || typeof value === "string") throw automationError("User input is a keyword");
  return value;
}

const asWorld = ({ session }: Context, value: Value): Value =>
  doubles(toWorld(session, vec3(expectCoordinates(value))));

/** Defines a Utility method for a prompt that takes an optional base point. */
function fromPoint(
  name: string,
  convert: (self: Context, value: Value) => Value = (_, value) => value,
): Member<Context> {
  return method([optional(point), optional(text)], (self, base, prompt = "") => {
    const from = base ? [realList(toUser(self.session, base))] : [];
    return convert(self, answered(callBuiltin(self.session, name, ...from, prompt)));
  });
}

function parsed(name: string): Member<Context> {
  return method([text, integer], (self, written, units) => {
    const value = callBuiltin(self.session, name, written, ...(units < 0 ? [] : [units]));
    if (value === null) throw invalidInput(messages().activex.wrongUnits(written));
    return value;
  });
}

function formatted(name: string, variable: string): Member<Context> {
  return method([double, integer, integer], ({ session }, value, units, precision) =>
    callBuiltin(session, name, real(value), units < 0 ? session.variables.number(variable) : units, precision),
  );
}

const OCS = 4;

export function utilityClass(): ComClass {
  return new ComClass("Utility", {
    AngleFromXAxis: method([point, point], (_, from, to) => real(angleOf(subtract(to, from)))),
    PolarPoint: method([point, double, double], (_, from, angle, distance) => doubles(polar(from, angle, distance))),
    AngleToReal: parsed("angtof"),
    DistanceToReal: parsed("distof"),
    AngleToString: formatted("angtos", "AUNITS"),
    RealToString: formatted("rtos", "LUNITS"),
    TranslateCoordinates: method(
      [point, integer, integer, boolean, optional(point)],
      (self, at, from, to, isVector, normal) => {
        if ((from === OCS || to === OCS) && !normal) throw invalidInput(messages().activex.needsNormal);
        const system = (code: number) => (code === OCS && normal ? realList(normal) : code);
        return doubles(
          coordinatesOf(trans(self.session, realList(at), system(from), system(to), isVector ? T : null))!,
        );
      },
    ),
    GetObjectIdString: method([recordArgument, boolean], (_, record, hex) =>
      objectIdOf(record)
        .toString(hex ? 16 : 10)
        .toUpperCase(),
    ),
    IsURL: method([text], (_, address) => comBool(/^(https?|ftp|file):\/\//i.test(address))),
    Prompt: method([text], ({ session }, message) => session.write(message)),
    InitializeUserInput: method(
      [integer, optional(text)],
      (self, bits, keywords = "") => void callBuiltin(self.session, "initget", bits, keywords),
    ),
    GetString: method([integer, optional(text)], (self, spaces, prompt = "") =>
      callBuiltin(self.session, "getstring", spaces ? T : null, prompt),
    ),
    GetKeyword: method([optional(text)], (self, prompt = "") => callBuiltin(self.session, "getkword", prompt) ?? ""),
    GetInteger: method([optional(text)], (self, prompt = "") => answered(callBuiltin(self.session, "getint", prompt))),
    GetReal: method([optional(text)], (self, prompt = "") => answered(callBuiltin(self.session, "getreal", prompt))),
    GetPoint: fromPoint("getpoint", asWorld),
    GetCorner: fromPoint("getcorner", asWorld),
    GetDistance: fromPoint("getdist"),
    GetAngle: fromPoint("getangle"),
    GetOrientation: fromPoint("getorient"),
    GetEntity: method([output, output, optional(text)], (self, setEntity, setPoint, prompt) => {
      const [name, at = null] = toArray(callBuiltin(self.session, "entsel", ...(prompt ? [prompt] : [])));
      const record = name instanceof Ename && self.drawing.record(name.handle);
      if (!record) throw undescribedError(messages().activex.nothingPicked);
      setEntity(objectOf(self, record));
      setPoint(unwrap(asWorld(self, at)));
    }),
  });
}
