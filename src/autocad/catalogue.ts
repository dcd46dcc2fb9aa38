import { type BuiltinTable, catalogueOf } from "../lisp/builtins.ts";
import type { Catalogue } from "../lisp/catalogue.ts";
import { CORE_BUILTINS, CORE_CONSTANTS } from "../lisp/core.ts";
import { activexConstants } from "./activex/com/constants.ts";
import { activexFunctions } from "./activex/functions.ts";
import { commandFunctions } from "./commands/functions.ts";
import { dialogFunctions } from "./dcl/functions.ts";
import { expressConstants, expressFunctions } from "./express/functions.ts";
import { calculatorFunctions } from "./functions/calculator.ts";
import { dictionaryFunctions } from "./functions/dictionaries.ts";
import { documentFunctions } from "./functions/documents.ts";
import { entityFunctions } from "./functions/entities.ts";
import { environmentFunctions } from "./functions/environment.ts";
import { geometryFunctions } from "./functions/geometry.ts";
import { layerStateFunctions } from "./functions/layer-states.ts";
import { pickingFunctions } from "./functions/picking.ts";
import { programFunctions } from "./functions/programs.ts";
import { promptFunctions } from "./functions/prompts.ts";
import { screenFunctions } from "./functions/screen.ts";
import { selectionFunctions } from "./functions/selection.ts";
import { tableFunctions } from "./functions/tables.ts";
import { missingFunctions } from "./names/missing.ts";
import { reactorConstants, reactorFunctions } from "./reactors/functions.ts";

/** The functions that the engine has, under the headings of the support table. */
export const FUNCTION_GROUPS: Readonly<Record<string, BuiltinTable>> = {
  "Core language": CORE_BUILTINS,
  "Entities, tables and dictionaries": {
    ...entityFunctions,
    ...tableFunctions,
    ...dictionaryFunctions,
    ...layerStateFunctions,
  },
  Selection: { ...selectionFunctions, ...pickingFunctions },
  Prompts: promptFunctions,
  Commands: commandFunctions,
  Geometry: { ...geometryFunctions, ...calculatorFunctions },
  ActiveX: activexFunctions,
  "Variables and environment": { ...environmentFunctions, ...documentFunctions, ...programFunctions },
  Screen: screenFunctions,
  Dialogs: dialogFunctions,
  Reactors: reactorFunctions,
  "Express Tools": expressFunctions,
};

/** Every AutoLISP function that AutoCAD has. One that the engine lacks has no `run`; any other name does not exist. */
export const catalogue: Catalogue = catalogueOf([missingFunctions, ...Object.values(FUNCTION_GROUPS)], {
  ...CORE_CONSTANTS,
  ...activexConstants,
  ...reactorConstants,
  ...expressConstants,
});
