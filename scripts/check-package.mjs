// Installs the package outside the checkout, as a user would, and tries it. `--git` installs from this repository's URL.
// `--global` only tries `npm install -g` from that URL, under a prefix of its own.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const MOST_MEGABYTES = 105;
const folder = mkdtempSync(join(tmpdir(), "cadproof-package-"));
const env = { ...process.env, CADPROOF_HOME: join(folder, "home") };
const node = (args, cwd = folder) => execFileSync(process.execPath, args, { cwd, env, encoding: "utf8" });
const npm = (args, cwd) => node([process.env.npm_execpath, ...args], cwd);
const installed = join(folder, "node_modules", "cadproof");
const cli = join(installed, "dist", "cli.js");

function install() {
  const packed = () =>
    join(folder, npm(["pack", "--silent", "--pack-destination", folder], ".").trim().split("\n").at(-1));
  const source = process.argv.includes("--git") ? `git+${pathToFileURL(resolve("."))}` : packed();
  writeFileSync(join(folder, "package.json"), '{"private": true, "type": "module"}');
  npm(["install", "--engine-strict", "--no-audit", "--no-fund", source]);
}

function installGlobally() {
  const place = ["--global", "--prefix", join(folder, "global")];
  npm(["install", ...place, "--no-audit", "--no-fund", `git+${pathToFileURL(resolve("."))}`]);
  const root = join(npm(["root", ...place]).trim(), "cadproof");
  node([join(root, "dist", "cli.js"), "verify", join(root, "examples", "note-height"), "--out", "out"]);
}

function weigh() {
  const entries = readdirSync(join(folder, "node_modules"), { recursive: true, withFileTypes: true });
  const sizes = entries
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => statSync(join(parentPath, name)).size);
  const megabytes = sizes.reduce((sum, size) => sum + size) / 2 ** 20;
  const { packages } = JSON.parse(readFileSync(join(folder, "node_modules", ".package-lock.json"), "utf8"));
  console.log(`The install is ${megabytes.toFixed(0)} MB, in ${Object.keys(packages).length} packages.`);
  assert.ok(megabytes <= MOST_MEGABYTES, `It may be at most ${MOST_MEGABYTES} MB.`);
}

function tryVerify() {
  const result = npm([
    "exec",
    "--no",
    "--",
    "cadproof",
    "verify",
    join(installed, "examples", "note-height"),
    "--out",
    "out",
    "--json",
  ]);
  assert.equal(JSON.parse(result).verdict, "verified");
}

function tryLibrary() {
  const program = `import { runLisp } from "cadproof";
    const { value } = await runLisp({ code: "(+ 1 2)" });
    console.log(value?.trim());`;
  for (const name of ["use.js", "use.ts"]) writeFileSync(join(folder, name), program);
  assert.equal(node(["use.js"]).trim(), "3");
  const options = ["--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext", "--target", "es2022"];
  node([resolve("node_modules/typescript/bin/tsc"), ...options, "use.ts"]);
}

async function tryMcp() {
  const client = new Client({ name: "check-package", version: "1" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [cli, "mcp"], cwd: folder, env }));
  try {
    assert.ok((await client.listTools()).tools.some(({ name }) => name === "query"));
    assert.ok(!(await client.callTool({ name: "create", arguments: { dwg: "plan.dxf" } })).isError);
  } finally {
    await client.close();
  }
}

async function tryServe() {
  const server = spawn(process.execPath, [cli, "serve", "--port", "0"], { cwd: folder, env });
  const ended = new Promise((done) => server.on("exit", done));
  try {
    const address = await new Promise((found, failed) => {
      const watch = (text) =>
        String(text)
          .match(/http:\/\/127\.0\.0\.1:\d+/)
          ?.forEach((url) => void found(url));
      for (const stream of [server.stdout, server.stderr]) stream.on("data", watch);
      ended.then(() => failed(new Error("serve ended before it listened")));
    });
    assert.equal((await (await fetch(`${address}/health`)).json()).ok, true);
    assert.match(await (await fetch(address)).text(), /<html/i);
  } finally {
    server.kill();
    await ended;
  }
}

try {
  const steps = process.argv.includes("--global")
    ? [installGlobally]
    : [install, weigh, tryVerify, tryLibrary, tryMcp, tryServe];
  for (const step of steps) {
    await step();
    console.log(`${step.name}: ok`);
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
