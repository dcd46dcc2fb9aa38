// Runs the actions of a dynamic block on a copy of its entities.

import { entryOf, itemAt } from "../../base/lists.ts";
import {
  numberTag,
  pointTag,
  splitAt,
  stringTag,
  subclassTags,
  tagList,
  tagValues,
  withXdata,
} from "../../formats/tags.ts";
import { line } from "../../geometry/curve.ts";
import { endPoint, isClosed, startPoint } from "../../geometry/evaluate.ts";
import {
  determinant,
  type Matrix,
  mirroring,
  rotation,
  scaling,
  transformPoint,
  transformVector,
  translation,
} from "../../geometry/matrix.ts";
import {
  add,
  angleOf,
  distance,
  magnitude,
  normalize,
  ORIGIN,
  samePoint,
  scale,
  subtract,
  type Vec3,
} from "../../geometry/vector.ts";
import type { Drawing } from "../drawing.ts";
import { can } from "../objects/capabilities.ts";
import { withField } from "../objects/complete.ts";
import { copyEntities } from "../objects/copy.ts";
import { editableCurve, replaceCurve } from "../objects/curve-records.ts";
import { updateDependants } from "../objects/dependants.ts";
import { stretchEntity, transformEntity } from "../objects/transform.ts";
import type { Mark } from "../records/journal.ts";
import type { DrawingRecord } from "../records/record.ts";
import { pointTags } from "../shapes/curve.ts";
import { boundaryOf } from "../shapes/figures.ts";
import { insideOf, Stretcher } from "../shapes/stretcher.ts";
import { addBlock, anonymousBlockName, BLOCK_FLAGS } from "../structure/blocks.ts";
import { drawOrderOf, hasDrawOrder, setDrawOrder } from "../structure/draw-order.ts";
import { ensureEntry } from "../structure/table-entries.ts";
import { arrayShifts, originalsOf, requireArraySize, selectionOf } from "./arrays.ts";
import { type Graph, lastSubclass, type Parameter, type State, type States } from "./parameters.ts";
import { turnOf } from "./properties.ts";

const MOST_PASSES = 8;
const MOST_CHAINED = 16;

const isSame = (a: Vec3, b: Vec3): boolean => samePoint(a, b, 1e-9 * (1 + magnitude(a)));

/** A copy of a dynamic block's entities in an anonymous block, which is reshaped as its parameters change. */
export class Representation {
  readonly block: DrawingRecord;
  readonly states: States;
  readonly #drawing: Drawing;
  readonly #graph: Graph;
  /** The copies, by the handles of the definition's entities. */
  readonly #copies: Map<string, DrawingRecord>;
  /** The copies that have been mirrored. Their arcs have swapped start and end. */
  readonly #mirrored = new Set<string>();
  readonly #start: Mark;

  constructor(drawing: Drawing, graph: Graph) {
    const { definition, parameters } = graph;
    const begin = drawing.blockBegin(definition).tags;
    const flags = BLOCK_FLAGS.anonymous | (numberTag(begin, 70) & BLOCK_FLAGS.hasAttributes);
    this.block = addBlock(drawing, anonymousBlockName(drawing, "*U"), { flags, base: pointTag(begin, 10) });
    ensureEntry(drawing, "APPID", "AcDbBlockRepBTag", []);
    drawing.update(
      this.block,
      withXdata(this.block.tags, "AcDbBlockRepBTag", tagList([1070, 1], [1005, definition.handle])),
    );
    const originals = originalsOf(drawing, graph);
    const copies = copyEntities(drawing, originals, this.block);
    this.#copies = new Map(originals.map(({ handle }, i) => [handle, itemAt(copies, i)]));
    this.states = new Map(parameters.map((parameter) => [parameter, parameter.initial]));
    this.#drawing = drawing;
    this.#graph = graph;
    this.#start = drawing.journal.mark();
  }

  stateOf(parameter: Parameter): State {
    return this.states.get(parameter) ?? parameter.initial;
  }

