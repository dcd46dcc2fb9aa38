// A scene is the fixture as one trial arranges it: the drawing, the session, and what the user answers.
import { toUser } from "../../autocad/coordinates.ts";
import { Selections } from "../../autocad/selection/state.ts";
import type { Session } from "../../autocad/session.ts";
import { CadproofError } from "../../base/errors.ts";
import { type Drawing, type DrawingRecord, isMainEntity } from "../../drawing/drawing.ts";
import { copyEntity } from "../../drawing/objects/copy.ts";
import { getProp, textsOf } from "../../drawing/objects/index.ts";
import { transformEntity } from "../../drawing/objects/transform.ts";
import { extentsOf } from "../../drawing/shapes/shape.ts";
import type { VariableValue } from "../../drawing/variables/system.ts";
import { type Box, boxOf, isEmptyBox, unionOfBoxes } from "../../geometry/box.ts";
import { type Matrix, transformPoint } from "../../geometry/matrix.ts";
import { distance, ORIGIN, samePoint } from "../../geometry/vector.ts";
import type { Call } from "../run/case-run.ts";
import type { Given } from "../run/given.ts";
import type { TaskInput } from "../task/spec.ts";
import { entitiesOnTrial, type Fixture } from "./fixture.ts";

/** One change to a scene. A step that has nothing to work on does nothing. */
export type Step = (scene: Scene) => void;

export class Scene {
  readonly session: Session;
  readonly drawing: Drawing;
  readonly isAboutViewports: boolean;
  run: string;
  given: Given[];
  /** The variables that steps have set, each with the value that it had before. */
  readonly settings = new Map<string, VariableValue>();
  /** Whether the task's rules can judge this scene. They cannot where a right routine may refuse, or ask another question. */
  followsRules = true;
  /** Whether a step failed, so that the scene is not what the trial meant to make. */
  isImpossible = false;
  /** Whether the routine has been run once already. */
  isSecondRun = false;
  private selection: string[];
  /** For an entity that a step made, the handle of the fixture's entity that it stands for. */
  private readonly origins = new Map<string, string>();

  constructor(session: Session, fixture: Pick<Fixture, "run" | "given" | "files" | "selection" | "isAboutViewports">) {
    this.session = session;
    this.drawing = session.drawing;
    this.isAboutViewports = fixture.isAboutViewports;
    this.run = fixture.run;
    this.given = fixture.given;
    this.selection = fixture.selection;
    if (fixture.files) session.files.restore(fixture.files);
  }

  /** The entities of the model and the layouts. */
  entities(): DrawingRecord[] {
    return entitiesOnTrial(this.drawing, this.isAboutViewports);
  }

  /** The entity that stands for this one of the fixture, if the scene has it. */
  entity(handle: string): DrawingRecord | undefined {
    const [current = handle] = [...this.origins].findLast(([, origin]) => origin === handle) ?? [];
    return this.drawing.record(current);
  }

  originOf(handle: string): string {
    return this.origins.get(handle) ?? handle;
  }

  /** Maps each handle that a step made to the handle of the fixture's entity that it replaces. */
  get renamed(): ReadonlyMap<string, string> {
    return this.origins;
  }

  /** Erases `old`. Wherever the user picked or selected it, they now pick or select `replacement`. */
  replace(old: DrawingRecord, replacement: DrawingRecord): void {
    if (old === replacement) return;
    this.origins.set(replacement.handle, this.originOf(old.handle));
    this.drawing.remove(old);
    this.rechoose((handle) => [handle === old.handle ? replacement.handle : handle]);
  }

  /** Copies an entity. The copy joins each selection that has the original, but not a single pick. */
  copy(record: DrawingRecord, space?: DrawingRecord): DrawingRecord {
    const copy = copyEntity(this.drawing, record, space);
    this.rechoose((handle, isSingle) => (handle === record.handle && !isSingle ? [handle, copy.handle] : [handle]));
    return copy;
  }

