import { describe, expect, test } from "vitest";
import { iconv } from "../../../src/base/decode.ts";
import { select } from "../../../src/drawing/selectors/index.ts";
import { readDrawing } from "../../../src/storage/open.ts";
import { encodeDrawing } from "../../../src/storage/save.ts";
import { apartment } from "../../support/apartment.ts";
import { hasChromium } from "../../support/browser.ts";
import { openTab, sharedServer } from "../../support/workbench.ts";
import { DIALOG, DIALOG_ROUTINE, MOVE_ROUTINE } from "./routines.ts";

describe.skipIf(!hasChromium)("a paused routine, in Chromium", () => {
  const server = sharedServer();

  test("each prompt takes what the engine says that it takes", async () => {
    const tab = await openTab(server.url);
    const { page, shows } = tab;
    await tab.drop({ "flat.dxf": await apartment((_, drawing) => drawing.variables.set("UCSORG", [1000, 0, 0])) });
    const at = await tab.pixels();
    await tab.run(`(defun c:ask (/ hit)
      (setq hit (entsel "\\nPick the door: "))
      (print (list (cdr (assoc 0 (entget (car hit)))) (fix (caadr hit))
        (getpoint "\\nSelect location: ") (getpoint "\\nHinge: ") (getreal "\\nWidth [mm]: ") (getstring T "\\nName: "))))
      (c:ask)`);
    await page.getByLabel("Pick the door").waitFor();
    expect(await page.getByLabel("Layout").isDisabled()).toBe(true);
    // These come faster than the prompts. The last is on a door's arc, whose centre is the hinge.
    for (const point of [at(3750, 4850), at(100, 90), at(5136, 6036)]) await page.mouse.click(...point);
    await page.getByLabel("Width [mm]").waitFor();
    expect(await page.locator(".asking button").allTextContents()).toEqual(["Enter", "Esc"]);
    await page.reload();
    await tab.type("Width [mm]", "900");
    await page.getByLabel("Name:").waitFor();
    await page.mouse.click(...at(0, 0));
    await shows(".asking", "not a click");
    await tab.shot("prompt");
    await tab.type("Name:", "Front door");
    await shows(".result", "Ran, but changed nothing");
    const printed = await page.textContent(".printed pre");
    expect(printed).toMatch(/^\("ARC" 27\d\d \(-940.0 60.0 0.0\) \(3500.0 5400.0 0.0\) 900.0 "Front door"\)$/);
  });

  test("it draws between prompts, Esc keeps the work, and hidden layers are not picked", async () => {
    const tab = await openTab(server.url);
    const { page, press, shows } = tab;
    await tab.drop({ "flat.dxf": await apartment() });
    const at = await tab.pixels();
    await tab.run(`(defun c:other () nil) (defun c:dots (/ p)
      (while (setq p (getpoint "\\nNext dot: ")) (entmake (list '(0 . "CIRCLE") '(40 . 300.0) (cons 10 p)))))`);
    await press("DOTS");
    await page.getByLabel("Next dot").waitFor();
    const empty = await tab.picture();
    await tab.type("Next dot", "2000,2000");
    await expect.poll(tab.picture, { timeout: 20_000 }).not.toBe(empty);
    // This snaps to the centre of the circle that the run has just drawn.
    await page.mouse.click(...at(2030, 2030));
    await page.mouse.click(...at(8000, 1000));
    await shows(".answered", "2000,2000 ");
    await page.keyboard.press("Escape");
    await shows(".result", /Cancelled; what it had done is kept.*3 added/);
    expect(await page.locator(".answered b").allTextContents()).toEqual([
      "2000,2000",
      "2000,2000",
      expect.any(String),
      "Esc",
    ]);
    await press("Roll back");

    await page.click(".layers summary");
    await page.getByLabel("DOOR").uncheck();
    await tab.run('(command "_.ERASE" (ssget) "")');
    await page.getByLabel("Select objects").waitFor();
    for (const point of [at(2700, 3600), at(6300, 7300)]) await page.mouse.click(...point);
    await shows(".asking", "1 selected");
    await tab.drawn();
    await tab.shot("selection");
    await page.keyboard.press("Enter");
    await shows(".result", "1 × MTEXT removed");

    await tab.run('(command "_.ERASE" (ssget "_X" \'((8 . "DOOR"))) "")', "Run instead");
    await shows(".decision", "layers that you have hidden: DOOR");
    await tab.drawn();
    await tab.shot("hidden-layer");
  });

  test("a DCL dialog is a form whose actions run", async () => {
    const tab = await openTab(server.url);
    const { page, press, shows } = tab;
    await tab.drop({ "ring.dcl": DIALOG, "rings.lsp": DIALOG_ROUTINE });
    await tab.button("ring.dcl ×").waitFor();
    await press("Run on a copy");
    await press("OK");
    await shows(".dcl", "Give a radius.");
    expect(await page.getByLabel("Blue").isDisabled()).toBe(true);
    await page.getByLabel("Rings").selectOption("three");
    await page.getByLabel("In colour").click();
    await page.getByLabel("Blue").click();
    await page.getByLabel("Radius").fill("5");
    await tab.shot("dialog");
    await press("OK");
    await press("Accept");
    const drawing = await readDrawing(await tab.saved("Download drawing"), "download");
    expect(select(drawing, "circle[color=5][radius>=5]")).toHaveLength(3);
  });

  test("in Chinese: a GBK routine on a DWG, with full-width typing, a refusal and a keyword", async () => {
    const tab = await openTab(server.url, { locale: "zh-CN" });
    const { page, press, shows } = tab;
    await tab.shot("zh-welcome");
    await tab.drop({ "清单.txt.pdf": "%PDF" });
    await shows("[role=alert]", "不是 DWG 或 DXF 文件");
    const flat = await readDrawing(await apartment(), "flat");
    await tab.drop({
      "户型.dwg": (await encodeDrawing(flat, "dwg")).bytes,
      "移动.lsp": iconv().encode(MOVE_ROUTINE, "gbk"),
    });
    await page.waitForFunction(() => document.querySelector(".editor").value.includes("选择要移动的对象"));
    const at = await tab.pixels();
    await press("在副本上运行");
    await page.getByLabel("选择对象").waitFor();
    await page.mouse.click(...at(3100, 4700));
    await shows(".asking", "已选择 1 个");
    await page.keyboard.press("Enter");
    await tab.type("指定新位置", "这里");
    await shows(".answered", "点无效");
    await tab.type("指定新位置", "100，200。5");
    await page.getByLabel("改成红色").waitFor();
    await tab.shot("zh-prompts");
    await press("是(Y)");
    await shows(".result", /修改 1 个直线 起点, 终点, 颜色/);
    expect(await page.textContent(".printed")).toContain("(100.0 200.5 0.0) Yes");
    await tab.drawn();
    await tab.shot("zh-routine");
    expect(String(await tab.saved("下载报告"))).toContain("没有运行任何检查");
    await press("接受");
    expect(select(await readDrawing(await tab.saved("下载图纸"), "download"), "line[color=1]")).toHaveLength(1);
  });
});
