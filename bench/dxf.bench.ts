// Opens a large DXF, changes one entity and saves it. Each run is a new process, so that its peak memory is its own.
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createEntity } from "../src/drawing/objects/index.ts";
import { withTag } from "../src/formats/tags.ts";
import { blankDrawing, openDrawing } from "../src/storage/open.ts";
import { encodeDrawing, saveDrawing } from "../src/storage/save.ts";
import { printRatio } from "./measure.ts";

const ENTITIES = 200_000;
const BATCH = 10_000;

interface Cost {
  milliseconds: number;
  megabytes: number;
}

const EZDXF_JOB = `import ezdxf, json, resource, sys, time
start = time.perf_counter()
doc = ezdxf.readfile(sys.argv[1])
doc.modelspace()[0].dxf.color = 3
doc.saveas(sys.argv[2])
milliseconds = (time.perf_counter() - start) * 1000
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2 ** 20 if sys.platform == "darwin" else 2 ** 10)
print(json.dumps({"milliseconds": milliseconds, "megabytes": peak}))`;

/** Without the change, saving would be a plain copy. */
async function job(input: string, output: string): Promise<Cost> {
  const start = performance.now();
  const drawing = await openDrawing(input);
  const first = drawing.firstEntity(drawing.modelSpace)!;
  drawing.update(first, withTag(first.tags, 62, 3, "AcDbEntity"));
  await saveDrawing(drawing, output);
  return { milliseconds: performance.now() - start, megabytes: process.resourceUsage().maxRSS / 2 ** 10 };
}

/** Lines, circles, polylines and texts in equal numbers: one batch of them, repeated with new handles. */
async function writeSample(path: string, count: number): Promise<void> {
  const drawing = blankDrawing();
  let handle = Number(drawing.store.handleSeed);
  for (let index = 0; index < BATCH / 4; index++) {
    const at = (dx: number, dy: number) => [(index % 50) * 100.25 + dx, index * 2.125 + dy];
    createEntity(drawing, "line", { start: at(0, 0), end: at(80, 10) });
    createEntity(drawing, "circle", { center: at(40, 40), radius: 12.5 });
    createEntity(drawing, "polyline", { points: [at(0, 0), at(60, 0), at(60, 40), at(0, 40)], closed: true });
    createEntity(drawing, "text", { position: at(5, 5), height: 2.5, text: `Room ${index}` });
  }
  drawing.store.handleSeed = BigInt(handle + count);
  const text = (await encodeDrawing(drawing, "dxf")).bytes.toString("latin1");
  const [, head, batch, tail] = /^(.*?\nENTITIES\r\n)(.*?\n)( {2}0\r\nENDSEC.*)$/s.exec(text)!;
  const nextHandle = () => `\n  5\r\n${(handle++).toString(16).toUpperCase()}`;
  writeFileSync(path, head!);
  for (let done = 0; done < count; done += BATCH) appendFileSync(path, batch!.replace(/\n {2}5\r\n\w+/g, nextHandle));
  appendFileSync(path, tail!);
}

async function compare(folder: string): Promise<void> {
  const [small, large, output] = [join(folder, "small.dxf"), join(folder, "large.dxf"), join(folder, "saved.dxf")];
  const run = (program: string, ...args: string[]): Cost =>
    JSON.parse(execFileSync(program, [...args, output], { encoding: "utf8" }));
  const bestOfThree = (input: string): Cost =>
    [1, 2, 3]
      .map(() => run(process.execPath, process.argv[1]!, input))
      .reduce((best, cost) => (cost.milliseconds < best.milliseconds ? cost : best));

  await writeSample(small, ENTITIES);
  const ours = bestOfThree(small);
  const python = process.env.CADPROOF_TEST_PYTHON;
  if (python) {
    const ezdxf = run(python, "-c", EZDXF_JOB, small);
    printRatio("load and save 200,000 entities: ezdxf / ours", ezdxf.milliseconds, ours.milliseconds, { atLeast: 20 });
    printRatio("peak memory: ours / ezdxf", ours.megabytes, ezdxf.megabytes, { atMost: 1 }, "MB");
  } else console.log("  Skipped the comparison with ezdxf: set CADPROOF_TEST_PYTHON to a Python that has it.");

  await writeSample(large, 10 * ENTITIES);
  const tenfold = bestOfThree(large);
  printRatio("time: 2,000,000 entities / 200,000", tenfold.milliseconds, ours.milliseconds, { atMost: 12 });
  printRatio("peak memory: 2,000,000 entities / 200,000", tenfold.megabytes, ours.megabytes, { atMost: 12 }, "MB");
}

const [input, output] = process.argv.slice(2);
if (input && output) console.log(JSON.stringify(await job(input, output)));
else {
  const folder = mkdtempSync(join(tmpdir(), "cadproof-bench-"));
  await compare(folder).finally(() => rmSync(folder, { recursive: true }));
}
