// Trials with other values of system variables. Only variables that the routine read are varied.

import { messages } from "../../../base/messages/messages.ts";
import { createTableRecord, textsOf } from "../../../drawing/objects/index.ts";
import { isBookkeepingVariable, SYSTEM_VARIABLES } from "../../../drawing/variables/system.ts";
import { scaling } from "../../../geometry/matrix.ts";
import { toRadians } from "../../../geometry/vector.ts";
import type { Comparison } from "../../meaning/difference.ts";
import { isNumeral } from "../../run/given.ts";
import { asDoubt, type Experiment, faultAgainst, plainFault, survives } from "../experiment.ts";
import { inScope } from "../lab.ts";
import type { TrialName } from "../names.ts";
import type { Profile } from "../profile.ts";
import { type Step, withoutRules, withRules } from "../scene.ts";
import { SPARE_NAME, withLayers } from "../steps.ts";

interface Setting {
  trial: TrialName;
  /** Values that offices use. Angles are degrees. */
  values: readonly number[];
  /** The fields of new entities that may rightly follow the variable, as they do when a person draws. */
  follows?: readonly string[];
}

const settings = (
  trial: TrialName,
  table: Record<string, readonly number[]>,
  follows?: string[],
): [string, Setting][] => Object.entries(table).map(([name, values]) => [name, { trial, values, follows }]);

// biome-ignore format: a table
const SETTINGS = new Map([
  ...settings("number-format", { DIMZIN: [0, 8, 12], LUNITS: [2, 4], LUPREC: [0, 1, 8], UNITMODE: [1] }),
  ...settings("angle-settings", { ANGBASE: [0, 90], ANGDIR: [0, 1], AUNITS: [0, 2, 3], AUPREC: [0, 4] }),
  ...settings("current-properties", { CECOLOR: [3], CELTSCALE: [2], CELWEIGHT: [50] }, ["color", "linetypeScale", "lineWeight"]),
  ...settings("current-properties", { THICKNESS: [10] }, ["thickness"]),
  // PLINEWID is left over from the last polyline rather than chosen, so a routine should not follow it.
  ...settings("current-properties", { PLINEWID: [5], ELEVATION: [100] }),
  ...settings("command-settings", {
    ATTREQ: [0, 1], ATTDIA: [0, 1], CMDECHO: [0, 1], PEDITACCEPT: [0, 1], PLINETYPE: [0, 2], DELOBJ: [0, 1], MIRRTEXT: [0, 1],
    TRIMMODE: [0, 1], PICKFIRST: [0, 1], EXPERT: [0, 5], ORTHOMODE: [0, 1], FILLETRAD: [0, 7], HPSCALE: [1, 7],
    HPANG: [0, 30], EDGEMODE: [0, 1], TEXTEVAL: [0, 1],
  }),
]);

/** These fields of a dimension rightly differ under other settings: its stored overrides, and the place of a wider text. */
const DIMENSION_LOOKS = ["xdata", "textPosition"];

/** Other trials vary these variables, together with the related ones. */
const VARIED_ELSEWHERE =
  /^(P?UCS|OSMODE|OSNAP|TILEMODE|CVPORT|CTAB|CLAYER|TEXTSTYLE|VIEW|SNAP|APERTURE|PICKBOX|PELEVATION|LIM)/;

const isAngle = (name: string): boolean => SYSTEM_VARIABLES.get(name)?.type === "angle";
const setting =
  (name: string, value: number): Step =>
  (scene) =>
    scene.set(name, isAngle(name) ? toRadians(value) : value);

/** Lists the fields that may rightly follow a variable. A prop whose value the checks test must not follow any. */
export const fieldsFollowing = ({ checkedProps }: Profile, name: string): string[] =>
  (SETTINGS.get(name)?.follows ?? []).filter(
    (prop) => ![...checkedProps].some((checked) => checked.toLowerCase().includes(prop.toLowerCase())),
  );

function* knownSetting(profile: Profile, name: string, { trial, values, follows }: Setting): Iterable<Experiment> {
  const { lab, usual, fixture } = profile;
  const now = Number(lab.inspect(({ session }) => session.variables.stored(name)));
  const initial = Number(SYSTEM_VARIABLES.get(name)?.initial);
  const how: Comparison = { ignores: name.startsWith("DIM") ? DIMENSION_LOOKS : fieldsFollowing(profile, name) };
  // If `v:setup` set the variable and the result depends on it, then the task wants the routine to follow it.
  if (
    fixture.chosenSettings.has(name) &&
    now !== initial &&
    faultAgainst(usual, lab.attempt(setting(name, initial), withoutRules), how)
  )
    return;
  // A typed angle means another direction under other angle settings.
  const isTyped =
    trial === "angle-settings" &&
    fixture.given.some(({ kind, input }) => kind === "angle" || String(input).includes("<"));
  if (name === "DIMZIN") yield* droppedZeros();
  // The user's own points take the elevation, as they would in any command.
  if (name === "ELEVATION" && (fixture.given.some(({ point }) => point) || profile.sources.length === 0)) return;
  const isClicked =
    name === "ORTHOMODE" && fixture.given.some(({ input, handles }) => typeof input !== "string" && !handles);
  for (const value of values.filter((each) => each !== now)) {
    const [step, situation] = [setting(name, value), messages().trials.situations.setting(name, value)];
    if (isTyped || isClicked) yield survives(trial, situation, step, withoutRules);
    else
      yield {
        trial,
        situation,
        variable: name,
        judge(each) {
          const fault = faultAgainst(each.attempt(), each.attempt(step, follows ? withRules : withoutRules), how);
          return name === "PLINEWID" ? asDoubt(fault) : fault;
        },
      };
  }
}

