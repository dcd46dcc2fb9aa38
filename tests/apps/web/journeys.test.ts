import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { iconv } from "../../../src/base/decode.ts";
import { select } from "../../../src/drawing/selectors/index.ts";
import { ensureLayer } from "../../../src/drawing/structure/table-entries.ts";
import { withTag } from "../../../src/formats/tags.ts";
import { openDrawing } from "../../../src/storage/open.ts";
import { encodeDrawing } from "../../../src/storage/save.ts";
import { apartment } from "../../support/apartment.ts";
import { hasChromium, newPage, screenshot } from "../../support/browser.ts";
import { folderWith } from "../../support/files.ts";
import { call, modelServer } from "../../support/model-server.ts";
import { workbenchServer } from "../../support/server.ts";
import { AREA_CHECKS, AREA_ROUTINE, MARK_ROUTINE, MOVE_ROUTINE } from "./routines.ts";

const MARKUP = "<img src=x onerror=alert(1)>";
const PIXEL = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==",
  "base64",
);

async function workbench(options = {}, locale = "en-US") {
  const { url } = await workbenchServer(options);
  const { page, faults, requested } = await newPage({ locale });
  onTestFinished(async ({ task }) => {
    if (task.result?.state === "fail") await screenshot(page, "test-failed");
    await page.close();
    expect([faults, requested.filter((address) => !address.includes(url))]).toEqual([[], []]);
  });
  await page.goto(options.token ? `${url}/#token=${options.token}` : url);
  await page.waitForSelector(".welcome");
  const drawn = async () => {
    await page.waitForSelector(".progress:not(.on)");
    await page.waitForSelector('canvas[aria-busy="false"]');
  };
  return {
    page,
    drawn,
    press: (name) => page.getByRole("button", { name, exact: true }).last().click(),
    picture: () => drawn().then(() => page.evaluate(() => document.querySelector("canvas").toDataURL())),
    drop: (name, bytes) =>
      page.evaluate(
        ([name, numbers]) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([new Uint8Array(numbers)], name));
          dispatchEvent(new DragEvent("drop", { dataTransfer }));
        },
        [name, [...bytes]],
      ),
    async saved(name) {
      const [download] = await Promise.all([page.waitForEvent("download"), this.press(name)]);
      return readFileSync(await download.path());
    },
  };
}

