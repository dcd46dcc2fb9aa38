// The entry for the drawing verbs. It is built into one file, so that its compiled code can be cached.
import { runProgram } from "../program.ts";

void runProgram();