  /**
   * Sets every parameter to a stored state. That state includes what other parameters' actions did to its points, so the
   * parameters that move others are set first, and each then applies only the remaining difference.
   */
  restore(stored: States): void {
    const { parameters } = this.#graph;
    const movedBy = (parameter: Parameter) =>
      this.#actionsOf(parameter).flatMap((action) => this.#parametersIn(action));
    const moved = new Map(parameters.map((parameter) => [parameter, new Set(movedBy(parameter))]));
    for (const reached of moved.values())
      for (const inner of reached) for (const further of moved.get(inner) ?? []) reached.add(further);
    const depth = (parameter: Parameter): number =>
      parameters.filter((outer) => moved.get(outer)?.has(parameter) && !moved.get(parameter)?.has(outer)).length;
    const isPlaced = ({ kind }: Parameter): number => Number(["LINEAR", "POLAR", "XY", "POINT"].includes(kind));
    const ordered = parameters.toSorted((a, b) => depth(a) - depth(b) || isPlaced(a) - isPlaced(b));
    for (let pass = 0, changed = true; changed && pass < MOST_PASSES; pass++) {
      changed = false;
      for (const parameter of ordered) {
        const [now, wanted] = [this.stateOf(parameter), stored.get(parameter) ?? parameter.initial];
        const turn = (state: State): number => turnOf(state) - angleOf(subtract(state.zero, state.base));
        const end =
          parameter.kind === "ROTATION"
            ? transformPoint(rotation(turn(wanted) - turn(now), now.base), now.end)
            : now.end;
        const next = isPlaced(parameter)
          ? { ...now, base: wanted.base, end: wanted.end }
          : { ...now, end, choice: wanted.choice };
        if (isSame(now.base, next.base) && isSame(now.end, next.end) && now.choice === next.choice) continue;
        this.change(parameter, next);
        changed = true;
      }
    }
  }

  /** Gives a parameter another state, and runs its actions. */
  change(parameter: Parameter, to: State, chain: readonly Parameter[] = []): void {
    const from = this.stateOf(parameter);
    this.states.set(parameter, to);
    if (chain.includes(parameter) || chain.length > MOST_CHAINED) return;
    for (const action of this.#actionsOf(parameter)) this.#run(action, from, to, [...chain, parameter]);
  }

  /** Completes the reshaping: updates hatches, lays out arrays, and applies the visibility state. */
  finish(): void {
    const drawing = this.#drawing;
    updateDependants(drawing, this.#start);
    for (const parameter of this.#graph.parameters.filter(({ kind }) => kind === "VISIBILITY")) {
      const state = splitAt(parameter.own, 303).find((tags) => stringTag(tags, 303) === this.stateOf(parameter).choice);
      const shown = new Set(tagValues(state ?? [], 332));
      for (const handle of state ? tagValues(parameter.own, 331) : []) {
        const copy = this.#copies.get(String(handle));
        if (copy) drawing.update(copy, withField(copy, 60, shown.has(handle) ? 0 : 1));
      }
    }
    const arrayed = new Map<string, DrawingRecord[]>();
    for (const parameter of this.#graph.parameters) {
      for (const action of this.#actionsOf(parameter).filter(({ type }) => type === "BLOCKARRAYACTION"))
        this.#array(action, parameter, arrayed);
    }
    const base = this.#graph.parameters.find(({ kind }) => kind === "BASEPOINT");
    const shift = base && subtract(base.initial.base, this.stateOf(base).base);
    if (shift && magnitude(shift) > 1e-9)
      for (const entity of drawing.entities(this.block)) transformEntity(drawing, entity, translation(shift));
    if (hasDrawOrder(drawing, this.#graph.definition)) {
      const order = drawOrderOf(drawing, this.#graph.definition).flatMap(({ handle }) =>
        [this.#copies.get(handle) ?? [], arrayed.get(handle) ?? []].flat(),
      );
      setDrawOrder(drawing, this.block, order);
    }
  }

  #actionsOf({ id }: Parameter): DrawingRecord[] {
    return this.#graph.actions.filter((action) => {
      const isBased = /SCALE|ROTATE/.test(action.type);
      return action.type !== "BLOCKLOOKUPACTION" && numberTag(lastSubclass(action), isBased ? 94 : 92) === id;
    });
  }

  #parametersIn(action: DrawingRecord): Parameter[] {
    const [handles, ids] = [selectionOf(action), tagValues(subclassTags(action.tags, "AcDbBlockAction"), 91)];
    const stretched = tagValues(lastSubclass(action), action.type === "BLOCKSTRETCHACTION" ? 95 : 98);
    return this.#graph.parameters.filter(
      ({ record, id }) =>
        handles.includes(record.handle) || ids.includes(id) || (/STRETCH/.test(action.type) && stretched.includes(id)),
    );
  }

