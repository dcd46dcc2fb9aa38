import { type ExtensionContext, type Uri, workspace } from "vscode";

/** How to start one command of the copy of cadproof that the extension carries. */
export interface Invocation {
  command: string;
  args: string[];
  env: Record<string, string>;
}

/** It runs on the editor's own Node, so the user needs none. */
export function invocation(context: ExtensionContext, ...args: string[]): Invocation {
  return {
    command: process.execPath,
    args: [context.asAbsolutePath("server/dist/cli.js"), ...args],
    env: { ...(process.env as Record<string, string>), ELECTRON_RUN_AS_NODE: "1" },
  };
}

/** The editor's `cadproof` settings. One that is empty leaves the choice to cadproof's own. */
export function editorSettings(scope?: Uri): { target?: string; encoding?: string } {
  const settings = workspace.getConfiguration("cadproof", scope);
  return { target: settings.get("target") || undefined, encoding: settings.get("encoding") || undefined };
}
