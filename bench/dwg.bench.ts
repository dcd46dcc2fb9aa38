// The built command on real DWG files, beside both builds of LibreDWG. Each run is a new process, start included.
// CADPROOF_BENCH_DWG names the files, and CADPROOF_DWGREAD the native program if it is not on the PATH.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, join } from "node:path";
import { writeDwg } from "../src/storage/dwg/write.ts";
import { planDrawing } from "../tests/support/dwg-fixtures.ts";
import { printRatio } from "./measure.ts";

const RUNS = 3;
const LINES = 50_000;
const SHARED_FILE = "../shared/office/openingdesign/site-plan.dwg";
const REPORT_PEAK = `data:text/javascript,import { writeSync } from "node:fs"; import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => writeSync(3, String(process.resourceUsage().maxRSS)));`;
const LIBREDWG_WEB = `import { readFileSync } from "node:fs"; import { LibreDwg, Dwg_File_Type } from "@mlightcad/libredwg-web";
  const library = await LibreDwg.create("node_modules/@mlightcad/libredwg-web/wasm");
  if (!library.dwg_read_data(new Uint8Array(readFileSync(process.argv[1])).buffer, Dwg_File_Type.DWG)) process.exit(1);`;

interface Cost {
  milliseconds: number;
  megabytes: number;
}

const folder = mkdtempSync(join(tmpdir(), "cadproof-bench-"));
const copy = join(folder, "copy.dwg");

/** The fastest run, each on a fresh copy of the file. Undefined if the program is missing. */
function costOf(file: string, program: string, ...args: string[]): Cost | undefined {
  const costs: Cost[] = [];
  for (let run = 0; run < RUNS; run++) {
    writeFileSync(copy, readFileSync(file));
    const env = { ...process.env, CADPROOF_HOME: join(folder, "home") };
    const start = performance.now();
    const { error, status, output } = spawnSync(program, args, { env, stdio: ["ignore", "ignore", "ignore", "pipe"] });
    if (error) return undefined;
    if (status !== 0) throw new Error(`${args.slice(2).join(" ")} failed on ${file}`);
    costs.push({ milliseconds: performance.now() - start, megabytes: Number(String(output[3])) / 2 ** 10 });
  }
  return costs.reduce((best, cost) => (cost.milliseconds < best.milliseconds ? cost : best));
}

const node = (file: string, ...args: string[]) =>
  costOf(file, process.execPath, "--import", REPORT_PEAK, ...args) as Cost;
const cadproof = (file: string, ...args: string[]) => node(file, "dist/cli.js", ...args, "--dwg", copy);
const edit = (file: string) =>
  cadproof(file, "add", "/model", "--type", "circle", "--prop", "center=0,0", "--prop", "radius=1");

function compare(file: string): void {
  console.log(`  ${basename(file)}, ${(statSync(file).size / 1e6).toFixed(1)} MB`);
  const web = node(file, "--input-type=module", "--eval", LIBREDWG_WEB, copy);
  for (const [name, ours] of Object.entries({ stats: cadproof(file, "stats"), "one edit, saved": edit(file) })) {
    printRatio(`${name} / libredwg-web's read`, ours.milliseconds, web.milliseconds, { atMost: 1 });
    printRatio("  peak memory", ours.megabytes, web.megabytes, { atMost: 1 }, "MB");
  }
  const native = costOf(file, process.env.CADPROOF_DWGREAD ?? "dwgread", "-v0", copy);
  if (native) {
    const query = cadproof(file, "query", "circle").milliseconds - node(file, "--eval", "").milliseconds;
    printRatio("open and one query, net of Node's start / dwgread", query, native.milliseconds, { atMost: 2 });
  } else console.log("  Skipped the comparison with native LibreDWG: dwgread was not found.");
}

function generated(lines: number): string {
  const path = join(folder, `${lines}-lines.dwg`);
  writeFileSync(path, writeDwg(planDrawing("AC1032", lines)).bytes);
  return path;
}

try {
  const [small, large] = [generated(LINES), generated(10 * LINES)] as const;
  const named = process.env.CADPROOF_BENCH_DWG?.split(delimiter);
  for (const file of named ?? [existsSync(SHARED_FILE) ? SHARED_FILE : small]) compare(file);
  const [once, tenfold] = [edit(small), edit(large)];
  printRatio("one edit: 500,000 objects / 50,000", tenfold.milliseconds, once.milliseconds, { atMost: 12 });
  printRatio("  peak memory", tenfold.megabytes, once.megabytes, { atMost: 12 }, "MB");
} finally {
  rmSync(folder, { recursive: true });
}
