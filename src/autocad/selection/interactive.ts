import type { DrawingRecord } from "../../drawing/drawing.ts";
import { dictionaryEntry } from "../../drawing/structure/dictionaries.ts";
import { tagValues } from "../../formats/tags.ts";
import type { Vec3 } from "../../geometry/vector.ts";
import { toWorld } from "../coordinates.ts";
import type { Expected } from "../input/expected.ts";
import { matchKeyword } from "../input/keywords.ts";
import { rawPoint } from "../input/points.ts";
import type { Answer } from "../input/queue.ts";
import type { SelectionMethod } from "../objects.ts";
import type { Session } from "../session.ts";
import {
  allSelectable,
  inPolygon,
  inUsersView,
  inWindow,
  lastEntity,
  onFence,
  pickAt,
  selectedBy,
  windowCorners,
  withGroupMembers,
} from "./find.ts";
import { Screen } from "./screen.ts";
import { Selections } from "./state.ts";

const OPTIONS =
  "Window Last Crossing BOX ALL Fence WPolygon CPolygon Group Add Remove Multiple Previous Undo AUto SIngle";
const INVALID = `*Invalid selection* Expects a point or ${OPTIONS.replaceAll(" ", "/")}`;

export type Shape = "Window" | "Crossing" | "BOX" | "WPolygon" | "CPolygon" | "Fence";

/** Whether a selection shape also finds entities outside the view, as a crossing polygon and a fence do. */
export const reachesOffScreen = (shape: Shape): boolean => shape === "CPolygon" || shape === "Fence";

/** Selects by a window, polygon or fence in the UCS. Returns the entities, and the description that `ssnamex` gives. */
export function selectByShape(
  session: Session,
  shape: Shape,
  given: readonly Vec3[],
): [DrawingRecord[], SelectionMethod] {
  const [a, b] = given as [Vec3, Vec3];
  const points = /Polygon|Fence/.test(shape) ? given : windowCorners(a, b);
  const inside = shape === "BOX" ? a[0] <= b[0] : shape.startsWith("W");
  const kind = shape === "Fence" ? "fence" : inside ? "window" : "crossing";
  const find = (): DrawingRecord[] => {
    if (kind === "fence") return onFence(session, points);
    if (points !== given) return inWindow(session, a, b, kind);
    return points.length < 3 ? [] : inPolygon(session, points, kind);
  };
  const listed = points !== given ? clockwiseCorners(a, b) : kind === "fence" ? given : given.toReversed();
  return [find(), { kind, points: listed.map((point) => toWorld(session, point)) }];
}

/** Returns a window's corners as `ssnamex` lists them: clockwise from the top left. */
function clockwiseCorners(a: Vec3, b: Vec3): Vec3[] {
  const topLeft: Vec3 = [Math.min(a[0], b[0]), Math.max(a[1], b[1]), a[2]];
  return windowCorners(topLeft, [Math.max(a[0], b[0]), Math.min(a[1], b[1]), b[2]]);
}

export interface DialogueOptions {
  accepts?(record: DrawingRecord): boolean;
  /** Whether the prompt ends at the first selection. */
  single?: boolean;
}

/** The state of a "Select objects:" prompt, which is given one answer at a time. */
export class SelectionDialogue {
  readonly chosen = new Map<DrawingRecord, SelectionMethod | undefined>();
  /** Every entity that the user pointed at, before `accepts` filtered them. */
  readonly offered = new Set<DrawingRecord>();
  done = false;
  /** Whether the user searched the drawing, as opposed to naming entities. */
  searched = false;
  /** Whether the search was by window or fence. */
  byArea = false;
  private readonly session: Session;
  private readonly accepts: (record: DrawingRecord) => boolean;
  private single: boolean;
  private removing = false;
  private step: Shape | "Group" | undefined;
  private points: Vec3[] = [];
  private lastAdded: DrawingRecord[] = [];

  constructor(session: Session, options: DialogueOptions = {}) {
    this.session = session;
    this.accepts = options.accepts ?? (() => true);
    this.single = options.single ?? false;
  }

  get records(): DrawingRecord[] {
    return [...this.chosen.keys()];
  }

