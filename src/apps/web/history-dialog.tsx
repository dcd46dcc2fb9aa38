/** @jsxImportSource preact */
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { ProjectSummary } from "../http/workbench/types.ts";
import { api } from "./api.ts";
import { Button, Dialog } from "./controls.tsx";
import { attempt, openProject, projectId, showProject, tab } from "./project-state.ts";
import { language, words } from "./words.ts";

export function HistoryDialog(): JSX.Element {
  const all = useSignal<ProjectSummary[] | undefined>(undefined);
  const load = async () => {
    all.value = (await api<{ projects: ProjectSummary[] }>("GET", "/projects")).projects;
  };
  useEffect(() => void attempt(load), []);
  const reopen = ({ id, conversation }: ProjectSummary) => {
    if (conversation) tab.value = "ask";
    return attempt(() => openProject("GET", `/projects/${id}`));
  };
  const remove = ({ id }: ProjectSummary) => {
    if (!confirm(words().confirmRemove)) return;
    if (id === projectId.value) showProject(undefined);
    void attempt(() => api("DELETE", `/projects/${id}`).then(load));
  };
  return (
    <Dialog title={words().history}>
      {all.value?.length === 0 && <p class="muted">{words().noHistory}</p>}
      {all.value?.map((entry) => (
        <div key={entry.id} class="row past">
          <Button onClick={() => reopen(entry)}>
            <b>{entry.title ?? entry.name}</b>
            <span class="muted">
              {entry.title && `${entry.name} · `}
              {new Date(entry.updated).toLocaleString(language.value)}
            </span>
          </Button>
          <Button onClick={() => remove(entry)}>{words().remove}</Button>
        </div>
      ))}
    </Dialog>
  );
}
