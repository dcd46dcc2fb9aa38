import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** Returns a path in the folder that holds all of cadproof's stored state. */
export function homePath(...parts: string[]): string {
  return resolve(process.env.CADPROOF_HOME || join(homedir(), ".cadproof"), ...parts);
}
