import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { beforeAll, expect, onTestFinished } from "vitest";
import { newPage, screenshot } from "./browser.ts";
import { CLI } from "./cli.ts";
import { folderWith } from "./files.ts";

/** The built `cadproof serve`, in a folder with `files` and with state of its own, until the test ends. */
export async function builtServer({ files, env = {}, args = [], onEnd = onTestFinished } = {}) {
  const [folder, home] = [folderWith(files), folderWith()];
  const options = { cwd: folder, env: { ...process.env, CADPROOF_HOME: home, ...env } };
  const child = spawn(process.execPath, [CLI, "serve", "--port", "0", "--json", ...args], options);
  // The server writes its state as it stops, so its folders can be removed only after that.
  const exited = once(child, "exit");
  onEnd(async () => {
    child.kill();
    await exited;
  });
  child.stderr.pipe(process.stderr);
  return { ...JSON.parse(await once(child.stdout, "data")), folder, home, child };
}

/** One `builtServer` for all the tests of a group that need no files or settings. Its `url` is set before they run. */
export function sharedServer() {
  const server = {};
  beforeAll(async () => {
    Object.assign(server, await builtServer({ onEnd: (stop) => (server.stop = stop) }));
    return server.stop;
  });
  return server;
}

/** A tab on the workbench at `address`, with what a user does there. The page must raise no error and ask no other host. */
export async function openTab(address, options = {}) {
  const { page, faults, requested } = await newPage(options);
  onTestFinished(async ({ task }) => {
    if (task.result?.state === "fail") await screenshot(page, "test-failed");
    await page.close();
    expect([faults, requested.filter((other) => !other.includes(new URL(address).host))]).toEqual([[], []]);
  });
  page.on("dialog", (question) => question.accept());
  await page.goto(address);
  await page.waitForSelector("main");
  const button = (name) => page.getByRole("button", { name, exact: true }).last();
  const press = (name) => button(name).click();
  const drawn = () => page.waitForSelector('.progress:not(.on) ~ main canvas[aria-busy="false"]');
  const shows = (selector, text) => page.locator(selector).filter({ hasText: text, visible: true }).first().waitFor();
  return {
    page,
    button,
    press,
    drawn,
    shows,
    shot: (name) => screenshot(page, name),
    picture: () => drawn().then(() => page.evaluate(() => document.querySelector("canvas").toDataURL())),
    /** `files` is content by name. */
    drop: (files) =>
      page.evaluate(
        (entries) => {
          const dataTransfer = new DataTransfer();
          for (const [name, bytes] of entries) {
            dataTransfer.items.add(new File([Uint8Array.from(atob(bytes), (char) => char.charCodeAt(0))], name));
          }
          dispatchEvent(new DragEvent("drop", { dataTransfer }));
        },
        Object.entries(files).map(([name, content]) => [name, Buffer.from(content).toString("base64")]),
      ),
    async saved(name) {
      const [download] = await Promise.all([page.waitForEvent("download"), press(name)]);
      return readFileSync(await download.path());
    },
    async run(code, name = "Run on a copy") {
      if (!(await page.isVisible(".editor"))) await page.locator(".routine .composer button").first().click();
      await page.fill(".editor", code);
      await press(name);
    },
    async type(prompt, answer) {
      await page.getByLabel(prompt).fill(answer);
      await page.keyboard.press("Enter");
    },
    async ask(request) {
      await page.fill(".composer textarea", request);
      await page.locator(".ask .composer .primary").click();
    },
    /** Gives a function from drawing coordinates to the page's. The status line tells where two pixels are. */
    async pixels() {
      await drawn();
      const at = async (x, y) => {
        await page.mouse.move(x, y);
        return (await page.textContent(".pointer")).split(",").map(Number);
      };
      const [[left, top], [right]] = [await at(300, 200), await at(800, 200)];
      return (x, y) => [300 + ((x - left) * 500) / (right - left), 200 + ((top - y) * 500) / (right - left)];
    },
  };
}
