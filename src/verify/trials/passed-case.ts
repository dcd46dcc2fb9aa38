import type { AskedPrompt } from "../../autocad/input/queue.ts";
import type { NamedChange } from "../../drawing/diff/changes.ts";
import { stringTag, tagValues } from "../../formats/tags.ts";
import { type Vec3, vec3 } from "../../geometry/vector.ts";
import { blankDrawing } from "../../storage/open.ts";
import type { CaseRun, CaseRunner } from "../run/case-run.ts";
import { isEntityChange, type Outcome, outcomeOf } from "../run/outcome.ts";

const SHORTEST_TRIAL_SECONDS = 1;
const TRIAL_SLOWDOWN = 10;
/** Copying every entity of a large drawing would cost more than all the other trials. */
export const MOST_COPIED = 5000;
export const FIXTURE_ONLY = { withoutRoutine: true, withoutChecks: true };

/** A case that passed, with what later trials need once the drawing has been rolled back. */
export interface PassedCase {
  stage: CaseRunner;
  outcome: Outcome;
  prompts: readonly AskedPrompt[];
  /** The layers of the entities that it changed. */
  layers: string[];
  /** The handles of the entities that it modified or removed. */
  workedOn: string[];
  /** Whether it removed each of them, or gave each the same values. */
  isUniform: boolean;
  /** Where its new entities are. */
  points: Vec3[];
  /** Whether it left the drawing alone, and only returned, printed or wrote something. */
  onlyReports: boolean;
  /** Whether the drawing held any entity when the routine started. */
  hasFixture: boolean;
  /** The limit for a variation of this case. One that takes far longer has gone wrong. */
  seconds: number;
}

/** The defining points of the entities that a play added. */
export function addedPoints(play: CaseRun): Vec3[] {
  return play.changes
    .filter((change) => change.action === "add" && isEntityChange(change))
    .flatMap(({ record }) =>
      [10, ...(record.type === "LINE" ? [11] : [])].flatMap((code) => tagValues(record.tags, code)),
    )
    .map((point) => vec3(point as Vec3));
}

export const workedOn = (play: CaseRun): string[] =>
  play.changes.filter((change) => change.action !== "add" && isEntityChange(change)).map(({ record }) => record.handle);

const effectOf = ({ action, props }: NamedChange): string =>
  action === "modify" ? JSON.stringify(props.map(({ name, after }) => [name, after])) : action;

export function passedCase(stage: CaseRunner, play: CaseRun): PassedCase {
  const entityChanges = play.changes.filter(isEntityChange);
  const states = entityChanges.flatMap(({ record, parts }) =>
    parts.map((part) => (part.kind === "record" && part.record === record && part.before) || record.tags),
  );
  const count = (action: string): number => entityChanges.filter((change) => change.action === action).length;
  const entities = stage.drawing.entities().filter(({ type }) => type !== "VIEWPORT").length;
  return {
    stage,
    outcome: outcomeOf(play),
    prompts: play.prompts,
    layers: [...new Set(states.map((tags) => stringTag(tags, 8, "0")))],
    workedOn: workedOn(play),
    isUniform: count("add") === 0 && new Set(entityChanges.map(effectOf)).size === 1,
    points: addedPoints(play),
    onlyReports: play.changes.length === 0,
    hasFixture: entities - count("add") + count("remove") > 0,
    seconds: Math.min(
      stage.task.timeout,
      Math.max(SHORTEST_TRIAL_SECONDS, (play.milliseconds / 1000) * TRIAL_SLOWDOWN),
    ),
  };
}

export function playEmpty({ stage, seconds }: PassedCase): CaseRun {
  return stage.over(blankDrawing()).run({ withoutSetup: true, withoutChecks: true, seconds });
}
