// A CAD program that is already running, reached through Windows PowerShell and COM.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { CadproofError, UsageError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { textForm } from "../../storage/patch/lisp-text.ts";
import { callBridge } from "./bridge.ts";
import type { Host, HostSettings } from "./host.ts";
import { hostOptions, type Product } from "./options.ts";

const PROG_IDS: Readonly<Record<Product, string[]>> = {
  autocad: ["AutoCAD.Application"],
  bricscad: ["BricscadApp.AcadApplication"],
  zwcad: ["ZWCAD.Application"],
  gstarcad: ["GCAD.Application", "GStarCAD.Application"],
};

interface Listed {
  instances: { progId: string; version: string; documents: string[]; active: string }[];
}

/**
 * Builds the one line that is typed into the CAD program. It ends in a space, since a line break would repeat the last command.
 * It deletes the request as it reads it, so one that is sent twice, or too late, does nothing.
 */
function lineThatRuns(path: string): string {
  const file = JSON.stringify(path.replaceAll("\\", "/"));
  const read = `(while (setq cp:line (read-line cp:file)) (setq cp:lines (cons cp:line cp:lines))) (close cp:file)`;
  const run = `(if (vl-file-delete ${file}) (foreach cp:line (reverse cp:lines) (eval (read cp:line))))`;
  return `((lambda (cp:file / cp:line cp:lines) (if cp:file (progn ${read} ${run})) (princ)) (open ${file} "r")) `;
}

export function liveHost(settings: HostSettings): Host {
  const options = hostOptions("live", settings);
  const { powershell, product, progId, busySeconds, graceSeconds } = options;
  if (process.platform !== "win32" && !settings.hosts?.live?.powershell)
    throw new UsageError("host-missing", ...messages().hosts.liveNeedsWindows);
  const progIds = progId ? [progId] : product ? PROG_IDS[product] : Object.values(PROG_IDS).flat();
  const call = <Reply>(request: Record<string, unknown>, signal: AbortSignal): Promise<Reply | undefined> =>
    callBridge<Reply>(powershell, { progIds, busySeconds, ...request }, signal);
  const ask = async <Reply>(request: Record<string, unknown>): Promise<Reply> => {
    const reply = await call<Reply>(request, AbortSignal.timeout(Math.ceil((busySeconds + graceSeconds) * 1000)));
    if (reply) return reply;
    throw new CadproofError("host-busy", ...messages().hosts.noAnswer);
  };
  return {
    name: "live",
    options,
    opensCopies: true,
    isAttended: true,
    capacity: 1,
    async instances() {
      const { instances } = await ask<Listed>({ action: "list" });
      return instances.map(({ progId: program, ...rest }) => ({ host: "live", program, ...rest }));
    },
    closeDocument: (document) => ask({ action: "close", document }),
    async deliver({ folder, token, lines, typed, writeScript, copy, document, finished, signal }) {
      const request = join(folder, "request.txt");
      // The script is started only if `*cp:going*` says that the request was not refused.
      const script = typed ? [`(if *cp:going* (command "_.SCRIPT" ${textForm(writeScript(typed))}))`] : [];
      writeFileSync(request, `${[...lines, ...script].join("\r\n")}\r\n`);
      try {
        await call({ action: "send", document: copy ?? document, line: lineThatRuns(request) }, signal);
        // The result file is awaited, since SendCommand returns as soon as the code asks for input.
        await finished;
      } finally {
        if (copy) await ask({ action: "close", token }).catch(() => {});
      }
      return undefined;
    },
  };
}
