#!/usr/bin/env node
// The first file that runs. Scripts and agents call the drawing verbs in loops, so it loads as little as it can.
import { COMMANDS } from "./command-list.ts";
import { runCached } from "./start/code-cache.ts";

/** The build fills in these two constants. BUILD_ID changes whenever the verbs' code does. */
declare const VERSION: string;
declare const BUILD_ID: string;

// Options belong to a command, so a `--json` typed before the command's name moves behind it.
const typed = process.argv.slice(2);
if (typed[0] === "--json") process.argv.splice(2, 2, ...typed.slice(1, 2), "--json");
const name = process.argv[2] ?? "";

if (name === "--version" || name === "-V") {
  process.getBuiltinModule("node:fs").writeSync(1, `${VERSION}\n`);
} else if (/^[a-z]+$/.test(name) && !COMMANDS.has(name) && process.features.require_module) {
  runCached(`${import.meta.dirname}/verbs.cjs`, BUILD_ID, name);
} else await import(new URL("commands.js", import.meta.url).href);
