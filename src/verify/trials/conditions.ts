import type { Session } from "../../autocad/session.ts";
import type { Finding } from "../../base/findings.ts";
import { createTableRecord, setProps } from "../../drawing/objects/index.ts";
import { rotation, transformPoint } from "../../geometry/matrix.ts";
import { distance, ORIGIN, toRadians, type Vec3, vec3, X_AXIS, Y_AXIS } from "../../geometry/vector.ts";
import type { Evidence } from "../evidence.ts";
import { CONDITIONS, type ConditionName, type ConditionResult } from "../result.ts";
import { type CaseRun, isCancel, type Variation } from "../run/case-run.ts";
import { contentOf, isEntityChange, outcomeOf, sameChanges } from "../run/outcome.ts";
import { stateLeaks } from "../run/scope.ts";
import { groupBy, sampleOf } from "../sample.ts";
import type { TaskInput } from "../task/task.ts";
import { addedPoints, type PassedCase, playEmpty } from "./passed-case.ts";
import { typedPoint } from "./varied-inputs.ts";

/** What went wrong under a condition. Without a message, the routine held. */
type Trouble = Pick<Finding, "message" | "file" | "line"> & Partial<Finding>;
/** `null` when the condition does not apply to the case. */
type Trial = (passed: PassedCase) => Trouble | undefined | null;

const ENDPOINT_MIDPOINT_CENTER_NODE_INTERSECTION = 1 | 2 | 4 | 8 | 32;
const UCS_TURN = toRadians(30);

const ADVICE: Readonly<Record<ConditionName, string>> = {
  "empty-drawing": "Test for a nil selection, and say that there was nothing to do.",
  "locked-layer": "Skip what is locked and say how many were skipped, or unlock the layer and lock it again.",
  "frozen-layer": "Say what was skipped, and do not make a frozen layer current.",
  "object-snaps": 'Put "_non" before each point given to a command, or set OSMODE to 0 and restore it.',
  "rotated-ucs": "Use (trans point 1 0) for entmake and ActiveX, and (trans point 0 1) for commands.",
  "paper-space": 'Keep to one space: filter on (410 . "Model"), or draw in the space of the source entity.',
  escape: "Restore what was changed in a local *error* function.",
  "second-run": "Test for what an earlier run left.",
};

function playUnder({ stage, seconds }: PassedCase, variation: Variation): CaseRun {
  return stage.run({ withoutChecks: true, seconds, ...variation });
}

/** A crash, a silent failure or leaked state. Inputs that no longer fit are the test's fault, not the routine's. */
function mishap({ stage }: PassedCase, play: CaseRun): Trouble | undefined {
  if (play.ranOutOfInputs) return undefined;
  const [fault] = [...play.errors, ...(play.ended ? stateLeaks(stage.task, play) : [])];
  return fault;
}

function silentShortfall(passed: PassedCase, play: CaseRun): Trouble | undefined {
  const { entities, answer } = outcomeOf(play);
  const usual = passed.outcome;
  if (play.ranOutOfInputs || entities >= usual.entities || answer !== usual.answer || picks(passed)) return undefined;
  return { message: `It changes ${entities} of ${usual.entities} entities, and says the same as when it changes all.` };
}

/** The user chooses the objects, and sees for themselves which cannot be chosen. */
const picks = ({ prompts }: PassedCase): boolean => prompts.some(({ answer }) => typeof answer === "object");

function withLayers(state: "locked" | "frozen"): Trial {
  return (passed) => {
    let applied = false;
    const prepare = ({ drawing, variables }: Session): void => {
      const current = variables.text("CLAYER").toUpperCase();
      for (const name of passed.layers.filter((layer) => state === "locked" || layer.toUpperCase() !== current)) {
        const layer = drawing.tableEntry("LAYER", name) ?? createTableRecord(drawing, "layer", { name });
        setProps(drawing, layer, { [state]: true });
        applied = true;
      }
    };
    if (passed.layers.length === 0) return null;
    const play = playUnder(passed, { prepare });
    return applied ? (mishap(passed, play) ?? silentShortfall(passed, play)) : null;
  };
}

function snapsOn(passed: PassedCase): Trouble | undefined {
  const prepare = (session: Session): void => session.setVar("OSMODE", ENDPOINT_MIDPOINT_CENTER_NODE_INTERSECTION);
  const play = playUnder(passed, { prepare });
  const shifted = play.ended && !sameChanges(outcomeOf(play), passed.outcome);
  return (
    mishap(passed, play) ??
    (shifted ? { message: "Its points snap to nearby objects, so the geometry shifts." } : undefined)
  );
}

/** Whether one set of points is the other, turned about `pivot`. */
function isTurnedCopy(points: readonly Vec3[], original: readonly Vec3[], pivot: Vec3): boolean {
  const radii = (list: readonly Vec3[]): number[] => list.map((point) => distance(point, pivot)).sort((a, b) => a - b);
  const expected = radii(original);
  return (
    points.length === original.length &&
    radii(points).every((radius, index) => Math.abs(radius - expected[index]!) < 1e-5)
  );
}

