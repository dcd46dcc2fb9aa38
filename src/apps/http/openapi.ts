import { z } from "zod";
import { packageVersion } from "../../base/package.ts";
import { FILE_BODY, type Route } from "./route.ts";

const failure = z.object({
  ok: z.literal(false),
  error: z.object({ code: z.string(), message: z.string(), suggestion: z.string() }),
});

function jsonContent(schema: z.ZodType): object {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  return { "application/json": { schema: rest } };
}

function operation({ method, path, summary, body, query = {} }: Route): object {
  const schema = { type: "string" };
  const inPath = (path.match(/(?<=:)\w+/g) ?? []).map((name) => ({ name, in: "path", required: true, schema }));
  const inQuery = Object.entries(query).map(([name, description]) => ({ name, in: "query", description, schema }));
  return {
    operationId: method + path.replace(/\W+(\w)/g, (_, letter: string) => letter.toUpperCase()),
    summary,
    parameters: [...inPath, ...inQuery],
    requestBody: body && { content: body === FILE_BODY ? { "application/octet-stream": {} } : jsonContent(body) },
    responses: { 200: { description: "The result." }, default: { $ref: "#/components/responses/Failure" } },
  };
}

export function openApiDocument(routes: readonly Route[]): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) {
    const path = route.path.replace(/:(\w+)/g, "{$1}");
    paths[path] = { ...paths[path], [route.method]: operation(route) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "cadproof", version: packageVersion() },
    security: [{}, { token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      responses: { Failure: { description: "Why the request failed.", content: jsonContent(failure) } },
    },
  };
}
