// The entry point for every command that is not a drawing verb. Each command loads only its own file.
import { runProgram } from "../program.ts";

await runProgram((name) => import(`../commands/${name}.ts`));
