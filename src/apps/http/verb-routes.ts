import { z } from "zod";
import { UsageError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { availableVerbs, inputSchemaOf, runVerb, VerbSession } from "../../verbs/index.ts";
import { type Route, route, type Server, servedFolders, statusOf } from "./route.ts";

/** The verb session that all HTTP clients share. Every call must name its drawing, since the last may be another client's. */
class SharedSession extends VerbSession {
  override drawingFile(dwg: string | undefined): ReturnType<VerbSession["drawingFile"]> {
    if (!dwg) throw new UsageError("no-drawing", ...messages().http.noDrawing);
    return super.drawingFile(dwg);
  }
}

export function verbRoutes(server: Server): Route[] {
  const session = new SharedSession({
    ...server.settings(),
    folder: server.folder,
    allowedFolders: servedFolders(server),
  });
  return availableVerbs(session).map((verb) =>
    route.post(`/verbs/${verb.name}`, {
      summary: verb.summary,
      // The verb checks its own arguments, so that errors are the same in the CLI, MCP and HTTP.
      body: z.unknown().meta({ ...inputSchemaOf(verb) }),
      async handle(context, args) {
        const { reply, picture } = await runVerb(session, verb.name, args, { signal: context.req.raw.signal });
        const image = picture && { mediaType: picture.mimeType, base64: picture.bytes.toString("base64") };
        return context.json({ ...reply, image }, reply.error ? statusOf(reply.error.code) : 200);
      },
    }),
  );
}
