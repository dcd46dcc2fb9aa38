// Trials in which a file that the routine reads is saved another way, such as with empty lines.
import { messages } from "../../../base/messages/messages.ts";
import { linesOf } from "../../meaning/reply.ts";
import { asDoubt, type Experiment, makesNoDifference, survives } from "../experiment.ts";
import type { Profile } from "../profile.ts";
import type { Step } from "../scene.ts";

const MOST_FILES = 2;
const MOST_NUMBERS = 4;
const NUMBER = /(?<![\w.-])\d+(\.\d+)?(?![\w.])/g;

/** Latin-1 keeps every byte as it is, whatever the file's encoding. */
const rewritten =
  (path: string, rewrite: (text: string) => string): Step =>
  ({ session: { files } }) =>
    void files.write(
      path,
      Buffer.from(rewrite(Buffer.from(files.read(path) ?? []).toString("latin1")), "latin1"),
      false,
    );

const FORMS = {
  blankEnd: (text: string) => `${text.trimEnd()}\r\n\r\n`,
  noEnd: (text: string) => text.trimEnd(),
  blankLine: (text: string) => text.trimEnd().replace(/\r?\n/g, "$&$&"),
} as const;

/** Rules judge the file without its first row, and with one more row that has other values or fewer cells. */
function* otherRows(path: string, name: string, lines: readonly string[]): Iterable<Experiment> {
  const { situations } = messages().trials;
  const [first = "", ...rest] = lines;
  const holding = (rows: readonly string[]): Step => rewritten(path, () => `${rows.join("\r\n")}\r\n`);
  yield survives("file-forms", situations.fileWithout(name, first), holding(rest));
  const numbersOf = (line: string) => [...line.matchAll(NUMBER)];
  const [row = first] = lines.toSorted((a, b) => numbersOf(b).length - numbersOf(a).length);
  const renumbered = numbersOf(row)
    .slice(0, MOST_NUMBERS)
    .flatMap(({ 0: shown, index }) =>
      [`-${shown}`, (Number(shown) + 0.37).toFixed(2), "0", "3456789", ""].map(
        (other) => row.slice(0, index) + other + row.slice(index + shown.length),
      ),
    );
  for (const other of new Set([
    ...renumbered,
    row.replace(/[,;\t][^,;\t]*$/, ""),
    row.replace(/^\w+(?=,)/, '"$&, B"'),
    row.toLowerCase(),
  ]))
    if (other !== row) yield survives("file-forms", situations.fileValue(name, other), holding([...lines, other]));
}

export function* otherFiles({ usual, lab, isRuled }: Profile): Iterable<Experiment> {
  const { situations } = messages().trials;
  const read = [...usual.observations.files].filter((path) => !/\.(lsp|dcl)$/i.test(path));
  for (const path of read.slice(0, MOST_FILES)) {
    const text = lab.inspect(({ session }) =>
      Buffer.from(session.files.read(path) ?? [])
        .toString("latin1")
        .trimEnd(),
    );
    const name = path.replace(/.*[\\/]/, "");
    if (text === "") continue;
    for (const [form, rewrite] of Object.entries(FORMS) as [keyof typeof FORMS, typeof FORMS.noEnd][]) {
      // A routine may count the lines that it passes over.
      const experiment = makesNoDifference("file-forms", situations.fileForms[form](name), [rewritten(path, rewrite)], {
        reply: "none",
      });
      yield { ...experiment, judge: (each) => asDoubt(experiment.judge(each)) };
    }
    if (isRuled) yield* otherRows(path, name, linesOf(text));
  }
}
