/** @jsxImportSource preact */
import type { JSX } from "preact";
import type { ProjectState } from "../http/workbench/types.ts";
import { api, download } from "./api.ts";
import { Button, FileButton } from "./controls.tsx";
import { OPENABLE, openFiles } from "./opening.ts";
import {
  attempt,
  decide,
  dialog,
  isBusy,
  project,
  projectPath,
  settings,
  tellProject,
  useSettings,
} from "./project-state.ts";
import { language, words } from "./words.ts";

const LOSSES_SHOWN = 12;

function downloadDrawing({ name, losses }: ProjectState): void {
  if (losses.length && !confirm([words().losses, ...losses.slice(0, LOSSES_SHOWN)].join("\n"))) return;
  // A drawing that lost data is renamed for download, so that it is not mistaken for the original.
  const savedAs = losses.length ? name.replace(/(?=\.\w+$)/, `-${words().incomplete}`) : name;
  void attempt(() => download(projectPath("/drawing"), savedAs));
}

function DrawingButtons({ open }: { open: ProjectState }): JSX.Element {
  const { pending, undo = "", redo = "", source } = open;
  const held = isBusy.value || pending !== undefined;
  const hint = pending && words().decideFirst;
  return (
    <>
      <Button disabled={held || !undo} hint={hint} onClick={() => decide("undo", undo)}>
        {words().undo}
      </Button>
      <Button disabled={held || !redo} hint={hint} onClick={() => decide("redo", redo)}>
        {words().redo}
      </Button>
      {source && (
        <Button
          primary={source.unsaved}
          disabled={held || !source.unsaved}
          hint={hint ?? words().saveHint(source.path)}
          onClick={() => attempt(() => tellProject("save", { change: open.undo }))}
        >
          {words().saveInPlace}
        </Button>
      )}
      <Button disabled={held} hint={hint} onClick={() => downloadDrawing(open)}>
        {words().downloadDrawing}
      </Button>
      <span class="divider" />
    </>
  );
}

export function Header(): JSX.Element {
  const open = project.value;
  const other = language.value === "zh" ? "en" : "zh";
  const switchLanguage = () => {
    language.value = other;
    return attempt(async () =>
      useSettings({ ...(await api("PUT", "/settings", { language: other })), language: other }),
    );
  };
  return (
    <header class="row">
      <h1>cadproof</h1>
      <span class="grow file" title={open?.source?.path}>
        {open?.name} {open?.source?.unsaved && <b>· {words().unsaved}</b>}
      </span>
      {open && <DrawingButtons open={open} />}
      <FileButton accept={OPENABLE} onFiles={openFiles}>
        {words().open}
      </FileButton>
      <Button onClick={() => (dialog.value = "folder")}>{words().openFolder}</Button>
      <Button onClick={() => (dialog.value = "history")}>{words().history}</Button>
      <Button disabled={!settings.value} onClick={() => (dialog.value = "settings")}>
        {settings.value?.hasModel ? words().modelIs(settings.value.model) : words().noModel}
      </Button>
      <Button onClick={switchLanguage}>{other === "en" ? "English" : "中文"}</Button>
    </header>
  );
}