describe.skipIf(!hasChromium)("the workbench in Chromium", () => {
  test("opens a drawing: pan, zoom, layers and properties, with markup as text", async () => {
    const { page, drop, drawn, picture, press } = await workbench({ token: "s3cret" });
    await screenshot(page, "empty");
    await drop("notes.dxf", Buffer.from("a shopping list"));
    expect(await page.textContent("[role=alert]")).toContain("notes.dxf");
    await screenshot(page, "bad-file");

    const bytes = await apartment((add, drawing) => {
      const text = add("text", { text: MARKUP, position: "2800,3100", height: 250 });
      drawing.update(text, withTag(text.tags, 8, ensureLayer(drawing, MARKUP).name));
    });
    await drop("户型.dxf", bytes);
    const whole = await picture();
    await page.click("canvas");
    await page.waitForSelector(".properties dd");
    expect(await page.textContent(".properties")).toContain(MARKUP);
    await page.click(".layers summary");
    await screenshot(page, "properties");
    await page.getByLabel(MARKUP).uncheck();
    expect(await picture()).not.toBe(whole);
    await page.getByLabel(MARKUP).check();
    expect(await page.locator("img").count()).toBe(0);

    await page.hover("canvas");
    await page.mouse.down();
    await page.mouse.move(300, 300);
    await page.mouse.up();
    const panned = await picture();
    await page.mouse.wheel(0, -100);
    await expect.poll(picture).not.toBe(panned);
    await press("Show all");
    expect([panned === whole, (await picture()) === whole]).toEqual([false, true]);
    await page.getByLabel("Layout").selectOption("Layout1");
    await page.waitForSelector(".nothing");
    await drawn();
  });

  test("with no model: runs a pasted routine, answers its prompts, accepts and rolls back", async () => {
    const bench = await workbench();
    const { page, drop, picture, press } = bench;
    const original = await apartment();
    await drop("flat.dxf", original);
    await bench.drawn();
    await page.fill(".editor", MARK_ROUTINE);
    await press("Run on a copy");
    await page.getByLabel("Radius:").fill("400");
    await screenshot(page, "prompt");
    await page.keyboard.press("Enter");
    await page.getByLabel("Centre point:").waitFor();
    await page.click("canvas");
    expect(await page.textContent(".result")).toMatch(/something failed.*1 added/);
    expect(await page.textContent(".listing > .error")).toMatch(/entmod.*silent-failure/);
    const difference = await picture();
    await screenshot(page, "routine");
    await press("Before");
    const before = await picture();
    await press("After");
    expect(new Set([before, difference, await picture()]).size).toBe(3);
    expect(String(await bench.saved("Download report"))).toContain("<h1>Failed");

    await press("Accept");
    expect((await bench.saved("Download drawing")).equals(original)).toBe(false);
    await press("Undo last change");
    await page.getByText("Undo last change").waitFor({ state: "detached" });
    expect((await bench.saved("Download drawing")).equals(original)).toBe(true);
  });

  test("in Chinese: a GBK routine on a DWG, with a pick, a snapped point and a keyword", async () => {
    const bench = await workbench({}, "zh-CN");
    const { page, drop, drawn, press } = bench;
    const flat = await openDrawing(join(folderWith({ "flat.dxf": await apartment() }), "flat.dxf"));
    await drop("户型.dwg", (await encodeDrawing(flat, "dwg")).bytes);
    await drawn();
    await drop("移动.lsp", iconv().encode(MOVE_ROUTINE, "gbk"));
    await page.waitForFunction(() => document.querySelector(".editor").value.includes("选择要移动的对象"));
    await press("在副本上运行");
    await page.getByLabel("选择对象").waitFor();

    // The status bar tells where two pixels are, and so where any point is.
    const at = async (x, y) => {
      await page.mouse.move(x, y);
      return (await page.textContent(".pointer")).split(",").map(Number);
    };
    const [[left, top], [right]] = [await at(100, 200), await at(600, 200)];
    const pixelOf = (x, y) => [100 + ((x - left) * 500) / (right - left), 200 + ((top - y) * 500) / (right - left)];
    await page.mouse.click(...pixelOf(3100, 4700));
    await page.waitForSelector("p.muted b");
    await page.keyboard.press("Enter");
    await page.getByLabel("指定新位置").waitFor();
    await page.mouse.click(...pixelOf(100, 90));
    await page.getByLabel("改成红色").waitFor();
    await drawn();
    await screenshot(page, "chinese-prompts");
    await press("是(Y)");
    expect(await page.textContent(".result")).toContain("修改 1 个");
    expect(await page.textContent("aside pre >> nth=-1")).toContain("(60.0 60.0 0.0) Yes");
    await drawn();
    await screenshot(page, "chinese-routine");
    expect(String(await bench.saved("下载报告"))).toContain("没有运行任何检查");
    await press("接受");
    page.on("dialog", (question) => question.accept());
    const saved = await openDrawing(join(folderWith({ "a.dwg": await bench.saved("下载图纸") }), "a.dwg"));
    expect(select(saved, "line[color=1]")).toHaveLength(1);
  });

  test("sets up a model, asks with an image, answers a form, and reopens the conversation", async () => {
    const questions = [
      { id: "unit", label: `Unit? ${MARKUP}`, type: "choice", options: ["m²", "ft²"] },
      { id: "places", label: "Decimals", type: "number", default: "1" },
    ];
    const model = await modelServer([
      { status: 401, message: "bad key" },
      "Ready",
      call("ask_user", { questions }),
      `**Noted.** ${MARKUP} Read \`DIMSCALE\`:\n\`\`\`lisp\n(getvar 'dimscale)\n\`\`\``,
      { status: 400, message: "No such model" },
      call("ask_user", { questions }),
    ]);
    const { page, press } = await workbench();
    await press("Ask");
    await screenshot(page, "no-model");
    await press("Set up a model");
    await page.getByLabel("Address (optional)").fill(model.url);
    await page.getByLabel("Model name").fill("scripted");
    await press("Save and test");
    await page.waitForSelector("dialog .failed");
    await screenshot(page, "settings");
    await press("Save and test");
    await page.getByText("The model answered.").waitFor();
    await press("Close");

    await page.setInputFiles("aside input[type=file]", { name: "sketch.png", mimeType: "image/png", buffer: PIXEL });
    await page.getByText("sketch.png").waitFor();
    await page.fill(".composer textarea", "How large is this?");
    await press("Send");
    await page.getByLabel("ft²").check();
    await screenshot(page, "form");
    await press("Answer");
    expect(await page.textContent(".result")).toContain(MARKUP);
    expect(model.requests[2].text).toContain(PIXEL.toString("base64"));
    expect(model.requests[3].last).toMatch(/ft².*Decimals 1/);
    await page.fill(".composer textarea", "And now?");
    await press("Send");
    expect(await page.textContent("[role=log] [role=alert]")).toContain("No such model");
    await screenshot(page, "model-failed");
    await page.fill(".composer textarea", "Once more.");
    await press("Send");
    await page.waitForSelector(".asking");
    await press("Stop");
    await page.getByText("Stopped").waitFor();

    await page.goto(new URL(page.url()).origin);
    await press("History");
    await page.waitForSelector(".past");
    await screenshot(page, "history");
    await page.click(".past button");
    expect(await page.textContent(".result")).toContain(MARKUP);
    expect(await page.textContent("[role=log]")).toMatch(/ft².*Decimals 1/s);
    expect(await page.locator("img").count()).toBe(0);
    await press("Open in the editor");
    expect(await page.inputValue(".editor")).toBe("(getvar 'dimscale)");
  });

  test("an unproved edit needs approval, is headed so, and rolls back", async () => {
    const model = await modelServer([
      call("remove", { selector: "dimension", force: true }),
      ...Array(6).fill("The dimensions are gone."),
    ]);
    const { page, drop, drawn, press } = await workbench({ flags: model.settings });
    await drop("flat.dxf", await apartment());
    await drawn();
    await page.fill(".composer textarea", "Remove all dimensions.");
    await press("Send");
    await page.waitForSelector(".asking");
    await screenshot(page, "approval");
    await press("Allow");
    await page.waitForSelector(".decision");
    await drawn();
    await screenshot(page, "unverified");
    expect(await page.textContent(".result")).toContain("NOT VERIFIED");
    expect(await page.textContent(".layers")).toContain("DIM");
    await press("Roll back");
    await page.waitForSelector(".decision", { state: "detached" });
  });

  test("a request goes through checks and a repair to a preview and downloads", async () => {
    const mayChange = [{ action: "add", select: "text" }];
    const model = await modelServer([
      call("hand_over", { agent: "lisp-engineer" }),
      call("submit_checks", {
        plan: "AREAS writes one label in each room.",
        run: "(c:areas)",
        mayChange,
        checks: AREA_CHECKS,
      }),
      call("submit_routine", {
        code: AREA_ROUTINE.replace('"ROOM"', '"ROOMS"'),
        summary: "AREAS labels each room with its area.",
      }),
      call("edit_routine", { reason: "The layer is ROOM.", edits: [{ oldText: '"ROOMS"', newText: '"ROOM"' }] }),
      "Done.",
    ]);
    const bench = await workbench({ flags: { ...model.settings, maxRepairs: 1, target: "autocad-2021" } });
    const { page, drop, drawn, press } = bench;
    await drop("flat.dxf", await apartment());
    await drawn();
    await page.fill(".composer textarea", "Label each room with its area in square metres.");
    await press("Send");
    await page.waitForSelector(".result, .asking, [role=alert]", { timeout: 100_000 });
    expect(await page.locator(".badge").allTextContents(), await page.textContent("[role=log]")).toEqual([
      "Failed",
      "Verified",
      "Verified",
    ]);
    expect(await page.textContent(".card.failed .checks .fail")).toContain("labels");
    await page.waitForSelector(".decision");
    await drawn();
    await screenshot(page, "verified");
    expect(String(await bench.saved("Download routine"))).toContain("c:areas");
    expect(String(await bench.saved("Download report"))).toContain('id="difference"');
    await press("中文");
    expect(await page.textContent(".decision:has-text('接受')")).toContain("尚未接受");
    await screenshot(page, "chinese");
    await press("回滚");
    await page.waitForSelector(".decision", { state: "detached" });
  });
});
