// What the fixture shows of the routine's intent: which entities it takes, and what it does for each.

import { isPoint } from "../../autocad/commands/prompts/ask.ts";
import { entryOf, firstOf, groupBy } from "../../base/lists.ts";
import { can, isInsert } from "../../drawing/objects/index.ts";
import { transformEntity } from "../../drawing/objects/transform.ts";
import { extentsOf } from "../../drawing/shapes/shape.ts";
import { boxesOverlap, boxOf } from "../../geometry/box.ts";
import { translation } from "../../geometry/matrix.ts";
import { distance, ORIGIN, samePoint } from "../../geometry/vector.ts";
import { placesIn } from "../meaning/datum.ts";
import { changesNothing } from "../meaning/outcome.ts";
import { factOf, Item } from "../rules/facts.ts";
import { sampleOf } from "../sample.ts";
import type { Task } from "../task/task.ts";
import { differenceOf } from "./experiment.ts";
import type { Fixture } from "./fixture.ts";
import { type Attempt, hasRules, type Lab } from "./lab.ts";
import type { TrialName } from "./names.ts";
import { onEntity, type Scene, type Step } from "./scene.ts";
import { type Clues, cluesOf } from "./variants/clues.ts";

const MOST_PROFILED = 16;
const TRAITS = ["type", "layer", "name", "closed", "color", "space"] as const;

/** One entity of the fixture. */
export interface Member extends Record<(typeof TRAITS)[number], string> {
  handle: string;
  family: "curve" | "text" | "insert" | "other";
  /** A step that removes all other entities, except those that the user picks one by one. */
  alone: Step;
  /** Whether the routine does something for this entity when it is alone in the drawing. */
  isTaken: boolean;
}

export const traitsOf = (member: Member): string => TRAITS.map((trait) => member[trait]).join("|");

export class Profile {
  readonly lab: Lab;
  readonly task: Task;
  readonly fixture: Fixture;
  readonly clues: Clues;
  /** A power of ten that is larger than the fixture. Anything moved this far is clear of the rest. */
  readonly reach: number;
  /** Whether a trial's experiments are still wanted. */
  readonly isTried: (trial: TrialName) => boolean;
  /** The run of the routine on the unchanged fixture. */
  readonly usual: Attempt;
  readonly members: Member[];
  /** The members that the routine takes. */
  readonly sources: Member[];
  /** Members that the routine ignores when they are alone, but that affect its result beside others, such as a duplicate. */
  readonly partners: Member[];
  /** Whether the routine's work on an entity depends on other entities, or on where the user points. */
  readonly isRelational: boolean;
  /** The entities that the user picks one by one. Every scene keeps them. */
  readonly picked: string[];
  /** A step that removes every entity, except those that the user picks one by one. */
  readonly bare: Step;
  /** Whether the task has rules that doing nothing would break. If so, the rules decide which entities should be taken. */
  readonly isRuled: boolean;
  /** What the trials found the routine to leave alone, where nothing says whether it should. */
  readonly untaken = new Set<string>();
  /** Other questions that the trials leave open, each as a sentence. */
  readonly open = new Set<string>();
  /** Whether this case has nothing for the routine to take, though another case of the task has. */
  findsNothing = false;
  /** The props of new entities for which the checks reject a wrong value. */
  checkedProps: ReadonlySet<string> = new Set();
  private readonly attemptsWithout = new Map<string, Attempt>();

  constructor(lab: Lab, isTried: Profile["isTried"]) {
    const { task, fixture } = lab.workshop;
    this.lab = lab;
    this.isTried = isTried;
    this.clues = cluesOf(task, fixture);
    this.reach = lab.inspect((scene) => scene.reach);
    this.task = task;
    this.fixture = fixture;
    this.usual = lab.attempt();
    this.picked = fixture.given.flatMap(({ kind, point, handles }) => ((kind === "entity" || point) && handles) || []);
    this.bare = this.only();
    this.isRuled = hasRules(task) && !lab.run([], { withoutRoutine: true }).run.passed;
    const described = lab.inspect((scene) =>
      scene.entities().map((record) => {
        const item = new Item(scene.drawing, record);
        const traits = Object.fromEntries(TRAITS.map((trait) => [trait, String(factOf(item, trait) ?? "")]));
        const family = isInsert(record)
          ? "insert"
          : can(record, "texts")
            ? "text"
            : can(record, "curve")
              ? "curve"
              : "other";
        return { ...traits, handle: record.handle, family, alone: this.only(record.handle), isTaken: false } as Member;
      }),
    );
    const profiled = sampleOf(described, traitsOf, MOST_PROFILED);
    this.members = profiled.map((member) => ({
      ...member,
      isTaken: this.picked.includes(member.handle) || this.takes(lab.attempt(member.alone)),
    }));
    this.sources = this.members.filter(({ isTaken }) => isTaken);
    this.partners = this.members.filter((member) => !member.isTaken && this.counts(member, this.usual));
    const away = (handle: string): Step =>
      onEntity(handle, (record, { drawing }) =>
        transformEntity(drawing, record, translation([this.reach, 3 * this.reach, 0])),
      );
    const free = fixture.given.length > 0 ? this.specimens(1, ({ handle }) => !this.picked.includes(handle)) : [];
    this.isRelational =
      this.partners.length > 0 || free.some(({ alone, handle }) => !this.takes(lab.attempt(alone, away(handle))));
  }

