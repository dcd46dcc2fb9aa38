import { type ExtensionContext, type Uri, workspace } from "vscode";

/** How to start a command of the copy of cadproof that is bundled in the extension. */
export interface Invocation {
  command: string;
  args: string[];
  env: Record<string, string>;
}

/** Builds the invocation of a cadproof command. It runs on the editor's own Node, so the user need not install one. */
export function invocation(context: ExtensionContext, ...args: string[]): Invocation {
  return {
    command: process.execPath,
    args: [context.asAbsolutePath("server/dist/cli.js"), ...args],
    env: { ...(process.env as Record<string, string>), ELECTRON_RUN_AS_NODE: "1" },
  };
}

/** Reads the editor's `cadproof` settings. For one that is empty, cadproof's own setting applies. */
export function editorSettings(scope?: Uri): { target?: string; encoding?: string } {
  const settings = workspace.getConfiguration("cadproof", scope);
  return { target: settings.get("target") || undefined, encoding: settings.get("encoding") || undefined };
}
