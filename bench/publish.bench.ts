// Publishes a sheet beside ezdxf's drawing add-on, and compares the peak memory of a long set with a short one's.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createEntity } from "../src/drawing/objects/index.ts";
import { blankDrawing } from "../src/storage/open.ts";
import { encodeDrawing } from "../src/storage/save.ts";
import { runVerb, VerbSession } from "../src/verbs/index.ts";
import { printRatio } from "./measure.ts";

const EZDXF_IMPORTS =
  "import ezdxf, sys, time\nfrom ezdxf.addons.drawing import Frontend, RenderContext, layout, pymupdf\nimport fitz";
const EZDXF_JOB = `${EZDXF_IMPORTS}
times = []
for _ in range(2):
    start = time.process_time()
    doc = ezdxf.readfile(sys.argv[1])
    backend = pymupdf.PyMuPdfBackend()
    Frontend(RenderContext(doc), backend).draw_layout(doc.modelspace())
    backend.get_pdf_bytes(layout.Page(420, 297))
    times.append(time.process_time() - start)
print(min(times) * 1000)`;

/** An A3 frame at 1:100 round 300 rooms, each with a wall, a door, a column and a name. */
async function sheet(): Promise<Uint8Array> {
  const drawing = blankDrawing();
  createEntity(drawing, "polyline", { points: "0,0;42000,0;42000,29700;0,29700", closed: true });
  for (let room = 0; room < 300; room++) {
    const at = (dx: number, dy: number) => [1000 + (room % 20) * 2000 + dx, 1000 + Math.floor(room / 20) * 1800 + dy];
    createEntity(drawing, "polyline", { points: [at(0, 0), at(1800, 0), at(1800, 1600), at(0, 1600)], closed: true });
    createEntity(drawing, "line", { start: at(200, 0), end: at(200, 700) });
    createEntity(drawing, "circle", { center: at(1500, 300), radius: 150 });
    createEntity(drawing, "text", { position: at(100, 1000), height: 250, text: `Room ${room}` });
  }
  return (await encodeDrawing(drawing, "dxf")).bytes;
}

async function job(folder: string, pattern: string): Promise<{ milliseconds: number; megabytes: number }> {
  const start = process.cpuUsage();
  const args = { drawings: [pattern], out: "set.pdf", force: true };
  const { reply } = await runVerb(new VerbSession({ folder }), "publish", args);
  if (!reply.ok) throw new Error(JSON.stringify(reply));
  const { user, system } = process.cpuUsage(start);
  const milliseconds = (user + system) / 1000 / (reply.pages as unknown[]).length;
  return { milliseconds, megabytes: process.resourceUsage().maxRSS / 2 ** 10 };
}

const [, script = "", given, pattern] = process.argv;
if (given && pattern) console.log(JSON.stringify(await job(given, pattern)));
else {
  const folder = mkdtempSync(join(tmpdir(), "cadproof-bench-"));
  try {
    const bytes = await sheet();
    for (let i = 0; i < 500; i++) writeFileSync(join(folder, `${String(i).padStart(3, "0")}.dxf`), bytes);
    const run = (program: string, ...args: string[]) =>
      JSON.parse(execFileSync(program, args, { encoding: "utf8" }).trim().split("\n").at(-1) ?? "");
    const [short, long] = ["0*.dxf", "*.dxf"].map((files) => run(process.execPath, script, folder, files));
    printRatio("peak memory: 500 sheets / 100", long.megabytes, short.megabytes, { atMost: 1.25 }, "MB");
    const python = process.env.CADPROOF_TEST_PYTHON;
    if (python && spawnSync(python, ["-c", EZDXF_IMPORTS]).status === 0) {
      const ezdxf = run(python, "-c", EZDXF_JOB, join(folder, "000.dxf"));
      printRatio("CPU time for a sheet of a set: ezdxf / ours", ezdxf, long.milliseconds, { atLeast: 10 });
    } else
      console.log("  Skipped the comparison: set CADPROOF_TEST_PYTHON to a Python with ezdxf, Pillow and PyMuPDF.");
  } finally {
    rmSync(folder, { recursive: true });
  }
}
