/** @jsxImportSource preact */
import { type JSX, render } from "preact";
import type { ModelSettings } from "../http/workbench/types.ts";
import { api, askOtherTabsForToken, takeToken } from "./api.ts";
import { AskPanel, attachImage } from "./ask-panel.tsx";
import { Button, FileButton } from "./controls.tsx";
import { DrawingPane } from "./drawing-pane.tsx";
import { FolderDialog } from "./folder-dialog.tsx";
import { FolderPanel } from "./folder-panel.tsx";
import { Header } from "./header.tsx";
import { HistoryDialog } from "./history-dialog.tsx";
import { JobsPanel } from "./jobs-panel.tsx";
import { OPENABLE, openFiles } from "./opening.ts";
import {
  attempt,
  dialog,
  openProject,
  problem,
  projectId,
  settings,
  TABS,
  tab,
  useSettings,
  waiting,
} from "./project-state.ts";
import { RoutinePanel } from "./routine-panel.tsx";
import { SettingsDialog } from "./settings-dialog.tsx";
import { language, words } from "./words.ts";

const PANELS = { ask: AskPanel, routine: RoutinePanel, jobs: JobsPanel, folder: FolderPanel };

function Welcome(): JSX.Element {
  return (
    <div class="welcome">
      <h2>{words().dropTitle}</h2>
      <p>{words().dropNote}</p>
      <div class="row">
        <FileButton primary accept={OPENABLE} onFiles={openFiles}>
          {words().open}
        </FileButton>
        <Button onClick={() => (dialog.value = "folder")}>{words().openFolder}</Button>
        <Button onClick={() => attempt(() => openProject("POST", "/projects"))}>{words().blank}</Button>
      </div>
    </div>
  );
}

function Notices(): JSX.Element {
  return (
    <>
      <div class={waiting.value ? "progress on" : "progress"} />
      {problem.value && !dialog.value && (
        <div class="problem row" role="alert">
          <span class="grow">
            <b>{problem.value.message}</b> {problem.value.suggestion}
          </span>
          <Button onClick={() => (problem.value = undefined)}>{words().close}</Button>
        </div>
      )}
    </>
  );
}

/** Shows the side panels. Hidden ones stay on the page, so that what was typed in one is kept. */
function Panels(): JSX.Element {
  return (
    <aside>
      <nav class="tabs">
        {TABS.map((name) => (
          <Button key={name} pressed={tab.value === name} onClick={() => (tab.value = name)}>
            {words().tabs[name]}
          </Button>
        ))}
      </nav>
      {Object.entries(PANELS).map(([name, Panel]) => (
        <section key={name} class={`panel ${name}`} hidden={tab.value !== name}>
          <Panel />
        </section>
      ))}
    </aside>
  );
}

function App(): JSX.Element {
  return (
    <>
      <Header />
      <Notices />
      <main>
        <div class="drawing">{projectId.value ? <DrawingPane /> : <Welcome />}</div>
        <Panels />
      </main>
      {dialog.value === "settings" && <SettingsDialog />}
      {dialog.value === "history" && <HistoryDialog />}
      {dialog.value === "folder" && <FolderDialog />}
    </>
  );
}

async function openFromAddress(): Promise<void> {
  takeToken();
  const id = new URLSearchParams(location.hash.slice(1)).get("project");
  if (id && id !== projectId.value) await openProject("GET", `/projects/${encodeURIComponent(id)}`);
}

async function start(): Promise<void> {
  takeToken();
  const loadSettings = () => api<ModelSettings>("GET", "/settings");
  try {
    useSettings(await loadSettings().catch(() => askOtherTabsForToken().then(loadSettings)));
  } finally {
    tab.value ??= settings.value?.hasModel ? "ask" : "routine";
    render(<App />, document.body);
  }
  await openFromAddress();
}

language.subscribe((name) => document.documentElement.setAttribute("lang", name));
addEventListener("hashchange", () => attempt(openFromAddress));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length) event.preventDefault();
  // Only these image types are accepted, since some systems give a DWG or DXF an image type too.
  const images = files.filter(({ type }) => /^image\/(png|jpeg|webp|gif)$/.test(type));
  for (const image of images) void attachImage(image);
  void openFiles(files.filter((file) => !images.includes(file)));
});
void attempt(start);
