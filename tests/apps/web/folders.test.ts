import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { select } from "../../../src/drawing/selectors/index.ts";
import { openDrawing } from "../../../src/storage/open.ts";
import { apartment } from "../../support/apartment.ts";
import { hasChromium } from "../../support/browser.ts";
import { cadproof } from "../../support/cli.ts";
import { builtServer, openTab } from "../../support/workbench.ts";
import { heightTask } from "./routines.ts";

const withNote = () => apartment((add) => add("text", { text: "Note", position: "500,500", height: 250 }));
const inFolder = (name, files) =>
  Object.fromEntries(Object.entries(files).map(([file, text]) => [`${name}/${file}`, text]));
const count = async (path, selector) => select(await openDrawing(path), selector).length;

describe.skipIf(!hasChromium)("the user's folders, in Chromium", () => {
  test("a drawing shows its xref, takes a job, and is saved in place", async () => {
    const original = await withNote();
    const { url, folder } = await builtServer({ files: { "图纸 A/base.dxf": original } });
    const [cwd, sheet] = [join(folder, "图纸 A"), join(folder, "图纸 A", "sheet.dxf")];
    const items = [
      { command: "add", parent: "/xrefs", props: { path: "base.dxf", position: "0,0" } },
      { command: "add", parent: "/model", type: "circle", props: { center: "0,0", radius: 900 } },
    ];
    await cadproof(["create", "sheet.dxf"], { cwd });
    expect((await cadproof(["batch", "--items", JSON.stringify(items), "--dwg", "sheet.dxf"], { cwd })).stderr).toBe(
      "",
    );
    const tab = await openTab(url);
    const { page, press, shows } = tab;
    await press("Open folder");
    await press("图纸 A");
    await tab.button("sheet.dxf").waitFor();
    await tab.shot("open-folder");
    await press("sheet.dxf");
    await tab.drawn();
    expect([await page.textContent(".layers"), await page.textContent(".status")]).toEqual([
      expect.stringContaining("DOOR"),
      expect.not.stringContaining("xref"),
    ]);

    await press("Jobs");
    await page.getByLabel("Job", { exact: true }).selectOption("plot");
    await page.getByLabel("Name of the file").fill("sheet.pdf");
    await press("Run the job");
    await shows(".jobs .result", "Done");
    expect(String(await tab.saved("↓ sheet.pdf"))).toMatch(/^%PDF/);
    await page.getByLabel("Job", { exact: true }).selectOption("edit offset");
    await page.getByLabel("What").fill("circle");
    await page.getByLabel("distance").fill("300");
    await press("Run the job");
    await shows(".decision", /edit offset circle.*1 added/);
    await tab.drawn();
    await tab.shot("job");
    await press("Accept");
    await shows(".file", "not saved");
    expect(await count(sheet, "circle")).toBe(1);
    await press("Save");
    await page.waitForSelector(".file b", { state: "detached" });
    expect([await count(sheet, "circle"), await count(`${sheet}.bak`, "circle")]).toEqual([2, 1]);

    /** The picture of the last of the folder's drawings, which is the sheet. */
    const thumbnail = async (drawings) => {
      await press("Run the job");
      await shows(".jobs [role=status]", `${drawings} of ${drawings} tried`);
      const address = `${page.url().replace("#project=", "projects/")}/folder-run/pictures/${drawings - 1}`;
      return (await (await fetch(address)).arrayBuffer()).byteLength;
    };
    await page.getByLabel("Its folder", { exact: true }).check();
    const withXref = await thumbnail(2);
    await tab.shot("xref-thumbnail");
    renameSync(join(cwd, "base.dxf"), join(cwd, "base.away"));
    expect(await thumbnail(1)).not.toBe(withXref);

    await press("Undo");
    writeFileSync(sheet, original);
    await press("Save");
    await shows("[role=alert]", "Another program has changed");
    expect(readFileSync(sheet).equals(original)).toBe(true);
    await press("中文");
    await page.getByLabel("工具", { exact: true }).selectOption("query");
    await page.getByLabel("当前图纸", { exact: true }).check();
    await page.getByLabel("选择器").fill("circle,insert");
    await press("运行工具");
    await shows(".jobs td", "块参照");
    await tab.shot("zh-job");
  });

  test("a task is verified, tried on every drawing with a picture, and saved where ticked", async () => {
    const [note, plain] = [await withNote(), await apartment()];
    const drawings = { "a.dxf": note, "b.dxf": note, "c.dxf": note, "broken.dxf": "no drawing", "plain.dxf": plain };
    const tasks = { ...inFolder("tall", heightTask(600)), ...inFolder("flawed", heightTask(600, " (72 . 0)")) };
    const { url, folder } = await builtServer({ files: { ...drawings, ...tasks } });
    const tab = await openTab(url);
    const { page, press, shows } = tab;
    await press("Whole folder");
    await press("Choose a folder");
    await press("a.dxf");
    await page.getByLabel("flawed").check();
    await press("Dry run");
    await page.getByText("no drawing was tried").waitFor({ timeout: 200_000 });
    await page.getByText("Open the drawing that shows it").first().click();
    await shows(".visit", "Counterexample");
    await shows(".layers", "Layers (1)");
    await tab.drawn();
    await tab.shot("counterexample");

    await page.getByLabel("tall").check();
    await press("Dry run");
    await page.locator("[role=status]", { hasText: "5 of 5 tried" }).waitFor({ timeout: 200_000 });
    expect(await page.locator(".sheet .badge").allTextContents()).toEqual([
      "Would change",
      "Would change",
      "Failed",
      "Would change",
      "No changes",
    ]);
    await page.waitForFunction(() => [...document.images].filter((image) => image.naturalWidth > 0).length === 4);
    await page.locator(".sheet button").nth(1).click();
    await shows(".visit", "b.dxf");
    await tab.button("Difference").waitFor();
    await tab.drawn();
    await tab.shot("dry-run");
    expect(existsSync(join(folder, "a.dxf.bak"))).toBe(false);

    await page.getByLabel("b.dxf").uncheck();
    writeFileSync(join(folder, "c.dxf"), plain);
    await press("Save the ticked drawings");
    await shows(".sheet", "Another program has changed");
    const tall = ["a", "b", "c"].map((name) => count(join(folder, `${name}.dxf`), "text[height=600]"));
    expect(await Promise.all(tall)).toEqual([1, 0, 0]);
    await shows(".bar", "has changed on disk");
    await press("中文");
    await tab.shot("zh-dry-run");
  }, 240_000);
});
