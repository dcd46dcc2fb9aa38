import { normalizeAngle, TAU } from "../../geometry/vector.ts";

export interface UnitFormat {
  /** The kind of unit, numbered as in LUNITS or AUNITS. */
  mode: number;
  /** The precision, as in LUPREC or AUPREC. */
  precision: number;
  /** Zero suppression, as in DIMZIN: 0 to 3 govern zero feet and inches; 4 drops a leading zero, and 8 trailing ones. */
  zeros?: number;
  /** Whether to write the value as it would be typed, as UNITMODE 1 does. */
  typed?: boolean;
}

const MOST_DIGITS = 16;
const TOO_BIG_FOR_DECIMAL = 1e16;
const QUARTER = Math.PI / 2;

/** Formats a decimal as AutoCAD does: its 16-digit form is rounded half up, so 1.005 gives 1.01. */
function decimal(size: number, precision: number, zeros = 0): string {
  const [mantissa, power] = size.toExponential(MOST_DIGITS - 1).split("e") as [string, string];
  const available = MOST_DIGITS - 1 - Number(power);
  const places = Math.max(0, Math.min(precision, size === 0 ? MOST_DIGITS : available));
  const digits = BigInt(mantissa.replace(".", ""));
  const divisor = 10n ** BigInt(Math.max(0, available - places));
  const rounded = String((digits + divisor / 2n) / divisor).padStart(places + 1, "0");
  let text = places > 0 ? `${rounded.slice(0, -places)}.${rounded.slice(-places)}` : rounded;
  if (zeros & 8 && places > 0) text = text.replace(/\.?0*$/, "");
  return zeros & 4 ? text.replace(/^0\./, ".") : text;
}

function scientific(size: number, precision: number): string {
  const [mantissa, power] = size.toExponential(MOST_DIGITS - 1).split("e") as [string, string];
  const carries = decimal(Number(mantissa), precision).startsWith("10");
  const exponent = Number(power) + Number(carries);
  const exponentText = `${exponent < 0 ? "-" : "+"}${String(Math.abs(exponent)).padStart(2, "0")}`;
  return `${decimal(carries ? 1 : Number(mantissa), precision)}E${exponentText}`;
}

function denominatorOf(precision: number): number {
  return 2 ** Math.min(precision, 30);
}

function fractional(size: number, { precision, typed }: UnitFormat, showZero: boolean): string {
  let denominator = denominatorOf(precision);
  const parts = Math.round(size * denominator);
  const whole = Math.floor(parts / denominator);
  let numerator = parts % denominator;
  if (numerator === 0) return String(whole);
  for (; numerator % 2 === 0; numerator /= 2) denominator /= 2;
  return `${whole > 0 || showZero ? `${whole}${typed ? "-" : " "}` : ""}${numerator}/${denominator}`;
}

function feetAndInches(size: number, format: UnitFormat): string {
  const { mode, precision, zeros = 0, typed } = format;
  const denominator = denominatorOf(precision);
  const rounded = mode === 3 ? Number(decimal(size, precision)) : Math.round(size * denominator) / denominator;
  const feet = Math.floor(rounded / 12);
  const inches = rounded - feet * 12;
  const showFeet = feet > 0 || (zeros & 3) === 1 || (zeros & 3) === 2;
  if (showFeet && inches === 0 && !(zeros & 1)) return `${feet}'`;
  const inchText = mode === 3 ? decimal(inches, precision, zeros) : fractional(inches, format, showFeet);
  return `${showFeet ? `${feet}'${typed ? "" : "-"}` : ""}${inchText}"`;
}

/** Formats a length as `rtos` does. Modes: 1 scientific, 2 decimal, 3 engineering, 4 architectural, 5 fractional. */
export function formatLength(value: number, format: UnitFormat): string {
  const { mode, precision } = format;
  const size = Number.isNaN(value) ? 0 : Math.abs(value);
  if (size === Number.POSITIVE_INFINITY) return `${decimal(0, precision)}E+99`;
  let text: string;
  if (mode === 1 || size >= TOO_BIG_FOR_DECIMAL) text = scientific(size, precision);
  else if (mode < 3 || mode > 5) text = decimal(size, precision, format.zeros);
  else text = mode === 5 ? fractional(size, format, false) : feetAndInches(size, format);
  return value < 0 && /[1-9]/.test(text) ? `-${text}` : text;
}

function degreesMinutesSeconds(degrees: number, precision: number): string {
  if (precision === 0) return `${Math.round(degrees) % 360}d`;
  const places = Math.min(Math.max(0, precision - 4), 8);
  const perMinute = precision <= 2 ? 1 : 60 * 10 ** places;
  const count = Math.round(degrees * 60 * perMinute);
  const minutes = Math.floor(count / perMinute);
  const seconds = precision <= 2 ? "" : `${((count % perMinute) / 10 ** places).toFixed(places)}"`;
  return `${Math.floor(minutes / 60) % 360}d${minutes % 60}'${seconds}`;
}

function bearing(angle: number, { precision, typed }: UnitFormat): string {
  const quarters = angle / QUARTER;
  if (Math.abs(quarters - Math.round(quarters)) < 1e-10) return "ENWS".charAt(Math.round(quarters) % 4);
  const fromMeridian = Math.abs((angle % Math.PI) - QUARTER);
  const turn = degreesMinutesSeconds((fromMeridian * 180) / Math.PI, precision);
  const parts = [angle < Math.PI ? "N" : "S", turn, Math.cos(angle) > 0 ? "E" : "W"];
  return parts.join(typed ? "" : " ");
}

/** Formats an angle as `angtos` does. Modes: 0 degrees, 1 degrees/minutes/seconds, 2 grads, 3 radians, 4 surveyor's. */
export function formatAngle(radians: number, format: UnitFormat): string {
  const { mode, precision, zeros } = format;
  const angle = Number.isFinite(radians) ? normalizeAngle(radians) : 0;
  if (mode === 4) return bearing(angle, format);
  if (mode === 3) return `${decimal(angle, precision, zeros)}r`;
  const turn = mode === 2 ? 400 : 360;
  const size = angle * (turn / TAU);
  if (mode === 1) return degreesMinutesSeconds(size, precision);
  return decimal(Number(decimal(size, precision)) >= turn ? 0 : size, precision, zeros) + (mode === 2 ? "g" : "");
}
