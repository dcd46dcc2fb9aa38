/** @jsxImportSource preact */
import { computed, effect, signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { differenceList } from "../../render/difference.ts";
import type { DisplayList, Item } from "../../render/display-list.ts";
import { DIFFERENCE_COLORS } from "../../render/output/difference-colors.ts";
import { colorOn, cssColor, DARK } from "../../render/output/paint.ts";
import { CHANGE_KINDS, STAGES } from "../../verify/report/html/words.ts";
import { api } from "./api.ts";
import { Button } from "./controls.tsx";
import { following } from "./conversation-state.ts";
import type { Point } from "./hit-test.ts";
import {
  attempt,
  decide,
  project,
  projectPath,
  scene,
  showProject,
  space,
  stage,
  tab,
  waiting,
} from "./project-state.ts";
import { answerByClick, pointedAt, wantsObjects } from "./prompts.ts";
import { answerPrompt, outcome } from "./routine-state.ts";
import { Viewer } from "./viewer.ts";
import { words } from "./words.ts";

interface Selection {
  handle: string;
  type?: string;
  props?: Record<string, unknown>;
}

const hiddenLayers = signal<readonly string[]>([]);
const selection = signal<Selection | undefined>(undefined);
const pointer = signal("");
const prompt = computed(() => (tab.value === "routine" ? outcome.value?.prompt : undefined));
const subject = computed(() => `${project.value?.id} ${space.value} ${scene.value?.after.items.length === 0}`);

const shownList = computed((): DisplayList => {
  const { after, comparison } = scene.value!;
  let list = after;
  if (comparison && stage.value === "before") list = comparison.before;
  if (comparison && stage.value === "difference") list = differenceList(comparison.before, after, comparison.changes);
  const hidden = new Set(hiddenLayers.value);
  return { ...list, items: list.items.filter(({ layer }) => !hidden.has(layer)) };
});

const tidy = (value: number): number => Number(value.toFixed(4));

/** A click answers the routine's prompt if one is waiting, and otherwise shows properties. */
function pick(point: Point, item: Item | undefined): void {
  if (prompt.value !== undefined) {
    const parts = shownList.value.items.filter(({ handle }) => handle === item?.handle);
    answerPrompt(answerByClick(prompt.value, point, parts));
    return;
  }
  selection.value = item && { handle: item.handle };
  if (!item) return;
  const isOld = stage.value === "before" || scene.value!.comparison?.changes.removed.includes(item.handle);
  void attempt(async () => {
    const found = await api<Selection>(
      "GET",
      projectPath(`/entities/${item.handle}?stage=${isOld ? "before" : "after"}`),
    );
    if (selection.value?.handle === item.handle) selection.value = { ...found, handle: item.handle };
  });
}

function propertyText(value: unknown): string {
  if (typeof value === "number") return String(tidy(value));
  if (Array.isArray(value)) return value.map(propertyText).join(Array.isArray(value[0]) ? "; " : ", ");
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

function Properties({ type, props = {} }: Selection): JSX.Element {
  return (
    <section class="float properties">
      <b>{type?.toUpperCase() ?? words().working}</b>
      <dl>
        {Object.entries(props).flatMap(([name, value]) => [
          <dt key={name}>{words().props[name] ?? name}</dt>,
          <dd key={`${name} value`}>{propertyText(value)}</dd>,
        ])}
      </dl>
    </section>
  );
}

function Layers(): JSX.Element {
  const allShown = hiddenLayers.value.length === 0;
  const toggle = (name: string) => {
    const others = hiddenLayers.value.filter((other) => other !== name);
    hiddenLayers.value = others.length < hiddenLayers.value.length ? others : [...others, name];
  };
  return (
    <details class="float layers">
      <summary>
        {words().layers} ({scene.value!.layers.length})
      </summary>
      <label class="option">
        <input
          type="checkbox"
          checked={allShown}
          onChange={() => (hiddenLayers.value = allShown ? scene.value!.layers.map(({ name }) => name) : [])}
        />
        <b>{words().allLayers}</b>
      </label>
      {scene.value!.layers.map(({ name, color }) => (
        <label key={name} class="option">
          <input type="checkbox" checked={!hiddenLayers.value.includes(name)} onChange={() => toggle(name)} />
          <i style={{ background: colorOn(color, { background: DARK }) }} />
          {name}
        </label>
      ))}
    </details>
  );
}

function Decision(): JSX.Element {
  const busy = following.value || waiting.value > 0;
  const changed = scene.value!.comparison?.changed;
  return (
    <div class="decision row">
      <span class="grow">
        <b>{words().pending}</b> {!changed && words().unseen}
      </span>
      <Button disabled={busy} onClick={() => decide("rollback")}>
        {words().rollBack}
      </Button>
      <Button primary disabled={busy} onClick={() => decide("accept")}>
        {words().accept}
      </Button>
    </div>
  );
}

function Notes(): JSX.Element {
  const { notDrawn, substitutions } = scene.value!;
  const fonts = [...new Set(substitutions.map(({ font }) => font))];
  const notes = [
    notDrawn.length && `${words().notDrawn} ${notDrawn.map(({ what, count }) => `${what} ×${count}`).join("; ")}`,
    fonts.length && `${words().fontsReplaced} ${fonts.join(", ")}`,
  ];
  const text = notes.filter(Boolean).join(" · ") || words().hint;
  return (
    <div class="status row">
      <span class="grow" title={text}>
        {text}
      </span>
      <span class="pointer">{pointer}</span>
      {stage.value === "difference" &&
        CHANGE_KINDS.map((kind) => (
          <span key={kind}>
            <i style={{ background: cssColor(DIFFERENCE_COLORS[kind]) }} />
            {words()[kind]}
          </span>
        ))}
    </div>
  );
}

function attach(viewer: Viewer): () => void {
  viewer.onPick = pick;
  viewer.onPoint = (point) => {
    pointer.value = point.map((value) => value.toFixed(2)).join(", ");
  };
  const stops = [
    effect(() => viewer.show(shownList.value)),
    effect(() => {
      const { handles, points } = pointedAt(
        prompt.value === undefined ? [] : outcome.value!.prompts.map(({ answer }) => answer),
      );
      viewer.snapping = prompt.value !== undefined && !wantsObjects(prompt.value);
      viewer.mark(selection.value ? [...handles, selection.value.handle] : handles, points);
    }),
    subject.subscribe(() => {
      hiddenLayers.value = [];
      viewer.show(shownList.peek());
      viewer.fit();
    }),
    shownList.subscribe(() => {
      selection.value = undefined;
    }),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}

export function DrawingPane(): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const viewer = useRef<Viewer>(null);
  useEffect(() => {
    viewer.current = new Viewer(canvas.current!);
    return attach(viewer.current);
  }, []);
  const { comparison, spaces } = scene.value!;
  const { id, pending, losses } = project.value!;
  return (
    <>
      <div class="toolbar row">
        <select
          aria-label={words().layout}
          value={space}
          onChange={(event) => attempt(() => showProject(id, event.currentTarget.value))}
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
              {words()[name]}
            </Button>
          ))}
        <span class="grow" />
        {comparison?.changed && (
          <Button onClick={() => viewer.current!.fit(comparison.changed, 0.2)}>{words().zoomToChanges}</Button>
        )}
        <Button label={words().zoomOut} onClick={() => viewer.current!.zoom(1 / 1.5)}>
          −
        </Button>
        <Button label={words().zoomIn} onClick={() => viewer.current!.zoom(1.5)}>
          +
        </Button>
        <Button onClick={() => viewer.current!.fit()}>{words().fit}</Button>
      </div>
      <div class="stage">
        <canvas ref={canvas} aria-label={words().drawing} />
        {shownList.value.items.length === 0 && hiddenLayers.value.length === 0 && (
          <p class="nothing">{words().emptySpace}</p>
        )}
        <Layers />
        {selection.value && <Properties {...selection.value} />}
      </div>
      <Notes />
      {losses.length > 0 && (
        <details class="decision" open={pending}>
          <summary>{words().losses}</summary>
          <pre>{losses.join("\n")}</pre>
        </details>
      )}
      {pending && <Decision />}
    </>
  );
}
