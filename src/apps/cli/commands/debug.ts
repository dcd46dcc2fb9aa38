import type { Command } from "commander";
import { Adapter } from "../../debug/adapter.ts";

export function define(command: Command): void {
  command.action(() => new Adapter().start(process.stdin, process.stdout));
}
