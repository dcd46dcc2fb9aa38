import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ListPacker, packScene, unpackScene } from "../../../src/apps/http/workbench/packed-scene.ts";
import { writeAtomically } from "../../../src/base/files.ts";
import { homePath } from "../../../src/base/home.ts";
import { select } from "../../../src/drawing/selectors/index.ts";
import { renderDrawing } from "../../../src/render/render.ts";
import { readDrawing } from "../../../src/storage/open.ts";
import { apartment } from "../../support/apartment.ts";
import { cadproof } from "../../support/cli.ts";
import { workbenchServer } from "../../support/server.ts";
import { builtServer } from "../../support/workbench.ts";

const ERASE = "(entdel (entlast))";

async function openFlat(options = {}) {
  const server = await workbenchServer({ files: { "a.dxf": await apartment() }, ...options });
  const { id } = (await server.send("POST", "/projects?path=a.dxf")).json;
  const post = async (action, body) => (await server.send("POST", `/projects/${id}/${action}`, body)).json;
  return { ...server, id, post };
}

describe("changes", () => {
  test("every decision names its change, and new work names the pending one", async () => {
    const { post } = await openFlat();
    const { pending } = await post("run", { code: ERASE });
    const refusals = [post("run", { code: ERASE }), post("accept", { change: "other" }), post("accept"), post("save")];
    const codes = (await Promise.all(refusals)).map(({ error }) => error.code);
    expect(codes).toEqual(["change-pending", "stale", "bad-request", "change-pending"]);
    const failed = await post("run", { code: `${ERASE}\n(/ 1 0)`, replaces: pending.id });
    expect(failed).toMatchObject({ pending, routine: { state: "failed", findings: [{ line: 2 }] } });

    const change = { change: pending.id };
    await post("accept", change);
    expect([(await post("rollback", change)).error.code, (await post("undo", change)).redo]).toEqual([
      "stale",
      pending.id,
    ]);
    await post("accept", { change: (await post("run", { code: ERASE })).pending.id });
    expect((await post("redo", change)).error.code).toBe("stale");
  });

  test("a project stored by release 0.1 keeps its versions and its pending change", async () => {
    const { send } = await workbenchServer();
    const withCircles = (count) =>
      apartment((add) => Array.from({ length: count }, () => add("circle", { center: "0,0", radius: 1 })));
    const versions = await Promise.all([0, 1, 2].map(withCircles));
    const stored = {
      version: 1,
      name: "a.dxf",
      updated: "2026-01-01T00:00:00.000Z",
      versions: [[], []],
      pendingLosses: ["a proxy"],
    };
    const files = {
      "project.json": JSON.stringify(stored),
      "versions/0/a.dxf": versions[0],
      "versions/1/a.dxf": versions[1],
      "work/a.dxf": versions[2],
    };
    for (const [name, content] of Object.entries(files)) writeAtomically(homePath("workbench", "old", name), content);
    const { pending, undo, losses } = (await send("GET", "/projects/old")).json;
    const after = async (action, change) => {
      await send("POST", `/projects/old/${action}`, { change });
      return versions.map(String).indexOf((await send("GET", "/projects/old/drawing")).text);
    };
    expect([
      losses,
      await after("accept", pending.id),
      await after("undo", pending.id),
      await after("undo", undo),
    ]).toEqual([["a proxy"], 2, 1, 0]);
  });

  test("a request with no Content-Length is served, within the limit", async () => {
    const { url, id } = await openFlat();
    const chunked = async (method, path, body) => {
      const sent = request(url + path, { method }).on("error", () => {});
      sent.setHeader("transfer-encoding", "chunked").end(body);
      return (await once(sent, "response"))[0].resume().statusCode;
    };
    expect(await chunked("PUT", "/settings", '{"model": "m"}')).toBe(200);
    expect(await chunked("PUT", "/settings", " ".repeat(17 * 2 ** 20))).toBe(413);
    expect(await chunked("DELETE", `/projects/${id}`)).toBe(200);
  });
});

