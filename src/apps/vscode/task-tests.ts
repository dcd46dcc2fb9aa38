import { execFile } from "node:child_process";
import { basename, dirname, resolve } from "node:path";
import {
  type CancellationToken,
  debug,
  type ExtensionContext,
  Location,
  Position,
  type TestItem,
  TestMessage,
  type TestRun,
  TestRunProfileKind,
  type TestRunRequest,
  tests,
  Uri,
  workspace,
} from "vscode";
import { type ErrorInfo, orUndefined } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import type { VerifyResult } from "../../verify/result.ts";
import { LAUNCH } from "./debugging.ts";
import { editorSettings, invocation } from "./server.ts";

const TASK_FILES = "**/task.{yaml,yml}";
const MOST_OUTPUT_BYTES = 2 ** 28;

type Reply = VerifyResult | { error: Pick<ErrorInfo, "message" | "suggestion"> };

/** Verifies the task behind a test item, whose id is the task's folder. */
function verify(context: ExtensionContext, task: TestItem, token: CancellationToken): Promise<Reply> {
  const { encoding } = editorSettings(task.uri);
  const { command, args, env } = invocation(context, "verify", task.id, "--json");
  const cwd = (task.uri && workspace.getWorkspaceFolder(task.uri)?.uri.fsPath) ?? task.id;
  const options = { cwd, env: encoding ? { ...env, CADPROOF_ENCODING: encoding } : env, maxBuffer: MOST_OUTPUT_BYTES };
  return new Promise((done) => {
    const child = execFile(command, args, options, (error, stdout) => {
      done(orUndefined(() => JSON.parse(stdout)) ?? { error: { message: error?.message ?? stdout, suggestion: "" } });
    });
    token.onCancellationRequested(() => child.kill());
  });
}

function failuresOf(task: TestItem, { checks, findings }: VerifyResult): TestMessage[] {
  const faults = findings
    .filter(({ severity }) => severity === "error")
    .map(({ message, suggestion, file, line }) => {
      const failure = new TestMessage(`${message}\n${suggestion}`.trim());
      if (file && line) failure.location = new Location(Uri.file(resolve(task.id, file)), new Position(line - 1, 0));
      return failure;
    });
  const failed = checks.filter(({ pass }) => !pass);
  const { failedCheck } = messages().editor;
  const differences = failed.map(({ label, expected, actual }) =>
    TestMessage.diff(failedCheck(label, expected, actual), expected, actual),
  );
  return [...faults, ...differences];
}

/** Records a verdict as a test result. Only `verified` passes; `unverified` shows as an error, with advice. */
function record(run: TestRun, task: TestItem, reply: Reply, milliseconds: number): void {
  if (!("verdict" in reply)) {
    run.errored(task, new TestMessage(`${reply.error.message} ${reply.error.suggestion}`));
    return;
  }
  const verdict = messages().editor.verdict(reply.verdict);
  run.appendOutput([`${task.label}: ${verdict}`, ...reply.notVerified, ""].join("\r\n"), undefined, task);
  const failures = failuresOf(task, reply);
  if (reply.verdict === "verified") run.passed(task, milliseconds);
  else if (reply.verdict === "failed") run.failed(task, failures, milliseconds);
  else run.errored(task, [new TestMessage(verdict), ...failures], milliseconds);
}

/** Shows each task folder as a test in VS Code. Running the test verifies the task, and debugging it stops at its fault. */
export function registerTaskTests(context: ExtensionContext): void {
  const controller = tests.createTestController("cadproof", "cadproof");
  const discover = async (): Promise<void> => {
    const items = (await workspace.findFiles(TASK_FILES, "**/node_modules/**")).map((uri) => {
      const folder = dirname(uri.fsPath);
      const item = controller.items.get(folder) ?? controller.createTestItem(folder, basename(folder), uri);
      item.description = workspace.asRelativePath(dirname(folder));
      return item;
    });
    controller.items.replace(items);
  };
  const chosen = async ({ include, exclude }: TestRunRequest): Promise<TestItem[]> => {
    // "Run All Tests" may come before the test view has ever been opened.
    if (!include) await discover();
    return (include ?? [...controller.items].map(([, item]) => item)).filter((item) => !exclude?.includes(item));
  };
  controller.resolveHandler = discover;
  controller.refreshHandler = discover;
  const words = messages().editor.extension;
  controller.createRunProfile(words.verify, TestRunProfileKind.Run, async (request, token) => {
    const tasks = await chosen(request);
    const run = controller.createTestRun(request);
    for (const task of tasks) run.enqueued(task);
    for (const task of tasks) {
      if (token.isCancellationRequested) break;
      const start = Date.now();
      run.started(task);
      const reply = await verify(context, task, token);
      if (!token.isCancellationRequested) record(run, task, reply, Date.now() - start);
    }
    run.end();
  });
  controller.createRunProfile(words.debugTask, TestRunProfileKind.Debug, async (request) => {
    const [task] = await chosen(request);
    if (task?.uri) await debug.startDebugging(workspace.getWorkspaceFolder(task.uri), { ...LAUNCH, task: task.id });
  });
  const watcher = workspace.createFileSystemWatcher(TASK_FILES);
  context.subscriptions.push(controller, watcher, watcher.onDidCreate(discover), watcher.onDidDelete(discover));
}
