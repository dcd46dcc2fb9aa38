import { spawn, spawnSync } from "node:child_process";
import { readdirSync, readFileSync, watch } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createEntity } from "../../../src/drawing/objects/index.ts";
import { blankDrawing, openDrawing } from "../../../src/storage/open.ts";
import { encodeDrawing } from "../../../src/storage/save.ts";
import { CLI, cadproof } from "../../support/cli.ts";
import { folderWith } from "../../support/files.ts";
import { call, modelServer } from "../../support/model-server.ts";

/** For each kind of work. CADPROOF_TEST_KILLS=67 makes about 200 in all. */
const KILLS = Number(process.env.CADPROOF_TEST_KILLS ?? 2);
const LINES = 5000;

const drawing = blankDrawing();
for (let x = 0; x < LINES; x++) createEntity(drawing, "line", { start: [x, 0, 0], end: [x, 9, 0] });
const { bytes: PLAN } = await encodeDrawing(drawing, "dxf");
const POINT = { command: "add", parent: "/model", type: "point", props: { position: "1,2" } };
const WRITERS = {
  save: ["lisp", `(repeat 3 (entmake '((0 . "POINT") (10 1.0 2.0 0.0))))`, "--save", "--dwg", "plan.dxf"],
  batch: ["batch", "--input", "batch.json", "--dwg", "plan.dxf"],
};
const workFolder = () => folderWith({ "plan.dxf": PLAN, "batch.json": JSON.stringify([POINT, POINT, POINT]) });
const entitiesIn = async (...path) => (await openDrawing(join(...path))).entities().length;

/** Kills the command at one of its writes in `watched`, chosen by the round. */
function killedRun(args, cwd, env, watched, round) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd, env: { ...process.env, ...env }, stdio: "ignore" });
  let writes = 1 + ((round * 5) % 12);
  const watcher = watch(watched, () => --writes === 0 && child.kill("SIGKILL"));
  return new Promise((done) => child.on("exit", done)).finally(() => watcher.close());
}

test.each(Object.keys(WRITERS))(
  "a kill during a %s leaves the old drawing or the new one",
  async (kind) => {
    const cwd = workFolder();
    let count = LINES;
    for (let round = 0; round < KILLS; round++) {
      await killedRun(WRITERS[kind], cwd, {}, cwd, round);
      const found = await entitiesIn(cwd, "plan.dxf");
      expect([count, count + 3]).toContain(found);
      if (readdirSync(cwd).includes("plan.dxf.bak"))
        expect(await entitiesIn(cwd, "plan.dxf.bak")).toBeGreaterThanOrEqual(LINES);
      count = found;
    }
    expect((await cadproof(WRITERS[kind], { cwd })).code).toBe(0);
    expect(await entitiesIn(cwd, "plan.dxf")).toBe(count + 3);
  },
  60_000 * (KILLS + 1),
);

test(
  "a conversation resumes after any kill",
  async () => {
    let finishing = false;
    const server = await modelServer(() =>
      finishing ? "Finished." : call("glob", { pattern: `*.${server.requests.length}` }),
    );
    const [cwd, home] = [folderWith(), folderWith()];
    const env = { ...server.env, CADPROOF_HOME: home };
    const ask = (words) => ["ask", words, "--no-cache", "--resume"];
    finishing = true;
    const { conversation } = (await cadproof(["ask", "Remember the word heron.", "--json"], { cwd, env })).json;
    finishing = false;
    for (let round = 0; round < KILLS; round++) {
      await killedRun(ask(`Look again, ${round}.`), cwd, env, join(home, "conversations", conversation), round);
    }
    finishing = true;
    const { json } = await cadproof([...ask("Finish."), "--json"], { cwd, env });
    expect(json).toMatchObject({ conversation, answer: "Finished." });
    expect(server.requests.at(-1).text).toContain("heron");
  },
  60_000 * (KILLS + 1),
);

test.skipIf(process.platform === "win32").each(Object.keys(WRITERS))(
  "a %s that runs out of room changes nothing",
  (kind) => {
    const cwd = workFolder();
    const limited = ["-c", 'ulimit -f 100; exec "$@"', "sh", process.execPath, CLI, ...WRITERS[kind], "--json"];
    const { status, stdout } = spawnSync("sh", limited, { cwd, encoding: "utf8" });
    expect([status, JSON.parse(stdout).error.code]).toEqual([1, "write-failed"]);
    expect(readFileSync(join(cwd, "plan.dxf")).equals(PLAN)).toBe(true);
    expect(readdirSync(cwd).sort()).toEqual(["batch.json", "plan.dxf"]);
  },
);
