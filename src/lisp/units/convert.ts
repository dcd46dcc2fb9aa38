interface Unit {
  /** What the unit measures, such as length. Units convert only within one dimension. */
  dimension: string;
  factor: number;
  /** An amount that is added before scaling, as temperatures need. */
  offset?: number;
}

const INCH = 0.0254;
const POUND = 0.45359237;
const GALLON = 231 * INCH ** 3;

/** The size of each unit in metres, radians, seconds or kilograms. Each key lists the names of one unit. */
const SIZES: Readonly<Record<string, Readonly<Record<string, number>>>> = {
  length1: {
    "m meter metre": 1,
    "mm millimeter millimetre": 1e-3,
    "cm centimeter centimetre": 1e-2,
    "dm decimeter decimetre": 0.1,
    "dekameter dekametre": 10,
    "hectometer hectometre": 100,
    "km kilometer kilometre": 1e3,
    "micron micrometer": 1e-6,
    nanometer: 1e-9,
    angstrom: 1e-10,
    "in inch inches": INCH,
    mil: INCH / 1000,
    "ft foot feet": 12 * INCH,
    "survey_foot survey_feet": 1200 / 3937,
    "yd yard": 36 * INCH,
    fathom: 72 * INCH,
    rod: 198 * INCH,
    furlong: 7920 * INCH,
    "mi mile": 63360 * INCH,
    nautical_mile: 1852,
  },
  length2: { acre: 4046.8564224, are: 100, hectare: 1e4 },
  length3: {
    "liter litre": 1e-3,
    "ml milliliter cc": 1e-6,
    "gal gallon": GALLON,
    "qt quart": GALLON / 4,
    pint: GALLON / 8,
  },
  angle: {
    "rad radian": 1,
    "deg degree": Math.PI / 180,
    grad: Math.PI / 200,
    quadrant: Math.PI / 2,
    circle: 2 * Math.PI,
  },
  time: { "s sec second": 1, "min minute": 60, "hr hour": 3600, day: 86400, week: 604800, year: 31536000 },
  mass: {
    "kg kilogram": 1,
    "g gram": 1e-3,
    "mg milligram": 1e-6,
    tonne: 1e3,
    "lb pound": POUND,
    "oz ounce": POUND / 16,
    ton: 2000 * POUND,
  },
};

const UNITS = new Map<string, Unit>([
  ...Object.entries(SIZES).flatMap(([dimension, sizes]) =>
    Object.entries(sizes).flatMap(([names, factor]) =>
      names.split(" ").map((name): [string, Unit] => [name, { dimension, factor }]),
    ),
  ),
  ["kelvin", { dimension: "temperature", factor: 1 }],
  ["celsius", { dimension: "temperature", factor: 1, offset: 273.15 }],
  ["rankine", { dimension: "temperature", factor: 5 / 9 }],
  ["fahrenheit", { dimension: "temperature", factor: 5 / 9, offset: 459.67 }],
]);

function unitNamed(text: string): Unit | undefined {
  const [, prefix, name = "", exponent] = /^(?:(sq|square|cu|cubic)[ _])?(.*?)(?:\^([23]))?$/s.exec(
    text.trim().toLowerCase(),
  )!;
  const key = name.replaceAll(" ", "_");
  const unit = UNITS.get(key) ?? UNITS.get(key.replace(/s$/, ""));
  const power = prefix ? (prefix.startsWith("s") ? 2 : 3) : Number(exponent ?? 1);
  if (power === 1) return unit;
  return unit?.dimension === "length1" ? { dimension: `length${power}`, factor: unit.factor ** power } : undefined;
}

/** Makes a function that converts between two units, named as for `cvunit`. Returns undefined if they do not convert. */
export function unitConverter(fromName: string, toName: string): ((value: number) => number) | undefined {
  const [from, to] = [unitNamed(fromName), unitNamed(toName)];
  if (!from || from.dimension !== to?.dimension) return undefined;
  return (value) => ((value + (from.offset ?? 0)) * from.factor) / to.factor - (to.offset ?? 0);
}
