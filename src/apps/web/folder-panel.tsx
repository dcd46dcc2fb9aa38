/** @jsxImportSource preact */
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { folderDrawingName } from "../http/workbench/drawing-names.ts";
import type { FolderDrawing, FolderListing, FolderRun } from "../http/workbench/types.ts";
import { request } from "./api.ts";
import { Outputs } from "./changes.tsx";
import { Button, submitted } from "./controls.tsx";
import { events } from "./conversation-state.ts";
import { ChangeGroups, Checks, Findings } from "./evidence.tsx";
import { listFolder, pathIn } from "./folder-dialog.tsx";
import { attempt, dialog, isBusy, project, projectPath, stopWork, tab, tellProject } from "./project-state.ts";
import { visit } from "./scene-state.ts";
import { words } from "./words.ts";

interface Offer {
  label: string;
  note: string;
  routine: { event: number } | { task: string } | { run: string };
}

/** Lists what can be run on a folder: this conversation's verified routines, the folder's tasks, then unchecked code. */
function offersIn(listing: FolderListing | undefined): Offer[] {
  const delivered = events.value.flatMap((event, index): Offer[] => {
    if (event.type !== "done" || !event.result.delivery || !event.result.verification?.ok) return [];
    const start = events.value.slice(0, index).findLast((other) => other.type === "start");
    return [{ label: start?.request ?? "", note: words().verdicts.verified, routine: { event: index } }];
  });
  const tasks = listing?.tasks.map((name) => ({
    label: name,
    note: words().taskFolder,
    routine: { task: pathIn(listing, name) },
  }));
  const run = project.value?.routine;
  const last =
    run?.state === "done"
      ? [{ label: run.ran ?? words().code, note: words().lastRunUnchecked, routine: { run: run.id } }]
      : [];
  return [...delivered.reverse(), ...(tasks ?? []), ...last];
}

/** Shows a thumbnail. The picture is fetched by script, since an image element cannot send the access token. */
function Thumbnail({ path, name }: { path: string; name: string }): JSX.Element {
  const address = useSignal<string | undefined>(undefined);
  useEffect(() => {
    request("GET", path)
      .then(async (response) => (address.value = URL.createObjectURL(await response.blob())))
      .catch(() => {});
    return () => URL.revokeObjectURL(address.peek() ?? "");
  }, [path]);
  return <img class="thumbnail" alt={name} src={address.value} />;
}

function DrawingCard({ run, drawing, index }: { run: FolderRun; drawing: FolderDrawing; index: number }): JSX.Element {
  const { name, status, message, changeGroups, original, saved, hasPicture } = drawing;
  const canSave = original !== undefined && !saved;
  const passed = canSave ? words().wouldChange : saved ? words().saved : words().noChanges;
  const label = status === "passed" ? passed : status === "waiting" ? words().notTried : words().verdicts[status];
  const onDisk = folderDrawingName("original", index);
  const shown = canSave ? { drawing: folderDrawingName("result", index), before: onDisk } : { drawing: onDisk };
  return (
    <div class={`card sheet ${status === "passed" ? (saved ? "verified" : canSave ? "asking" : "") : status}`}>
      <div class="row">
        <label class="option grow">
          <input type="checkbox" name="drawing" value={name} defaultChecked hidden={!canSave} disabled={!canSave} />
          <b>{name}</b>
        </label>
        <span class="badge">{label}</span>
        <Button disabled={status === "waiting"} onClick={() => (visit.value = { ...shown, title: name })}>
          {words().view}
        </Button>
      </div>
      {message && <p class="finding error">{message}</p>}
      <ChangeGroups groups={changeGroups} />
      {hasPicture && <Thumbnail name={name} path={projectPath(`/folder-run/pictures/${index}?run=${run.id}`)} />}
    </div>
  );
}

