// The entry for everything but a drawing verb. Each command loads its own file and no other.
import { runProgram } from "../program.ts";

await runProgram((name) => import(`../commands/${name}.ts`));
