import type { Context } from "hono";
import { z } from "zod";
import { parameter, type Server } from "../route.ts";
import { safeName } from "../uploads.ts";
import type { Project } from "./project.ts";
import { Projects } from "./projects.ts";
import { Viewing } from "./viewing.ts";

/** The state that the workbench's routes share. */
export class Workbench {
  readonly projects = new Projects();
  readonly viewing = new Viewing();

  constructor(readonly server: Server) {}

  project(context: Context): Project {
    return this.projects.get(parameter(context, "project"));
  }

  close(): void {
    this.projects.stopAll();
    this.viewing.close();
  }
}

export const PENDING_CHOICE = {
  replaces: z
    .string()
    .optional()
    .describe("The pending change's id. The work starts without it, and its own change replaces it."),
  continues: z
    .string()
    .optional()
    .describe("The pending change's id. The work starts with it, and its own change includes it."),
};

export const ATTACHED_FILES = z.array(z.strictObject({ name: z.string(), base64: z.base64() })).default([]);

export const attachedFiles = (files: z.output<typeof ATTACHED_FILES>): { name: string; bytes: Buffer }[] =>
  files.map(({ name, base64 }) => ({ name: safeName(name), bytes: Buffer.from(base64, "base64") }));
