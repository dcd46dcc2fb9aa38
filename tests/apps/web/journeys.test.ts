import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { setProps } from "../../../src/drawing/objects/index.ts";
import { ensureLayer } from "../../../src/drawing/structure/table-entries.ts";
import { withTag } from "../../../src/formats/tags.ts";
import { apartment } from "../../support/apartment.ts";
import { hasChromium } from "../../support/browser.ts";
import { call, modelServer } from "../../support/model-server.ts";
import { builtServer, openTab } from "../../support/workbench.ts";
import { MARK_ROUTINE } from "./routines.ts";

const MARKUP = "<img src=x onerror=alert(1)>";
const PIXEL = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==",
  "base64",
);

describe.skipIf(!hasChromium)("the workbench in Chromium", () => {
  test("opens a drawing: pan, zoom, layers and properties, with markup as text", async () => {
    const { url, child } = await builtServer({ args: ["--token", "s3cret"] });
    const { page, drop, picture, press, shows, shot } = await openTab(`${url}/#token=s3cret`);
    await shot("welcome");
    await drop({ "notes.dxf": "a shopping list" });
    await shows("[role=alert]", "notes.dxf");

    const bytes = await apartment((add, drawing) => {
      const text = add("text", { text: MARKUP, position: "2800,3100", height: 250 });
      drawing.update(text, withTag(text.tags, 8, ensureLayer(drawing, MARKUP).name));
      add("circle", { layer: ensureLayer(drawing, "SPARE").name, center: "2000,2000", radius: 500 });
      setProps(drawing, ensureLayer(drawing, "SPARE"), { on: false });
    });
    await drop({ "户型.dxf": bytes });
    const whole = await picture();
    await page.click("canvas");
    await shows(".properties", MARKUP);
    await page.click(".layers summary");
    await shot("properties");
    await press("Close properties");
    expect(await page.locator(".properties").count()).toBe(0);
    for (const layer of [MARKUP, "SPARE (off in the drawing)"]) {
      await page.getByLabel(layer).click();
      await expect.poll(picture, { timeout: 20_000 }).not.toBe(whole);
      await page.getByLabel(layer).click();
      await expect.poll(picture, { timeout: 20_000 }).toBe(whole);
    }
    expect(await page.locator("img").count()).toBe(0);

    await page.hover("canvas");
    await page.mouse.down();
    await page.mouse.move(400, 300);
    await page.mouse.up();
    const panned = await picture();
    await page.mouse.wheel(0, -100);
    await expect.poll(picture).not.toBe(panned);
    await press("Show all");
    expect([panned === whole, (await picture()) === whole]).toEqual([false, true]);
    await page.getByLabel("Layout").selectOption("Layout1");
    await shows(".nothing", "Nothing is drawn");

    child.kill();
    await shows("[role=alert]", "does not answer");
    expect(await page.textContent("[role=alert]")).not.toMatch(/fetch|Error/);
  });

  test("a run's faults are named by line, and another drawing opened meanwhile stays", async () => {
    const tab = await openTab((await builtServer()).url);
    const { page, picture, press, shows } = tab;
    await tab.drop({ "flat.dxf": await apartment() });
    await tab.drawn();
    await page.getByLabel("Command or form").fill("mark");
    await tab.run(MARK_ROUTINE);
    await tab.type("Radius:", "400");
    await page.click("canvas");
    await shows(".result", /something failed.*Line 5 · silent-failure.*1 added/);
    await page.waitForSelector(".decision .primary:enabled");
    const difference = await picture();
    await tab.shot("routine");
    await press("Before");
    const before = await picture();
    await press("After");
    expect(new Set([before, difference, await picture()]).size).toBe(3);
    expect(String(await tab.saved("Download report"))).toContain("Failed");
    await press("Roll back");

    await tab.run(`(defun c:long ()\n${"  (princ)\n".repeat(80)}  (/ 1 0))`);
    await shows(".result", /Line 82.*divide by zero/);
    await expect.poll(async () => (await page.locator(".listing .finding").boundingBox()).y).toBeLessThan(780);
    await tab.shot("line-82");

    await tab.run('(getpoint "\\nWhere: ")');
    await page.getByLabel("Where").waitFor();
    const first = page.url();
    await tab.drop({ "second.dxf": await apartment() });
    await shows(".file", "second.dxf");
    const state = await (
      await fetch(first.replace("#project=", "projects/").concat("/stop"), { method: "POST" })
    ).json();
    await tab.drawn();
    expect([state.routine.state, await page.textContent(".file")]).toEqual(["stopped", "second.dxf "]);
  });

  test("sets up a model, asks with an image, answers a form, and reopens the conversation", async () => {
    const questions = [
      { id: "unit", label: `Unit? ${MARKUP}`, type: "choice", options: ["m²", "ft²"] },
      { id: "places", label: "Decimals", type: "number" },
      { id: "note", label: "Remark", type: "text" },
    ];
    const model = await modelServer([
      { status: 401, message: "bad key" },
      "Ready",
      call("ask_user", { questions }),
      `**Noted.** ${MARKUP} Read \`DIMSCALE\`:\n\`\`\`lisp\n(getvar 'dimscale)\n\`\`\``,
      call("ask_user", { questions }),
      { status: 400, message: "No such model" },
    ]);
    const { url, home } = await builtServer();
    const tab = await openTab(url);
    const { page, press, shows } = tab;
    await press("Ask");
    await tab.shot("no-model");
    await tab.ask("How large is this?");
    await page.getByLabel("Address (optional)").fill("localhost");
    await press("Save");
    await shows("dialog .failed", "must start with http://");
    // The agent, or another tab, saves the release while the dialog is open.
    writeFileSync(join(home, "cadproof.yaml"), "target: zwcad\n");
    await page.getByLabel("Address (optional)").fill(model.url);
    await page.getByLabel("Model name").fill("scripted");
    await page.getByLabel("Key").fill("sk-private");
    await press("Save and test");
    await shows("dialog .failed", "bad key");
    await tab.shot("settings");
    await page.getByLabel("Key").fill("");
    await page.getByLabel("Address (optional)").fill(`${model.url}/`);
    await press("Save and test");
    await shows("dialog", "The model answered.");
    expect(readFileSync(join(home, "cadproof.yaml"), "utf8")).toMatch(/zwcad.*sk-private/s);
    await press("Close");

    await page.setInputFiles(".ask input[type=file]", { name: "sketch.png", mimeType: "image/png", buffer: PIXEL });
    await page.getByText("sketch.png").waitFor();
    await press("Send");
    await press("Answer");
    await shows(".asking", "Answer a question, or press Skip.");
    await page.getByLabel("ft²").check();
    await page.getByLabel("Decimals").fill("1");
    await press("Run a routine");
    await press("Ask");
    await tab.shot("form");
    await press("Answer");
    await shows(".result", MARKUP);
    expect(model.requests[2].text).toMatch(/How large is this/);
    expect(model.requests[2].text).toContain(PIXEL.toString("base64"));
    expect(model.requests[3].last).toMatch(/ft².*Decimals 1/);
    expect(model.requests[3].last).not.toContain("Remark");
    await tab.ask("And now?");
    await press("Skip");
    await shows("[role=log] [role=alert]", "No such model");
    expect(await page.textContent("[role=log]")).toMatch(/Remark Skipped\./);
    await tab.shot("model-failed");

    await page.goto(url);
    await press("History");
    await page.click(".past button");
    await shows(".result", MARKUP);
    expect(await page.locator("img").count()).toBe(0);
    await press("Open in the editor");
    expect(await page.inputValue(".editor")).toBe("(getvar 'dimscale)");
  });

  test("an unproved edit needs approval, is headed so, and rolls back", async () => {
    const model = await modelServer([
      call("remove", { selector: "line", force: true }),
      call("remove", { selector: "dimension", force: true }),
      "The dimensions are gone.",
    ]);
    const tab = await openTab((await builtServer({ env: model.env })).url);
    const { page, press, shows } = tab;
    await tab.drop({ "flat.dxf": await apartment() });
    await tab.drawn();
    await tab.ask("Remove all dimensions.");
    await press("Refuse");
    await shows(".asking", "dimension");
    await tab.shot("approval");
    await press("Allow");
    await shows(".decision", /Unverified.*5 removed/);
    await page.reload();
    await shows(".result", "Unverified");
    expect(await page.locator(".approval b").allTextContents()).toEqual([
      "You refused this step",
      "You allowed this step",
    ]);
    await tab.drawn();
    await tab.shot("unverified");
    expect(await page.textContent(".layers")).toContain("DIM");
    await press("Roll back");
    await shows(".result", "Rolled back");
  });
});
