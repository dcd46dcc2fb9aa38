import {
  CodeActionKind,
  type Connection,
  DidChangeWatchedFilesNotification,
  type InitializeParams,
  MessageType,
  type ServerCapabilities,
  TextDocumentSyncKind,
  TextDocuments,
} from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { setCodePage } from "../../base/code-page.ts";
import { explained } from "../../base/errors.ts";
import { setLanguage } from "../../base/messages/messages.ts";
import { packageVersion } from "../../base/package.ts";
import { interfaceLanguage, loadSettings } from "../../base/settings.ts";
import { DELIVERY_TARGET, parseTarget } from "../../base/target.ts";
import { isLispFile } from "../../jobs/health/files.ts";
import { completion } from "./completion.ts";
import { DiagnosticsPublisher } from "./diagnostics.ts";
import { format, rename, renamedPlaces } from "./edits.ts";
import { quickFixes } from "./fixes.ts";
import { hover, signatureHelp } from "./hover.ts";
import { definition, documentSymbols, references, workspaceSymbols } from "./navigation.ts";
import type { SourceFile } from "./source-file.ts";
import { pathOf, Workspace } from "./workspace.ts";

/** Options from the command line, `initializationOptions`, or the editor's `cadproof` settings. The last given wins. */
export interface ServerOptions {
  target?: string;
  encoding?: string;
}

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  completionProvider: { triggerCharacters: ["(", '"', "'", "."] },
  signatureHelpProvider: { triggerCharacters: [" "] },
  hoverProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  renameProvider: { prepareProvider: true },
  documentSymbolProvider: true,
  workspaceSymbolProvider: true,
  documentFormattingProvider: true,
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
};

const pathsOf = (folders: readonly { uri: string }[]): string[] => folders.flatMap(({ uri }) => pathOf(uri) ?? []);

/** Follows the editor's folders, settings and files. Returns a function that waits until the folders have been read. */
function followEditor(connection: Connection, workspace: Workspace, options: ServerOptions): () => Promise<void> {
  const documents = new TextDocuments(TextDocument);
  const publisher = new DiagnosticsPublisher(workspace, (uri, diagnostics) => {
    void connection.sendDiagnostics({ uri, version: documents.get(uri)?.version, diagnostics });
  });
  const showError = (error: unknown): void => {
    void connection.sendNotification("window/showMessage", { type: MessageType.Error, message: explained(error) });
  };
  let client: InitializeParams;
  let scanned = Promise.resolve();
  const rescan = (): void => {
    scanned = scanned
      .then(() => workspace.scan())
      .then(() => publisher.refreshAll())
      .catch(showError);
  };
  const configure = (given: ServerOptions | undefined): void => {
    try {
      const settings = loadSettings({}, workspace.folders[0]);
      setLanguage(settings.language ?? (client.locale?.startsWith("zh") ? "zh" : interfaceLanguage(settings)));
      setCodePage(given?.encoding || options.encoding || settings.encoding);
      workspace.target = parseTarget(given?.target || options.target || settings.target || DELIVERY_TARGET);
    } catch (error) {
      showError(error);
    }
  };

  connection.onInitialize((params) => {
    client = params;
    workspace.folders = pathsOf(params.workspaceFolders ?? (params.rootUri ? [{ uri: params.rootUri }] : []));
    configure(params.initializationOptions ?? undefined);
    rescan();
    // The reply to `initialize` waits for the scan, so that the first file opened already sees the others' definitions.
    return scanned.then(() => ({
      capabilities: CAPABILITIES,
      serverInfo: { name: "cadproof", version: packageVersion() },
    }));
  });
  connection.onInitialized(() => {
    const supported = client.capabilities.workspace;
    if (supported?.didChangeWatchedFiles?.dynamicRegistration) {
      const watchers = [{ globPattern: "**/*" }];
      connection.client.register(DidChangeWatchedFilesNotification.type, { watchers }).catch(showError);
    }
    if (!supported?.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      const kept = workspace.folders.filter((folder) => !pathsOf(removed).includes(folder));
      workspace.folders = [...kept, ...pathsOf(added)];
      rescan();
    });
  });
  connection.onDidChangeConfiguration(({ settings }) => {
    if (!settings?.cadproof) return;
    configure(settings.cadproof);
    rescan();
  });
  connection.onDidChangeWatchedFiles(({ changes }) => {
    const uris = changes.map(({ uri }) => uri);
    // A new or deleted folder is reported without the files in it, so the workspace is scanned again.
    if (uris.some((uri) => !/\.[^/]*$/.test(uri) && !uri.includes("/."))) rescan();
    for (const uri of uris.filter(isLispFile)) workspace.reread(uri);
    if (uris.some(isLispFile)) publisher.refreshAll();
  });
  documents.onDidChangeContent(({ document }) => publisher.edit(document.uri, document.getText()));
  documents.onDidSave(() => publisher.refreshAll());
  documents.onDidClose(({ document }) => {
    const text = workspace.file(document.uri)?.source.text;
    workspace.close(document.uri);
    if (text !== workspace.file(document.uri)?.source.text) publisher.refreshAll();
  });
  documents.listen(connection);
  return () => scanned;
}

export function serveLanguage(connection: Connection, options: ServerOptions): void {
  const workspace = new Workspace();
  const ready = followEditor(connection, workspace, options);
  const onFile =
    <Params extends { textDocument: { uri: string } }, Result>(answer: (file: SourceFile, params: Params) => Result) =>
    async (params: Params): Promise<Result | null> => {
      await ready();
      const file = workspace.file(params.textDocument.uri);
      return file ? answer(file, params) : null;
    };

  connection.onCompletion(onFile((file, { position }) => completion(workspace, file, position)));
  connection.onSignatureHelp(onFile((file, { position }) => signatureHelp(workspace, file, position)));
  connection.onHover(onFile((file, { position }) => hover(workspace, file, position)));
  connection.onDefinition(onFile((file, { position }) => definition(workspace, file, position)));
  connection.onReferences(
    onFile((file, { position, context }) => references(workspace, file.symbolAt(position), context.includeDeclaration)),
  );
  connection.onPrepareRename(
    onFile((file, { position }) => {
      const symbol = file.symbolAt(position);
      renamedPlaces(workspace, symbol);
      return symbol && file.range(symbol);
    }),
  );
  connection.onRenameRequest(
    onFile((file, { position, newName }) => rename(workspace, file.symbolAt(position), newName)),
  );
  connection.onDocumentSymbol(onFile(documentSymbols));
  connection.onWorkspaceSymbol(({ query }) => ready().then(() => workspaceSymbols(workspace, query)));
  connection.onDocumentFormatting(onFile(format));
  connection.onCodeAction(onFile((file, { range }) => (file.misreadAs ? [] : quickFixes(workspace, file, range))));
  // An editor asks for a file's encoding before opening it, so that it saves the file in the same one.
  connection.onRequest("cadproof/encoding", ({ uri }: { uri: string }) => workspace.read(uri)?.encoding ?? null);
  connection.listen();
}