describe("routines", () => {
  test("a routine that ends with exit keeps its work, and its report can be had at once", async () => {
    const { post, send, id } = await openFlat();
    expect(await post("run", { code: `${ERASE} (exit)` })).toMatchObject({
      pending: {},
      routine: { state: "cancelled" },
    });
    expect((await send("GET", `/projects/${id}/report`)).text).toContain("No checks were run");
  });

  test("the server answers while one spins, and Stop ends it", async () => {
    const { send, post, id } = await openFlat();
    const spinning = post("run", { code: `${ERASE} (setq n 0.0) (while t (setq n (1+ n)))` });
    await expect.poll(async () => (await send("GET", `/projects/${id}`)).json.activity).toBe("routine");
    expect((await post("undo", { change: "" })).error.code).toBe("busy");
    await post("stop");
    const { routine, pending } = await spinning;
    expect([routine.state, pending]).toEqual(["stopped", undefined]);
  });

  test("it runs in the layout on view, which is not saved as current, and an answer names its prompt", async () => {
    const { post, send, id } = await openFlat();
    const code = '(princ (getvar "CTAB")) (command "_.CIRCLE")';
    const { routine } = await post("run", { code, space: "Layout1" });
    expect(routine).toMatchObject({ output: "Layout1", prompt: { kind: "point", space: "Layout1" } });
    expect(routine.prompt.keywords.map(({ answer }) => answer)).toContain("2P");
    const answer = (prompt, gesture) => post("run/answer", { run: routine.id, prompt, gesture });
    expect((await answer(1, { click: [5, 6] })).routine.prompt).toMatchObject({ kind: "distance", base: [5, 6] });
    expect((await answer(1, "7")).error.code).toBe("stale");
    await post("accept", { change: (await answer(2, "3")).pending.id });
    const drawing = await readDrawing(Buffer.from((await send("GET", `/projects/${id}/drawing`)).text), "a");
    expect([drawing.variables.number("TILEMODE"), select(drawing, "circle[space=Layout1][radius=3]").length]).toEqual([
      1, 1,
    ]);
  });
});

describe("folders", () => {
  test("only served folders open, and read-only mode saves nothing", async () => {
    const { send, post } = await openFlat({ flags: { readOnly: true } });
    const statuses = [
      send("GET", "/folders?path=.."),
      send("POST", "/projects?path=../b.dxf"),
      send("GET", "/folders/routine?path=a.dxf"),
    ];
    expect((await Promise.all(statuses)).map(({ status }) => status)).toEqual([403, 403, 404]);
    expect([(await post("save")).error.code, (await post("run", { code: "1" })).error.code]).toEqual([
      "read-only",
      "read-only",
    ]);
  });

  test("a drawing that is open in a CAD is not saved over, and clicks are not repeated elsewhere", async () => {
    const { post, folder } = await openFlat();
    const { routine } = await post("run", { code: `(getpoint) ${ERASE}` });
    const { pending } = await post("run/answer", { run: routine.id, prompt: 1, gesture: { click: [0, 0] } });
    expect((await post("folder-run", { routine: { run: routine.id } })).error.message).toContain("clicks");
    await post("accept", { change: pending.id });
    writeFileSync(join(folder, "a.dwl"), "");
    expect((await post("save", { change: pending.id })).error.code).toBe("file-in-use");
  });

  test("serve --open has a token, opens any folder, and a second start finds the first", async () => {
    const env = { BROWSER: process.execPath };
    const { url, page, home, folder } = await builtServer({ env, args: ["--open"] });
    const status = async (token) =>
      (await fetch(`${url}/folders?path=${join(folder, "..")}`, { headers: { authorization: `Bearer ${token}` } }))
        .status;
    expect([await status("none"), await status(page.split("=")[1])]).toEqual([401, 200]);
    expect((await cadproof(["serve", "--open", "--json"], { env: { ...env, CADPROOF_HOME: home } })).json.page).toBe(
      page,
    );
  });
});

test("a packed scene unpacks to the same lists", async () => {
  const { list } = renderDrawing(await readDrawing(await apartment(), "flat"));
  const { info, lists } = unpackScene(await new Blob(packScene("图", [list, list].map(ListPacker.of))).arrayBuffer());
  const plain = (value) =>
    JSON.parse(JSON.stringify(value, (_, part) => (ArrayBuffer.isView(part) ? [...part] : part)));
  expect([info, plain(lists)]).toEqual(["图", plain([list, list])]);
});
