import fc from "fast-check";
import { expect, test } from "vitest";
import { AsciiCursor } from "../../src/formats/dxf/cursor.ts";

test("a number is read from its bytes as JavaScript reads its text", () => {
  const decimal = fc.stringMatching(/^ {0,3}[-+]?(\d{1,18}(\.\d{0,18})?|\.\d{1,18})([eE]-?\d)? ?$/);
  const read = (text) => {
    const cursor = new AsciiCursor(Buffer.from(`40\r\n${text}\r\n`), "a.dxf");
    cursor.next();
    return cursor.number();
  };
  fc.assert(
    fc.property(decimal, (text) => Object.is(read(text), Number(text))),
    { seed: 1, numRuns: 2000 },
  );
  expect(() => read("1.2.3")).toThrow("1.2.3");
});
