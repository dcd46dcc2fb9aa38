// The `rules` of task.yaml: statements that are true of any drawing. docs/rules.md describes them.
import { z } from "zod";

const scalar = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const oneOrMany = <Item extends z.ZodType>(item: Item) =>
  z.union([z.array(item), item.transform((one): z.output<Item>[] => [one])]);
const values = z.record(z.string(), scalar);
const aggregate = z.strictObject({
  sum: scalar.optional(),
  min: scalar.optional(),
  max: scalar.optional(),
  count: scalar.optional(),
  of: z.string().optional(),
});

export const ruleSchema = z.strictObject({
  each: z.string().min(1).optional(),
  for: z.string().min(1).optional(),
  where: scalar.optional(),
  everywhere: z.boolean().optional(),
  groupBy: oneOrMany(scalar).optional(),
  order: oneOrMany(scalar).optional(),
  within: z.coerce.number().nonnegative().optional(),
  becomes: values.optional(),
  keeps: oneOrMany(z.string()).optional(),
  removed: z.literal(true).optional(),
  open: z.literal(true).optional(),
  adds: oneOrMany(values).optional(),
  result: z.union([scalar, aggregate]).optional(),
  prints: scalar.optional(),
  lines: scalar.optional(),
  file: z.string().min(1).optional(),
  heading: oneOrMany(scalar).optional(),
  row: oneOrMany(scalar).optional(),
  answer: z.coerce.number().int().positive().optional(),
  accepts: oneOrMany(scalar).optional(),
});

export type Rule = z.output<typeof ruleSchema>;

/** Returns a rule's selector. The keys `each` and `for` are synonyms. */
export const subjectSelector = (rule: Rule): string | undefined => rule.each ?? rule.for;

/** Returns the formula of a rule's `result`. `{sum: length, of: S}` is short for `sum(length, "S")`. */
export function resultFormula({ result }: Rule): string | undefined {
  if (typeof result !== "object") return result;
  const { of, count, ...others } = result;
  const [name, formula] = Object.entries(others)[0] ?? [];
  return name ? `${name}(${formula}, ${JSON.stringify(of ?? "")})` : `count(${JSON.stringify(of ?? count ?? "")})`;
}
