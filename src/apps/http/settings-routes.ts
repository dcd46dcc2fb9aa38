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

/** An address may carry a password or a key of its own. */
const bareAddress = (address?: string): string | undefined => address?.replace(/(?<=\/\/)[^/]*@|[?#].*$/g, "");

/** Spellings of one address, such as with a slash at its end, give the same text. */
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
  const { provider, model, target, language, apiKey } = settings;
  const baseUrl = bareAddress(settings.baseUrl);
  return {
    provider,
    model,
    baseUrl,
    target,
    language,
    hasKey: Boolean(apiKey),
    hasModel: hasModel(settings),
    providers: PROVIDERS,
  };
}

/** A key goes only to the address that it was given for: a new address needs the key typed again. */
function save(server: Server, { apiKey, ...given }: z.output<typeof changes>): void {
  const now = server.settings();
  requireValid(given);
  const isSameAddress = given.baseUrl !== undefined && comparable(given.baseUrl) === comparable(now.baseUrl);
  // The page is not shown an address's own password, so it must not erase it by sending the address back.
  if (isSameAddress && given.baseUrl === bareAddress(given.baseUrl)) delete given.baseUrl;
  const moves =
    (given.baseUrl !== undefined && !isSameAddress) ||
    (given.provider !== undefined && given.provider !== (now.provider ?? ""));
  const key = apiKey || (moves ? null : undefined);
  saveUserSettings({ ...given, apiKey: key });
  const saved = server.settings();
  // A provider's own variable, such as OPENAI_API_KEY, may go to that provider's own address.
  const follows = saved.apiKey === now.apiKey || Boolean(given.baseUrl);
  if (moves && follows && saved.apiKey && saved.apiKey !== apiKey) {
    saveUserSettings({ baseUrl: now.baseUrl ?? null, provider: now.provider ?? null, ...(key && { apiKey: null }) });
    throw new CadproofError("not-allowed", ...messages().http.keyPinsAddress);
  }
}

export function settingsRoutes({ server, viewing }: Workbench): Route[] {
  return [
    route({
      method: "get",
      path: "/settings",
      summary: "The model settings, without the key.",
      handle() {
        // The page asks for the settings as it loads, and the viewer's worker may have ended while it was idle.
        viewing.warmUp();
        return shown(server.settings());
      },
    }),
    route({
      method: "put",
      path: "/settings",
      summary: "Save model settings in the user's own file. An empty value removes one; an empty key keeps it.",
      body: changes,
      handle(_, given) {
        const hadKey = shown(server.settings()).hasKey;
        save(server, given);
        const saved = shown(server.settings());
        return { ...saved, keyDropped: hadKey && !saved.hasKey };
      },
    }),
    route({
      method: "get",
      path: "/settings/models",
      summary: "The names of the models that the saved service offers.",
      handle: async () => ({ models: await listModels(server.settings()) }),
    }),
    route({
      method: "post",
      path: "/settings/test",
      summary: "Send the model one short request.",
      async handle({ req }) {
        const ask = connectModel({ ...server.settings(), maxRetries: 0 });
        await ask({
          system: "Reply with one word.",
          messages: [userMessage("Ready?")],
          tools: [],
          signal: req.raw.signal,
        });
        return {};
      },
    }),
  ];
}
