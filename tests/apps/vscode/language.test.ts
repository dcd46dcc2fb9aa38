// The editor is a stand-in here. These are the two ways in which Autodesk's extension, installed beside ours, did harm.
import { expect, test, vi } from "vitest";
import { window, workspace } from "vscode";
import { startLanguageClient } from "../../../src/apps/vscode/language.ts";

vi.mock("vscode", () => ({
  extensions: { getExtension: () => undefined },
  window: { showWarningMessage: vi.fn() },
  workspace: { textDocuments: [], openTextDocument: vi.fn(), onDidOpenTextDocument() {} },
  WorkspaceEdit: class {
    size = 0;
  },
}));
vi.mock("vscode-languageclient/node", () => ({
  LanguageClient: class {
    constructor(_name, _server, options) {
      this.options = options;
    }
    start() {}
    sendRequest = async () => "GBK";
  },
}));

const start = () => startLanguageClient({ asAbsolutePath: String, subscriptions: [] });

test("a refused rename gives an empty edit, so that no other extension is asked", async () => {
  const { provideRenameEdits } = (await start()).options.middleware;
  const edit = await provideRenameEdits({}, {}, "w", {}, () => Promise.reject(new Error("w is already in use.")));
  expect([edit.size, window.showWarningMessage.mock.calls]).toEqual([0, [["w is already in use."]]]);
});

test.each([
  [true, [["a.lsp", { encoding: "gbk" }]]],
  [false, []],
])("a file that shows no damage is reopened only if its encoding was guessed (%s)", async (guesses, calls) => {
  workspace.openTextDocument.mockClear();
  workspace.getConfiguration = () => ({ get: () => guesses });
  workspace.textDocuments = [{ languageId: "autolisp", uri: "a.lsp", getText: () => '(princ "це")' }];
  await start();
  await new Promise(setImmediate);
  expect(workspace.openTextDocument.mock.calls).toEqual(calls);
});
