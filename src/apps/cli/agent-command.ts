import { hasModel } from "../../agent/model/endpoint.ts";
import type { Request } from "../../agent/run.ts";
import { messages } from "../../base/messages/messages.ts";
import type { LoadedSettings } from "../../base/settings.ts";
import { type AgentOptions, atTerminal, confirm, converse, settingsFrom } from "./agent-console.ts";
import { runWizard } from "./setup-wizard.ts";

/** Loads the settings, and offers the setup wizard if no model is set. */
export async function settingsWithModel(options: AgentOptions): Promise<LoadedSettings> {
  const settings = settingsFrom(options);
  if (hasModel(settings) || !atTerminal() || !(await confirm(messages().model.setup.offer))) return settings;
  await runWizard();
  return settingsFrom(options);
}

/** Runs the agent for a specialist's CLI command. */
export async function runAgent(request: Request, options: AgentOptions, { needsModel = true } = {}): Promise<void> {
  const settings = needsModel ? await settingsWithModel(options) : settingsFrom(options);
  const images = options.image?.map((await import("../../agent/tools/reading.ts")).readImage);
  const full = { drawing: options.dwg, out: options.out, images, ...request };
  await converse(options, settings, (conversation, sending) => conversation.send(full, sending));
}
