import { z } from "zod";
import { hasModel } from "../../agent/model/endpoint.ts";
import { userMessage } from "../../agent/model/messages.ts";
import { connectModel } from "../../agent/model/recovery.ts";
import { listModels } from "../../agent/model/service.ts";
import { CadproofError, UsageError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { type Settings, saveUserSettings } from "../../base/settings.ts";
import { PROVIDERS } from "../../base/settings-fields.ts";
import { parseTarget } from "../../base/target.ts";
import { type Route, route, type Server } from "./route.ts";
import type { ModelSettings } from "./workbench/types.ts";
import type { Workbench } from "./workbench/workbench.ts";

const text = z.string().trim().optional();
const changes = z.strictObject({
  provider: text,
  model: text,
  baseUrl: text,
  apiKey: text,
  target: text,
  language: text,
});

/** Returns an address without its password and query string, either of which may hold a secret. */
const bareAddress = (address?: string): string | undefined => address?.replace(/(?<=\/\/)[^/]*@|[?#].*$/g, "");

/** Normalises an address, so that different spellings of it, such as with a final slash, compare as equal. */
function comparable(address = ""): string {
  const bare = bareAddress(address) ?? "";
  return (URL.canParse(bare) ? new URL(bare).href : bare).replace(/(\/chat\/completions)?\/*$/, "");
}

function requireValid({ baseUrl, target }: z.output<typeof changes>): void {
  if (target) parseTarget(target);
  if (baseUrl && !(/^https?:\/\//i.test(baseUrl) && URL.canParse(baseUrl))) {
    throw new UsageError("bad-settings", ...messages().http.badAddress);
  }
}

function shown(settings: Settings): ModelSettings {
  const { provider, model, target, language, apiKey, baseUrl } = settings;
  const state = { hasKey: Boolean(apiKey), hasModel: hasModel(settings), providers: PROVIDERS };
  return { provider, model, baseUrl: bareAddress(baseUrl), target, language, ...state };
}

/** Saves settings from the page. A saved API key is never sent to a new address; it must be typed again. */
function save(server: Server, { apiKey, ...given }: z.output<typeof changes>): void {
  const now = server.settings();
  requireValid(given);
  const isSameAddress = given.baseUrl !== undefined && comparable(given.baseUrl) === comparable(now.baseUrl);
  // The page never sees an address's password, so sending the same address back must not erase it.
  if (isSameAddress && given.baseUrl === bareAddress(given.baseUrl)) delete given.baseUrl;
  const moves =
    (given.baseUrl !== undefined && !isSameAddress) ||
    (given.provider !== undefined && given.provider !== (now.provider ?? ""));
  const key = apiKey || (moves ? null : undefined);
  saveUserSettings({ ...given, apiKey: key });
  const saved = server.settings();
  // A key may remain, from a variable such as OPENAI_API_KEY. It may go only to its own provider's default address.
  const follows = saved.apiKey === now.apiKey || Boolean(given.baseUrl);
  if (moves && follows && saved.apiKey && saved.apiKey !== apiKey) {
    saveUserSettings({ baseUrl: now.baseUrl ?? null, provider: now.provider ?? null, ...(key && { apiKey: null }) });
    throw new CadproofError("not-allowed", ...messages().http.keyPinsAddress);
  }
}

export function settingsRoutes({ server, viewing }: Workbench): Route[] {
  return [
    route.get("/settings", {
      summary: "The model settings, without the key.",
      handle() {
        // The viewer's worker is started here, since the page asks for the settings as it loads and will soon need it.
        viewing.warmUp();
        return shown(server.settings());
      },
    }),
    route.put("/settings", {
      summary: "Save model settings in the user's own file. An empty value removes one; an empty key keeps it.",
      body: changes,
      handle(_, given) {
        const hadKey = shown(server.settings()).hasKey;
        save(server, given);
        const saved = shown(server.settings());
        return { ...saved, keyDropped: hadKey && !saved.hasKey };
      },
    }),
    route.get("/settings/models", {
      summary: "The names of the models that the saved service offers.",
      handle: async () => ({ models: await listModels(server.settings()) }),
    }),
    route.post("/settings/test", {
      summary: "Send the model one short request.",
      async handle({ req }) {
        const ask = connectModel({ ...server.settings(), maxRetries: 0 });
        const request = { system: "Reply with one word.", messages: [userMessage("Ready?")], tools: [] };
        await ask({ ...request, signal: req.raw.signal });
        return {};
      },
    }),
  ];
}
