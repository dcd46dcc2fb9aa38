/** @jsxImportSource preact */
// Shows a change: on the card of the work that made it, and in the bar where the user accepts or drops it.
import type { JSX } from "preact";
import type { Change } from "../http/workbench/types.ts";
import { download } from "./api.ts";
import { Button } from "./controls.tsx";
import { attempt, decide, fateOf, isBusy, project, projectPath } from "./project-state.ts";
import { hiddenChanges, isSceneCurrent, scene } from "./scene-state.ts";
import { language, words } from "./words.ts";

const changeWithId = (id: string | undefined): Change | undefined =>
  project.value?.changes.find((change) => change.id === id);

export function ChangeFate({ id }: { id: string | undefined }): JSX.Element | null {
  const change = changeWithId(id);
  if (!change) return null;
  const { state } = fateOf(change);
  return (
    <p class={`fate ${state}`}>
      {change.includedIn && `${words().fates.included} `}
      {words().fates[state]}
    </p>
  );
}

/** The bar with a change's accept and roll back buttons. They work only while that change is the pending one. */
export function Decision({ change }: { change: Change }): JSX.Element {
  const { id, title, time, verdict } = change;
  const isOnScreen = isSceneCurrent.value && scene.value?.drawing === id;
  const comparison = isOnScreen ? scene.value?.info.comparison : undefined;
  const earlier = changeWithId(change.replaced);
  const { added = [], modified = [], removed = [] } = comparison?.changes ?? {};
  return (
    <div class={`decision row ${verdict ?? ""}`}>
      <div class="grow">
        <span class="badge">{verdict ? words().verdicts[verdict] : words().unchecked}</span> <b>{title}</b>{" "}
        <span class="muted">{new Date(time).toLocaleTimeString(language.value)}</span>
        <div>
          {words().pending}{" "}
          {comparison &&
            (comparison.changed
              ? words().inView({ added: added.length, modified: modified.length, removed: removed.length })
              : words().unseen)}{" "}
          {hiddenChanges.value.length > 0 && <b>{words().onHiddenLayers(hiddenChanges.value.join(", "))}</b>}{" "}
          {earlier?.state === "replaced" && words().itReplaced(earlier.title)}
        </div>
      </div>
      {earlier && (
        <Button disabled={isBusy.value} hint={earlier.title} onClick={() => decide("back", id)}>
          {words().stepBack}
        </Button>
      )}
      <Button disabled={isBusy.value} onClick={() => decide("rollback", id)}>
        {words().rollBack}
      </Button>
      <Button primary disabled={isBusy.value || !isOnScreen} onClick={() => decide("accept", id)}>
        {words().accept}
      </Button>
    </div>
  );
}

/** With more files than this, only the ZIP of them all is offered. */
const MOST_FILES_LISTED = 12;

export function Outputs(props: { work: "routine" | "job" | "folder"; names: readonly string[] }): JSX.Element {
  const { work, names } = props;
  const save = (query: string, name: string) => attempt(() => download(projectPath(`/outputs/${work}${query}`), name));
  return (
    <>
      {names.length > 1 && <Button onClick={() => save("", "files.zip")}>↓ {words().allFiles(names.length)}</Button>}
      {(names.length > MOST_FILES_LISTED ? [] : names).map((name) => (
        <Button key={name} onClick={() => save(`?name=${encodeURIComponent(name)}`, name.replace(/^.*\//, ""))}>
          ↓ {name}
        </Button>
      ))}
    </>
  );
}
