import { resolve } from "node:path";
import { ReadableStream } from "node:stream/web";
import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { z } from "zod";
import { CadproofError, UsageError } from "../../base/errors.ts";
import { isForeignShare, isInside, realLocation } from "../../base/files.ts";
import { homePath } from "../../base/home.ts";
import { messages } from "../../base/messages/messages.ts";
import { inUserLanguage } from "../../base/schema-language.ts";
import type { Settings } from "../../base/settings.ts";

/** One HTTP route. The same definition serves the router and the OpenAPI document. */
export interface Route<Body = unknown> {
  method: "get" | "post" | "put" | "delete";
  /** The URL path, with `:name` for each parameter. */
  path: string;
  summary: string;
  /** The schema of a JSON body, or `FILE_BODY` for the bytes of a file. */
  body?: z.ZodType<Body>;
  query?: Readonly<Record<string, string>>;
  /** Handles a request. A result that is not a Response is sent as JSON, with `ok: true` unless it has its own `ok`. */
  handle(context: Context, body: Body): object | Promise<object>;
}

export const FILE_BODY: z.ZodType<Buffer<ArrayBuffer>> = z.custom<Buffer<ArrayBuffer>>();
export const MAX_JSON_MEGABYTES = 16;
export const MAX_FILE_MEGABYTES = 256;

const routeBy =
  (method: Route["method"]) =>
  <Body>(path: string, definition: Omit<Route<Body>, "method" | "path">): Route =>
    ({ method, path, ...definition }) as Route;

export const route = { get: routeBy("get"), post: routeBy("post"), put: routeBy("put"), delete: routeBy("delete") };

export const parameter = ({ req }: Context, name: string): string => req.param(name) ?? "";

/** The server state that every route may use. */
export interface Server {
  folder: string;
  /** Whether the server was started for the one person at this machine, who may open any folder in the workbench. */
  desktop: boolean;
  /** Returns the settings. They are read afresh each time, since the page can change them. */
  settings(): Settings;
}

/** Reads the request's body, counting its bytes against the limit, since a request need not declare its length. */
async function bodyBytes({ req, env }: Context, megabytes: number): Promise<Buffer> {
  const requireSize = (bytes: number): void => {
    if (bytes > megabytes * 2 ** 20) throw new CadproofError("too-large", messages().http.bodyTooLarge(megabytes));
  };
  requireSize(Number(req.header("content-length")));
  const parts: Uint8Array[] = [];
  let size = 0;
  // Reading Node's own stream avoids copying each chunk. It must stay open, so that a refusal can still be sent.
  for await (const part of (env as HttpBindings).incoming.iterator({ destroyOnReturn: false })) {
    size += part.length;
    requireSize(size);
    parts.push(part);
  }
  return Buffer.concat(parts);
}

export async function readBody(context: Context, schema: z.ZodType): Promise<unknown> {
  if (schema === FILE_BODY) return bodyBytes(context, MAX_FILE_MEGABYTES);
  const text = new TextDecoder().decode(await bodyBytes(context, MAX_JSON_MEGABYTES));
  let given: unknown;
  try {
    given = JSON.parse(text || "{}");
  } catch (error) {
    throw new UsageError("bad-request", messages().http.notJson(messages().libraries.reason(error)));
  }
  const parsed = schema.safeParse(given, inUserLanguage());
  if (parsed.success) return parsed.data;
  throw new UsageError("bad-request", ...messages().http.badBody(z.prettifyError(parsed.error)));
}

export const uploadsFolder = (...parts: string[]): string => homePath("uploads", ...parts);

export const servedFolders = (server: Server): string[] => [
  ...(server.settings().allowedFolders ?? [server.folder]),
  uploadsFolder(),
];

/** Lists the folders that the workbench may open. Returns undefined if it may open any. */
export function workbenchFolders(server: Server): string[] | undefined {
  return server.settings().allowedFolders ?? (server.desktop ? undefined : [server.folder]);
}

/** Resolves a path that a client gave, and throws unless it lies in one of `folders`. */
export function pathWithin(server: Server, folders: readonly string[] | undefined, given: string): string {
  const refusal = new CadproofError("not-allowed", ...messages().http.outsideFolders(given));
  if (given.includes("\0") || (folders && isForeignShare(resolve(server.folder, given), folders))) throw refusal;
  const path = realLocation(resolve(server.folder, given));
  if (folders?.every((folder) => !isInside(folder, path))) throw refusal;
  return path;
}

export const servedPath = (server: Server, given: string): string => pathWithin(server, servedFolders(server), given);

export function requireWritable(server: Server): void {
  if (server.settings().readOnly) throw new CadproofError("read-only", messages().http.readOnly);
}

/** Builds a response from binary parts. They are streamed, since a Response would copy any other kind of body. */
export function binaryReply(parts: readonly Uint8Array[], headers: Record<string, string> = {}): Response {
  const length = String(parts.reduce((sum, part) => sum + part.length, 0));
  return new Response(ReadableStream.from(parts) as BodyInit, {
    headers: {
      "content-type": "application/octet-stream",
      "content-length": length,
      "cache-control": "no-store",
      ...headers,
    },
  });
}

export const attachment = (bytes: Uint8Array, name: string): Response =>
  binaryReply([bytes], { "content-disposition": `attachment; filename*=UTF-8''${encodeURIComponent(name)}` });

const STATUSES: Readonly<Record<string, ContentfulStatusCode>> = {
  unauthorized: 401,
  forbidden: 403,
  "not-allowed": 403,
  "outside-allowed-folders": 403,
  "read-only": 403,
  "not-found": 404,
  "file-not-found": 404,
  "no-conversation": 404,
  "unknown-agent": 404,
  busy: 409,
  stale: 409,
  "change-pending": 409,
  "too-large": 413,
  internal: 500,
  io: 500,
  "no-model": 503,
};

export const statusOf = (code: string): ContentfulStatusCode =>
  STATUSES[code] ?? (code.startsWith("model") ? 502 : 400);
