import { z } from "zod";
import { parseTask } from "../../verify/task/task.ts";
import { verifyTask } from "../../verify/verify.ts";
import { type Route, route, type Server, servedPath } from "./route.ts";

export const verifyRoute = (server: Server): Route =>
  route.post("/verify", {
    summary: "Verify a routine from the three texts of a task. For a task folder, use /verbs/verify.",
    body: z.strictObject({
      task: z.union([z.string(), z.record(z.string(), z.unknown())]).describe("task.yaml, as text or as an object."),
      main: z.string(),
      checks: z.string(),
      level: z.enum(["quick", "full"]).optional(),
    }),
    handle({ req }, { task: spec, main, checks, level }) {
      const task = parseTask({ spec, main, checks, folder: server.folder });
      for (const { drawing } of task.cases) if (drawing) servedPath(server, drawing);
      // The server's folder may hold keys, so the routine gets no folder to read.
      return verifyTask({ ...task, folder: undefined }, { level, signal: req.raw.signal });
    },
  });