export function DryRun({ run }: { run: FolderRun }): JSX.Element {
  const { drawings, verification, error } = run;
  const count = (test: (drawing: FolderDrawing) => unknown): number => drawings.filter(test).length;
  const save = (values: FormData) => {
    const chosen = values.getAll("drawing");
    if (chosen.length === 0 || !confirm(words().confirmSaveAll(chosen.length, run.folder))) return;
    visit.value = undefined;
    void attempt(() => tellProject("folder-run/save", { run: run.id, drawings: chosen }));
  };
  return (
    <form class="dry-run" onSubmit={submitted(save)}>
      <h3>{words().dryRunOf(run.title)}</h3>
      {error && <p class="finding error">{`${error.message} ${error.suggestion}`}</p>}
      {verification && (
        <div class={`card ${verification.verdict}`}>
          <span class="badge">{words().verdicts[verification.verdict]}</span>{" "}
          {!verification.ok && words().taskNotVerified}
          {!verification.ok && <Checks checks={verification.checks.filter(({ pass }) => !pass)} />}
          <Findings findings={verification.findings} />
        </div>
      )}
      {drawings.length > 0 && (
        <>
          <p role="status">
            {words().folderTotals({
              all: drawings.length,
              tried: count(({ status }) => status !== "waiting"),
              changed: count(({ original }) => original),
              failed: count(({ status }) => status === "failed" || status === "unverified"),
              saved: count(({ saved }) => saved),
            })}
          </p>
          <p class="muted">{run.checked ? words().checkedOnEach : words().notCheckedOnEach}</p>
        </>
      )}
      {run.state !== "running" && count(({ original, saved }) => original && !saved) > 0 && (
        <button type="submit" class="primary" disabled={isBusy.value}>
          {words().saveTicked}
        </button>
      )}
      <div class="row">
        <Outputs work="folder" names={run.outputs} />
      </div>
      {drawings.map((drawing, index) => (
        <DrawingCard key={`${run.id} ${drawing.name}`} run={run} drawing={drawing} index={index} />
      ))}
    </form>
  );
}

export function FolderPanel(): JSX.Element {
  const { source, folderRun, job, activity } = project.value ?? {};
  const listing = useSignal<FolderListing | undefined>(undefined);
  const wanted = tab.value === "folder" ? source?.folder : undefined;
  useEffect(() => {
    if (wanted) void attempt(async () => (listing.value = await listFolder(wanted)));
  }, [wanted]);
  if (!source) {
    return (
      <div class="intro">
        <p>{words().folderIntro}</p>
        <Button primary onClick={() => (dialog.value = "folder")}>
          {words().chooseFolder}
        </Button>
      </div>
    );
  }
  const offers = offersIn(listing.value);
  const start = (values: FormData) => {
    visit.value = undefined;
    const routine = JSON.parse(String(values.get("routine")));
    return attempt(() => tellProject("folder-run", { routine, subfolders: values.has("subfolders") }));
  };
  return (
    <div class="scroll">
      <form onSubmit={submitted(start)}>
        <p>
          <b>{source.folder}</b>
        </p>
        <p class="muted">{offers.length ? words().dryRunIntro : words().nothingToRun}</p>
        {offers.map(({ label, note, routine }, index) => (
          <label key={JSON.stringify(routine)} class="option">
            <input type="radio" name="routine" required value={JSON.stringify(routine)} defaultChecked={index === 0} />
            <span>
              {label} <span class="muted">({note})</span>
            </span>
          </label>
        ))}
        <div class="row">
          <label class="option grow">
            <input type="checkbox" name="subfolders" /> {words().withSubfolders}
          </label>
          {activity === "folder" ? (
            <Button onClick={stopWork}>{words().stop}</Button>
          ) : (
            <button type="submit" class="primary" disabled={isBusy.value || offers.length === 0}>
              {words().dryRun}
            </button>
          )}
        </div>
      </form>
      {folderRun && folderRun.id !== job?.folderRun && <DryRun run={folderRun} />}
    </div>
  );
}