/** The user points at the same places. What is drawn may line up with the new axes, but may not move. */
function rotatedUcs(passed: PassedCase): Trouble | undefined {
  const given = passed.stage.taskCase.inputs ?? [];
  const inUcs = (text: string): string => {
    const point = typedPoint(text);
    return point
      ? transformPoint(rotation(-UCS_TURN), vec3(point))
          .map((axis) => axis.toFixed(10))
          .join(",")
      : text;
  };
  const inputs = given.map((input): TaskInput => {
    if (typeof input === "string") return inUcs(input);
    return "pick" in input ? { pick: inUcs(input.pick) } : input;
  });
  const prepare = ({ variables }: Session): void => {
    variables.store("UCSXDIR", transformPoint(rotation(UCS_TURN), X_AXIS));
    variables.store("UCSYDIR", transformPoint(rotation(UCS_TURN), Y_AXIS));
  };
  const play = playUnder(passed, { prepare, inputs });
  const typed = given.flatMap((input) =>
    typeof input === "string" && typedPoint(input) ? [vec3(typedPoint(input)!)] : [],
  );
  const pivots = typed.length || passed.hasFixture ? typed : [ORIGIN];
  const points = addedPoints(play);
  const inPlace =
    points.length === passed.points.length &&
    points.every((point, index) => distance(point, passed.points[index]!) < 1e-5);
  const turned = points.length > 0 && (inPlace || pivots.some((pivot) => isTurnedCopy(points, passed.points, pivot)));
  const held = !play.ended || play.ranOutOfInputs || turned || sameChanges(outcomeOf(play), passed.outcome);
  return (
    mishap(passed, play) ?? (held ? undefined : { message: "It mixes UCS and world points, so the geometry shifts." })
  );
}

function paperSpace(passed: PassedCase): Trouble | undefined {
  const play = playUnder(passed, { prepare: (session) => session.setVar("TILEMODE", 0) });
  const { drawing } = passed.stage;
  const strays = play.changes.filter(({ action, record }) => action === "add" && record.parent === drawing.paperSpace);
  const followsModel = passed.hasFixture && passed.prompts.length === 0 && strays.length > 0;
  const message = `It draws ${strays.length} entities in paper space, away from the model that it reads.`;
  const trouble = mishap(passed, play) ?? silentShortfall(passed, play);
  return (
    trouble ?? (followsModel && !sameChanges(outcomeOf(playEmpty(passed)), passed.outcome) ? { message } : undefined)
  );
}

function escapes(passed: PassedCase): Trouble | undefined | null {
  const prompts = sampleOf([...passed.prompts.entries()].filter(([, { answer }]) => !isCancel(answer)));
  for (const [index, { prompt }] of prompts) {
    const trouble = mishap(passed, playUnder(passed, { cancelAt: index + 1 }));
    if (trouble) return { ...trouble, message: `At "${prompt}": ${trouble.message}` };
  }
  return prompts.length ? undefined : null;
}

function secondRun(passed: PassedCase): Trouble | undefined {
  const play = playUnder(passed, { rehearsed: true, seconds: passed.seconds * 2 });
  const added = play.changes.filter((change) => change.action === "add" && isEntityChange(change));
  const types = new Set(passed.prompts.length ? [] : added.map(({ record }) => record.type));
  const alike = passed.stage.drawing.entities().filter(({ type }) => types.has(type));
  const addedRecords = new Set(added.map(({ record }) => record));
  const stacked = groupBy(alike, ({ parent, tags }) => `${parent?.handle} ${contentOf(tags)}`).filter(
    (group) => group.some((record) => addedRecords.has(record)) && group.some((record) => !addedRecords.has(record)),
  );
  const message = `It draws ${stacked.length} entities again, on top of those from the first run.`;
  return mishap(passed, play) ?? (stacked.length ? { message } : undefined);
}

const TRIALS: Readonly<Record<ConditionName, Trial>> = {
  "empty-drawing": (passed) => (passed.hasFixture ? mishap(passed, playEmpty(passed)) : null),
  "locked-layer": withLayers("locked"),
  "frozen-layer": withLayers("frozen"),
  "object-snaps": snapsOn,
  "rotated-ucs": rotatedUcs,
  "paper-space": paperSpace,
  escape: escapes,
  "second-run": secondRun,
};

function tryCondition(name: ConditionName, passed: PassedCase, evidence: Evidence): ConditionResult {
  const demand = passed.stage.task.conditions[name];
  if (demand === "waive") {
    evidence.caveats.add(evidence.words.conditionWaived(name));
    return { name, outcome: "waived", detail: "" };
  }
  const trouble = TRIALS[name](passed);
  if (!trouble) return { name, outcome: trouble === null ? "not-applicable" : "held", detail: "" };
  const { message: detail, file, line, kind } = trouble;
  const message = `With ${evidence.english.conditions[name]}: ${detail}`;
  const severity = demand === "require" ? "error" : "warning";
  if (kind === "unsupported") {
    evidence.findings.push({ kind, severity, message, suggestion: "", file, line });
    return { name, outcome: "not-tried", detail };
  }
  evidence.findings.push({ kind: "fragile", severity, message, suggestion: ADVICE[name], file, line });
  return { name, outcome: "fragile", detail };
}

/** Plays a case under the conditions of real offices. At level `quick`, only under those that the task requires. */
export function tryConditions(passed: PassedCase, evidence: Evidence, all: boolean): ConditionResult[] {
  return CONDITIONS.map((name) =>
    all || passed.stage.task.conditions[name] === "require"
      ? tryCondition(name, passed, evidence)
      : { name, outcome: "not-tried", detail: "" },
  );
}
