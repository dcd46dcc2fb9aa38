// Installs release/cadproof-setup.exe under Wine and uses it, in folders with Chinese and spaces in their names.
// It needs wine, unzip, and MinGW's linker (binutils-mingw-w64-x86-64).
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const STEP_SECONDS = 300;
const scratch = mkdtempSync(join(tmpdir(), "cadproof-wine-"));
const driveC = join(scratch, "prefix", "drive_c");
const [installed, portable, work] = ["我的 程序", "便携 版", "图纸 A"].map((name) => join(driveC, name));
const desktop = join(driveC, "users", userInfo().username, "Desktop");
const env = {
  PATH: process.env.PATH,
  // Wine links the user's Desktop and Documents to those under HOME.
  HOME: scratch,
  LC_ALL: "C.UTF-8",
  WINEPREFIX: join(scratch, "prefix"),
  WINEDEBUG: "-all",
  WINEDLLOVERRIDES: "mscoree,mshtml,winemenubuilder.exe=",
};

const onWindows = (path) => `C:${path.slice(driveC.length).replaceAll("/", "\\")}`;
const read = (...parts) => readFileSync(join(...parts), "utf8");

/** Node under Wine cannot use this system's pipes, so all three streams are files. */
function streams(name) {
  writeFileSync(join(scratch, "input"), "");
  return [
    openSync(join(scratch, "input")),
    ...["out", "err"].map((kind) => openSync(join(scratch, `${name}.${kind}`), "w")),
  ];
}

function wine(args, cwd = scratch) {
  const { status } = spawnSync("wine", args, { cwd, env, stdio: streams("last"), timeout: STEP_SECONDS * 1000 });
  assert.equal(status, 0, `${args.join(" ")}\n${read(scratch, "last.out")}${read(scratch, "last.err")}`);
  return read(scratch, "last.out");
}

const cadproof = (...args) =>
  JSON.parse(wine(["cmd", "/c", "call", onWindows(join(installed, "cadproof.cmd")), ...args, "--json"], work));

async function until(what, look) {
  for (const deadline = Date.now() + STEP_SECONDS * 1000; Date.now() < deadline; await sleep(200)) {
    const found = look();
    if (found) return found;
  }
  throw new Error(`Timed out waiting for ${what}.`);
}

function startWine() {
  wine(["winecfg", "-v", "win10"]);
  mkdirSync(work);
  // The canvas library calls ProcessPrng, which Wine 8 lacks. This DLL has no code: it forwards that to its older twin.
  const library = join(driveC, "windows", "system32", "bcryptprimitives.dll");
  if (existsSync(library)) return;
  writeFileSync(
    join(scratch, "prng.def"),
    "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n",
  );
  execFileSync("x86_64-w64-mingw32-ld", ["--shared", "--entry=0", "-o", library, join(scratch, "prng.def")]);
}

function install() {
  // NSIS takes its folder last and without quotes, spaces and all.
  wine([resolve("release", "cadproof-setup.exe"), "/S", ...`/D=${onWindows(installed)}`.split(" ")]);
  assert.ok(existsSync(join(desktop, "cadproof.lnk")), "The installer made no shortcut.");
}

function verify() {
  cpSync(join(installed, "app", "examples", "note-height"), join(work, "文字 高度"), { recursive: true });
  assert.equal(cadproof("verify", "文字 高度", "--out", "交付").verdict, "verified");
}

function editDwg() {
  cadproof("create", "平面 1.dwg");
  const props = ["text=客厅", "position=0,0", "height=2.5"].flatMap((prop) => ["--prop", prop]);
  cadproof("add", "/model", "--type", "text", ...props, "--dwg", "平面 1.dwg");
  assert.match(read(work, "平面 1.dwg"), /^AC10/);
  assert.equal(cadproof("query", "text", "--dwg", "平面 1.dwg").nodes[0].props.text, "客厅");
}

function picture() {
  cadproof("view", "capture", "--output", "预览.png", "--dwg", "平面 1.dwg");
  assert.match(read(work, "预览.png"), /^.PNG/);
}

function each() {
  cpSync(join(work, "平面 1.dwg"), join(work, "平面 2.dwg"));
  writeFileSync(join(work, "画 圆.lsp"), '(command "_.CIRCLE" "0,0" 5)');
  assert.equal(cadproof("each", "*.dwg", "--file", "画 圆.lsp", "--save").saved, 2);
}

