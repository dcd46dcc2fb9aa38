/** @jsxImportSource preact */
import type { JSX } from "preact";
import type { Finding } from "../../base/findings.ts";
import type { RoutineRun } from "../http/workbench/types.ts";
import { download } from "./api.ts";
import { ChangeFate, Outputs } from "./changes.tsx";
import { Attachments, Button, FileButton } from "./controls.tsx";
import { DialogForm } from "./dialog-form.tsx";
import { ChangeGroups, FindingNote, Listing } from "./evidence.tsx";
import { attempt, isBusy, project, projectPath, stopWork } from "./project-state.ts";
import { Answered, PromptForm } from "./prompt-form.tsx";
import {
  attachToRoutine,
  doubtfulFile,
  draft,
  editDraft,
  editRoutine,
  isRunning,
  openRoutineFile,
  runRoutine,
  shownDraft,
  shownRun,
  typeCode,
} from "./routine-state.ts";
import { words } from "./words.ts";

const PROMPTS_SHOWN = 4;
const ERRORS_SHOWN = 3;
const OUTPUT_AT_PROMPT = 300;

const isInCode = ({ file, line }: Finding): boolean => line !== undefined && file === "main.lsp";

export function headingOf({ state, findings, changeGroups }: RoutineRun): [title: string, tone: string] {
  const errors = findings.filter(({ severity }) => severity === "error");
  const said = words().runEnds;
  if (errors.some(({ kind }) => kind === "unsupported")) return [said.unsupported, "unverified"];
  if (state === "failed") return [said.failed, "failed"];
  if (state === "stopped") return [said.stopped, ""];
  if (errors.length > 0) return [said.faulty, "failed"];
  if (state === "cancelled") return [changeGroups.length ? said.cancelledKept : said.cancelled, ""];
  return changeGroups.length ? [said.clean, ""] : [said.unchanged, "unverified"];
}

function Summary({ run }: { run: RoutineRun }): JSX.Element {
  const [title, tone] = headingOf(run);
  const fileName = `${/^[^\s()]+$/.test(run.ran ?? "") ? run.ran?.toLowerCase() : "main"}.lsp`;
  const errors = run.findings.filter(({ severity }) => severity === "error");
  const hasVerdict = project.value?.changes.some(({ id, verdict }) => id === run.change && verdict);
  return (
    <div class={`card result ${tone}`}>
      <span class="badge">{title}</span> {run.ran && <code>{run.ran}</code>}
      {errors
        .filter(isInCode)
        .slice(0, ERRORS_SHOWN)
        .map((finding, index) => (
          <FindingNote key={index} finding={finding} />
        ))}
      {run.findings.map((finding, index) => !isInCode(finding) && <FindingNote key={index} finding={finding} />)}
      {run.changeGroups.length > 0 && <p>{words().changeTotals(run.changes)}</p>}
      <ChangeGroups groups={run.changeGroups} />
      {run.change && !hasVerdict && <p class="muted">{words().notChecked}</p>}
      <ChangeFate id={run.change} />
      <div class="row">
        <Button onClick={() => attempt(() => download("/routine/encode", fileName, { code: run.code }))}>
          {words().downloadRoutine}
        </Button>
        {run.state !== "stopped" && (
          <Button onClick={() => attempt(() => download(projectPath("/report"), "report.html"))}>
            {words().downloadReport}
          </Button>
        )}
        <Outputs work="routine" names={run.outputs} />
      </div>
    </div>
  );
}