  /** Call this after an entity has changed shape. The user then picks it by its handle, since the old pick point may miss it. */
  reshaped({ handle }: DrawingRecord): void {
    this.given = this.given.map((each) => (each.handles?.includes(handle) ? { ...each, point: undefined } : each));
  }

  /** Moves or turns every entity of the model, and the points that the user gives. */
  transform(matrix: Matrix): void {
    const { drawing } = this;
    for (const record of this.entities())
      if (record.parent === drawing.currentSpace || record.parent === drawing.modelSpace)
        transformEntity(drawing, record, matrix);
    this.given = this.given.map((each) => ({ ...each, point: each.point && transformPoint(matrix, each.point) }));
  }

  /** Sets a system variable, and notes its old value. Angles are in radians. */
  set(name: string, value: VariableValue): void {
    const { variables } = this.session;
    if (!this.settings.has(name)) this.settings.set(name, variables.stored(name));
    variables.store(name, value);
  }

  /** The bounding box of the entities and of the points that the user gives. */
  get box(): Box {
    const box = unionOfBoxes([
      extentsOf(this.drawing, this.entities()),
      boxOf(this.given.flatMap(({ point }) => (point ? [point] : []))),
    ]);
    return isEmptyBox(box) ? boxOf([ORIGIN]) : box;
  }

  /** A power of ten that is larger than the scene. Anything moved this far is clear of the rest. */
  get reach(): number {
    const { min, max } = this.box;
    return 10 ** Math.ceil(Math.log10(Math.max(10, 2 * distance(min, max))));
  }

  layerOf(record: DrawingRecord): string {
    return String(getProp(this.drawing, record, "layer"));
  }

  /** Gives the call to run. Its points are converted to the scene's UCS, so that the user still means the same places. */
  finish(): Call {
    const { session, drawing } = this;
    session.state(Selections).implied = this.selection
      .flatMap((handle) => drawing.record(handle) ?? [])
      .filter(isMainEntity);
    const inputs = this.given.map(({ input, point, handles }): TaskInput => {
      if (handles && !point) return { select: `entity[handle=${handles.join(",") || "0"}]` };
      if (!point) return input;
      const [x, y, z] = toUser(session, point);
      const typed = (samePoint([x, y, 0], [x, y, z]) ? [x, y] : [x, y, z])
        .map((axis) => Number(axis.toFixed(9)))
        .join(",");
      return typeof input === "string" ? typed : { pick: typed };
    });
    return { run: this.run, inputs };
  }

  private rechoose(replace: (handle: string, isSingle: boolean) => string[]): void {
    this.selection = this.selection.flatMap((handle) => replace(handle, false));
    this.given = this.given.map((each) => ({
      ...each,
      handles: each.handles?.flatMap((handle) => replace(handle, each.kind === "entity" || each.point !== undefined)),
    }));
  }
}

/** Takes a step, or undoes it and gives false if it fails, as when the engine cannot turn that type of entity. */
export function tryStep(scene: Scene, step: Step): boolean {
  try {
    scene.drawing.journal.atomically(() => step(scene));
    return true;
  } catch (error) {
    if (error instanceof CadproofError) return false;
    throw error;
  }
}

/** A step that works on one entity of the fixture. */
export const onEntity =
  (handle: string, change: (record: DrawingRecord, scene: Scene) => void): Step =>
  (scene) => {
    const record = scene.entity(handle);
    if (record) change(record, scene);
  };

/** A step that rewrites every text that one entity of the fixture holds. */
export const rewritten = (handle: string, rewrite: (content: string) => string): Step =>
  onEntity(handle, (record, { drawing }) => {
    for (const slot of textsOf(drawing, record)) slot.write(rewrite(slot.content));
  });

export const withoutRules: Step = (scene) => {
  scene.followsRules = false;
};

export const withRules: Step = (scene) => {
  scene.followsRules = true;
};
