import { spawn } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { createEntity } from "../../src/drawing/objects/index.ts";
import { blankDrawing, openDrawing } from "../../src/storage/open.ts";
import { encodeDrawing } from "../../src/storage/save.ts";
import { folderWith } from "../support/files.ts";

export async function planBytes(color = 1) {
  const drawing = blankDrawing();
  createEntity(drawing, "line", { start: "0,0", end: "10,0", color });
  return (await encodeDrawing(drawing, "dxf")).bytes;
}

/** Doing this twice shows. It takes a moment, so that a kill finds work under way. */
export const STAMP = `(setq until (+ (getvar "MILLISECS") 40)) (while (< (getvar "MILLISECS") until)) (command "_.CIRCLE" "0,0" 5)`;

export async function folderOfPlans(count, files = {}) {
  const bytes = await planBytes();
  const plans = Array.from({ length: count }, (_, index) => [`plans/${String(index).padStart(2, "0")}.dxf`, bytes]);
  return folderWith({ ...Object.fromEntries(plans), "stamp.lsp": STAMP, ...files });
}

export const namesIn = (folder, extension) =>
  readdirSync(join(folder, "plans")).filter((name) => name.endsWith(extension));

export async function typesIn(path) {
  return (await openDrawing(path)).entities().map(({ type }) => type);
}

/** Each plan has exactly one stamp, and its .bak is the original. */
export async function stampedOnce(folder) {
  const original = await planBytes();
  const states = namesIn(folder, ".dxf").map(async (name) => {
    const path = join(folder, "plans", name);
    return (
      (await typesIn(path)).join() === "LINE,CIRCLE" &&
      (await typesIn(`${path}.bak`)).join() === "LINE" &&
      readFileSync(`${path}.bak`).length === original.length
    );
  });
  return (await Promise.all(states)).every(Boolean);
}

/** Starts a program that is killed when the test ends. `said` is all its output so far. */
export function start(program, args, cwd) {
  const child = spawn(program, args, { cwd });
  const exited = new Promise((done) => child.on("exit", done));
  const running = {
    said: "",
    exited,
    kill(signal = "SIGKILL") {
      child.kill(signal);
      return exited;
    },
  };
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => {
      running.said += text;
    });
  }
  onTestFinished(async () => void (await running.kill()));
  return running;
}

export const PATIENTLY = { timeout: 90_000, interval: 10 };
