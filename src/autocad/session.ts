import { dirname, resolve } from "node:path";
import { CadproofError } from "../base/errors.ts";
import type { Finding, FindingKind, SourceLocation } from "../base/findings.ts";
import { messages } from "../base/messages/messages.ts";
import { NEWEST_TARGET, parseTarget, type Target } from "../base/target.ts";
import type { Drawing } from "../drawing/drawing.ts";
import type { Vec3 } from "../geometry/vector.ts";
import type { Coverage } from "../lisp/analysis/coverage.ts";
import type { Catalogue } from "../lisp/catalogue.ts";
import { LispError } from "../lisp/errors.ts";
import type { LispHost } from "../lisp/host.ts";
import { Runtime } from "../lisp/runtime.ts";
import type { Value } from "../lisp/values.ts";
import { SessionEvents } from "./events.ts";
import type { Expected } from "./input/expected.ts";
import { type Answer, type AskedPrompt, type Input, InputQueue } from "./input/queue.ts";
import { Pickset } from "./objects.ts";
import { type FileChange, Sandbox } from "./sandbox.ts";
import { SystemVariables } from "./variables/variables.ts";

export const MAX_OUTPUT_CHARACTERS = 50_000_000;
/** Only this many findings are kept for one line, since a loop can fail thousands of times there. */
const FINDINGS_PER_LINE = 3;

export interface SessionOptions {
  drawing: Drawing;
  /** The CAD program and release to simulate. It defaults to the newest AutoCAD. */
  target?: Target;
  inputs?: readonly Input[];
  /** The number, from 1, of the prompt at which to press Esc. */
  cancelAt?: number;
  /** Called for another answer once `inputs` has run out. */
  moreInput?(prompt: string, expected: Expected): Input | undefined;
  /** The folders that Lisp may read. The first is its working folder. */
  readFolders?: readonly string[];
  /** The folder where `finish` saves the files that Lisp wrote. Without it, they stay in memory. */
  scratchFolder?: string;
  hiddenFiles?: readonly string[];
  /** Another session's files, so that this one sees what that one wrote. */
  files?: Sandbox;
  /** The encoding of the files that Lisp loads. Without it, each file's encoding is detected. */
  sourceEncoding?: string;
  onOutput?(text: string): void;
}

/** AutoCAD as AutoLISP sees it: one drawing, a user who answers from a list, and a sandbox of files. */
export class Session implements LispHost {
  readonly drawing: Drawing;
  readonly target: Target;
  readonly inputs: InputQueue;
  readonly files: Sandbox;
  readonly variables: SystemVariables;
  readonly events = new SessionEvents();
  readonly findings: Finding[] = [];
  /** The text that the code printed, not including prompts. */
  output = "";
  /** Whether the last prompt was answered with Esc. */
  wasCancelled = false;
  /** The current line of the script, while one is running. */
  scriptLine: SourceLocation | undefined;
  /** A hook that runs after each drawing function. It is set once a reactor watches the drawing. */
  afterCall: (() => void) | undefined;
  /** Called with the members of each new selection set. */
  onSelection: ((handles: readonly string[]) => void) | undefined;
  /** Called with each point, in WCS, that running snaps would act on. */
  onSnappable: ((point: Vec3) => void) | undefined;
  /** Whether picks, windows and fences find only what the screen shows, as in a real CAD program. */
  seesOnlyScreen = false;
  /** Called with every finding, while the call that caused it is still running. */
  onReport: ((finding: Finding) => void) | undefined;
  /** Called when the user presses Esc, before the error is raised. */
  onEscape: (() => void) | undefined;
  private running: Runtime | undefined;
  private readonly states = new Map<unknown, unknown>();
  private readonly finishers: (() => void)[] = [];
  private readonly reported = new Map<string, string[]>();
  private picksets = 0;

  /** Creates a session. Callers should use `openSession`, which supplies the catalogue. */
  constructor(
    readonly catalogue: Catalogue,
    private readonly options: SessionOptions,
  ) {
    const { drawing, readFolders, hiddenFiles } = options;
    this.drawing = drawing;
    this.target = options.target ?? parseTarget(NEWEST_TARGET);
    this.inputs = new InputQueue(options.inputs, { cancelAt: options.cancelAt, more: options.moreInput });
    this.variables = new SystemVariables(this);
    this.files =
      options.files ??
      new Sandbox({
        readFolders,
        hiddenFiles,
        emptyFolders: drawing.path ? [dirname(resolve(drawing.path))] : [],
        onAssumedFolder: (path) => this.warn("fragile", messages().autocad.assumedFolder(path)),
        onRefusal: (verb, path) =>
          this.warn("unsafe", messages().autocad[verb === "read" ? "readRefused" : "writeRefused"](path)),
      });
  }

  /** Creates a Lisp runtime with its own variables and functions, working on the same drawing. */
  createRuntime(coverage?: Coverage): Runtime<Session> {
    const runtime = new Runtime<Session>({ host: this, catalogue: this.catalogue, target: this.target, coverage });
    this.running = runtime;
    return runtime;
  }

