import fc from "fast-check";
import { expect, test } from "vitest";
import { EditedSource } from "../../src/lisp/syntax/edited-source.ts";
import { parseSource } from "../../src/lisp/syntax/reader.ts";

const TEXT = '(defun a (x)\r\n  (princ "a"))\n;| b |;\n(setq b \'(1 . 2))\nc\n(defun d ()\n  (a 1)) (a 2)\n(a 3)\n';
const shapeOf = ({ start, end, line, items, tail }) => [start, end, line, items.map(shapeOf), tail && shapeOf(tail)];

test("after any edits, a source is faulty when a fresh reading is, and otherwise has the same forms", () => {
  const typed = fc.constantFrom("(", ")", '"', ";", ";|", "|;", "\n", "\n(", "x", "'", ".", "", "(a)\n");
  const edits = fc.array(fc.tuple(fc.nat(TEXT.length), fc.nat(3), typed), { maxLength: 4 });
  const property = fc.property(edits, (changes) => {
    const source = new EditedSource("a.lsp");
    const texts = [TEXT];
    for (const [at, cut, text] of changes) texts.push(texts.at(-1).slice(0, at) + text + texts.at(-1).slice(at + cut));
    for (const text of [...texts, ...texts.toReversed()]) {
      source.update(text);
      const fresh = parseSource(text, "a.lsp");
      expect(Boolean(source.fault)).toBe(Boolean(fresh.fault));
      if (!fresh.fault) expect(source.forms.map(shapeOf)).toEqual(fresh.forms.map(shapeOf));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
