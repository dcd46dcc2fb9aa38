import { expect, test } from "vitest";
import { manifestFiles } from "../../../src/apps/vscode/manifest.ts";

const files = manifestFiles("1.0.0");

test.each(["package.nls.json", "package.nls.zh-cn.json"])("%s has every text that the manifest names", (name) => {
  const keys = [...JSON.stringify(files["package.json"]).matchAll(/%(\w+)%/g)].map(([, key]) => key);
  expect(keys.length).toBeGreaterThan(10);
  expect(keys.filter((key) => !files[name][key])).toEqual([]);
});
