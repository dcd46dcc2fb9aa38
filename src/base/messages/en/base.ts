import { problem } from "../problem.ts";

export const base = {
  textTooLarge: (name: string | undefined, bytes: number, limit: number) =>
    problem(`${name ?? "The file"} has ${bytes} bytes; the limit for a text file is ${limit}.`, "Split the file."),
  unknownEncoding: (name: string) =>
    problem(`Unknown encoding "${name}".`, "Name one with --encoding: utf-8, gbk, cp1251, cp1252, shift_jis…"),
  unsureEncoding: (name: string | undefined) =>
    problem(
      `${name ?? "The file"} is not Unicode, and its code page is not certain. Name it with --encoding.`,
      "Give gbk, big5, shift_jis, cp949, cp1250, cp1251 or cp1252, there or as the encoding setting. Or save the file as UTF-8.",
    ),
};