  #run(action: DrawingRecord, from: State, to: State, chain: readonly Parameter[]): void {
    const own = lastSubclass(action);
    const [before, after] = [subtract(from.end, from.base), subtract(to.end, to.base)];
    const whole = (matrix: Matrix, handles = selectionOf(action)): void => {
      for (const handle of handles) this.#transform(handle, matrix);
      for (const inner of this.#parametersIn(action)) this.#move(inner, [0, 1], matrix, chain);
    };
    const based = subclassTags(action.tags, "AcDbBlockActionWithBasePt");
    const center = numberTag(based, 280) ? add(to.base, pointTag(based, 1011)) : pointTag(based, 1012);
    const delta = (code: number): Vec3 =>
      stringTag(own, code).startsWith("Base") ? subtract(to.base, from.base) : subtract(to.end, from.end);
    const axes = numberTag(own, 280);
    const raw: Vec3 = [axes === 2 ? 0 : delta(301)[0], axes === 1 ? 0 : delta(302)[1], 0];
    const shift = transformVector(rotation(numberTag(own, 141)), scale(raw, numberTag(own, 140, 1)));
    if (action.type === "BLOCKMOVEACTION" && magnitude(shift)) whole(translation(shift));
    else if (action.type === "BLOCKSTRETCHACTION" && magnitude(shift))
      this.#stretch(action, shift, [331, 94, 95, 94], chain);
    else if (action.type === "BLOCKROTATEACTION" && angleOf(after) !== angleOf(before))
      whole(rotation(angleOf(after) - angleOf(before), center));
    else if (action.type === "BLOCKFLIPACTION" && from.choice !== to.choice) whole(mirroring(to.base, to.end));
    else if (action.type === "BLOCKSCALEACTION") {
      const factor = axes ? itemAt(after, axes - 1) / itemAt(before, axes - 1) : magnitude(after) / magnitude(before);
      if (factor !== 1) whole(scaling(factor, center));
    } else if (action.type === "BLOCKPOLARSTRETCHACTION") {
      const [turn, atBase] = [angleOf(after) - angleOf(before), isSame(from.end, to.end)];
      if (turn) whole(rotation(turn, atBase ? to.end : to.base));
      const growth = scale(
        normalize(after),
        (magnitude(after) - magnitude(before)) * numberTag(own, 141, 1) * (atBase ? -1 : 1),
      );
      if (magnitude(growth))
        this.#stretch(action, transformVector(rotation(numberTag(own, 140)), growth), [332, 76, 98, 76], chain);
    }
  }

  #transform(handle: string, matrix: Matrix): void {
    const copy = this.#copies.get(handle);
    if (copy) this.#copies.set(handle, transformEntity(this.#drawing, copy, matrix, { mirrorText: false }));
    if (determinant(matrix) < 0 && !this.#mirrored.delete(handle)) this.#mirrored.add(handle);
  }