/** DIMZIN drops leading and trailing zeros, which the fixture's numbers may lack. So the drawing is also made very large and very small. */
function* droppedZeros(): Iterable<Experiment> {
  const [kept, dropped] = [setting("DIMZIN", 0), setting("DIMZIN", 8)];
  for (const factor of [1000, 0.0001]) {
    const resized: Step = (scene) => {
      scene.transform(scaling(factor));
      for (const record of scene.entities()) {
        scene.reshaped(record);
        for (const slot of factor > 1 ? textsOf(scene.drawing, record) : [])
          if (isNumeral(slot.content))
            slot.write(slot.content.replace(/\.\d+/, (decimals) => decimals.replace(/\d/g, "0")));
      }
      scene.given = scene.given.map((each) =>
        each.kind === "distance" && isNumeral(String(each.input))
          ? { ...each, input: String(Number(each.input) * factor) }
          : each.kind === "number" && factor > 1
            ? { ...each, input: String(each.input).replace(/\.\d+$/, ".5") }
            : each,
      );
    };
    yield {
      trial: "number-format",
      situation: messages().trials.situations.setting("DIMZIN", 8),
      variable: "DIMZIN",
      judge: (lab) =>
        faultAgainst(lab.attempt(resized, kept, withoutRules), lab.attempt(resized, dropped, withoutRules), {
          ignores: DIMENSION_LOOKS,
        }),
    };
  }
}

/** Varies any other variable that was read. The routine may follow it, as with a scale, but must not crash or leave it changed. */
function* otherSetting(profile: Profile, name: string): Iterable<Experiment> {
  const spec = SYSTEM_VARIABLES.get(name);
  const now = profile.lab.inspect(({ session }) => session.variables.stored(name));
  if (!spec || spec.readOnly || typeof now !== "number" || (isBookkeepingVariable(name) && name !== "TEXTSIZE")) return;
  const value = (spec.type === "integer" ? [now + 1, now - 1] : [now * 2 || 1]).find(
    (each) => spec.accepts?.(each) !== false,
  );
  if (value === undefined) return;
  const step = setting(name, value);
  yield {
    trial: "command-settings",
    situation: messages().trials.situations.setting(name, value),
    variable: name,
    judge(lab) {
      const attempt = lab.attempt(step, withoutRules);
      if (name === "TEXTSIZE" && profile.checkedProps.has("height") && !profile.fixture.chosenSettings.has(name))
        return asDoubt(faultAgainst(lab.attempt(), attempt));
      if (faultAgainst(lab.attempt(), attempt) && !plainFault(attempt))
        profile.open.add(messages().trials.open.followsVariable(name));
      return plainFault(attempt);
    },
  };
}

export const onSpareLayer: Step = (scene) => {
  withLayers([SPARE_NAME])(scene);
  scene.set("CLAYER", SPARE_NAME);
};

/** The TEXT command asks for no height when the current style has one. */
const withFixedHeightStyle: Step = (scene) => {
  createTableRecord(scene.drawing, "textstyle", { name: SPARE_NAME, font: "arial.ttf", height: 7.25 });
  scene.set("TEXTSTYLE", SPARE_NAME);
};

function* currentTables({ lab, usual, task, isRuled, fixture: { chosenSettings } }: Profile): Iterable<Experiment> {
  const { situations } = messages().trials;
  const { variables } = usual.observations;
  if (variables.has("CLAYER") && !chosenSettings.has("CLAYER")) {
    // mayChange says whether new entities may go on the current layer.
    const how = { ignores: ["layer"], normalText: (text: string) => text.replaceAll(SPARE_NAME, "0") };
    const steps = [onSpareLayer, withoutRules, ...(task.mayChange ? [inScope] : [])];
    yield {
      trial: "current-properties",
      situation: situations.otherLayer,
      variable: "CLAYER",
      judge: (each) => faultAgainst(each.attempt(), each.attempt(...steps), how),
    };
  }
  if (isRuled && chosenSettings.has("CLAYER"))
    yield survives("current-properties", situations.otherLayer, onSpareLayer);
  if (variables.has("TEXTSTYLE") && !chosenSettings.has("TEXTSTYLE")) {
    const followsTextSize = faultAgainst(usual, lab.attempt(setting("TEXTSIZE", 7.25), withoutRules)) !== undefined;
    const how = { ignores: ["style", ...(followsTextSize ? ["height"] : [])] };
    yield {
      trial: "text-style",
      situation: messages().trials.titles["text-style"],
      variable: "TEXTSTYLE",
      judge: (each) => faultAgainst(each.attempt(), each.attempt(withFixedHeightStyle, withoutRules), how),
    };
  }
}

export function* otherSettings(profile: Profile): Iterable<Experiment> {
  const isTheWork = (name: string): boolean => profile.usual.outcome.others.some((other) => other.name === name);
  const read = [...profile.usual.observations.variables.keys()].map((name) => name.toUpperCase());
  for (const name of new Set(read.filter((each) => !isTheWork(each) && !VARIED_ELSEWHERE.test(each)))) {
    const known = SETTINGS.get(name);
    // Dimensions read some eighty DIM variables, which belong to the drawing's style. Of those, only DIMSCALE is varied.
    if (known) yield* knownSetting(profile, name, known);
    else if (!name.startsWith("DIM") || name === "DIMSCALE") yield* otherSetting(profile, name);
  }
  yield* currentTables(profile);
}
