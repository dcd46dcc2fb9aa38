/** @jsxImportSource preact */
// The panels around the viewer: the layer list, an entity's properties, and the status line.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { DIFFERENCE_COLORS } from "../../render/output/difference-colors.ts";
import { colorOn, cssColor, DARK } from "../../render/output/paint.ts";
import { CHANGE_KINDS } from "../../verify/report/html/stages.ts";
import type { SceneInfo, SceneLayer } from "../http/workbench/types.ts";
import { api } from "./api.ts";
import { Button } from "./controls.tsx";
import { attempt, projectPath } from "./project-state.ts";
import { scene, stage, switchedLayers } from "./scene-state.ts";
import { ValueView } from "./value-view.tsx";
import { translated, typeName, words } from "./words.ts";

interface Inspected {
  handle: string;
  type?: string;
  props?: Record<string, unknown>;
}

export const inspected = signal<Inspected | undefined>(undefined);
export const pointer = signal("");

/** Shows an entity's properties, from whichever side of a comparison has it. */
export function inspect(handle: string | undefined): void {
  inspected.value = handle ? { handle } : undefined;
  if (!handle || !scene.value) return;
  const { drawing, before, info } = scene.value;
  const isOld = stage.value === "before" || info.comparison?.changes.removed.includes(handle);
  const path = projectPath(`/entities/${handle}?drawing=${encodeURIComponent((isOld && before) || drawing)}`);
  void attempt(async () => {
    const found = await api<Inspected>("GET", path);
    if (inspected.value?.handle === handle) inspected.value = { ...found, handle };
  });
}

export function Properties({ type, props = {} }: Inspected): JSX.Element {
  return (
    <section class="float properties">
      <div class="row">
        <b class="grow">{type ? typeName(type) : words().working}</b>
        <Button label={words().closeProperties} onClick={() => inspect(undefined)}>
          ×
        </Button>
      </div>
      <ValueView value={props} />
    </section>
  );
}

export function Layers({ layers }: { layers: readonly SceneLayer[] }): JSX.Element {
  const isShown = ({ name, off }: SceneLayer): boolean =>
    Object.hasOwn(switchedLayers.value, name) ? switchedLayers.value[name] === true : !off;
  const show = (shown: (layer: SceneLayer) => boolean): void => {
    const switched = layers.filter((layer) => shown(layer) === layer.off);
    switchedLayers.value = Object.fromEntries(switched.map(({ name, off }) => [name, off]));
  };
  const allShown = layers.every(isShown);
  return (
    <details class="float layers">
      <summary>
        {words().layers} ({layers.length})
      </summary>
      <label class="option">
        <input type="checkbox" checked={allShown} onChange={() => show(() => !allShown)} />
        <b>{words().allLayers}</b>
      </label>
      {layers.map((layer) => (
        <label key={layer.name} class="option">
          <input
            type="checkbox"
            checked={isShown(layer)}
            onChange={() => show((other) => isShown(other) !== (other === layer))}
          />
          <i style={{ background: colorOn(layer.color, { background: DARK }) }} />
          {layer.name} {layer.off && <span class="muted">({words().layerOff})</span>}
        </label>
      ))}
    </details>
  );
}

export function StatusLine({ info }: { info: SceneInfo | undefined }): JSX.Element {
  const { notDrawn = [], substitutions = [], comparison } = info ?? {};
  const fonts = [...new Set(substitutions.map(({ font }) => font))];
  const skipped = notDrawn.map(({ what, count }) => `${translated(words().types, what.toLowerCase(), what)} ×${count}`);
  const notes = [
    skipped.length && `${words().notDrawn} ${skipped.join("; ")}`,
    fonts.length && `${words().fontsReplaced} ${fonts.join(", ")}`,
  ];
  const text = notes.filter(Boolean).join(" · ") || words().panHint;
  return (
    <div class="status row">
      <span class="grow" title={text}>
        {text}
      </span>
      <span class="pointer">{pointer}</span>
      {comparison &&
        stage.value === "difference" &&
        CHANGE_KINDS.map((kind) => (
          <span key={kind}>
            <i style={{ background: cssColor(DIFFERENCE_COLORS[kind]) }} />
            {words().legend[kind]}
          </span>
        ))}
    </div>
  );
}