  /** Moves a parameter's points on behalf of another parameter's action. Point 0 is its base, and point 1 its end. */
  #move(parameter: Parameter, points: readonly unknown[], matrix: Matrix, chain: readonly Parameter[]): void {
    if (parameter === chain.at(-1)) return;
    const state = this.stateOf(parameter);
    const moved = (point: Vec3, index: number): Vec3 =>
      points.includes(index) ? transformPoint(matrix, point) : point;
    const isOnePoint = parameter.initial.base === parameter.initial.end;
    const end = moved(state.end, isOnePoint ? 0 : 1);
    const next = {
      ...state,
      base: moved(state.base, 0),
      end,
      zero: moved(state.zero, 0),
    };
    if (parameter.chains) this.change(parameter, next, chain);
    else this.states.set(parameter, next);
  }

  /** Runs a stretch action. `codes` are its group codes for an entity, that entity's points, a parameter, and that one's points. */
  #stretch(
    action: DrawingRecord,
    by: Vec3,
    codes: [number, number, number, number],
    chain: readonly Parameter[],
  ): void {
    const own = lastSubclass(action);
    const firstNode = own.findIndex(([code]) => code === codes[2]);
    for (const tags of splitAt(firstNode < 0 ? own : own.slice(0, firstNode), codes[0])) {
      this.#stretchEntity(stringTag(tags, codes[0]), tagValues(tags, codes[1]), boundaryOf(pointTags(own, 1011)), by);
    }
    for (const tags of splitAt(own, codes[2])) {
      const inner = this.#graph.parameters.find(({ id }) => id === numberTag(tags, codes[2]));
      if (inner) this.#move(inner, tagValues(tags, codes[3]), translation(by), chain);
    }
  }

  /** Stretches one entity. `points` numbers those that move; where we do not know the numbering, those inside `frame` move. */
  #stretchEntity(handle: string, points: readonly unknown[], frame: readonly Vec3[], by: Vec3): void {
    const drawing = this.#drawing;
    const [copy, original] = [this.#copies.get(handle), drawing.record(handle)];
    if (!copy || !original || !points.length) return;
    const curve = editableCurve(drawing, copy);
    const move = (point: Vec3, index: number): Vec3 => (points.includes(index) ? add(point, by) : point);
    let result: DrawingRecord;
    if (curve?.kind === "line") result = replaceCurve(drawing, copy, line(move(curve.start, 0), move(curve.end, 1)));
    else if (curve?.kind === "polyline") {
      const vertices = curve.vertices.map((vertex, i, all) => {
        const [next, point] = [(i + 1) % all.length, move(vertex.point, i)];
        const end = itemAt(all, next).point;
        const chord = distance(point, move(end, next));
        // A stretched arc keeps its height over the chord.
        return { ...vertex, point, bulge: chord ? (vertex.bulge * distance(vertex.point, end)) / chord : 0 };
      });
      result = replaceCurve(drawing, copy, { ...curve, vertices });
    } else if (curve?.kind === "arc" && !isClosed(curve)) {
      const ends = this.#mirrored.has(handle)
        ? [endPoint(curve), startPoint(curve)]
        : [startPoint(curve), endPoint(curve)];
      const stretcher = new Stretcher((point) => points.includes(ends.findIndex((end) => samePoint(end, point))), by);
      result = stretchEntity(drawing, copy, stretcher);
    } else if (!can(copy, "stretch")) result = transformEntity(drawing, copy, translation(by));
    else {
      // The copy may have moved out of the stretch frame, so the points to move are chosen on the original in the definition.
      const [answers, isInside, mark] = [[] as boolean[], insideOf(frame), drawing.journal.mark()];
      const recorder = new Stretcher((point) => itemAt(answers, answers.push(isInside(point)) - 1), ORIGIN);
      stretchEntity(drawing, original, recorder);
      drawing.journal.rollback(mark);
      result = stretchEntity(drawing, copy, new Stretcher(() => answers.shift() ?? false, by));
    }
    this.#copies.set(handle, result);
  }

  #array(action: DrawingRecord, parameter: Parameter, arrayed: Map<string, DrawingRecord[]>): void {
    const state = this.stateOf(parameter);
    const shifts = arrayShifts(action, parameter, state);
    const start = parameter.kind === "XY" ? subtract(state.base, parameter.initial.base) : ORIGIN;
    if (magnitude(start)) for (const handle of selectionOf(action)) this.#transform(handle, translation(start));
    const sources = selectionOf(action).flatMap((handle) =>
      [this.#copies.get(handle) ?? [], arrayed.get(handle) ?? []].flat().map((entity) => ({ handle, entity })),
    );
    requireArraySize(shifts.length * sources.length);
    for (const shift of shifts) {
      const entities = sources.map(({ entity }) => entity);
      const copies = copyEntities(this.#drawing, entities);
      for (const [i, copy] of copies.entries())
        entryOf(arrayed, itemAt(sources, i).handle, () => []).push(
          transformEntity(this.#drawing, copy, translation(shift)),
        );
    }
  }
}