  get prompt(): string {
    if (!this.step) return this.removing ? "Remove objects:" : "Select objects:";
    if (this.step === "Group") return "Enter group name:";
    if (/Polygon|Fence/.test(this.step)) return `Specify next ${this.step === "Fence" ? "fence" : "polygon"} point:`;
    return this.points.length ? "Specify opposite corner:" : "Specify first corner:";
  }

  get expected(): Expected {
    const selected = (): DrawingRecord[] => this.records;
    if (!this.step || this.step === "Group") return { kind: this.step ? "text" : "selection", selected };
    const base = this.points.at(-1);
    return { kind: base && !/Polygon|Fence/.test(this.step) ? "corner" : "point", base, selected };
  }

  /** Takes one answer. Returns AutoCAD's complaint if the answer is refused. */
  feed(answer: Answer): string | undefined {
    if (this.step === "Group") return this.takeGroup(answer);
    const point = rawPoint(this.session, answer, this.points.at(-1));
    if (point) return void this.feedPoint(point);
    if (this.step) {
      if (answer !== "") return "Invalid point.";
      if (/Polygon|Fence/.test(this.step)) this.closeShape(this.step);
      else [this.step, this.points] = [undefined, []];
    } else if (typeof answer === "string") {
      if (answer !== "") return this.takeOption(matchKeyword(answer, OPTIONS));
      this.done = true;
    } else if ("select" in answer) {
      this.feedRecords(selectedBy(this.session, answer.select));
    }
  }

  /** Takes a point in the UCS. A point that hits nothing starts a selection box. */
  feedPoint(point: Vec3): void {
    if (!this.step) {
      const hit = pickAt(this.session, point, this.accepts) ?? pickAt(this.session, point);
      if (hit)
        return void this.feedRecords(withGroupMembers(this.session, [hit]), {
          kind: "pick",
          points: [toWorld(this.session, point)],
        });
      this.step = "BOX";
    }
    this.points.push(point);
    if (this.points.length === 2 && /^(Window|Crossing|BOX)/.test(this.step)) this.closeShape(this.step as Shape);
  }

  feedRecords(records: readonly DrawingRecord[], method?: SelectionMethod): void {
    const live = records.filter((record) => !record.erased);
    for (const record of live) this.offered.add(record);
    if (this.removing) {
      for (const record of live) this.chosen.delete(record);
      return;
    }
    this.lastAdded = live.filter((record) => !this.chosen.has(record) && this.accepts(record));
    for (const record of this.lastAdded) this.chosen.set(record, method);
    this.done ||= this.single;
  }

  private closeShape(shape: Shape): void {
    this.searched = true;
    this.byArea = true;
    const [found, method] = selectByShape(this.session, shape, this.points);
    const records = reachesOffScreen(shape) ? found : inUsersView(this.session, found);
    this.feedRecords(withGroupMembers(this.session, records), method);
    [this.step, this.points] = [undefined, []];
  }

  private takeGroup(name: Answer): string | undefined {
    const { drawing } = this.session;
    const groups = dictionaryEntry(drawing, drawing.rootDictionary, "ACAD_GROUP");
    const group = groups && typeof name === "string" ? dictionaryEntry(drawing, groups, name) : undefined;
    this.step = undefined;
    if (!group) return "Invalid group name.";
    this.feedRecords(tagValues(group.tags, 340).flatMap((handle) => drawing.record(String(handle)) ?? []));
  }

  private takeOption(option: string | undefined): string | undefined {
    const { session } = this;
    if (option === undefined) return INVALID;
    if (option === "ALL") {
      this.searched = true;
      const screen = session.state(Screen);
      const here = allSelectable(session).filter((record) => record.parent === session.drawing.currentSpace);
      this.feedRecords(here.filter((record) => screen.shows(record) !== false));
    } else if (option === "Last") this.feedRecords([lastEntity(session) ?? []].flat());
    else if (option === "Previous") this.feedRecords(session.state(Selections).previous);
    else if (option === "Add" || option === "Remove") this.removing = option === "Remove";
    else if (option === "SIngle") this.single = true;
    else if (option === "Undo") for (const record of this.lastAdded) this.chosen.delete(record);
    else if (option !== "Multiple" && option !== "AUto") this.step = option as Shape | "Group";
  }
}
