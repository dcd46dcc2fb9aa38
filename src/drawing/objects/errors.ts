import { CadproofError, Unsupported } from "../../base/errors.ts";
import type { DrawingRecord } from "../records/record.ts";

/** Data that AutoCAD would refuse: `entmake` and `entmod` return nil for it. */
export class InvalidData extends CadproofError {
  constructor(message: string, suggestion = "") {
    super("invalid-value", message, suggestion);
  }
}

/** An edit that the geometry does not allow. The messages are AutoCAD's, so that commands can print them. */
export class CannotEdit extends CadproofError {
  constructor(message: string, suggestion = "") {
    super("cannot-edit", message, suggestion);
  }
}

/** The entity cannot take the shape that uneven scaling would give it. */
export class UnevenScaling extends CannotEdit {
  constructor(type: string) {
    super("Cannot scale nonuniformly", `A ${type} can only be moved, turned, mirrored or scaled evenly.`);
  }
}

export const cannotExplode = ({ type, handle }: DrawingRecord, why: string): CannotEdit =>
  new CannotEdit("1 was not able to be exploded.", `${type} ${handle} ${why}.`);

/** For a type that a CAD program can explode, and this one cannot. */
export function unsupportedExplode({ record }: { record: DrawingRecord }): never {
  throw new Unsupported(`exploding a ${record.type}`);
}