function Outcome({ run }: { run: RoutineRun }): JSX.Element {
  const { prompt, prompts, output } = run;
  const earlier = prompts.slice(0, -PROMPTS_SHOWN);
  const printed = isRunning.value ? output.trim().slice(-OUTPUT_AT_PROMPT) : output.trim();
  return (
    <>
      {!isRunning.value && <Summary run={run} />}
      {isRunning.value && !prompt && <p class="muted">{words().working}</p>}
      {prompt?.dialog && <DialogForm dialog={prompt.dialog} />}
      {prompt && !prompt.dialog && <PromptForm prompt={prompt} />}
      {earlier.length > 0 && (
        <details class="muted">
          <summary>{words().earlierAnswers(earlier.length)}</summary>
          <Answered prompts={earlier} />
        </details>
      )}
      <Answered prompts={prompts.slice(-PROMPTS_SHOWN)} />
      {printed && (
        <details open class="printed">
          <summary>{words().printed}</summary>
          <pre>{printed}</pre>
        </details>
      )}
      <Listing key={run.id} source={run.code} findings={run.findings.filter(isInCode)} />
    </>
  );
}

function EncodingChoice({ file, encoding }: { file: File; encoding: string }): JSX.Element {
  return (
    <label class="finding warning">
      {words().doubtfulEncoding(file.name)}
      <select
        value={encoding}
        onChange={({ currentTarget }) => attempt(() => openRoutineFile(file, currentTarget.value))}
      >
        {[["", ""], ...Object.entries(words().encodings)].map(([name, label]) => (
          <option key={name} value={name}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}

function Editor({ onRun }: { onRun(): void }): JSX.Element {
  const { code } = draft.value;
  return (
    <>
      <p class="muted">{words().routineIntro}</p>
      {doubtfulFile.value && <EncodingChoice {...doubtfulFile.value} />}
      <textarea
        class="editor"
        aria-label={words().code}
        spellcheck={false}
        value={code}
        onInput={(event) => typeCode(event.currentTarget.value)}
        onKeyDown={({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && onRun()}
      />
      {!code && <Button onClick={() => editRoutine(words().exampleRoutine)}>{words().tryExample}</Button>}
    </>
  );
}

/** Shows the Run button, or if a change is pending, buttons that say what becomes of that change. */
function RunButtons({ disabled }: { disabled: boolean }): JSX.Element {
  const pending = project.value?.pending;
  if (isRunning.value) return <Button onClick={stopWork}>{words().stop}</Button>;
  if (!pending) {
    return (
      <Button primary disabled={disabled} onClick={() => runRoutine({})}>
        {words().run}
      </Button>
    );
  }
  return (
    <>
      <Button
        disabled={disabled}
        hint={words().runOnTopHint(pending.title)}
        onClick={() => runRoutine({ continues: pending.id })}
      >
        {words().runOnTop}
      </Button>
      <Button
        primary
        disabled={disabled}
        hint={words().runInsteadHint(pending.title)}
        onClick={() => runRoutine({ replaces: pending.id })}
      >
        {words().runInstead}
      </Button>
    </>
  );
}

export function RoutinePanel(): JSX.Element {
  const run = shownRun.value;
  const { code, call, files, keepFiles } = shownDraft();
  const pending = project.value?.pending;
  const canRun = code.trim() !== "" && !isBusy.value;
  const detach = (name: string) =>
    editDraft({
      files: files.filter((file) => file.name !== name),
      keepFiles: keepFiles.filter((other) => other !== name),
    });
  const attach = (added: File[]) =>
    attempt(async () => {
      for (const file of added) await attachToRoutine(file);
    });
  return (
    <>
      <div class="scroll">{run ? <Outcome run={run} /> : <Editor onRun={() => canRun && runRoutine({})} />}</div>
      <div class="composer">
        {pending && !isRunning.value && <div class="muted choice">{words().stillPending(pending.title)}</div>}
        {!run && (
          <div class="row">
            <input
              class="grow"
              aria-label={words().call}
              placeholder={words().call}
              value={call}
              onInput={(event) => editDraft({ call: event.currentTarget.value })}
            />
            <FileButton onFiles={attach}>{words().attachFile}</FileButton>
            <Attachments names={[...keepFiles, ...files.map(({ name }) => name)]} onRemove={detach} />
          </div>
        )}
        <div class="row">
          {run && !isRunning.value && <Button onClick={() => editDraft(shownDraft())}>{words().editCode}</Button>}
          <span class="grow" />
          <RunButtons disabled={!canRun} />
        </div>
      </div>
    </>
  );
}
