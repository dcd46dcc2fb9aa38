// A variant is one entity of the fixture with one thing changed.
import { messages } from "../../../base/messages/messages.ts";
import type { Drawing, DrawingRecord } from "../../../drawing/drawing.ts";
import type { TrialName } from "../names.ts";
import type { Scene } from "../scene.ts";
import type { Clues } from "./clues.ts";

export interface Variant {
  trial: TrialName;
  /** What the variant changes: a prop, or `size`, `shape`, `text` or `type`. */
  trait: string;
  /** Words that finish the sentence "With …" in a finding. */
  situation: string;
  /**
   * What a routine would do with it, unless its request said otherwise. With `either`, only what the routine does for it is judged.
   * Without an expectation, only rules can judge it.
   */
  expected?: "taken" | "spared" | "either";
  change(record: DrawingRecord, scene: Scene): void;
}

/** An entity or table entry of the fixture, with all that is needed to make its variants. */
export interface Model {
  drawing: Drawing;
  record: DrawingRecord;
  type: string;
  clues: Clues;
  /** Whether the routine changes or erases the entity itself. */
  isEdited: boolean;
  /** How many times as large a variant may be. Some routines draw more for a larger entity. */
  mostGrowth: number;
}

export const rounded = (value: number): number => Number(value.toPrecision(9));

export const having = (type: string, trait: string, value: unknown): string =>
  messages().trials.situations.having(type, trait, String(value));
