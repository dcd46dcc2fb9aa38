import { type BuiltinTable, withTraits } from "./builtins.ts";
import { COMPARISON } from "./library/comparison.ts";
import { CONSTANTS, CONTROL } from "./library/control.ts";
import { FILES } from "./library/files.ts";
import { LISTS } from "./library/lists.ts";
import { MAPPING } from "./library/mapping.ts";
import { NUMBERS } from "./library/numbers.ts";
import { POINTS } from "./library/points.ts";
import { STREAMS } from "./library/streams.ts";
import { STRINGS } from "./library/strings.ts";
import { UNITS } from "./library/units.ts";
import { VL_STRINGS } from "./library/vl-strings.ts";

const REPEATABLE = { ...NUMBERS, ...COMPARISON, ...LISTS, ...MAPPING, ...STRINGS, ...VL_STRINGS, ...UNITS, ...POINTS };

/** The built-in functions that need no drawing. */
export const CORE_BUILTINS: BuiltinTable = {
  ...withTraits({ repeatable: true }, { ...REPEATABLE, ...CONTROL }),
  ...STREAMS,
  ...FILES,
};

export { CONSTANTS as CORE_CONSTANTS };
