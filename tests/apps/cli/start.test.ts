// The verbs start from a cache of compiled code, which must never change what they do.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { packagePath, packageVersion } from "../../../src/base/package.ts";
import { cadproof } from "../../support/cli.ts";
import { folderWith } from "../../support/files.ts";

const CONVERT = ["measure", "convert", "--prop", "value=15", "--prop", "from=亩", "--prop", "to=ha"];

test("a verb gives the same with no cache, its own, a damaged one, and no place for one", async () => {
  const home = folderWith({ "code-cache/of-an-older-build": "", "a-file": "" });
  const run = async (CADPROOF_HOME = home) => (await cadproof(["--json", ...CONVERT], { env: { CADPROOF_HOME } })).json;
  const replies = [await run(), await run()];
  const caches = readdirSync(join(home, "code-cache"));
  expect(caches).toEqual([expect.stringMatching(/-measure$/)]);
  writeFileSync(join(home, "code-cache", caches[0]), "damaged");
  replies.push(await run(), await run(join(home, "a-file")));
  expect(replies.map(({ value }) => value)).toEqual([1, 1, 1, 1]);
});

test("the verbs' bundle can load every library that it leaves out", () => {
  const bundle = packagePath("dist", "verbs.cjs");
  const names = readFileSync(bundle, "utf8").matchAll(/\brequire\("(?!\.\.\/|\.\/parts)([^"]+)"\)/g);
  const loading = [...new Set([...names].map(([, name]) => `require("${name}");`))].join("");
  expect(spawnSync(process.execPath, ["-e", loading], { cwd: dirname(bundle) })).toMatchObject({ status: 0 });
});

test("--version is the package's", async () => {
  expect((await cadproof(["--version"])).stdout).toBe(`${packageVersion()}\n`);
});
