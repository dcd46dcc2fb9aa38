import { explained } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Settings } from "../../base/settings.ts";
import { endpointOf, hasModel } from "../model/endpoint.ts";
import { isFailure } from "../model/failures.ts";
import { callsOf, type ModelRequest, toolMessage, userMessage } from "../model/messages.ts";
import { providerStream } from "../model/provider.ts";
import { contextProblem, isSameModel, listModels } from "../model/service.ts";
import type { DoctorContext, Observation } from "./health.ts";

const MODEL_SECONDS = 30;

const TRIAL: ModelRequest = {
  system: "This is a connection test.",
  messages: [userMessage('Call the tool ping with the word "ready". When it has answered, reply with OK.')],
  tools: [
    {
      name: "ping",
      description: "Tests that tools work.",
      inputSchema: { type: "object", properties: { word: { type: "string" } }, required: ["word"] },
    },
  ],
};

/** Lists the service's models, and any problems with the model's name or context size, without running the model. */
export async function modelAdvice(settings: Settings): Promise<{ models: string[]; problems: string[] }> {
  const words = messages().model;
  const { model } = settings;
  // Not every service lists its models.
  const models = await listModels(settings).catch(() => []);
  if (models.length && !(model && models.some((listed) => isSameModel(listed, model))))
    return { models, problems: [model ? words.notListed(model, models) : words.chooseModel(models)] };
  const cramped = model && (await contextProblem(settings).catch(() => undefined));
  return { models, problems: cramped ? [cramped] : [] };
}

/** Tests the model with a tool call and its result, since a service may accept plain chat and still refuse tools. */
export async function examineModel({ settings }: DoctorContext): Promise<Observation[]> {
  const words = messages().model;
  if (!hasModel(settings)) return [["warning", `${words.doctor.noModel} ${words.howToSet}`]];
  const endpoint = endpointOf(settings);
  const cramped = await contextProblem(settings);
  if (cramped) return [["problem", cramped]];
  const stream = providerStream(endpoint, { ...settings, idleSeconds: Math.min(settings.idleSeconds, MODEL_SECONDS) });
  try {
    const { content } = await stream(TRIAL);
    const results = callsOf(content).map((call) => toolMessage(call, true, "pong"));
    if (results.length === 0) return [["problem", words.doctor.callsNoTool(endpoint.model)]];
    await stream({ ...TRIAL, messages: [...TRIAL.messages, { role: "assistant", content }, ...results] });
  } catch (error) {
    if (!isFailure(error, "not-found", "refused")) throw error;
    return [["problem", [explained(error), ...(await modelAdvice(settings)).problems].join(" ")]];
  }
  return [["ok", words.doctor.modelWorks(endpoint.model, new URL(endpoint.baseUrl).host)]];
}
