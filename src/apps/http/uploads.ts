import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Context } from "hono";
import { namesIn, newId } from "../../agent/store/json-files.ts";
import { UsageError } from "../../base/errors.ts";
import { realLocation, writeAtomically } from "../../base/files.ts";
import { messages } from "../../base/messages/messages.ts";
import { historyFolderOf } from "../../storage/file-history.ts";
import { FILE_BODY, type Route, route, uploadsFolder } from "./route.ts";
import { filesUnder } from "./workbench/project-files.ts";

const LONGEST_NAME = 70;
export const UPLOAD_DAYS = 7;
const DAY_MILLISECONDS = 86_400_000;

const temporaryUploads = (...parts: string[]): string => uploadsFolder("temporary", ...parts);

/** Deletes each upload in whose folder nothing has been written for a week, with its undo history. */
function clearOldUploads(): void {
  const oldest = Date.now() - UPLOAD_DAYS * DAY_MILLISECONDS;
  for (const id of namesIn(temporaryUploads())) {
    const folder = temporaryUploads(id);
    try {
      const files = filesUnder(folder).map((name) => join(folder, name));
      if ([folder, ...files].some((path) => statSync(path).mtimeMs > oldest)) continue;
      for (const path of [...files.map((file) => historyFolderOf(realLocation(file))), folder])
        rmSync(path, { recursive: true, force: true });
    } catch {
      // Another program holds the upload, or another server has deleted it. It is tried again tomorrow.
    }
  }
}

/** Clears old uploads now and every day. Returns a function that stops it. */
export function keepUploadsClear(): () => void {
  clearOldUploads();
  const timer = setInterval(clearOldUploads, DAY_MILLISECONDS).unref();
  return () => clearInterval(timer);
}

/** Returns the last part of a file's path, in a form that any file system accepts. */
export function safeName(given: string): string {
  const name = given
    .replace(/^.*[\\/]/s, "")
    .replace(/[<>:"|?*\p{Cc}]/gu, "_")
    .replace(/^[. ]+|[. ]+$/g, "");
  if (!name) throw new UsageError("bad-request", ...messages().http.unnamedFile);
  return [...name.replace(/^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i, "_$&")].slice(-LONGEST_NAME).join("");
}

/** Extracts an uploaded file: the body itself if the URL has `?name=`, or else the first file of a form. */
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

export const uploadRoute: Route = route.post("/uploads", {
  summary: "Store a file for a week, and get the path to name it by in other requests.",
  body: FILE_BODY,
  query: { name: "The file's name." },
  async handle(context, body) {
    const { name, bytes } = await uploadedFile(context, body);
    const path = temporaryUploads(newId(), name);
    writeAtomically(path, bytes);
    return { path, name, bytes: bytes.length };
  },
});
