// Helpers that define a named property (a prop) in terms of group codes.

import { type TagValue, tagsOf } from "../../formats/tags.ts";
import { ocsToWorld, worldToOcs } from "../../geometry/matrix.ts";
import { type Vec3, vec3 } from "../../geometry/vector.ts";
import type { Drawing } from "../drawing.ts";
import type { DrawingRecord } from "../records/record.ts";
import { normalTag } from "../shapes/curve.ts";
import { storedValues } from "./fields.ts";
import { readField } from "./layout.ts";
import type { Draft, Prop, PropKind, PropValue, Subject, ValueType } from "./types.ts";
import { INHERITED_LINEWEIGHTS } from "./values.ts";

export type Extras = Partial<Prop>;

export const fieldOf = (subject: Subject, code: number): TagValue | undefined =>
  readField(subject.schema, subject.tags, code);
export const numberOf = (subject: Subject, code: number): number => Number(fieldOf(subject, code) ?? 0);
export const stringOf = (subject: Subject, code: number): string => String(fieldOf(subject, code) ?? "");
export const pointOf = (subject: Subject, code: number): Vec3 => vec3((fieldOf(subject, code) ?? []) as Vec3);
export const normalDegrees = (degrees: number): number =>
  degrees >= 0 && degrees < 360 ? degrees : ((degrees % 360) + 360) % 360;

function field(
  type: ValueType,
  kind: PropKind,
  code: number,
  get: (subject: Subject, code: number) => PropValue,
): Prop {
  return {
    type,
    kind,
    codes: [code],
    get: (subject) => get(subject, code),
    set: (draft, value: TagValue) => draft.put(code, value),
  };
}

export const size = (code: number, extras?: Extras): Prop => ({
  ...field("number", "size", code, numberOf),
  ...extras,
});
export const number = (code: number, extras?: Extras): Prop => size(code, { kind: "other", ...extras });
export const integer = (code: number, extras?: Extras): Prop => number(code, { type: "integer", ...extras });
export const text = (code: number, extras?: Extras): Prop => ({
  ...field("string", "text", code, stringOf),
  ...extras,
});
/** Defines a prop for a name: text that is compared without regard to case. */
export const name = (code: number, extras?: Extras): Prop => text(code, { type: "name", kind: "other", ...extras });
export const point = (code: number, extras?: Extras): Prop => ({
  ...field("point", "position", code, pointOf),
  ...extras,
});

export function angle(code: number, extras?: Extras): Prop {
  const set = (draft: Draft, degrees: number): void => draft.put(code, normalDegrees(degrees));
  return { ...field("angle", "angle", code, numberOf), set, ...extras };
}

/** Defines a prop for a point that is stored in the entity's own coordinate system (OCS). */
export function ocsPoint(code: number, extras?: Extras): Prop {
  return point(code, {
    get: (subject) => ocsToWorld(pointOf(subject, code), normalTag(subject.tags)),
    set: (draft, value: Vec3) => draft.put(code, worldToOcs(value, normalTag(draft.tags))),
    ...extras,
  });
}

export function points(code: number, extras?: Extras): Prop {
  return {
    type: "points",
    kind: "position",
    codes: [code],
    repeated: true,
    get: (subject) => storedValues<Vec3>(subject.tags, code).map(vec3),
    set: (draft, values: Vec3[]) => draft.putRun(code, tagsOf(code, values)),
    ...extras,
  };
}

/** Defines a boolean prop that is true when the `mask` bits are set, or with `inverted` when they are clear. */
export function flag(code: number, mask: number, extras?: Extras, inverted = false): Prop {
  return {
    type: "boolean",
    kind: "other",
    codes: [code],
    mask,
    get: (subject) => ((numberOf(subject, code) & mask) !== 0) !== inverted,
    set: (draft, on: boolean) => draft.putBits(code, mask, on !== inverted),
    ...extras,
  };
}

export function choiceNumber(choices: Readonly<Record<number, string>>, chosen: PropValue): number {
  return Number(Object.entries(choices).find(([, option]) => option === chosen)?.[0] ?? chosen);
}

export function choice(code: number, choices: Readonly<Record<number, string>>, extras?: Extras): Prop {
  return {
    type: "choice",
    kind: "other",
    codes: [code],
    choices,
    get: (subject) => choices[numberOf(subject, code)] ?? numberOf(subject, code),
    set: (draft, chosen: string) => draft.put(code, choiceNumber(choices, chosen)),
    ...extras,
  };
}

export function lineWeight(): Prop {
  return {
    type: "lineweight",
    kind: "other",
    codes: [370],
    activex: "Lineweight",
    get: (subject) => INHERITED_LINEWEIGHTS[numberOf(subject, 370)] ?? numberOf(subject, 370) / 100,
    set: (draft, weight: number | string) =>
      draft.put(
        370,
        typeof weight === "number" ? Math.round(weight * 100) : choiceNumber(INHERITED_LINEWEIGHTS, weight),
      ),
  };
}

/** Defines a prop whose value is computed from others. */
export function derived(type: ValueType, get: (subject: Subject) => PropValue, extras?: Extras): Prop {
  return { type, kind: "other", codes: [], derived: true, get, ...extras };
}

export const readOnly = (prop: Prop): Prop => ({ ...prop, set: undefined });

/** Defines a prop that is stored in many groups or in other records, and so is set after the record is written. */
export function indirect<Value>(
  type: ValueType,
  get: (subject: Subject) => PropValue,
  set: (drawing: Drawing, record: DrawingRecord, value: Value) => void,
  extras?: Extras,
): Prop {
  const later = ({ drawing, afterwards }: Draft, value: Value): void =>
    void afterwards.push((record) => set(drawing, record, value));
  return derived(type, get, { set: later, ...extras });
}