/** The client runs under Wine too, so that the two talk over Windows pipes. */
function mcp() {
  const client = `
    const server = require("node:child_process").spawn(process.execPath, [process.argv[2], "mcp"]);
    const send = (id, method, params) => server.stdin.write(JSON.stringify({ jsonrpc: "2.0", id, method, params }) + "\\n");
    send(1, "initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "check", version: "1" } });
    require("node:readline").createInterface({ input: server.stdout }).on("line", (line) => {
      const { id, result } = JSON.parse(line);
      if (id === 1) send(undefined, "notifications/initialized");
      if (id === 1) send(2, "tools/call", { name: "query", arguments: { selector: "circle", dwg: "平面 2.dwg" } });
      if (id === 2) console.log(result.content[0].text);
      if (id === 2) server.stdin.end();
    });`;
  writeFileSync(join(work, "client.cjs"), client);
  const reply = wine(
    [join(installed, "node.exe"), "client.cjs", onWindows(join(installed, "app", "dist", "cli.js"))],
    work,
  );
  assert.equal(JSON.parse(reply).matched, 1);
}

/** A double click on the ZIP's launcher. A stand-in for the browser notes the address that it is given. */
async function serve() {
  execFileSync("unzip", ["-q", resolve("release", "cadproof-windows-x64.zip"), "-d", portable]);
  writeFileSync(join(driveC, "browser.cjs"), 'require("node:fs").writeFileSync("C:/opened.txt", process.argv[2]);');
  const browser = `"${onWindows(join(installed, "node.exe"))}" C:\\browser.cjs "%1"`;
  wine(["reg", "delete", "HKCR\\http\\shell\\open", "/f"]);
  wine(["reg", "add", "HKCR\\http\\shell\\open\\command", "/ve", "/d", browser, "/f"]);
  const launcher = onWindows(join(portable, "cadproof", "Open the workbench.cmd"));
  spawn("wine", ["cmd", "/c", "call", launcher, "--port", "0"], { cwd: scratch, env, stdio: streams("serve") }).unref();
  const opened = () => until("the browser", () => existsSync(join(driveC, "opened.txt")) && read(driveC, "opened.txt"));
  const page = new URL(await opened());
  const headers = { authorization: `Bearer ${page.hash.replace("#token=", "")}` };
  const send = async (method, path, body) => {
    const response = await fetch(page.origin + path, { method, headers, body: JSON.stringify(body) });
    assert.ok(response.ok, `${method} ${path}: ${await response.clone().text()}`);
    return response;
  };
  const post = async (path, body) => (await send("POST", path, body)).json();
  assert.match(await (await send("GET", "/")).text(), /<html/);
  const { drawings } = await (await send("GET", `/folders?path=${onWindows(work)}`)).json();
  const project = `/projects/${(await post(`/projects?path=${onWindows(join(work, drawings[0]))}`)).id}`;
  await send("GET", `${project}/scene`);
  const { routine } = await post(`${project}/run`, { code: '(command "_.CIRCLE" pause 7)' });
  const { pending } = await post(`${project}/run/answer`, { run: routine.id, prompt: 1, gesture: "1，2" });
  for (const action of ["accept", "save"]) await post(`${project}/${action}`, { change: pending.id });
  await send("DELETE", project);
  assert.equal(cadproof("query", "circle", "--dwg", drawings[0]).matched, 2);
}

async function uninstall() {
  wine([join(installed, "uninstall.exe"), "/S"]);
  await until("the uninstaller", () => !existsSync(installed));
  assert.deepEqual(
    readdirSync(desktop).filter((name) => name.endsWith(".lnk")),
    [],
  );
}

try {
  for (const step of [startWine, install, verify, editDwg, picture, each, mcp, serve, uninstall]) {
    const start = performance.now();
    await step();
    console.log(`${step.name}: ok, ${((performance.now() - start) / 1000).toFixed(0)} s`);
  }
} finally {
  // This ends the programs of our own prefix, and no others.
  spawnSync("wineserver", ["--kill"], { env });
  spawnSync("wineserver", ["--wait"], { env });
  rmSync(scratch, { recursive: true, force: true });
}
