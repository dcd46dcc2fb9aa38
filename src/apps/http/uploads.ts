import type { Context } from "hono";
import { newId } from "../../agent/store/json-files.ts";
import { UsageError } from "../../base/errors.ts";
import { writeAtomically } from "../../base/files.ts";
import { messages } from "../../base/messages/messages.ts";
import { FILE_BODY, type Route, route, uploadsFolder } from "./route.ts";

const LONGEST_NAME = 70;

/** The last part of a name, in a form that any file system takes. */
export function safeName(given: string): string {
  const name = given
    .replace(/^.*[\\/]/s, "")
    .replace(/[<>:"|?*\p{Cc}]/gu, "_")
    .replace(/^[. ]+|[. ]+$/g, "");
  if (!name) throw new UsageError("bad-request", ...messages().http.unnamedFile);
  return [...name.replace(/^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i, "_$&")].slice(-LONGEST_NAME).join("");
}

/** The body itself with `?name=`, or the first file of a form. */
export async function uploadedFile(
  { req }: Context,
  body: Buffer<ArrayBuffer>,
): Promise<{ name: string; bytes: Uint8Array }> {
  const type = req.header("content-type") ?? "";
  if (!type.startsWith("multipart/form-data")) return { name: safeName(req.query("name") ?? ""), bytes: body };
  const form = await new Response(body, { headers: { "content-type": type } }).formData().catch(() => new FormData());
  const file = [...form.values()].find((part) => part instanceof File);
  if (!file) throw new UsageError("bad-request", messages().http.formWithoutFile);
  return { name: safeName(req.query("name") ?? file.name), bytes: new Uint8Array(await file.arrayBuffer()) };
}

export const uploadRoute: Route = route({
  method: "post",
  path: "/uploads",
  summary: "Store a file, and get the path to name it by in other requests.",
  body: FILE_BODY,
  query: { name: "The file's name." },
  async handle(context, body) {
    const { name, bytes } = await uploadedFile(context, body);
    const path = uploadsFolder(newId(), name);
    writeAtomically(path, bytes);
    return { path, name, bytes: bytes.length };
  },
});
