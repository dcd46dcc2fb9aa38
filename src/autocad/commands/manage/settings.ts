import { messages } from "../../../base/messages/messages.ts";
import { SYSTEM_VARIABLES, type VariableSpec } from "../../../drawing/variables/system.ts";
import { LispError } from "../../../lisp/errors.ts";
import { real, realList, type Value } from "../../../lisp/values.ts";
import { Refusal } from "../../input/initget.ts";
import { matchKeyword } from "../../input/keywords.ts";
import { parseAngle, parseDistance, parseInteger } from "../../input/typed.ts";
import { snapModesOf } from "../../selection/snap.ts";
import type { Session } from "../../session.ts";
import {
  ask,
  askDirection,
  askDistance,
  askInteger,
  askKeyword,
  askName,
  askParsed,
  askPoint,
  confirm,
  isPoint,
  placeOf,
} from "../prompts/ask.ts";
import { askColor, askLineweight } from "../prompts/ask-settings.ts";
import {
  type Command,
  type CommandTable,
  type Dialogue,
  fail,
  missingOption,
  type Reply,
} from "../prompts/dialogue.ts";

function valueFor(session: Session, name: string, { type }: VariableSpec, reply: Reply): Value | undefined {
  const { text } = reply;
  if (type === "point2" || type === "point3") {
    const point = placeOf(session, reply);
    return point && realList(point);
  }
  if (text === undefined || type === "string") return text === "." && !/BLK/.test(name) ? "" : text;
  if (type === "integer") return parseInteger(text) ?? { ON: 1, OFF: 0 }[matchKeyword(text, "ON OFF") ?? ""];
  const number = type === "angle" ? parseAngle(session, text) : parseDistance(session, text);
  return number === undefined ? undefined : real(number);
}

export function* askVariable(session: Session, name: string): Dialogue {
  // Reading the variable raises `unsupported` if AutoCAD has it and the engine does not.
  session.getVar(name);
  const spec = SYSTEM_VARIABLES.get(name);
  if (!spec) return fail(session, (say) => say.unknownVariable(name));
  if (spec.readOnly) return session.write(`\n${name} is read only.\n`);
  const complaint = `Invalid value for ${name}.`;
  yield* ask(`Enter new value for ${name} <current>`, complaint, { kind: "point" }, function* (reply) {
    const value = valueFor(session, name, spec, reply);
    if (value === undefined) return undefined;
    try {
      session.setVar(name, value);
      return true;
    } catch (error) {
      if (error instanceof LispError) return new Refusal(`Cannot set ${name} to that value.`);
      throw error;
    }
  });
}

/** Makes a command that sets a system variable, since a variable's name can be typed as a command. */
export const variableCommand =
  (name: string): Command =>
  (session: Session) =>
    askVariable(session, name);

/** Makes a command that sets a variable to the number of the keyword chosen. */
const chooser = (name: string, keywords: string): Command =>
  function* (session: Session) {
    const answer = yield* askKeyword(`Enter mode [${keywords}] <current>`);
    if (answer) session.setVar(name, keywords.split("/").indexOf(answer));
  };

/** Makes the SNAP or GRID command, from the names of its on/off variable and its spacing variable. */
const spacing = (mode: string, unit: string): Command =>
  function* (session: Session) {
    const answer = yield* askDistance(
      session,
      "Specify spacing or [ON/OFf/Aspect/Rotate/Style/Type] <current>",
      "notNegative",
    );
    if (answer === undefined) return;
    if (answer === "Type" || (answer === "Style" && mode === "GRIDMODE")) throw missingOption(session, answer);
    if (answer === "Rotate") {
      const base = yield* askPoint(session, "Specify base point <current>");
      if (base) session.setVar("SNAPBASE", realList(base));
      const angle = yield* askDirection(session, "Specify rotation angle <current>", base);
      if (angle !== undefined) session.setVar("SNAPANG", real(angle));
    } else if (answer === "Style") {
      const style = yield* askKeyword("Enter snap grid style [Standard/Isometric] <S>");
      session.setVar("SNAPSTYL", Number(style === "Isometric"));
      const size = yield* askDistance(session, "Specify spacing <current>");
      if (size) session.setVar(unit, realList([size, size]));
    } else if (answer === "Aspect") {
      const [x, y] = session.variables.point(unit);
      const across = (yield* askDistance(session, "Specify horizontal spacing <current>")) ?? x;
      const up = (yield* askDistance(session, "Specify vertical spacing <current>")) ?? y;
      session.setVar(unit, realList([across, up]));
    } else if (typeof answer === "number") session.setVar(unit, realList([answer, answer]));
    session.setVar(mode, Number(answer !== "OFf"));
  };

