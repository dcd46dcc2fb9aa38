import { Conversation } from "../../src/agent/conversation.ts";
import { DEFAULT_SETTINGS } from "../../src/base/settings-fields.ts";
import { folderWith } from "./files.ts";
import { modelServer } from "./model-server.ts";

/**
 * Sends one request to a scripted model in a new workspace. `respond` plays a user who is there to answer.
 * Gives the result or the error, with the events, the model's requests, and `outputs`: what each tool call returned.
 */
export async function converse(
  script,
  { files, folder = folderWith(files), settings, provider, respond, id, side, ...request } = {},
) {
  const server = script && (await modelServer(script, provider, { side }));
  const all = { ...DEFAULT_SETTINGS, target: "autocad-2018", ...server?.settings, ...settings };
  const conversation = new Conversation({ id, folder, settings: all, attended: Boolean(respond) });
  const events = [];
  const onEvent = (event) => {
    events.push(event);
    if (event.type === "approval") conversation.approve(event.id, respond(event));
    if (event.type === "questions") conversation.answer(event.id, respond(event));
  };
  const { on, ...rest } = request;
  const end = await conversation
    .send({ message: "Do the job.", files: on, ...rest }, { onEvent })
    .catch((error) => ({ error }));
  const of = (type) => events.filter((event) => event.type === type);
  return {
    ...end,
    folder,
    server,
    requests: server?.requests,
    sideRequests: server?.sideRequests,
    events,
    of,
    outputs: of("tool-end").map(({ output }) => output),
  };
}
