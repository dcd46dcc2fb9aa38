// The entry for the drawing verbs. It is built into one file, so that its compiled code can be cached.
import { runProgram } from "../program.ts";

// Left to end by itself, Node would first finish a garbage collection and optimise code that will never run again.
const flushed = (stream: NodeJS.WriteStream) => new Promise((resolve) => stream.write("", resolve));
void runProgram()
  .then(() => Promise.all([flushed(process.stdout), flushed(process.stderr)]))
  .then(() => process.exit());
