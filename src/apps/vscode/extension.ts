import { type ExtensionContext, env } from "vscode";
import { setLanguage } from "../../base/messages/messages.ts";
import { registerDebugger } from "./debugging.ts";
import { startLanguageClient } from "./language.ts";
import { registerTaskTests } from "./task-tests.ts";

export async function activate(context: ExtensionContext): Promise<void> {
  setLanguage(env.language.startsWith("zh") ? "zh" : "en");
  registerDebugger(context);
  registerTaskTests(context);
  context.subscriptions.push(await startLanguageClient(context));
}
