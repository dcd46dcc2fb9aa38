import type { DrawingRecord } from "../../drawing/drawing.ts";
import type { Vec3 } from "../../geometry/vector.ts";
import type { Dialog } from "../dcl/dialog.ts";

/** The kinds of answer. `entity` is one pick, `selection` is "Select objects:", and `dialog` is an open DCL dialog box. */
export type AnswerKind =
  "point" | "corner" | "distance" | "angle" | "number" | "keyword" | "text" | "entity" | "selection" | "dialog";

/** What a prompt waits for, so that a front end need not guess it from the prompt's words. */
export interface Expected {
  kind: AnswerKind;
  /** The keywords that the prompt also accepts, in the form that `initget` uses. */
  keywords?: string;
  /** The base point from which a rubber-band line is drawn, in the UCS. */
  base?: Vec3;
  /** Lists what has been selected so far. */
  selected?(): DrawingRecord[];
  dialog?: Dialog;
}
