// A stand-in for a real CAD program: our engine with real files, and the commands that write drawings.

import { appendFileSync, existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { askName, askText, confirm } from "../../../src/autocad/commands/prompts/ask.ts";
import { runQueuedScripts, runScript } from "../../../src/autocad/commands/script.ts";
import { COMMANDS } from "../../../src/autocad/commands/table.ts";
import { openSession } from "../../../src/autocad/open-session.ts";
import { Sandbox } from "../../../src/autocad/sandbox.ts";
import { parseTarget } from "../../../src/base/target.ts";
import { releaseOf } from "../../../src/formats/versions.ts";
import { prin1 } from "../../../src/lisp/printer.ts";
import { readDwg, writeDwg } from "../../../src/storage/dwg/codec.ts";
import { readDxf } from "../../../src/storage/dxf/read.ts";
import { writeDxf } from "../../../src/storage/dxf/write.ts";
import { blankDrawing } from "../../../src/storage/open.ts";

const SECONDS = 20;

class Disk extends Sandbox {
  constructor(folder) {
    super({ readFolders: [folder] });
  }
  at = (path) => resolve(this.workingFolder, path.replaceAll("\\", "/"));
  find = (path) => (existsSync(this.at(path)) ? this.at(path) : undefined);
  read = (path) => this.find(path) && readFileSync(this.at(path));
  status(path) {
    const stats = statSync(this.at(path), { throwIfNoEntry: false });
    return stats && { isFolder: stats.isDirectory(), size: stats.size, modified: stats.mtime };
  }
  write(path, bytes, append) {
    if (!existsSync(dirname(this.at(path)))) return false;
    (append ? appendFileSync : writeFileSync)(this.at(path), bytes);
    return true;
  }
  remove(path) {
    const existed = existsSync(this.at(path));
    rmSync(this.at(path), { force: true });
    return existed;
  }
}

/** It writes only the release that the drawing has, so asking for any other is a fault in the script. */
function requireRelease({ drawing }, release) {
  if (release !== releaseOf(drawing.version)) throw new Error(`asked for ${release}`);
}

function* askDxf(session) {
  for (;;) {
    const answer = yield* askText("Enter decimal places of accuracy (0 to 16) or [Objects/Version/Binary] <16>", false);
    if (answer === "16" || answer === "_B") return () => writeDxf(session.drawing, answer === "_B").bytes;
    if (answer !== "_V") throw new Error(`DXFOUT got ${answer}`);
    requireRelease(session, yield* askText("Enter DXF file format", false));
  }
}

COMMANDS.set("DXFOUT", function* (session) {
  const path = yield* askName("Save drawing as");
  const encode = yield* askDxf(session);
  // A real program uses up handles as it writes, so new entities never get those that the snapshot would give.
  for (let count = 0; count < 3; count++) session.drawing.remove(session.drawing.addObject("XRECORD", []));
  const bytes = encode();
  session.files.write(path, bytes, false);
});

COMMANDS.set("SAVEAS", function* (session) {
  const format = yield* askText("Enter file format", false);
  if (format !== "DXF") requireRelease(session, format);
  const encode = format === "DXF" ? yield* askDxf(session) : () => writeDwg(session.drawing).bytes;
  const path = yield* askName("Save drawing as");
  if (session.files.find(path) && !(yield* confirm("Do you want to replace it?", false))) return;
  session.files.write(path, encode(), false);
  session.savedAt = session.drawing.revision;
  session.drawing.path = path;
});

COMMANDS.set("QUIT", function* (session) {
  session.quitAnswer = (yield* confirm("Really?", false)) ? "yes" : "no";
});

export function openDocument(path, { target = "autocad-2025", folder = undefined, lisp = "", locale = "ENU" } = {}) {
  const bytes = path && readFileSync(path);
  const drawing = path ? (/\.dwg$/i.test(path) ? readDwg : readDxf)(bytes, path) : blankDrawing();
  drawing.path = path;
  const files = new Disk(folder ?? process.env.CADPROOF_TEST_SCRATCH);
  const session = openSession({ drawing, target: parseTarget(target), files });
  session.variables.provide("SYSCODEPAGE", () => "ANSI_936");
  session.variables.provide("LOCALE", () => locale);
  session.variables.provide("TDCREATE", () => 2461000.5);
  session.savedAt = drawing.revision;
  const runtime = session.createRuntime();
  const timed = (job) => {
    runtime.deadline = performance.now() + SECONDS * 1000;
    return job();
  };
  runtime.evalText(lisp);
  return Object.assign(session, {
    path: path ?? "Drawing1.dwg",
    evaluate: (text) => timed(() => prin1(runtime.evalText(text))),
    /** Gives the error that dropped the rest of the text, if any did. */
    type(text) {
      try {
        timed(() => runScript(session, text, "typed.scr"));
        runQueuedScripts(session);
      } catch (error) {
        return error;
      }
    },
  });
}
