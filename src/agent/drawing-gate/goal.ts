// The goal of a request to change a drawing: what must become true, and what may be touched.
import { z } from "zod";
import { UPKEEP } from "../../verbs/upkeep/actions.ts";
import { taskSpecSchema } from "../../verify/task/task.ts";

const DEFAULT_TOLERANCE = 1e-6;
const WIDEST_TOLERANCE = 0.01;

const props = z.record(z.string(), z.unknown()).optional();

const measurementSchema = z.object({
  measure: z.enum(["count", "area", "length", "distance"]),
  selector: z.string(),
  props: props.describe("As for the measure verb: unit, to"),
  value: z.number(),
  tolerance: z.number().min(0).max(WIDEST_TOLERANCE).default(DEFAULT_TOLERANCE).describe("A fraction of the value"),
});

export const checkSchema = z.object({
  action: z.string().describe("An action of the check verb: overlap, adjacent, inside"),
  selector: z.string(),
  props: props.describe("with, gap, boundary"),
});

/** Rules get a loose schema here to save tokens, since the prompt explains their form. They are validated when used. */
export const looseRulesSchema = z.array(z.record(z.string(), z.unknown())).default([]);

const upkeepSchema = z.object({
  action: z.enum(["import", ...Object.keys(UPKEEP)]),
  path: z.string().default("/").describe("For import, the table's file"),
  props,
});

export const goalSchema = z.object({
  summary: z.string().min(1).describe("What must become true, in a sentence or two in the user's language"),
  rules: looseRulesSchema,
  expect: z.array(measurementSchema).default([]),
  checks: z.array(checkSchema).default([]),
  upkeep: z.array(upkeepSchema).optional(),
  mayChange: taskSpecSchema.shape.mayChange.unwrap(),
  unmeasurable: z.string().min(1).optional().describe("Only if a part of the request needs a person's eye: which part"),
});

export type Measurement = z.output<typeof measurementSchema>;
export type GeometryCheck = z.output<typeof checkSchema>;
export type Upkeep = z.output<typeof upkeepSchema>;
export type Goal = z.output<typeof goalSchema>;
