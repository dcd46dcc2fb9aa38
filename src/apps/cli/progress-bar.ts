import { clearLine, cursorTo } from "node:readline";

const WIDTH = 30;
/** When stderr is not a terminal, progress is logged in this many lines in all. */
const LOGGED_STEPS = 10;

/** A progress bar on the last line of stderr, with messages scrolling above it. */
export class ProgressBar {
  private readonly started = performance.now();
  private done = 0;

  constructor(private readonly total: number) {
    this.draw();
  }

  advance(done: number): void {
    const step = (count: number): number => Math.floor((count * LOGGED_STEPS) / this.total);
    if (!process.stderr.isTTY && step(done) > step(this.done)) process.stderr.write(`${done}/${this.total}\n`);
    this.done = done;
    this.draw();
  }

  print(text: string): void {
    this.clear();
    process.stderr.write(`${text}\n`);
    this.draw();
  }

  clear(): void {
    if (!process.stderr.isTTY) return;
    cursorTo(process.stderr, 0);
    clearLine(process.stderr, 0);
  }

  private draw(): void {
    if (!process.stderr.isTTY) return;
    const { done, total } = this;
    const filled = "#".repeat(Math.round((WIDTH * done) / total));
    const seconds = Math.ceil((((performance.now() - this.started) / done) * (total - done)) / 1000);
    this.clear();
    process.stderr.write(`[${filled.padEnd(WIDTH, "-")}] ${done}/${total}${done ? `  ${seconds} s left` : ""}`);
  }
}
