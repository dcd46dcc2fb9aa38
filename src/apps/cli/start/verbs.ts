// The entry point for the drawing verbs. It is built into one file, so that its compiled code can be cached.
import { runProgram } from "../program.ts";

// The process exits once output is flushed. Left alone, Node would first collect garbage and optimise code for nothing.
const flushed = (stream: NodeJS.WriteStream) => new Promise((resolve) => stream.write("", resolve));
void runProgram()
  .then(() => Promise.all([flushed(process.stdout), flushed(process.stderr)]))
  .then(() => process.exit());
