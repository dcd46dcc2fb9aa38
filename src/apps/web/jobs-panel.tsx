/** @jsxImportSource preact */
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { JOB_SCOPES, type JobField, type JobOffer, type JobRun, type JobScope } from "../http/workbench/types.ts";
import { api, encodeFile, type SentFile } from "./api.ts";
import { ChangeFate, Outputs } from "./changes.tsx";
import { Attachments, Button, FileButton, submitted } from "./controls.tsx";
import { DryRun } from "./folder-panel.tsx";
import { GROUP_NAMES, groupOf, nameOf, usualValue } from "./job-list.ts";
import { attempt, describeError, ensureProject, isBusy, project, stopWork, tab, tellProject } from "./project-state.ts";
import { ValueView } from "./value-view.tsx";
import { language, propName, translated, words } from "./words.ts";

function Field({ offer, field, group }: { offer: JobOffer; field: JobField; group: "args" | "props" }): JSX.Element {
  const { name, type, help, required, choices } = field;
  const id = `${group}.${name}`;
  const label = translated(words().fields, name, propName(name));
  // A boolean prop gets a list and not a checkbox, since it may also be left unset.
  const options = type === "boolean" ? ["true", "false"] : choices;
  if (type === "boolean" && group === "args") {
    return (
      <label class="option" title={help}>
        <input type="checkbox" name={id} value="true" /> {label}
      </label>
    );
  }
  return (
    <label for={id}>
      {required ? `${label} *` : label}
      {options ? (
        <select id={id} name={id} required={required}>
          {["", ...options].map((choice) => (
            <option key={choice} value={choice}>
              {translated(words().choices, choice)}
            </option>
          ))}
        </select>
      ) : (
        <input
          id={id}
          name={id}
          required={required}
          defaultValue={usualValue(offer, name)}
          autocomplete="off"
          list="job-files"
          placeholder={translated(words().fieldHints, name, help ?? "")}
        />
      )}
    </label>
  );
}

/** Turns a job's form into the verb's arguments. The verb validates them itself, as it does on the command line. */
function argumentsOf({ action, fields }: JobOffer, values: FormData): Record<string, unknown> {
  const given = [...values]
    .map(([id, value]) => [id, String(value).trim()] as const)
    .filter(([, value]) => value !== "");
  const inGroup = (group: string) =>
    given.flatMap(([id, value]) => (id.startsWith(group) ? [[id.slice(group.length), value] as const] : []));
  const isFlag = (name: string): boolean => fields.some((field) => field.name === name && field.type === "boolean");
  const lines = String(values.get("more") ?? "")
    .split("\n")
    .filter((line) => line.trim());
  const props = [
    ...inGroup("props."),
    ...lines
      .map((line) => line.split(/[=＝](.*)/s, 2).map((part) => part.trim()))
      .map(([name, value = ""]) => [name, value]),
  ];
  return {
    ...Object.fromEntries(inGroup("args.").map(([name, value]) => [name, isFlag(name) || value])),
    ...(action && { [action.parameter]: action.name }),
    ...(props.length > 0 && { props: Object.fromEntries(props) }),
  };
}

/** Whether the job will write a file of this name. An attached file of that name is not sent, or it would block the output. */
const isWrittenBy = (values: FormData, file: string): boolean =>
  [...values].some(([id, value]) => /\.(output|out|as|clouds)$/.test(id) && String(value).trim() === file);

function Outcome({ run }: { run: JobRun }): JSX.Element {
  const { ok = true, ...reply } = run.reply ?? {};
  const error = run.error && describeError(run.error);
  const ended =
    run.state === "done" && ok ? words().jobDone : run.state === "stopped" ? words().stopped : words().verdicts.failed;
  return (
    <div class={`card result ${run.state === "failed" || !ok ? "failed" : ""}`}>
      <span class="badge">{run.state === "running" ? words().working : ended}</span> <code>{run.title}</code>
      {run.state === "running" && <p class="muted">{run.progress}</p>}
      {error && (
        <p class="finding error">
          {error.message} <span class="muted">{error.suggestion}</span>
        </p>
      )}
      <ChangeFate id={run.change} />
      <div class="row">
        <Outputs work="job" names={run.outputs} />
      </div>
      <ValueView value={reply} />
    </div>
  );
}

