import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packagePath } from "../src/base/package.ts";
import { fastest, printRatio } from "./measure.ts";

const home = mkdtempSync(join(tmpdir(), "cadproof-bench-"));
const env = { ...process.env, CADPROOF_HOME: home };
const node = (...args: string[]) => fastest(20, () => execFileSync(process.execPath, args, { env }));
const cadproof = (...args: string[]) => node(packagePath("dist/cli.js"), ...args);
const floorplan = packagePath("../shared/drawings/skymakerolof/floorplan.dxf");

try {
  const bare = await node("-e", "0");
  printRatio("--version / node -e 0", await cadproof("--version"), bare, { atMost: 1.5 });
  if (existsSync(floorplan)) {
    const query = () => cadproof("query", "line[length>=100]", "--dwg", floorplan, "--json");
    printRatio("one-shot query on floorplan.dxf / node -e 0", await query(), bare, { atMost: 3 });
    writeFileSync(join(home, "cadproof.yaml"), "version: 1\ntarget: autocad-2018\n");
    rmSync(join(home, "code-cache"), { recursive: true });
    printRatio("the same, with a settings file", await query(), bare, { atMost: 3.5 });
  } else console.log("  one-shot query: skipped, as ../shared/drawings is absent");
} finally {
  rmSync(home, { recursive: true });
}
