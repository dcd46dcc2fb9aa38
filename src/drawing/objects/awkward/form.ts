// An awkward form is another way to store an entity that a drafter would call the same one. The verifier tries each.
import type { Drawing, DrawingRecord } from "../../drawing.ts";

export interface StoredWay {
  /** Rewrites the entity in this form. If a new record replaces it, that is returned, and the caller erases the old one. */
  store(drawing: Drawing, record: DrawingRecord): DrawingRecord | undefined;
  /** The values, such as `direction`, that may differ in a correct routine's result when the entity is stored this way. */
  readonly ignores?: readonly string[];
}

export interface AwkwardForm {
  /** The name of the trial that tests this form. */
  readonly name:
    | "old-polyline"
    | "mirrored-plane"
    | "reversed-outline"
    | "other-start"
    | "linetype-generation"
    | "justified-text"
    | "text-codes"
    | "text-height-code"
    | "long-text"
    | "dynamic-block"
    | "attribute-order";
  /** The props that this form changes. A routine that changes them too is not tried with this form. */
  readonly props: readonly string[];
  /** The DXF types that this form converts between. A routine that reports those names is not tried with this form. */
  readonly typeNames?: readonly string[];
  /** The ways to store the form, if a drafter could read it in more than one. The routine must pass with at least one. */
  readonly ways: readonly StoredWay[];
  /** A preparation that is applied both to the trial's drawing and to the drawing that it is compared with. */
  readonly basis?: StoredWay;
  readonly changesDirection?: boolean;
  readonly reachesIntoBlocks?: boolean;
}
