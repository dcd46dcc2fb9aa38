// Trials in which a file that the routine reads is saved another way, such as with empty lines.
import { messages } from "../../../base/messages/messages.ts";
import { placesIn } from "../../meaning/datum.ts";
import { linesOf } from "../../meaning/reply.ts";
import { asDoubt, type Experiment, faultOrDoubt, makesNoDifference, survives } from "../experiment.ts";
import type { Attempt } from "../lab.ts";
import type { Profile } from "../profile.ts";
import type { Step } from "../scene.ts";
import { writtenTexts } from "../unseen/texts.ts";

const MOST_FILES = 2;
const MOST_NUMBERS = 4;
/** A number that no fixture has by chance. */
const MARK = 7319;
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

const holding = (path: string, rows: readonly string[]): Step => rewritten(path, () => `${rows.join("\r\n")}\r\n`);

const numbersOf = (line: string): RegExpExecArray[] => [...line.matchAll(NUMBER)];
const fullestRow = (lines: readonly string[]): string =>
  lines.toSorted((a, b) => numbersOf(b).length - numbersOf(a).length)[0] ?? "";

const FORMS = {
  blankEnd: (text: string) => `${text.trimEnd()}\r\n\r\n`,
  noEnd: (text: string) => text.trimEnd(),
  blankLine: (text: string) => text.trimEnd().replace(/\r?\n/g, "$&$&"),
} as const;

/** Rules judge the file without its first row, and with one more row that has other values or fewer cells. */
function* otherRows(path: string, name: string, lines: readonly string[]): Iterable<Experiment> {
  const { situations } = messages().trials;
  const [first = "", ...rest] = lines;
  yield survives("file-forms", situations.fileWithout(name, first), holding(path, rest));
  const row = fullestRow(lines);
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
    if (other !== row)
      yield survives("file-forms", situations.fileValue(name, other), holding(path, [...lines, other]));
}

const coordinatesIn = ({ outcome }: Attempt): unknown[] =>
  outcome.added.flatMap(({ meaning }) => placesIn(meaning).flat());

/** A number in the file that becomes a coordinate must do so when it is negative. One that becomes a text may as well be a name. */
function* copiedCells({ lab }: Profile, path: string, name: string, lines: readonly string[]): Iterable<Experiment> {
  const { situations, differences } = messages().trials;
  const row = fullestRow(lines);
  for (const { 0: shown, index } of numbersOf(row).slice(0, MOST_NUMBERS)) {
    const rowWith = (cell: string): string => row.slice(0, index) + cell + row.slice(index + shown.length);
    const saying = (cell: string): Step => holding(path, lines.with(lines.indexOf(row), rowWith(cell)));
    const marked = lab.attempt(saying(String(MARK)));
    for (const [other, valuesIn, mark] of [
      [-MARK, coordinatesIn, MARK],
      [`A${MARK}`, writtenTexts, String(MARK)],
    ] as const) {
      // A number that is both placed and written is a level, and no name.
      if (!valuesIn(marked).includes(mark) || (valuesIn === writtenTexts && coordinatesIn(marked).includes(MARK)))
        continue;
      const step = saying(String(other));
      yield {
        trial: "file-forms",
        situation: situations.fileValue(name, rowWith(String(other))),
        judge(each) {
          const attempt = each.attempt(step);
          const isLost = !valuesIn(attempt).includes(other);
          return faultOrDoubt(attempt, isLost, differences.losesValue(String(other)));
        },
      };
    }
  }
}

export function* otherFiles(profile: Profile): Iterable<Experiment> {
  const { usual, lab, isRuled } = profile;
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
    yield* isRuled ? otherRows(path, name, linesOf(text)) : copiedCells(profile, path, name, linesOf(text));
  }
}
