import { join } from "node:path";
import { expect, test } from "vitest";
import { readTable } from "../../src/base/table.ts";
import { folderWith } from "../support/files.ts";

const read = (content, name = "a.csv") => readTable(join(folderWith({ [name]: content }), name));
const cellsOf = ({ header, rows }) => [header, ...rows.map(({ cells }) => cells)];

test.each([
  ["commas", 'Name,X,Y\n桩1,"1,5",2\nB,3,\n'],
  ["semicolons and decimal commas", "Name;X;Y\r\n桩1;1,5;2\r\nB;3;\r\n"],
  ["Excel's Unicode text", Buffer.from("\ufeffName\tX\tY\r\n桩1\t1,5\t2\r\nB\t3\t\r\n", "utf16le")],
  ["a named separator", "sep=|\nName|X|Y\n桩1|1,5|2\nB|3\n"],
  ["a title", "Piles, north side\n\nName;X;Y\n桩1;1,5;2\nB;3;\n"],
  ["padded titles and empty rows", 'Piles,,\nJob,12,\n,,\nName,X,Y\n桩1,"1,5",2\n,,\nB,3,\n,,\n'],
  ["an empty first column, and spaces", ', Name, X, Y\n, 桩1, "1,5", 2\n, B, 3,\n'],
])("a table with %s", async (_, content) => {
  expect(cellsOf(await read(content))).toEqual([
    ["Name", "X", "Y"],
    ["桩1", "1,5", "2"],
    ["B", "3", ""],
  ]);
});

test("one column stays one, and rows keep their line numbers", async () => {
  expect(await read("Note\n\nA; B\nC\nD\n")).toMatchObject({
    header: ["Note"],
    rows: [{ line: 3, cells: ["A; B"] }, {}, {}],
  });
});

test.each([
  ["a,b\n1,2\n3,4,5\n", /line 3: 3 cells under a header of 2/],
  ["a,b\n1,2,3\n", /line 2: 3 cells/],
  ['a,b\n"1,2\n', /cannot be read as a table/],
  [",,\n", /is empty/],
])("%j is refused", (content, message) => expect(read(content)).rejects.toThrow(message));
