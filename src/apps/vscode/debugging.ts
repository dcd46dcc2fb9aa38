import {
  commands,
  DebugAdapterExecutable,
  type DebugConfiguration,
  debug,
  type ExtensionContext,
  type TextEditor,
  window,
  workspace,
} from "vscode";
import { messages } from "../../base/messages/messages.ts";
import { recoverSource } from "../../lisp/syntax/recovery.ts";
import { codeIn, isDefinition, nameOf } from "../../lisp/syntax/tree.ts";
import { DrawingPane } from "./drawing-pane.ts";
import { editorSettings, invocation } from "./server.ts";

export const LAUNCH = { type: "cadproof", request: "launch", name: "cadproof" };

/** Builds a launch configuration for the open file: for the command at the cursor, its only one, or one the user picks. */
async function launchOf({ document, selection }: TextEditor): Promise<DebugConfiguration | undefined> {
  const offset = document.offsetAt(selection.active);
  const all = codeIn(recoverSource(document.getText(), "").forms).filter(
    (form) => isDefinition(form) && nameOf(form.items[1]).startsWith("c:"),
  );
  const here = all.filter(({ start, end }) => start <= offset && offset <= end).slice(0, 1);
  const calls = (here.length > 0 ? here : all).map(({ items }) => `(${nameOf(items[1])})`);
  const placeHolder = messages().editor.extension.pickCommand;
  const run = calls.length > 1 ? await window.showQuickPick(calls, { placeHolder }) : calls[0];
  return calls.length > 1 && !run ? undefined : { ...LAUNCH, program: document.uri.fsPath, run };
}

export function registerDebugger(context: ExtensionContext): void {
  const pane = new DrawingPane();
  context.subscriptions.push(
    pane,
    debug.registerDebugAdapterDescriptorFactory(LAUNCH.type, {
      createDebugAdapterDescriptor() {
        const { command, args, env } = invocation(context, "debug");
        return new DebugAdapterExecutable(command, args, { env });
      },
    }),
    debug.registerDebugConfigurationProvider(LAUNCH.type, {
      async resolveDebugConfiguration(folder, given) {
        const editor = window.activeTextEditor;
        // With no launch.json, F5 gives an empty configuration.
        const launch = given.type ? given : editor && (await launchOf(editor));
        if (!launch) return undefined;
        const { target, encoding } = editorSettings(folder?.uri);
        const cwd = folder?.uri.fsPath;
        const defaults = { cwd, showDrawing: true, encoding, target: launch.task ? undefined : target };
        return { ...defaults, internalConsoleOptions: "openOnSessionStart", ...given, ...launch };
      },
    }),
    debug.onDidStartDebugSession(({ type }) => type === LAUNCH.type && pane.allowOpening()),
    debug.onDidReceiveDebugSessionCustomEvent(({ session, event, body }) => {
      if (session.type === LAUNCH.type && event === "drawing") pane.show(body);
    }),
    commands.registerCommand("cadproof.showDrawing", () => pane.open()),
    commands.registerTextEditorCommand("cadproof.debug", async (editor) => {
      const launch = await launchOf(editor);
      if (launch) await debug.startDebugging(workspace.getWorkspaceFolder(editor.document.uri), launch);
    }),
  );
}
