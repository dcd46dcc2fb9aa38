import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { languageOf } from "../../../src/base/language.ts";
import { parseTags } from "../../../src/formats/tag-text.ts";
import { withTag } from "../../../src/formats/tags.ts";
import { blankDrawing } from "../../../src/storage/open.ts";
import { reportPictures } from "../../../src/verify/report/html/pictures.ts";
import { htmlReport } from "../../../src/verify/report/html/report.ts";
import { hasChromium, newPage, screenshot } from "../../support/browser.ts";
import { cadproof } from "../../support/cli.ts";
import { folderWith } from "../../support/files.ts";

const MARKUP = "</title><img src=x onerror=alert(1)>";

function pictures(extraLines = 0) {
  const drawing = blankDrawing();
  const add = (type, tags) => drawing.add(type, parseTags(tags));
  add("LWPOLYLINE", "70=1|10=0,0|10=600,0|10=600,400|10=0,400");
  add("TEXT", `10=20,20,0|40=12|1=客厅 ${MARKUP}`);
  for (let i = 0; i < extraLines; i++) add("TEXT", `10=0,${i},0|40=1|1=${"x".repeat(400)}`);
  const circle = add("CIRCLE", "10=100,200,0|40=30");
  const start = drawing.journal.mark();
  drawing.update(circle, withTag(circle.tags, 10, [180, 200, 0]));
  add("LINE", "10=100,300,0|11=200,300,0");
  return reportPictures(drawing, start);
}

const result = {
  verdict: "failed",
  host: "embedded",
  target: "autocad-2014",
  level: "full",
  checks: [
    { case: "", layer: "after", label: "one line", expected: "1", actual: "1", pass: true },
    { case: "", layer: "after", label: MARKUP, expected: "2", actual: "0", pass: false },
  ],
  findings: [
    {
      kind: "silent-failure",
      severity: "error",
      message: `entmod failed ${MARKUP}`,
      suggestion: "",
      file: "main.lsp",
      line: 2,
    },
  ],
  changes: { added: 1, modified: 1, removed: 0 },
  unnoticed: [],
  waived: [],
  gaps: [],
  tried: { drawings: 0, settings: 0 },
  notVerified: [MARKUP],
  changeGroups: [{ case: "", action: "modify", type: "CIRCLE", props: ["center"], count: 1, examples: [MARKUP] }],
  cases: [],
  spoiled: { tried: 0, noticed: 0 },
  conditions: [{ name: "escape", outcome: "fragile", detail: MARKUP }],
  uncoveredLines: [3],
};
const source = { name: "main.lsp", text: `(defun c:go () ; moves\n  (if (entmod data)\n    (princ "${MARKUP}")))\n` };

async function opened(request, shown) {
  const html = htmlReport({
    request,
    language: languageOf(request),
    result,
    notes: { summary: MARKUP },
    source,
    pictures: shown,
  });
  const browser = await newPage();
  await browser.page.goto(pathToFileURL(join(folderWith({ "report.html": html }), "report.html")).href);
  return browser;
}

describe.skipIf(!hasChromium)("report.html in Chromium", () => {
  test("shows the verdict, the evidence and the marked code, and markup as text", async () => {
    const { page, faults, requested } = await opened(`Move the circle ${MARKUP}`, pictures());
    await screenshot(page, "report", true);
    expect(await page.textContent("h1")).toBe("Failed");
    expect(await page.textContent("tr.bad")).toContain(MARKUP);
    expect(await page.textContent(".line.error")).toContain("entmod data");
    expect(await page.textContent(".line.uncovered")).toContain(MARKUP);
    expect(await page.locator("img").count()).toBe(0);
    expect([faults, requested.length]).toEqual([[], 1]);
  });

  test("pans, zooms and switches pictures, keeping the place", async () => {
    const { page } = await opened("把圆向右移动", pictures());
    const box = async () =>
      (await page.getAttribute("#viewer div:not([hidden]) svg", "viewBox")).split(" ").map(Number);
    await page.click("text=缩放到改动");
    const near = await box();
    expect(near[2]).toBeLessThan(600);
    await page.hover("#viewer");
    await page.mouse.down();
    await page.mouse.move(300, 400);
    await page.mouse.up();
    await page.mouse.wheel(0, -100);
    await expect.poll(async () => (await box())[2]).toBeCloseTo(near[2] * 0.8);
    const moved = await box();
    expect(moved[0]).toBeGreaterThan(near[0] + 50);
    await page.click("button:text('运行前')");
    expect([await page.isVisible("#before"), await page.isVisible("#difference"), await box()]).toEqual([
      true,
      false,
      moved,
    ]);
  });
});

test("a busy drawing goes in as pixels", () => {
  expect(pictures(101).after).toContain("data:image/png");
});

test("verify --out writes the page with pictures of the run", async () => {
  const out = folderWith();
  await cadproof([
    "verify",
    join(import.meta.dirname, "../../../examples/note-height"),
    "--level",
    "quick",
    "--out",
    out,
  ]);
  expect(readFileSync(join(out, "report.html"), "utf8")).toMatch(/<h1>Verified.*<div id="difference"><svg.*#ffb020/s);
});
