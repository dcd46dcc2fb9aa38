/** @jsxImportSource preact */
import { computed, effect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { ProjectState } from "../http/workbench/types.ts";
import { Decision } from "./changes.tsx";
import { Button } from "./controls.tsx";
import { inspect, inspected, Layers, Properties, pointer, StatusLine } from "./drawing-overlays.tsx";
import { itemAt } from "./hit-test.ts";
import { openPath } from "./opening.ts";
import { attempt, dialog, project } from "./project-state.ts";
import { answerPrompt, isRunning, takesPoints } from "./routine-state.ts";
import { chosenSpace, prompt, STAGES, scene, shownList, stage, visit } from "./scene-state.ts";
import { type Marks, Viewer } from "./viewer.ts";
import { words } from "./words.ts";

/** Identifies what the viewer shows. It zooms to fit only when this changes, so an edit leaves the view where it was. */
const place = computed(() => {
  const { project: id, info, drawing = "" } = scene.value ?? {};
  return `${id} ${info?.space} ${drawing.includes(":") ? drawing : ""}`;
});

function marks(): Marks {
  const asked = prompt.value;
  if (!asked) return { handles: inspected.value ? [inspected.value.handle] : [], points: [] };
  const clicks =
    project.value?.routine?.prompts.flatMap(({ answer }) =>
      typeof answer === "object" && "click" in answer ? answer : [],
    ) ?? [];
  return {
    handles: asked.selected ?? clicks.flatMap(({ handle }) => handle ?? []).slice(-1),
    points: asked.selected ? [] : clicks.filter(({ handle }) => !handle).map(({ click }) => click),
    band: asked.base && { from: asked.base, isBox: asked.kind === "corner" },
    snapping: takesPoints(asked) && !asked.selected,
  };
}

function attach(viewer: Viewer): () => void {
  viewer.onClick = (click) =>
    isRunning.value
      ? answerPrompt(click)
      : inspect(itemAt(shownList.value.items, click.point, click.pickReach)?.handle);
  viewer.onRightClick = () => !prompt.value?.dialog && answerPrompt("");
  viewer.onPoint = (point) => {
    pointer.value = point.map((value) => value.toFixed(2)).join(", ");
  };
  const onKeyDown = ({ key, isComposing }: KeyboardEvent): void => {
    if (key !== "Escape" || isComposing || dialog.value) return;
    if (prompt.value) answerPrompt({ cancel: true });
    else inspect(undefined);
  };
  addEventListener("keydown", onKeyDown);
  let [fitted, hadNothing] = ["", true];
  const stops = [
    effect(() => {
      viewer.show(scene.value && shownList.value);
      inspected.value = undefined;
      // The view also zooms to fit when an empty drawing gets its first content, but not while a routine takes clicks.
      if (place.value === fitted && (!hadNothing || prompt.peek())) return;
      viewer.fit();
      [fitted, hadNothing] = [place.value, scene.value?.lists[0]?.items.length === 0];
    }),
    effect(() => viewer.mark(marks())),
    () => removeEventListener("keydown", onKeyDown),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}

function Toolbar({ viewer }: { viewer: () => Viewer | null }): JSX.Element {
  const { comparison, spaces = [], space } = scene.value?.info ?? {};
  return (
    <div class="toolbar row">
      <select
        aria-label={words().layout}
        title={isRunning.value ? words().layoutHeld : undefined}
        disabled={isRunning.value}
        value={spaces.includes(chosenSpace.value) ? chosenSpace.value : space}
        onChange={(event) => (chosenSpace.value = event.currentTarget.value)}
      >
        {spaces.map((name) => (
          <option key={name} value={name}>
            {name === "Model" ? words().modelSpace : name}
          </option>
        ))}
      </select>
      {comparison &&
        STAGES.map((name) => (
          <Button key={name} pressed={stage.value === name} onClick={() => (stage.value = name)}>
            {words().stages[name]}
          </Button>
        ))}
      <span class="grow" />
      {comparison?.changed && (
        <Button onClick={() => viewer()?.fit(comparison.changed, 0.2)}>{words().zoomToChanges}</Button>
      )}
      <Button label={words().zoomOut} onClick={() => viewer()?.zoom(1 / 1.5)}>
        −
      </Button>
      <Button label={words().zoomIn} onClick={() => viewer()?.zoom(1.5)}>
        +
      </Button>
      <Button onClick={() => viewer()?.fit()}>{words().fit}</Button>
    </div>
  );
}

function Bars({ open }: { open: ProjectState }): JSX.Element {
  const { pending, losses, source } = open;
  if (visit.value) {
    return (
      <div class="bar row visit">
        <b class="grow">{visit.value.title}</b>
        <Button primary onClick={() => (visit.value = undefined)}>
          {words().backTo(open.name)}
        </Button>
      </div>
    );
  }
  return (
    <>
      {source?.changedOnDisk && (
        <div class="bar row">
          <span class="grow">{words().changedOnDisk}</span>
          <Button onClick={() => attempt(() => openPath(source.path))}>{words().reopen}</Button>
        </div>
      )}
      {losses.length > 0 && (
        <details class="bar" open={pending !== undefined}>
          <summary>{words().losses}</summary>
          <pre>{losses.join("\n")}</pre>
        </details>
      )}
      {pending && !prompt.value && <Decision change={pending} />}
    </>
  );
}

export function DrawingPane(): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const viewer = useRef<Viewer>(null);
  useEffect(() => {
    viewer.current = canvas.current && new Viewer(canvas.current);
    return viewer.current ? attach(viewer.current) : undefined;
  }, []);
  const info = scene.value?.info;
  const isEmpty = shownList.value.items.length === 0 && scene.value?.lists[0]?.items.length === 0;
  return (
    <>
      <Toolbar viewer={() => viewer.current} />
      <div class="stage">
        <canvas ref={canvas} aria-label={words().drawing} />
        {!info && <p class="nothing">{words().working}</p>}
        {isEmpty && !prompt.value && <p class="nothing">{words().emptySpace}</p>}
        {info && <Layers layers={info.layers} />}
        {inspected.value && <Properties {...inspected.value} />}
      </div>
      <StatusLine info={info} />
      {project.value && <Bars open={project.value} />}
    </>
  );
}