  /** The Lisp runtime that last called a drawing function. */
  get runtime(): Runtime {
    return this.running ?? this.createRuntime();
  }

  set runtime(runtime: Runtime) {
    this.running = runtime;
  }

  get sourceEncoding(): string | undefined {
    return this.options.sourceEncoding;
  }

  get prompts(): readonly AskedPrompt[] {
    return this.inputs.asked;
  }

  /** Returns this session's single instance of a state class, creating it on first use. */
  state<State>(type: new (session: Session) => State): State {
    if (!this.states.has(type)) this.states.set(type, new type(this));
    return this.states.get(type) as State;
  }

  starting(runtime: Runtime, text: string): void {
    this.running = runtime;
    this.events.emit("lispWillStart", text.split("\n", 1)[0]);
  }

  write(text: string): void {
    this.output += text;
    if (this.output.length > MAX_OUTPUT_CHARACTERS) {
      this.output = this.output.slice(0, MAX_OUTPUT_CHARACTERS);
      throw new CadproofError("limit", messages().autocad.printedTooMuch(MAX_OUTPUT_CHARACTERS));
    }
    this.options.onOutput?.(text);
  }

  revision(): number {
    return this.drawing.revision + this.inputs.asked.length + this.files.revision;
  }

  getVar(name: string): Value {
    return this.variables.getVar(name);
  }

  /** Sets a system variable. Raises AutoCAD's error if it is unknown or read-only, or the value is invalid. */
  setVar(name: string, value: Value): void {
    this.variables.setVar(name, value);
  }

  /** Returns the user's next answer. Esc raises AutoCAD's error. */
  ask(prompt: string, expected: Expected): Answer {
    const input = this.nextInput(prompt, expected);
    this.wasCancelled = typeof input === "object" && "cancel" in input;
    if (typeof input !== "object" || !("cancel" in input)) return input;
    this.onEscape?.();
    throw new LispError("Function cancelled");
  }

  /** Returns what the user types into a dialog box. Esc only closes the box, and returns undefined. */
  askDialog(title: string, expected: Expected = { kind: "text" }): string | undefined {
    for (;;) {
      const input = this.nextInput(title, expected);
      if (typeof input === "string") return input;
      if ("cancel" in input) return undefined;
      this.inputs.refuseLast(messages().autocad.dialogTakesText);
    }
  }

  /** Asks until the user types text. */
  askText(prompt: string): string {
    for (;;) {
      const answer = this.ask(prompt, { kind: "text" });
      if (typeof answer === "string") return answer;
      this.inputs.refuseLast(messages().autocad.needsText);
    }
  }

  readLine(): string {
    return this.askText("(read-line)");
  }

  newPickset(records: readonly { handle: string }[] = []): Pickset {
    const handles = records.map((record) => record.handle);
    this.onSelection?.(handles);
    return new Pickset(++this.picksets, handles);
  }

  /** Adds a finding, at the line now running unless it names its own. */
  report(finding: Finding): void {
    const located = { ...this.location(), ...finding };
    this.onReport?.(located);
    const key = `${located.kind} ${located.line} ${located.file}`;
    const messages = this.reported.get(key) ?? [];
    if (messages.length >= FINDINGS_PER_LINE || messages.includes(finding.message)) return;
    this.reported.set(key, [...messages, finding.message]);
    const variables = finding.kind === "silent-failure" ? this.running?.variables() : undefined;
    this.findings.push(variables && Object.keys(variables).length > 0 ? { ...located, variables } : located);
  }

  reportError(kind: FindingKind, message: string, suggestion = ""): void {
    this.report({ kind, severity: "error", message, suggestion });
  }

  warn(kind: FindingKind, message: string, suggestion = ""): void {
    this.report({ kind, severity: "warning", message, suggestion });
  }

  /** Notes that the running built-in failed. That becomes a finding unless the code tests the nil that this returns. */
  noteFailure(message: string, suggestion = messages().autocad.fixOrTest): null {
    if (!this.running?.resultIsTested())
      this.report({ kind: "silent-failure", severity: "error", message, suggestion });
    return null;
  }

  fileChanges(): FileChange[] {
    return this.files.changes();
  }

  /** Registers a function to run at every call of `finish`. */
  onFinish(finisher: () => void): void {
    this.finishers.push(finisher);
  }

  /** Reports and clears whatever the code left half done. Call it when the code has ended. */
  finish(): void {
    for (const finisher of this.finishers) finisher();
    if (this.options.scratchFolder) this.files.saveTo(this.options.scratchFolder);
  }

  private nextInput(prompt: string, expected: Expected): Input {
    return this.inputs.next(prompt, expected, this.location());
  }

  /** Returns the line of Lisp, or else of a script, that is running. */
  location(): SourceLocation | undefined {
    const location = this.running?.location();
    return location?.line ? location : this.scriptLine;
  }
}
