import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { realHost } from "../../src/hosts/real/connect.ts";
import { verifyOnHost } from "../../src/verify/host/verify.ts";
import { parseTask } from "../../src/verify/task/task.ts";
import { folderWith } from "../support/files.ts";
import { RED_TO_BLUE, TALLY } from "../support/tasks.ts";
import { hasPowerShell, standInLive } from "./stand-in/programs.ts";
import { addCircle, COUNT, planFile, verbsOn } from "./support.ts";

describe.skipIf(!hasPowerShell)("the live host, through PowerShell", () => {
  test("a change reaches a program that rejects every other call, once and as one undo step", async () => {
    const cad = await standInLive([await planFile()], { progId: "GStarCAD.Application" });
    const rejected = new Set();
    cad.rejects = (member) => !rejected.has(member) && rejected.add(member);
    expect(await verbsOn(cad.settings)("add", addCircle())).toMatchObject({ ok: true, changes: { added: 1 } });
    expect(rejected).toContain("SendCommand");
    expect(cad.sent).toEqual([expect.stringMatching(/^\([^\r\n]*\) $/), expect.any(String)]);
    const [document] = cad.documents;
    document.type(cad.sent[1]);
    expect([document.evaluate(COUNT), document.evaluate(`(command "_.U") ${COUNT}`)]).toEqual(["4", "3"]);
  });

  test("a busy program, or none, is told apart and sent nothing", async () => {
    const cad = await standInLive([undefined], { options: { busySeconds: 0.3 } });
    cad.isBusy = true;
    expect((await verbsOn(cad.settings)("status")).error.code).toBe("host-busy");
    const other = { ...cad.settings, hosts: { live: { powershell: cad.powershell, product: "zwcad" } } };
    expect((await verbsOn(other)("status")).error.code).toBe("host-not-running");
    expect(cad.sent).toEqual([]);
  });

  test("documents are listed, opened and closed, but never with unsaved work", async () => {
    const [cad, path] = [await standInLive([undefined]), await planFile()];
    const verb = verbsOn(cad.settings);
    cad.documents[0].evaluate('(command "_.POINT" "1,1")');
    expect(await verb("add", { parent: "/documents", props: { path } })).toMatchObject({ props: { file: path } });
    expect((await verb("instances")).instances).toEqual([
      {
        host: "live",
        program: "AutoCAD.Application",
        version: "25.0",
        documents: [path, "Drawing1.dwg"],
        active: path,
      },
    ]);
    expect((await verb("remove", { path: "/document[@name=Drawing1.dwg]" })).error.code).toBe("host-unsaved");
    expect(cad.documents).toHaveLength(2);
  });

  test("a script is typed only once the guard has allowed it", async () => {
    const cad = await standInLive([undefined]);
    const script = { code: "_.CIRCLE 0,0 5\n_.POINT 1,1", save: true };
    expect(await verbsOn(cad.settings)("script", script)).toMatchObject({ ok: true, changes: { added: 2 } });
    const [document] = cad.documents;
    cad.rejects = () => void (cad.sent.length === 3 && document.evaluate(`(vl-bb-set '*cadproof-guard* "read-only")`));
    expect((await verbsOn(cad.settings)("script", script)).error.code).toBe("read-only");
    expect([cad.sent.length, document.evaluate(COUNT)]).toEqual([4, "2"]);
  });

  test("answers that an error leaves over are not typed into the drawing", async () => {
    const cad = await standInLive([await planFile()]);
    const reply = await verbsOn(cad.settings)("lisp", {
      code: "(getint) (car 1)",
      input: ["1", "_.ERASE", "_ALL", ""],
    });
    expect([reply.error.code, cad.documents[0].evaluate(COUNT)]).toEqual(["lisp-error", "3"]);
  });

  test("verification opens a copy, and closes it", async () => {
    const path = await planFile();
    const cad = await standInLive([path]);
    const { main, checks, ...spec } = RED_TO_BLUE;
    const task = parseTask({
      spec: { ...spec, run: "(c:go)", drawing: path },
      main,
      checks: TALLY + checks.replace(/3(?= \(| c)/g, "4"),
    });
    const result = await verifyOnHost(await realHost(cad.settings), task, { level: "quick" });
    expect(result).toMatchObject({ verdict: "verified", host: "live", changes: { modified: 4 } });
    expect(cad.documents.map((document) => [document.path, document.drawing.revision - document.savedAt])).toEqual([
      [path, 0],
    ]);
  });

  test("a copy is closed although saving it has changed its name", async () => {
    const cad = await standInLive([await planFile()]);
    expect(await verbsOn(cad.settings)("save", { as: join(folderWith(), "out.dwg") })).toMatchObject({
      version: "2004",
    });
    expect(cad.documents).toHaveLength(1);
  });

  test("the registry finds a console on another drive", async () => {
    const folder = folderWith({ "软件/AutoCAD 2024/accoreconsole.exe": "" });
    const { powershell } = await standInLive([], {
      registry: [join(folder, "软件/AutoCAD 2024"), join(folder, "gone")],
    });
    const host = await realHost({ host: "console", hosts: { console: { powershell } } });
    expect(await host.instances()).toMatchObject([{ program: join(folder, "软件/AutoCAD 2024/accoreconsole.exe") }]);
  });
});
