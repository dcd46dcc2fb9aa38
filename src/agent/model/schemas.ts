import type { JSONSchema7, JSONSchema7Definition } from "@ai-sdk/provider";

const isSchema = (value: unknown): value is JSONSchema7 =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Flattens nested unions of JSON Schemas into one list of alternatives. */
const alternativesOf = (schemas: JSONSchema7[]): JSONSchema7Definition[] =>
  schemas.flatMap((each) => each.anyOf ?? each);

/**
 * Reduces a tool's schema to the subset of JSON Schema that every provider accepts. Kimi, for one, refuses a value with no type,
 * and a type beside a union. Dropping a constraint is safe, since cadproof validates the arguments itself.
 */
export function portableSchema(given: JSONSchema7Definition): JSONSchema7 {
  const {
    $schema: _dialect,
    const: only,
    propertyNames,
    oneOf,
    ...schema
  } = isSchema(given) ? given : ({} as JSONSchema7);
  const { type, anyOf = oneOf, properties, items, additionalProperties: others, description } = schema;
  if (schema.$ref || schema.allOf) return schema;
  if (anyOf && !properties)
    return {
      description,
      anyOf: alternativesOf(
        anyOf.map((each: JSONSchema7Definition) => portableSchema({ type, ...(each as JSONSchema7) })),
      ),
    };
  if (Array.isArray(type))
    return portableSchema({
      description,
      anyOf: type.map((each) => ({ ...schema, description: undefined, type: each })),
    });
  delete schema.anyOf;
  if (typeof only === "string") schema.enum = [only];
  const example = only ?? schema.enum?.[0] ?? schema.default ?? "";
  schema.type ??= properties ? "object" : items || Array.isArray(example) ? "array" : (typeof example as "string");
  if (schema.maximum === Number.MAX_SAFE_INTEGER) delete schema.maximum;
  if (schema.type === "array") schema.items = portableSchema([items].flat()[0] ?? {});
  const keys = (isSchema(propertyNames) && propertyNames.enum) || [];
  const members = [
    ...Object.entries(properties ?? {}),
    ...keys.map((key: unknown) => [String(key), others ?? {}] as const),
  ];
  if (members.length)
    schema.properties = Object.fromEntries(members.map(([name, member]) => [name, portableSchema(member)]));
  if (isSchema(others)) schema.additionalProperties = keys.length === 0;
  return schema;
}
