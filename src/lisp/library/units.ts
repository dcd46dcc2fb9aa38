import { normalizeAngle } from "../../geometry/vector.ts";
import { type Argument, badValue, expectInteger, expectList, expectNumber, expectString } from "../arguments.ts";
import { type BuiltinTable, builtin } from "../builtins.ts";
import type { Runtime } from "../runtime.ts";
import { unitConverter } from "../units/convert.ts";
import { formatAngle, formatLength, type UnitFormat } from "../units/format.ts";
import { parseAngleText, parseLengthText } from "../units/parse.ts";
import { Cons, isNumber, numberOf, real, realList, type Value } from "../values.ts";

interface Quantity {
  /** The prefix of the system variables for this kind of unit. */
  prefix: string;
  firstMode: number;
  usualMode: number;
  usualPrecision: number;
}

const LENGTH: Quantity = { prefix: "L", firstMode: 1, usualMode: 2, usualPrecision: 4 };
const ANGLE: Quantity = { prefix: "A", firstMode: 0, usualMode: 0, usualPrecision: 0 };
const MODES = 5;

function setting(runtime: Runtime, name: string, usual = 0): number {
  const value = runtime.host.getVar(name);
  return isNumber(value) ? numberOf(value) : usual;
}

function modeOf(runtime: Runtime, caller: string, quantity: Quantity, given: Argument): number {
  const mode = expectInteger(given ?? setting(runtime, `${quantity.prefix}UNITS`, quantity.usualMode));
  if (mode < quantity.firstMode || mode >= quantity.firstMode + MODES) throw badValue(`${caller} mode:`, mode);
  return mode;
}

function formatOf(runtime: Runtime, caller: string, quantity: Quantity, mode: Argument, given: Argument): UnitFormat {
  const precision = expectInteger(given ?? setting(runtime, `${quantity.prefix}UPREC`, quantity.usualPrecision));
  if (precision < 0) throw badValue(`${caller} prec:`, precision);
  return {
    mode: modeOf(runtime, caller, quantity, mode),
    precision,
    zeros: setting(runtime, "DIMZIN"),
    typed: setting(runtime, "UNITMODE") === 1,
  };
}

/** Returns where and which way angles are counted: by ANGBASE and ANGDIR, except that a bearing is always from true north. */
function angleOrigin(runtime: Runtime, mode: number): { base: number; sense: number } {
  if (mode === 4) return { base: 0, sense: 1 };
  return { base: setting(runtime, "ANGBASE"), sense: setting(runtime, "ANGDIR") === 1 ? -1 : 1 };
}

function angtos(runtime: Runtime, angle: Value, mode?: Value, precision?: Value): Value {
  const radians = expectNumber(angle);
  const format = formatOf(runtime, "angtos", ANGLE, mode, precision);
  const { base, sense } = angleOrigin(runtime, format.mode);
  return formatAngle((radians - base) * sense, format);
}

function angtof(runtime: Runtime, text: Value, given?: Value): Value {
  const mode = modeOf(runtime, "angtof", ANGLE, given);
  const angle = parseAngleText(expectString(text), mode);
  const { base, sense } = angleOrigin(runtime, mode);
  return angle === undefined ? null : real(normalizeAngle(base + angle * sense));
}

export const UNITS: BuiltinTable = {
  rtos: builtin(1, 3, (runtime, length, mode, precision) =>
    formatLength(expectNumber(length), formatOf(runtime, "rtos", LENGTH, mode, precision)),
  ),
  distof: builtin(1, 2, (runtime, text, mode) => {
    const length = parseLengthText(expectString(text), modeOf(runtime, "distof", LENGTH, mode));
    return length === undefined ? null : real(length);
  }),
  angtos: builtin(1, 3, angtos),
  angtof: builtin(1, 2, angtof),
  cvunit: builtin(3, 3, (_, value, from, to) => {
    const numbers = (value instanceof Cons ? expectList(value) : [value]).map(expectNumber);
    const convert = unitConverter(expectString(from), expectString(to));
    if (!convert) return null;
    return value instanceof Cons ? realList(numbers.map(convert)) : real(convert(numbers[0]!));
  }),
};
