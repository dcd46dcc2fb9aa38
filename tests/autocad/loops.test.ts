import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { DrawingRecord } from "../../src/drawing/drawing.ts";
import { newSession } from "./support.ts";

const POINT = `(entmakex '((0 . "POINT") (10 0.0 0.0 0.0)))`;
const SPACE = "(setq ms (vla-get-ModelSpace (vla-get-ActiveDocument (vlax-get-acad-object))))";

/** How often the code makes the engine look at a record, in a drawing of `count` points. */
function looks(code, count) {
  const session = newSession();
  session.run(`(setq n ${count}) (repeat n ${POINT}) ${SPACE}`);
  let total = 0;
  const spy = vi.spyOn(DrawingRecord.prototype, "erased", "get").mockImplementation(function () {
    total++;
    return this.state !== "live";
  });
  session.run(code);
  spy.mockRestore();
  expect(session.run("(entlast)")).toBe("nil");
  return total;
}

test.each([
  "(while (setq e (entlast)) (entdel e))",
  "(while (setq e (entnext)) (entdel e))",
  "(setq e (entnext)) (while e (entdel e) (setq e (entnext e)))",
  "(setq start (entnext)) (while (setq e (entnext start)) (entdel e)) (entdel start)",
  "(while (setq e (entlast)) (entdel e) (entlast) (entdel e) (entdel e))",
  `(repeat n (entdel ${POINT}) (entdel (entlast)))`,
  '(while (setq ss (ssget "_L")) (entdel (ssname ss 0)))',
  "(while (> (vla-get-Count ms) 0) (vla-Delete (vla-Item ms 0)))",
  "(repeat n (vla-Delete (vla-Item ms (setq n (1- n)))))",
])("%s costs in proportion to the entities", (code) => {
  expect(looks(code, 400) / looks(code, 100)).toBeLessThan(4.5);
});

test("entnext, entlast and Item agree after any erasing, restoring, making and undoing", () => {
  const steps = fc.array(fc.tuple(fc.constantFrom("make", "toggle", "toggle", "mark", "back"), fc.nat(11)), {
    minLength: 30,
    maxLength: 60,
  });
  const session = newSession();
  const { journal } = session.drawing;
  session.run(SPACE);
  const holds = fc.property(steps, (sequence) => {
    journal.rollback(journal.opening);
    let made = [];
    let saved = { mark: journal.mark(), made };
    for (const [step, index] of sequence) {
      if (step === "make") made = [...made, { handle: session.run(`(cdr (assoc 5 (entget ${POINT})))`), live: true }];
      else if (step === "mark") saved = { mark: journal.mark(), made };
      else if (step === "back") made = journal.rollback(saved.mark) ?? saved.made;
      else if (made[index]) {
        session.run(`(entdel (handent ${made[index].handle}))`);
        made = made.with(index, { ...made[index], live: !made[index].live });
      }
      const live = (from) => made.slice(from).flatMap((each) => (each.live ? each.handle : []));
      const handleOf = (form) => session.run(`(if (setq e ${form}) (cdr (assoc 5 (entget e))))`);
      expect(handleOf("(entlast)")).toBe(live(0).at(-1) ?? "nil");
      if (made[index]) expect(handleOf(`(entnext (handent ${made[index].handle}))`)).toBe(live(index + 1)[0] ?? "nil");
      const listed = session.run(
        "(setq all nil) (vlax-for o ms (setq all (cons (vla-get-Handle o) all))) (reverse all)",
      );
      expect(listed).toBe(live(0).length ? `(${live(0).join(" ")})` : "nil");
    }
  });
  fc.assert(holds, { seed: 1, numRuns: 30 });
});
