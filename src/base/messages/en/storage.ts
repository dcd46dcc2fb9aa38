import { problem } from "../problem.ts";

export const storage = {
  drawingTooLarge: (path: string, bytes: number, limit: number) =>
    problem(`${path} has ${bytes} bytes; the limit is ${limit}.`, "Split the drawing."),
};
