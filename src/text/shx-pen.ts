import { messages } from "../base/messages/messages.ts";
import type { Vec2 } from "../geometry/vector.ts";
import type { ShxFile } from "./shx-file.ts";

/** The x step of each of a shape's sixteen directions. The y step is the entry four places earlier. */
const STEPS = [1, 1, 1, 0.5, 0, -0.5, -1, -1, -1, -1, -1, -0.5, 0, 0.5, 1, 1];
const OCTANT = Math.PI / 4;
const MAX_INSTRUCTIONS = 20_000;
const MAX_NESTING = 8;

/** Draws a shape by following its instructions. A subshape shares the pen, with its position, scale and stack. */
export class ShxPen {
  readonly strokes: Vec2[][] = [];
  at: Vec2 = [0, 0];
  readonly #font: ShxFile;
  readonly #stack: Vec2[] = [];
  #scale: Vec2;
  #down = true;
  /** Whether the current instruction is for vertical text only, and so is read but has no effect. */
  #skipping = false;
  #instructions = 0;

  constructor(font: ShxFile, scale: number) {
    this.#font = font;
    this.#scale = [scale, scale];
  }

  draw(code: number, depth = 0): void {
    const bytes = this.#font.shapes.get(code) ?? Buffer.of();
    let next = 0;
    const byte = (): number => bytes[next++] ?? 0;
    const signed = (): number => (byte() << 24) >> 24;
    for (let instruction = byte(); instruction; instruction = byte()) {
      if (++this.#instructions > MAX_INSTRUCTIONS || depth > MAX_NESTING) throw new Error(messages().text.endlessShape);
      if (instruction === 7) this.#subshape(byte, depth + 1);
      else if (instruction < 7) this.#control(instruction, instruction === 3 || instruction === 4 ? byte() || 1 : 0);
      else if (instruction === 8 || instruction === 12)
        this.#bulge(signed(), signed(), instruction === 12 ? signed() : 0);
      else if (instruction === 9 || instruction === 13) {
        for (let [x, y] = [signed(), signed()]; x || y; [x, y] = [signed(), signed()]) {
          this.#bulge(x, y, instruction === 13 ? signed() : 0);
        }
      } else if (instruction === 10) this.#octants(0, 0, byte(), byte());
      else if (instruction === 11) this.#octants(byte(), byte(), byte() * 256 + byte(), byte());
      else if (instruction > 15) {
        const [length, direction] = [instruction >> 4, instruction & 15];
        this.#move(length * STEPS[direction]!, length * STEPS[(direction + 12) % 16]!);
      }
      this.#skipping = instruction === 14;
    }
  }

  #control(instruction: number, factor: number): void {
    if (this.#skipping) return;
    const [x, y] = this.#scale;
    if (instruction <= 2) this.#down = instruction === 1;
    else if (instruction === 3) this.#scale = [x / factor, y / factor];
    else if (instruction === 4) this.#scale = [x * factor, y * factor];
    else if (instruction === 5) this.#stack.push(this.at);
    else this.at = this.#stack.pop() ?? this.at;
  }

  #subshape(byte: () => number, depth: number): void {
    const { kind, shapes } = this.#font;
    const code = kind === "unifont" ? byte() * 256 + byte() : byte();
    if (code || kind !== "bigfont") {
      if (!this.#skipping) this.draw(code, depth);
      return;
    }
    // An extended big font builds a character from parts, each fitted into a box.
    const [part, x, y, width, height] = [byte() * 256 + byte(), byte(), byte(), byte(), byte()];
    if (this.#skipping) return;
    const [fullHeight = 1, , , fullWidth] = shapes.get(0) ?? [];
    const [at, scale] = [this.at, this.#scale];
    this.at = [at[0] + x * scale[0], at[1] + y * scale[1]];
    this.#scale = [(scale[0] * width) / (fullWidth || fullHeight), (scale[1] * height) / fullHeight];
    this.#down = true;
    this.draw(part, depth);
    [this.at, this.#scale] = [at, scale];
  }

  #move(dx: number, dy: number): void {
    if (this.#skipping) return;
    const from = this.at;
    this.at = [from[0] + dx * this.#scale[0], from[1] + dy * this.#scale[1]];
    if (!this.#down) return;
    if (this.strokes.at(-1)?.at(-1) !== from) this.strokes.push([from]);
    this.strokes.at(-1)!.push(this.at);
  }

  #arc(radius: number, start: number, sweep: number): void {
    const steps = Math.ceil(Math.abs(sweep) / (OCTANT / 3));
    for (let step = 0; step < steps; step++) {
      const [from, to] = [start + (sweep * step) / steps, start + (sweep * (step + 1)) / steps];
      this.#move(radius * (Math.cos(to) - Math.cos(from)), radius * (Math.sin(to) - Math.sin(from)));
    }
  }

  /** Draws an arc given by its bulge, where 127 means a counter-clockwise half circle. */
  #bulge(dx: number, dy: number, bulge: number): void {
    const sweep = 4 * Math.atan(bulge / 127);
    if (!bulge) this.#move(dx, dy);
    else this.#arc(Math.hypot(dx, dy) / 2 / Math.sin(sweep / 2), Math.atan2(dy, dx) - sweep / 2 - Math.PI / 2, sweep);
  }

  /** Draws an arc in octants. `octants` packs the direction, first octant and count; offsets are 256ths of an octant. */
  #octants(startOffset: number, endOffset: number, radius: number, octants: number): void {
    const direction = octants & 0x80 ? -1 : 1;
    const count = (octants & 7 || 8) - (endOffset ? 1 : 0);
    const start = ((octants >> 4) & 7) + (direction * startOffset) / 256;
    this.#arc(radius, start * OCTANT, direction * (count + (endOffset - startOffset) / 256) * OCTANT);
  }
}