export function JobsPanel(): JSX.Element {
  const offers = useSignal<JobOffer[]>([]);
  const chosen = useSignal("query");
  const chosenScope = useSignal<JobScope>("drawing");
  const files = useSignal<SentFile[]>([]);
  const isShown = tab.value === "jobs";
  useEffect(() => {
    if (isShown) void attempt(async () => (offers.value = (await api<{ jobs: JobOffer[] }>("GET", "/jobs")).jobs));
  }, [isShown, language.value]);
  const offer = offers.value.find((other) => nameOf(other) === chosen.value);
  const { job, folderRun, source, activity } = project.value ?? {};
  const outcome = useRef<HTMLDivElement>(null);
  useEffect(() => void outcome.current?.scrollIntoView(), [job?.id, job?.state]);
  const hasScopes = source && offer?.takesSets;
  const scope = hasScopes ? chosenScope.value : "drawing";
  const attach = (added: File[]) =>
    attempt(async () => (files.value = [...files.value, ...(await Promise.all(added.map(encodeFile)))]));
  // A job works on the drawing as it is on the screen, so it never replaces a pending change.
  const run = (values: FormData) =>
    offer &&
    attempt(async () => {
      await ensureProject();
      await tellProject("job", {
        verb: offer.verb,
        args: argumentsOf(offer, values),
        files: files.value.filter(({ name }) => !isWrittenBy(values, name)),
        scope,
        continues: project.value?.pending?.id,
      });
    });
  return (
    <div class="filling">
      <div class="scroll">
        <form id="job" onSubmit={submitted(run)}>
          <p class="muted">{words().jobsIntro}</p>
          <select
            aria-label={words().job}
            value={chosen.value}
            onChange={(event) => (chosen.value = event.currentTarget.value)}
          >
            {GROUP_NAMES.map((group) => (
              <optgroup key={group} label={words().jobGroups[group]}>
                {offers.value
                  .filter((other) => groupOf(other) === group)
                  .map(nameOf)
                  .map((name) => (
                    <option key={name} value={name}>
                      {Object.hasOwn(words().jobNames, name) ? `${words().jobNames[name]} (${name})` : name}
                    </option>
                  ))}
              </optgroup>
            ))}
          </select>
          {hasScopes && (
            <div class="row">
              {JOB_SCOPES.map((name) => (
                <label key={name} class="option">
                  <input
                    type="radio"
                    name="scope"
                    checked={name === scope}
                    onChange={() => (chosenScope.value = name)}
                  />
                  {words().jobScopes[name]}
                </label>
              ))}
            </div>
          )}
          {offer && (
            <div key={chosen.value}>
              <p class="muted">{offer.summary}</p>
              {offer.fields
                .filter(({ type }) => type !== "boolean")
                .map((field) => (
                  <Field key={field.name} offer={offer} field={field} group="args" />
                ))}
              {offer.props.map((field) => (
                <Field key={field.name} offer={offer} field={field} group="props" />
              ))}
              {offer.openProps && (
                <label>
                  {words().openProps}
                  <textarea name="more" rows={3} placeholder={"layer=WALL\ncolor=1"} />
                </label>
              )}
              {offer.fields
                .filter(({ type, name }) => type === "boolean" && (scope === "drawing" || name !== "acceptLoss"))
                .map((field) => (
                  <Field key={field.name} offer={offer} field={field} group="args" />
                ))}
            </div>
          )}
          <datalist id="job-files">
            {files.value.map(({ name }) => (
              <option key={name} value={name} />
            ))}
          </datalist>
        </form>
        <div ref={outcome}>
          {job && <Outcome run={job} />}
          {folderRun && folderRun.id === job?.folderRun && <DryRun run={folderRun} />}
        </div>
      </div>
      <div class="composer">
        <div class="row">
          <FileButton onFiles={attach}>{words().attachFile}</FileButton>
          <Attachments
            names={files.value.map(({ name }) => name)}
            onRemove={(_, index) => (files.value = files.value.toSpliced(index, 1))}
          />
          <span class="grow" />
          {activity === "job" ? (
            <Button onClick={stopWork}>{words().stop}</Button>
          ) : (
            <button type="submit" form="job" class="primary" disabled={!offer || isBusy.value}>
              {words().runJob}
            </button>
          )}
        </div>
      </div>
    </div>
  );
}