function* setLimits(session: Session): Dialogue {
  const low = yield* askPoint(session, "Specify lower left corner or [ON/OFF] <current>");
  if (typeof low === "string") return session.setVar("LIMCHECK", Number(low === "ON"));
  const high = yield* askPoint(session, "Specify upper right corner <current>");
  if (low) session.setVar("LIMMIN", realList(low));
  if (high) session.setVar("LIMMAX", realList(high));
}

function* setUnits(session: Session): Dialogue {
  const { variables } = session;
  const set = (name: string, value: number | undefined): void => {
    if (value !== undefined) session.setVar(name, value);
  };
  set("LUNITS", yield* askInteger("Enter choice of units, 1 to 5 <current>", 1, 5));
  if (variables.number("LUNITS") < 4)
    set("LUPREC", yield* askInteger("Enter number of digits to right of decimal point <current>", 0, 8));
  else {
    const denominator = yield* askInteger("Enter denominator of smallest fraction to display <current>", 1, 256);
    set("LUPREC", denominator && Math.round(Math.log2(denominator)));
  }
  const system = yield* askInteger("Enter choice of angle measure, 1 to 5 <current>", 1, 5);
  set("AUNITS", system && system - 1);
  set("AUPREC", yield* askInteger("Enter number of fractional places for display of angles <current>", 0, 8));
  const zero = yield* askParsed("Enter direction for angle 0 <current>", "Requires valid numeric angle.", (typed) =>
    parseAngle(session, typed),
  );
  if (zero !== undefined) session.setVar("ANGBASE", real(zero));
  set("ANGDIR", Number(yield* confirm("Measure angles clockwise?", variables.number("ANGDIR") === 1)));
}

function* setColor(session: Session): Dialogue {
  const color = yield* askColor(session);
  if (typeof color === "string") throw missingOption(session, "Truecolor");
  if (color !== undefined) session.setVar("CECOLOR", String(color));
}

export const SETTING_COMMANDS: CommandTable = {
  *SETVAR(session: Session) {
    const name = (yield* askName("Enter variable name")).replace(/^_/, "").toUpperCase();
    if (name === "?" || name === "") throw missingOption(session, name || messages().commands.defaultName);
    yield* askVariable(session, name);
  },
  *OSNAP(session: Session) {
    const parse = (typed: string) => (matchKeyword(typed, "OFF") ? 0 : snapModesOf(typed));
    const modes = yield* askParsed("Enter list of object snap modes <none>", "Invalid object snap modes.", parse);
    session.setVar("OSMODE", modes ?? 0);
  },
  *LWEIGHT(session: Session) {
    const weight = yield* askLineweight();
    if (typeof weight === "number") session.setVar("CELWEIGHT", Math.round(weight * 100));
    else if (weight) session.setVar("CELWEIGHT", -1 - ["BYLayer", "BYBlock", "Default"].indexOf(weight));
  },
  *ELEV(session: Session) {
    for (const name of ["ELEVATION", "THICKNESS"]) yield* askVariable(session, name);
  },
  *BASE(session: Session) {
    const base = yield* askPoint(session, "Enter base point <current>");
    if (isPoint(base)) session.setVar("INSBASE", realList(base));
  },
  *UCSICON(session: Session) {
    let option: string | undefined = "All";
    while (option === "All") option = yield* askKeyword("Enter an option [ON/OFF/All/Noorigin/ORigin] <current>");
    const bit = option === "ON" || option === "OFF" ? 1 : 2;
    const others = session.variables.number("UCSICON") & ~bit;
    if (option) session.setVar("UCSICON", option === "ON" || option === "ORigin" ? others | bit : others);
  },
  COLOR: setColor,
  COLOUR: setColor,
  LIMITS: setLimits,
  UNITS: setUnits,
  SNAP: spacing("SNAPMODE", "SNAPUNIT"),
  GRID: spacing("GRIDMODE", "GRIDUNIT"),
  ORTHO: chooser("ORTHOMODE", "OFf/ON"),
  FILL: chooser("FILLMODE", "OFf/ON"),
  QTEXT: chooser("QTEXTMODE", "OFf/ON"),
  REGENAUTO: chooser("REGENMODE", "OFf/ON"),
  DRAGMODE: chooser("DRAGMODE", "OFf/ON/Auto"),
  ATTDISP: chooser("ATTMODE", "OFf/Normal/ON"),
  ISOPLANE: chooser("SNAPISOPAIR", "Left/Top/Right"),
  LTSCALE: variableCommand("LTSCALE"),
  APERTURE: variableCommand("APERTURE"),
  BLIPMODE: variableCommand("BLIPMODE"),
};
