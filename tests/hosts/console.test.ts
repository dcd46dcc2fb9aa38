import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { realHost } from "../../src/hosts/real/connect.ts";
import { cadproof } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { hasShell, standInConsole } from "./stand-in/programs.ts";
import { addCircle, COUNT, evaluateIn, homeWith, planFile, verbsOn } from "./support.ts";

const isRunning = (pid) => {
  try {
    return process.kill(pid, 0) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "latin1"));
  } catch {
    return false;
  }
};

describe.skipIf(!hasShell)("the console host", () => {
  test.each([true, false])("runs Chinese code from an ASCII script (isolated: %s)", async (isolate) => {
    const cad = await standInConsole({ options: { isolate, folder: join(folderWith(), "张三") } });
    const code = `; 注释 (\n(defun 问候 (名) (princ "你好|%41;\n") (mapcar 'princ '(1 2)) (strcat "实时" 名))\n(问候 (cdr (assoc 1 (entget (entlast)))))`;
    const reply = await verbsOn(cad.settings)("lisp", { code, dwg: await planFile() });
    expect(reply).toMatchObject({ ok: true, value: '"实时客厅"', output: "你好|%41;\n12" });
    const [{ script, args, document, temp }] = cad.runs;
    expect(script).toMatch(/^([ -~]{1,2000}\r\n)+$/);
    expect(script).not.toMatch(/SECURELOAD|TRUSTEDPATHS|FILEDIA|\(load /i);
    expect(args.filter((arg) => /^\/\w+$/.test(arg))).toEqual(["/i", "/s", ...(isolate ? ["/isolate"] : [])]);
    expect(document.quitAnswer).toBe("yes");
    expect(existsSync(temp)).toBe(false);
  });

  test.each(["bricscad", "ZWCAD.exe", "gcad.exe"])("%s gets its own switch, and is told not to save", async (name) => {
    const cad = await standInConsole({ name });
    const code = "(vla-get-radius (vlax-ename->vla-object (entnext (entnext))))";
    expect(await verbsOn(cad.settings)("lisp", { code, dwg: await planFile() })).toMatchObject({ value: "2.0" });
    expect(cad.runs[0].document.quitAnswer).toBe("no");
  });

  test.each(["plan.dxf", "plan.dwg"])("verbs edit %s by patch, in its own format and with a .bak", async (name) => {
    const [cad, dwg] = [await standInConsole(), await planFile(name)];
    const [verb, original] = [verbsOn(cad.settings), readFileSync(dwg)];
    expect(await verb("status", { dwg })).toMatchObject({ host: "console", version: "2004", format: name.slice(-3) });
    const added = await verb("add", {
      parent: "/model",
      type: "text",
      props: { text: "卧室", position: "1,1", layer: "墙" },
    });
    expect(added).toMatchObject({ ok: true, changes: { added: 1 } });
    expect(await evaluateIn(dwg, `(cdr (assoc 1 (entget (handent "${added.handle}"))))`)).toBe('"卧室"');
    expect(await verb("set", { path: added.path, props: { height: 7 } })).toMatchObject({ changes: { modified: 1 } });
    expect(await verb("query", { selector: "text[height=7]" })).toMatchObject({ matched: 1 });
    expect(cad.runs).toHaveLength(3);
    expect(readFileSync(dwg, "latin1")).toContain("AC1018");
    expect(readFileSync(`${dwg}.bak`).equals(original)).toBe(true);
    await verb("undo", { steps: 2 });
    expect(readFileSync(dwg).equals(original)).toBe(true);
  });

  test("the program converts a drawing", async () => {
    const [cad, dwg] = [await standInConsole(), await planFile()];
    const as = join(dirname(dwg), "copy.dwg");
    expect(await verbsOn(cad.settings)("save", { dwg, as })).toMatchObject({ ok: true, version: "2004" });
    expect(cad.runs).toHaveLength(1);
    expect(await evaluateIn(as, COUNT)).toBe("3");
  });

  test("a patch that does not take, or a save in another format, leaves the file alone", async () => {
    const dwg = await planFile();
    const original = readFileSync(dwg);
    const ignoring = await standInConsole({ lisp: "(defun entmod (data) data)" });
    const reply = await verbsOn(ignoring.settings)("set", { dwg, path: "circle[color=1]", props: { radius: 9 } });
    expect(reply.error.message).toMatch(/a change did not take: group 40/);
    const lisp = `(setq own apply) (defun apply (f a) (own f (if (member "_V" a) (subst "_B" "16" a) a)))`;
    const converting = await standInConsole({ lisp });
    expect((await verbsOn(converting.settings)("add", { dwg, ...addCircle() })).error.message).toMatch(
      /saved 2004 binary-dxf/,
    );
    expect(readFileSync(dwg).equals(original)).toBe(true);
  });

  test("a drawing that did not open is not mistaken for the blank one", async () => {
    const dwg = join(folderWith({ "Drawing1.dwg": "AC1032 damaged" }), "Drawing1.dwg");
    const cad = await standInConsole();
    const reply = await verbsOn(cad.settings)("lisp", { dwg, code: '(command "_.POINT" "1,1")', save: true });
    expect(reply.error.code).toBe("wrong-drawing");
    expect(cad.runs[0].document.drawing.entities()).toEqual([]);
    expect(readFileSync(dwg, "utf8")).toBe("AC1032 damaged");
  });

  test("exit code 0 with no complete result is a failure, explained from the UTF-16 output", async () => {
    const cad = await standInConsole();
    const reply = await verbsOn(cad.settings)("lisp", { code: '(princ "开始") (command "_.RENDER")' });
    expect(reply.error).toMatchObject({ code: "host-failed", message: expect.stringMatching(/开始.*RENDER/) });
  });

  test("a hang at a prompt ends with the whole tree killed", async () => {
    const cad = await standInConsole({ options: { graceSeconds: 4 } });
    const reply = await verbsOn(cad.settings)("lisp", { code: '(getpoint "Where? ")', timeout: 1 });
    expect(reply.error).toMatchObject({ code: "host-timeout", message: expect.stringContaining("命令:") });
    await vi.waitFor(() => expect(cad.waiting().filter(isRunning)).toEqual([]));
    expect(readdirSync(cad.settings.hosts.console.folder)).toEqual([]);
  });

  test.each([true, false])(
    "answers are typed, and spare ones are not run as commands (isolated: %s)",
    async (isolate) => {
      const cad = await standInConsole({ options: { isolate } });
      const input = ["{pick: 1,2}", "名 称", "_.ERASE", "_ALL", ""];
      const reply = await verbsOn(cad.settings)("lisp", {
        code: "(list (getpoint) (getstring T))",
        input,
        dwg: await planFile(),
      });
      expect(reply).toMatchObject({ value: '((1.0 2.0 0.0) "名 称")', changes: { removed: 0 } });
    },
  );

  test("code that waits for a command to end does not take the script for one", async () => {
    const code = `(command "_.PLINE" "0,0" "1,1") (while (> (getvar 'cmdactive) 0) (command "")) (getvar "CMDACTIVE")`;
    const reply = await verbsOn((await standInConsole()).settings)("lisp", { code });
    expect(reply).toMatchObject({ value: "0", changes: { added: 1 } });
  });

  test("LAYER, which the console lacks, is called as -LAYER", async () => {
    const cad = await standInConsole();
    const code = '(command "_.layer" "_New" "LAYER" "") (cdr (assoc 2 (tblsearch "LAYER" "layer")))';
    expect(await verbsOn(cad.settings)("lisp", { code })).toMatchObject({ value: '"LAYER"' });
    expect(cad.runs[0].script).toContain("_.-layer");
  });

  test("a Lisp error names its form, and nothing is saved", async () => {
    const [cad, dwg] = [await standInConsole(), await planFile()];
    const code = '(setvar "OSMODE" 1) (entdel (entlast))\n(+ 1 nil)';
    const reply = await verbsOn(cad.settings)("lisp", { code, dwg, save: true });
    expect(reply).toMatchObject({ ok: false, error: { message: "bad argument type: numberp: nil", line: 2 } });
    expect(cad.runs[0].document.evaluate('(getvar "OSMODE")')).not.toBe("1");
    expect(await evaluateIn(dwg, COUNT)).toBe("3");
  });

  test.each([
    ["lisp", "(princ 1", "syntax"],
    ["lisp", "(vl-load-com) (vlax-get-acad-object)", "unsupported"],
    ["lisp", "(layoutlist)", "unsupported"],
    ["lisp", '(vl-file-delete "a.txt")', "needs-confirmation"],
    ["lisp", '(setvar "SECURELOAD" 0)', "needs-confirmation"],
    ["script", "_.LINE 0,0 1,1 \n_.SAVEAS 2013 other.dwg\n", "needs-confirmation"],
    ["script", "SECURELOAD 0\n", "needs-confirmation"],
    ["script", '(startapp\n"notepad")\n', "needs-confirmation"],
    ["script", "(princ\n", "syntax"],
  ])("%s %j is refused before the program starts", async (verb, code, refusal) => {
    const cad = await standInConsole();
    expect((await verbsOn(cad.settings)(verb, { code })).error.code).toBe(refusal);
    expect(cad.runs).toEqual([]);
  });

  test("the command line runs a script, confirms unsafe code, and doctor tries the host", async () => {
    const [cad, dwg] = [await standInConsole(), await planFile()];
    const options = { env: homeWith({ hosts: cad.settings.hosts }), cwd: folderWith() };
    writeFileSync(join(options.cwd, "a.scr"), "_.CIRCLE 0,0 5\r\n_.QSAVE\r\n_.QUIT\r\n");
    const ran = await cadproof(["script", "a.scr", "--host", "console", "--dwg", dwg, "--save"], options);
    expect(ran.stderr).toContain("1 added");
    expect(await evaluateIn(dwg, COUNT)).toBe("4");
    const unsafe = ["lisp", '(close (open "made.txt" "w"))', "--host", "console"];
    expect((await cadproof(unsafe, options)).stderr).toContain("--allow-unsafe");
    await cadproof([...unsafe, "--allow-unsafe"], options);
    expect(existsSync(join(options.cwd, "made.txt"))).toBe(true);
    expect((await cadproof(["doctor"], options)).stdout).toMatch(
      /console: AutoCAD .* answers.*not yet been run against a real CAD/s,
    );
  });
});

test("programs are found under Program Files, the newest first and none before 2014", async () => {
  const names = ["Autodesk/AutoCAD 2013", "Autodesk/AutoCAD 2020", "Autodesk/AutoCAD LT 2026", "Autodesk/AutoCAD 2025"];
  const files = [...names.map((name) => `${name}/accoreconsole.exe`), "Bricsys/BricsCAD V25/bricscad.exe"];
  const folder = folderWith(Object.fromEntries(files.map((file) => [file, ""])));
  vi.stubEnv("ProgramFiles", folder);
  onTestFinished(() => vi.unstubAllEnvs());
  const host = await realHost({ host: "console", hosts: { console: { powershell: join(folder, "none") } } });
  expect((await host.instances()).map(({ program }) => program)).toEqual(
    [3, 1, 2, 4].map((index) => join(folder, files[index])),
  );
});

test("a mistake in a host's settings is named", async () => {
  const verb = (host, options) => verbsOn({ host, hosts: { [host]: options } })("instances");
  expect((await verb("console", { programme: "a" })).error.message).toMatch(/hosts.console.*programme/);
  expect((await verb("console", { program: "missing.exe" })).error.message).toMatch(/no file missing.exe/);
  expect((await verb("mcp", { server: "a", tool: "b" })).error.message).toMatch(/mcpServers has no "a"/);
});
