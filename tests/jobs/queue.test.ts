import { spawnSync } from "node:child_process";
import { createServer } from "node:net";
import { expect, test } from "vitest";
import { CLI, cadproof } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { listen } from "../support/model-server.ts";
import { folderOfPlans, namesIn, PATIENTLY, stampedOnce, start } from "./support.ts";

const hasRedis = spawnSync("redis-server", ["--version"]).status === 0;

async function freePort() {
  const server = createServer();
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  const { port } = server.address();
  await new Promise((done) => server.close(done));
  return port;
}

/** It keeps nothing on disk, so a kill loses the whole queue. */
async function startRedis(port) {
  const redis = start("redis-server", ["--port", String(port), "--bind", "127.0.0.1", "--save", ""], folderWith());
  await expect.poll(() => redis.said, PATIENTLY).toMatch(/Ready to accept/);
  return redis;
}

test.skipIf(!hasRedis)("killing a worker, and then Redis, loses and doubles nothing", async () => {
  const [cwd, port] = [await folderOfPlans(24), await freePort()];
  const queue = ["--queue", `redis://127.0.0.1:${port}`];
  const startWorker = () => start(process.execPath, [CLI, "worker", ...queue, "--workers", "1", "--lease", "1"], cwd);
  const saved = () => namesIn(cwd, ".bak").length;
  const redis = await startRedis(port);
  const doomed = startWorker();
  const sender = start(process.execPath, [CLI, "each", "plans", "--file", "stamp.lsp", "--save", ...queue], cwd);

  await expect.poll(saved, PATIENTLY).toBeGreaterThan(2);
  await doomed.kill();
  const survivor = startWorker();
  const before = saved();
  await expect.poll(saved, PATIENTLY).toBeGreaterThan(before + 2);
  await redis.kill();
  await expect.poll(() => sender.said, PATIENTLY).toMatch(/Lost Redis/);
  await startRedis(port);

  expect(await sender.exited).toBe(0);
  expect(sender.said).toContain("24 of 24 passed, 0 failed. 24 saved.");
  expect(await stampedOnce(cwd)).toBe(true);
  expect(await survivor.kill("SIGTERM")).toBe(0);
});

test("a queue that is not there is an error that hides the password", async () => {
  const url = `redis://:secret@127.0.0.1:${await freePort()}`;
  const { code, json, stdout } = await cadproof(["worker", "--queue", url, "--workers", "1", "--json"]);
  expect([code, json.error.code]).toEqual([1, "queue-unreachable"]);
  expect(stdout).not.toContain("secret");
});

test("a worker refuses a Redis that is too old, and does not say that it is ready", async () => {
  const info = "redis_version:3.2.100\r\nloading:0\r\n";
  const answer = (command) =>
    /info\r\n/i.test(command) && !/setinfo/i.test(command) ? `$${info.length}\r\n${info}\r\n` : "+OK\r\n";
  const old = createServer((socket) =>
    socket
      .on("error", () => {})
      .on("data", (data) => socket.write(String(data).split(/^\*/m).slice(1).map(answer).join(""))),
  );
  const { code, stderr } = await cadproof(["worker", "--queue", (await listen(old)).replace("http", "redis")]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/version 3.2.100.*needs 5/)]);
  expect(stderr).not.toContain("Ready");
});

test.skipIf(!hasRedis)("by default a worker takes no job outside its own folder", async () => {
  const [cwd, port] = [await folderOfPlans(1), await freePort()];
  const queue = ["--queue", `redis://127.0.0.1:${port}`];
  await startRedis(port);
  start(process.execPath, [CLI, "worker", ...queue, "--workers", "1"], folderWith());
  const { code, stdout } = await cadproof(["each", "plans", "--file", "stamp.lsp", "--save", ...queue], { cwd });
  expect([code, stdout, namesIn(cwd, ".bak")]).toEqual([1, expect.stringContaining("--root"), []]);
});
