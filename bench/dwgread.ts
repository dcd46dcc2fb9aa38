// Native LibreDWG as a judge. It is much quicker than the WebAssembly build. CADPROOF_DWGREAD names the program.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type Seen, seenInDxf } from "../tests/support/dwg-judges.ts";

const [INPUT, OUTPUT] = [`.bench/judged-${process.pid}.dwg`, `.bench/judged-${process.pid}.dxf`];

/** The DXF that it makes of a DWG, and its errors without their addresses and sizes. Throws if it fails. */
export function dwgread(bytes: Buffer): { dxf: Buffer; errors: string[] } {
  writeFileSync(INPUT, bytes);
  try {
    const options = { encoding: "latin1", maxBuffer: Number.POSITIVE_INFINITY } as const;
    const run = spawnSync(
      process.env.CADPROOF_DWGREAD ?? "dwgread",
      ["-v1", "-O", "DXF", "-o", OUTPUT, INPUT],
      options,
    );
    // It may crash as it frees its memory, after the DXF is whole.
    const dxf = existsSync(OUTPUT) ? readFileSync(OUTPUT) : undefined;
    if (!dxf?.subarray(-8).includes("EOF")) throw run.error ?? new Error("dwgread cannot convert the file.");
    const errors = (run.stderr.match(/^ERROR.*/gm) ?? []).map((line) =>
      line.replace(/\b(0x)?[\dA-F]*\d[\dA-F]*\b/gi, "N"),
    );
    return { dxf, errors };
  } finally {
    for (const path of [INPUT, OUTPUT]) rmSync(path, { force: true });
  }
}

export async function dwgreadSees(bytes: Buffer): Promise<Seen> {
  const { dxf, errors } = dwgread(bytes);
  return new Map([...seenInDxf(dxf), ...errors.map((error) => [error, error] as const)]);
}
