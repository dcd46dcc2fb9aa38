// Lists, opens, activates and closes the documents (`/documents`) of a running CAD program.

import { isAbsolute } from "node:path";
import { Unsupported } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { ReadOnlyError } from "../../drawing/records/journal.ts";
import { readDocument } from "../../hosts/real/documents.ts";
import type { Host } from "../../hosts/real/host.ts";
import { usage } from "../core/arguments.ts";
import { readProps } from "../core/props.ts";
import type { Reply } from "../core/reply.ts";
import type { VerbSession } from "../core/session.ts";
import { documentNode, documentsAt, fileToOpen } from "./documents.ts";

export async function openDocuments(
  host: Host,
  session: VerbSession,
  verb: string,
  path: string,
  props: Record<string, unknown>,
): Promise<Reply> {
  const activate = async (file: string): Promise<Reply> => {
    const { document } = (await readDocument(host, file, { needs: "read", lines: [] })).cad;
    session.current = undefined;
    return { ...documentNode({ current: document }, document) };
  };
  if (verb === "add") return activate(session.drawingFile(fileToOpen(props)).name);
  const [instance] = await host.instances();
  const open = (instance?.documents ?? []).filter((file) => !isAbsolute(file) || session.allows(file));
  const files = documentsAt({ documents: () => open }, path);
  if (verb === "set") {
    const { current } = readProps("document", { current: { type: "boolean", required: true } }, props);
    if (files.length === 1 && current) return activate(files[0]!);
    throw usage(...messages().verbs.nameOneDocument);
  }
  if (verb !== "remove") {
    const nodes = files.map((file) => documentNode({ current: instance?.active }, file));
    return { matched: files.length, truncated: false, nodes };
  }
  if (session.options.readOnly) throw new ReadOnlyError();
  if (!host.closeDocument)
    throw new Unsupported(messages().verbs.closingOnHost(host.name), messages().verbs.closeItThere);
  // This only asks the user's guard.lsp for permission. It is the same for every drawing, so the active one is asked.
  if (files.length) await readDocument(host, undefined, { needs: "change", lines: [] });
  for (const file of files) {
    await host.closeDocument(file);
    session.close(file);
  }
  return { closed: files };
}
