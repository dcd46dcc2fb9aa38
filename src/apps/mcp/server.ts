import { type CallToolResult, ProtocolError, ProtocolErrorCode, Server, type Tool } from "@modelcontextprotocol/server";
import { packageVersion } from "../../base/package.ts";
import {
  availableVerbs,
  inputSchemaOf,
  runVerb,
  VERBS,
  type Verb,
  type VerbOutcome,
  type VerbSession,
} from "../../verbs/index.ts";

const INSTRUCTIONS =
  "Reads and edits DXF and DWG drawings with no CAD installed. Name a file as dwg once; later calls reuse it. Start with stats, " +
  'and use help for a type\'s props. Points are "x,y", lists of points "x,y;x,y", angles degrees. Changes are saved at once; undo takes them back.';

function toolOf(verb: Verb): Tool {
  return {
    name: verb.name,
    description: verb.summary,
    inputSchema: inputSchemaOf(verb) as Tool["inputSchema"],
    ...(verb.effect === "reads" && { annotations: { readOnlyHint: true } }),
  };
}

function resultOf({ reply, picture }: VerbOutcome): CallToolResult {
  const images = picture
    ? [{ type: "image" as const, data: picture.bytes.toString("base64"), mimeType: picture.mimeType }]
    : [];
  return { content: [{ type: "text", text: JSON.stringify(reply) }, ...images], ...(reply.error && { isError: true }) };
}

/** Makes the MCP server. The verbs check their own arguments, so that errors are the same as on the command line. */
export function mcpServer(session: VerbSession): Server {
  const server = new Server(
    { name: "cadproof", version: packageVersion() },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  server.setRequestHandler("tools/list", () => ({ tools: availableVerbs(session).map(toolOf) }));
  server.setRequestHandler("tools/call", async ({ params }, { mcpReq }) => {
    const progressToken = mcpReq._meta?.progressToken;
    let last = -1;
    const onProgress = (message: string, done = 0, given?: number): void => {
      if (progressToken === undefined) return;
      // MCP requires progress to rise, but a verb may count each of its stages from 0.
      const progress = Math.max(done, last + 1);
      const total = progress === done ? given : undefined;
      last = progress;
      // A client that has gone needs no progress, and the call must still end cleanly.
      mcpReq
        .notify({ method: "notifications/progress", params: { progressToken, progress, total, message } })
        .catch(() => {});
    };
    const outcome = await runVerb(session, params.name, params.arguments ?? {}, { signal: mcpReq.signal, onProgress });
    if (VERBS.some(({ name }) => name === params.name)) return resultOf(outcome);
    const { message, suggestion } = outcome.reply.error!;
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, `${message} ${suggestion}`);
  });
  return server;
}
