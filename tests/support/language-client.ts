import { spawn } from "node:child_process";
import { pathToFileURL } from "node:url";
import { createProtocolConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";

/** Starts `cadproof lsp` on a folder, and talks to it through the protocol library that editors use. */
export async function startLanguageServer(cli, folder, params = {}) {
  const child = spawn(process.execPath, [cli, "lsp"], { stdio: ["pipe", "pipe", "inherit"] });
  const connection = createProtocolConnection(
    new StreamMessageReader(child.stdout),
    new StreamMessageWriter(child.stdin),
  );
  const uriOf = (name) => `${pathToFileURL(folder).href}/${encodeURI(name)}`;
  const latest = new Map();
  const listeners = new Set();
  const versions = new Map();
  connection.onNotification("textDocument/publishDiagnostics", (published) => {
    latest.set(published.uri, published);
    for (const listener of listeners) listener();
  });
  connection.listen();
  const rootUri = pathToFileURL(folder).href;
  await connection.sendRequest("initialize", { processId: process.pid, rootUri, capabilities: {}, ...params });
  await connection.sendNotification("initialized", {});

  /** The first diagnostics of a file, present or to come, that `accepts` takes. */
  const diagnostics = (name, accepts = () => true) =>
    new Promise((resolve) => {
      const look = () => {
        const published = latest.get(uriOf(name));
        if (!published || !accepts(published.diagnostics, published.version)) return;
        listeners.delete(look);
        resolve(published.diagnostics);
      };
      listeners.add(look);
      look();
    });

  /** Opens or changes a file, and gives its diagnostics. With `range`, the text replaces only that. */
  async function type(name, text, range) {
    const version = (versions.get(name) ?? 0) + 1;
    versions.set(name, version);
    const textDocument = { uri: uriOf(name), version, languageId: "autolisp" };
    if (version === 1) connection.sendNotification("textDocument/didOpen", { textDocument: { ...textDocument, text } });
    else connection.sendNotification("textDocument/didChange", { textDocument, contentChanges: [{ text, range }] });
    return diagnostics(name, (_, published) => published === version);
  }

  async function stop() {
    await connection.sendRequest("shutdown");
    const exited = new Promise((resolve) => child.on("exit", resolve));
    await connection.sendNotification("exit");
    return exited;
  }

  return { connection, uriOf, diagnostics, type, stop };
}
