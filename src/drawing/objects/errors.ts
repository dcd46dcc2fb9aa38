import { CadproofError, Unsupported } from "../../base/errors.ts";
import { type Catalogue, messages } from "../../base/messages/messages.ts";
import type { Problem } from "../../base/messages/problem.ts";
import type { DrawingRecord } from "../records/record.ts";

/** The error for data that AutoCAD would refuse. `entmake` and `entmod` return nil for it. */
export class InvalidData extends CadproofError {
  constructor(message: string, suggestion = "") {
    super("invalid-value", message, suggestion);
  }
}

/** The error for an edit that the geometry does not allow. */
export class CannotEdit extends CadproofError {
  /** The message that a command prints. It is always in English, since Lisp can read it. */
  readonly cadText: string;

  constructor(message: string, suggestion = "", cadText = message) {
    super("cannot-edit", message, suggestion);
    this.cadText = cadText;
  }
}

export const cannotEdit = (pick: (all: Catalogue) => Problem): CannotEdit =>
  new CannotEdit(...pick(messages()), pick(messages("en"))[0]);

/** The error for an entity that cannot take the shape that uneven scaling would give it. */
export class UnevenScaling extends CannotEdit {
  constructor(type: string) {
    super(...messages().drawing.uneven(type), messages("en").drawing.uneven(type)[0]);
  }
}

export const cannotExplode = (
  { type, handle }: DrawingRecord,
  why: keyof Catalogue["drawing"]["whyNotExploded"],
): CannotEdit => cannotEdit(({ drawing }) => drawing.notExploded(`${type} ${handle}`, drawing.whyNotExploded[why]));

/** Throws `Unsupported` for a type that a CAD program can explode and this engine cannot. */
export function unsupportedExplode({ record }: { record: DrawingRecord }): never {
  throw new Unsupported(messages().drawing.exploding(record.type));
}
