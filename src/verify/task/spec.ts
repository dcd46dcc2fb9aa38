import { z } from "zod";
import { messages } from "../../base/messages/messages.ts";
import { ruleSchema } from "../rules/schema.ts";
import { TRIAL_NAMES } from "../trials/names.ts";

const LONGEST_TIMEOUT_SECONDS = 86_400;

const typedText = z.union([z.string(), z.number().transform(String)]);

const input = z.union(
  [
    typedText,
    z.strictObject({ select: z.string() }),
    z.strictObject({ pick: z.string() }),
    z.strictObject({ cancel: z.literal(true) }),
  ],
  { error: () => messages().verify.formOfInput },
);

const scopeRule = z.strictObject({
  action: z.enum(["add", "modify", "remove"]),
  select: z.string().min(1),
  props: z.array(z.string()).optional(),
});

const caseFields = {
  run: z.string().min(1).optional(),
  drawing: z.string().min(1).optional(),
  inputs: z.array(input).optional(),
};

/** The schema of task.yaml. Unknown keys are refused, since a misspelt `mayChange` would switch that check off. */
export const taskSpecSchema = z.strictObject({
  request: z.string().default(""),
  ...caseFields,
  target: z.string().optional(),
  timeout: z.coerce.number().positive().max(LONGEST_TIMEOUT_SECONDS).optional(),
  mayChange: z.array(scopeRule).optional(),
  seed: z.coerce.number().int().optional(),
  rules: z.array(ruleSchema).optional(),
  cases: z.array(z.strictObject({ name: typedText.optional(), ...caseFields })).optional(),
  conditions: z.partialRecord(z.enum(TRIAL_NAMES), z.enum(["require", "waive"])).optional(),
  unmeasurable: z.string().min(1).optional(),
});

export type TaskSpec = z.output<typeof taskSpecSchema>;
export type TaskInput = z.output<typeof input>;
export type ScopeRule = z.output<typeof scopeRule>;
