import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { getProp } from "../../../src/drawing/objects/index.ts";
import { select } from "../../../src/drawing/selectors/index.ts";
import { readDrawing } from "../../../src/storage/open.ts";
import { apartment } from "../../support/apartment.ts";
import { hasChromium } from "../../support/browser.ts";
import { call, modelServer } from "../../support/model-server.ts";
import { builtServer, openTab } from "../../support/workbench.ts";
import { heightTask } from "./routines.ts";

const circle = (radius) => `(entmake '((0 . "CIRCLE") (10 0 0 0) (40 . ${radius})))`;

async function downloaded(tab, selector, prop) {
  const drawing = await readDrawing(await tab.saved("Download drawing"), "download");
  return select(drawing, selector).map((record) => getProp(drawing, record, prop));
}

/** The model's replies for one routine. */
function delivering(height) {
  const { "task.yaml": task, "verify.lsp": checks, "main.lsp": code } = heightTask(height);
  const { request: plan, ...spec } = JSON.parse(task);
  return [
    call("hand_over", { agent: "lisp-engineer" }),
    call("submit_checks", { plan, ...spec, checks, whyNoRules: "One check says it all." }),
    // The second is the routine that it is compared with.
    ...Array(2).fill(call("submit_routine", { code, summary: `Sets the height to ${height}.` })),
  ];
}

describe.skipIf(!hasChromium)("a pending change, in Chromium", () => {
  test("a second request replaces the first, a reload loses nothing, and Delete leaves nothing", async () => {
    const { promise: reloaded, resolve: goOn } = withResolvers();
    const [first, ...rest] = delivering(400);
    const model = await modelServer([...delivering(300), () => reloaded.then(() => first), ...rest, { hang: true }]);
    const env = { ...model.env, CADPROOF_TARGET: "autocad-2021", CADPROOF_MAX_REPAIRS: "0" };
    const flat = await apartment((add) => add("text", { text: "See detail 3", position: "500,500", height: 120 }));
    const { url, home } = await builtServer({ env, files: { "flat.dxf": flat } });
    const tab = await openTab(url);
    const { page, press, shows } = tab;
    // The trials would take most of this test's time, and the page shows their verdict like any other.
    await page.route("**/chat", (route) =>
      route.continue({ postData: { ...route.request().postDataJSON(), level: "quick" } }),
    );
    await press("Open folder");
    await press("flat.dxf");
    await tab.drawn();
    await tab.ask("Make the notes 300 high.");
    await page.waitForSelector(".result, [role=alert]", { timeout: 100_000 });
    await shows(".decision", "Make the notes 300 high.");
    await tab.ask("Make it 400 instead.");
    await shows(".request", "Make it 400");
    await page.reload();
    await tab.button("Stop").waitFor();
    goOn();
    await page.locator(".decision b", { hasText: "Make it 400 instead." }).waitFor({ timeout: 100_000 });
    const fates = () => page.locator(".ask .fate").allTextContents();
    expect(await fates()).toEqual([expect.stringMatching(/^Replaced/), expect.stringMatching(/^Waiting/)]);
    expect(await page.textContent(".decision .badge")).toBe(await page.textContent(".result .badge >> nth=1"));
    await tab.drawn();
    await tab.shot("replaced");
    expect(await page.textContent(".ask .result >> nth=1")).not.toContain(home);
    expect(String(await tab.saved("Download routine"))).toContain("400.0");
    expect(String(await tab.saved("Download report"))).toContain('id="difference"');
    await press("Accept");
    expect(await downloaded(tab, "text", "height")).toEqual([400]);
    await press("Undo");
    await shows(".fate", "Undone");
    await press("Redo");
    await shows(".fate", "Accepted");
    await press("中文");
    await shows(".fate", "已接受");
    await tab.shot("zh-conversation");
    await press("English");

    await press("Whole folder");
    await page.getByLabel("Make it 400").check();
    await press("Dry run");
    await page.locator(".sheet .badge", { hasText: "Would change" }).waitFor({ timeout: 100_000 });
    await press("Ask");
    await press("New conversation");
    await page.waitForSelector(".ask .intro");
    await tab.ask("Something else.");
    await press("Stop");
    await shows("[role=log]", "Stopped");
    expect([await page.locator(".decision").count(), await page.locator(".request").count()]).toEqual([0, 1]);

    await press("History");
    await page.waitForSelector(".past");
    await tab.shot("history");
    await press("Delete");
    await shows("dialog", "Nothing here yet.");
    const left = ["workbench", "conversations", "routines", "drawings"].map((name) => join(home, name));
    expect(left.filter(existsSync).flatMap((folder) => readdirSync(folder))).toEqual([]);
  }, 240_000);

  test("every tab follows it, a stale Accept is refused, and a new run says what becomes of it", async () => {
    const tab = await openTab((await builtServer()).url);
    const { page, press, shows } = tab;
    await tab.run(`(defun c:small () ${circle(1)})`);
    await shows(".decision", "SMALL");
    await page.reload();
    await shows(".result", "1 added");
    expect(await page.textContent(".listing")).toContain("c:small");

    // This tab hears nothing more, as when its machine has slept.
    const asleep = await openTab(page.url());
    await asleep.shows(".decision", "SMALL");
    await asleep.page.route("**/events", () => {});
    await asleep.page.reload();
    await asleep.drawn();
    const other = await openTab(page.url());
    await other.run(`(defun c:large () ${circle(9)})`, "Run instead");
    await shows(".decision", /LARGE.*It replaced: SMALL/);
    await tab.drawn();
    await tab.shot("other-tab");
    await asleep.press("Accept");
    await asleep.shows("[role=alert]", "no longer the current one");

    await press("Back to the earlier change");
    await other.shows(".fate", "Rolled back");
    await tab.run(`(defun c:more () ${circle(2)})`, "Run on top");
    await shows(".decision", "SMALL + MORE");
    await press("Accept");
    await other.shows(".fate", "Accepted");
    expect(await downloaded(other, "circle", "radius")).toEqual([1, 2]);
  });
});

function withResolvers() {
  const pair = {};
  pair.promise = new Promise((resolve) => {
    pair.resolve = resolve;
  });
  return pair;
}