  /** Whether the attempt's result differs from that of a run without the member. */
  counts({ handle }: Member, attempt: Attempt): boolean {
    const without = entryOf(this.attemptsWithout, handle, () => this.lab.without([handle]).attempt());
    return !without.trouble && !attempt.trouble && differenceOf(without, attempt) !== undefined;
  }

  /** Whether the task requires this trial, so that its rules judge it. Otherwise a routine may refuse, or follow the session. */
  rulesDecide(trial: TrialName): boolean {
    return this.isRuled && this.task.conditions[trial] === "require";
  }

  /** Gives one source of each type and block name, and no more than `most`. */
  specimens(most = 3, chosen: (member: Member) => boolean = () => true): Member[] {
    const sources = this.sources.filter(chosen);
    return sources
      .filter((member) => member === sources.find(({ type, name }) => type === member.type && name === member.name))
      .slice(0, most);
  }

  /** Gives up to two sources of different families, such as a curve and a text. None is an entity that the user picks. */
  get oneOfEachFamily(): Member[] {
    const free = this.sources.filter(({ handle }) => !this.picked.includes(handle));
    return groupBy(free, ({ family }) => family)
      .map(firstOf)
      .slice(0, 2);
  }

  /** Whether the routine did anything in this attempt that it does not do in an empty drawing. */
  takes(attempt: Attempt): boolean {
    return (
      attempt.gap === undefined && !attempt.trouble && differenceOf(this.lab.attempt(this.bare), attempt) !== undefined
    );
  }

  /** Whether the routine takes every member with the same type, layer, name and so on. If not, size or content decides too. */
  takesAllLike(member: Member): boolean {
    return !this.members.some((other) => !other.isTaken && traitsOf(other) === traitsOf(member));
  }

  /** Whether the routine leaves alone a member that satisfies `is`, for some other reason than its layer. */
  passesOver(member: Member, is: (other: Member) => boolean): boolean {
    const isKeptToLayers = this.members.some(
      (other) => !other.isTaken && other.type === member.type && other.layer !== member.layer,
    );
    return this.members.some(
      (other) => !other.isTaken && (!isKeptToLayers || other.layer === member.layer) && is(other),
    );
  }

  /** Whether the routine changes or erases the entity itself. */
  edits(member: Member): boolean {
    return this.lab.attempt(member.alone).outcome.edits.some(({ handle }) => handle === member.handle);
  }

  /** Whether the routine draws on, round or beside the entities that it takes, or exactly at the position of any entity. */
  get drawsOnSources(): boolean {
    const { lab, usual, sources } = this;
    const drawn = usual.outcome.added.map(({ meaning }) => placesIn(meaning));
    const anchors = drawn.flat();
    const isMarked = (scene: Scene): boolean =>
      scene.entities().some((record) => {
        const position = factOf(new Item(scene.drawing, record), "position");
        return isPoint(position) && !samePoint(position, ORIGIN) && anchors.some((point) => samePoint(point, position));
      });
    return lab.inspect(
      (scene) =>
        isMarked(scene) ||
        sources.some(({ handle }) => {
          const record = scene.entity(handle);
          const box = extentsOf(scene.drawing, record ? [record] : []);
          return drawn.some((points) => boxesOverlap(box, boxOf(points), 1e-6 + distance(box.min, box.max) / 4));
        }),
    );
  }

  /** Whether the routine works from points that the user gives, and from no entity. */
  get isGivenPlace(): boolean {
    return this.sources.length === 0 && this.fixture.given.some(({ point }) => point);
  }

  get reachesIntoBlocks(): boolean {
    return this.usual.outcome.edits.some(({ changed }) => "contents" in changed);
  }

  get onlyReports(): boolean {
    return changesNothing(this.usual.outcome);
  }

  /** Whether the user picks or selects entities, which must then be visible. */
  get pointsAtEntities(): boolean {
    return (
      this.fixture.given.some(({ kind, handles }) => handles || kind === "selection" || kind === "entity") ||
      this.fixture.selection.length > 0
    );
  }

  /** A step that removes all entities but these and those that the user picks. */
  only(...handles: string[]): Step {
    return (scene) => {
      const kept = [...handles, ...this.picked];
      for (const record of scene.entities())
        if (!kept.includes(scene.originOf(record.handle))) scene.drawing.remove(record);
    };
  }
}
