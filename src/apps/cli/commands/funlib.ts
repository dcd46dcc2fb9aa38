import { existsSync } from "node:fs";
import { Argument, type Command } from "commander";
import { allFunctions, categoriesOf } from "../../../agent/funlib/library.ts";
import { describeFunction, recommendFunctions, searchFunctions } from "../../../agent/funlib/search.ts";
import { UsageError } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import { DELIVERY_TARGET } from "../../../base/target.ts";
import { type AgentOptions, printable, settingsFrom } from "../agent-console.ts";
import { collect } from "../options.ts";
import { printResult } from "../output.ts";

type Options = AgentOptions & { folder?: string[]; limit: string };

function run(action: string, words: string[], options: Options): void {
  const settings = settingsFrom(options);
  const missing = options.folder?.find((folder) => !existsSync(folder));
  if (missing) throw new UsageError("usage", messages().model.doctor.noFolder(missing));
  const all = allFunctions({ ...settings, lispFolders: [...(options.folder ?? []), ...settings.lispFolders] });
  const query = words.join(" ").trim();
  const limit = Number(options.limit);
  if (!(Number.isInteger(limit) && limit > 0)) throw new UsageError("usage", messages().agent.errors.badLimit);
  if (!query) {
    if (action !== "categories") throw new UsageError("usage", ...messages().agent.errors.noQuery(action));
    const categories = categoriesOf(all);
    printResult(options, { ok: true, categories }, () =>
      categories.map(({ name, count }) => `${name} (${count})`).join("\n"),
    );
    return;
  }
  const found =
    action === "categories"
      ? all.filter(({ category }) => [category, ...category.split(" ")].includes(query))
      : action === "search"
        ? searchFunctions(all, query, limit)
        : recommendFunctions(all, query, settings.target ?? DELIVERY_TARGET, limit);
  const functions = found.map(({ code: _code, isGuessed: _isGuessed, ...entry }) => entry);
  const listing = printable(found.map(describeFunction).join("\n"));
  printResult(options, { ok: true, functions }, () => listing || messages().tui.noMatch);
}

export function define(command: Command): void {
  command
    .addArgument(new Argument("<action>").choices(["search", "recommend", "categories"]))
    .argument("[words...]", "a name or phrase, a request, or a category to list")
    .option("--folder <folder>", "also look in this folder of Lisp; may be repeated", collect)
    .option("--target <release>", "recommend only what this release has")
    .option("--limit <count>", "the most results", "10")
    .action(run);
}
