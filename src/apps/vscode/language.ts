import {
  type ExtensionContext,
  extensions,
  type TextDocument,
  type Uri,
  WorkspaceEdit,
  window,
  workspace,
} from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { codePageNamed } from "../../base/code-page.ts";
import { editorSettings, invocation } from "./server.ts";

/** VS Code's names for the code pages that it does not call `windowsNNNN`. */
const EDITOR_ENCODINGS: Readonly<Record<string, string>> = {
  cp932: "shiftjis",
  cp936: "gbk",
  cp949: "euckr",
  cp950: "cp950",
};

/** Opens a file in the code page that it was saved in, so that saving keeps it. The editor's own guess is often wrong. */
async function openAsSaved(client: LanguageClient, uri: Uri, wasGuessed = false): Promise<void> {
  const encoding = await client.sendRequest<string | null>("cadproof/encoding", { uri: uri.toString() });
  const page = codePageNamed(encoding ?? "");
  const open = workspace.textDocuments.find((document) => document.uri.toString() === uri.toString());
  // An open document with no garbled text is left alone: the user may have chosen its encoding, unless VS Code guessed.
  if (!page || open?.isDirty || (open && !wasGuessed && !open.getText().includes("\ufffd"))) return;
  const name = /18030/.test(encoding ?? "") ? "gb18030" : (EDITOR_ENCODINGS[page] ?? page.replace("cp", "windows"));
  await workspace.openTextDocument(uri, { encoding: name });
}

export async function startLanguageClient(context: ExtensionContext): Promise<LanguageClient> {
  const { command, args, env } = invocation(context, "lsp");
  const client: LanguageClient = new LanguageClient(
    "cadproof",
    { command, args, options: { env } },
    {
      documentSelector: ["file", "untitled"].map((scheme) => ({ language: "autolisp", scheme })),
      initializationOptions: editorSettings,
      synchronize: { configurationSection: "cadproof" },
      middleware: {
        async provideRenameEdits(document, position, newName, token, next) {
          try {
            const edit = await next(document, position, newName, token);
            for (const [uri] of edit?.entries() ?? []) await openAsSaved(client, uri);
            return edit;
          } catch (error) {
            // An empty edit is returned, since on an error VS Code would let Autodesk's extension make the refused rename.
            if (!token.isCancellationRequested) void window.showWarningMessage((error as Error).message);
            return new WorkspaceEdit();
          }
        },
      },
    },
  );
  // VS Code sends a rename to the extension that started last. Ours must be that one, since Autodesk's ignores dynamic scope.
  await Promise.allSettled([extensions.getExtension("Autodesk.autolispext")?.activate()]);
  await client.start();
  const reopen = (document: TextDocument): void => {
    // Autodesk's extension turns on `autoGuessEncoding`, which opens a short GBK file as Cyrillic.
    const wasGuessed = workspace.getConfiguration("files", document).get<boolean>("autoGuessEncoding");
    if (document.languageId === "autolisp") void openAsSaved(client, document.uri, wasGuessed);
  };
  workspace.textDocuments.forEach(reopen);
  context.subscriptions.push(workspace.onDidOpenTextDocument(reopen));
  return client;
}
