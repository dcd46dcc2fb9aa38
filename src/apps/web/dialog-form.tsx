/** @jsxImportSource preact */
// Shows a routine's DCL dialog box as a form. Each edit goes to the routine at once, so its actions run as in a CAD.
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { DialogTile } from "../http/workbench/types.ts";
import { Button } from "./controls.tsx";
import { answerPrompt } from "./routine-state.ts";
import { prompt } from "./scene-state.ts";
import { translated, words } from "./words.ts";

type TileView = (props: { tile: DialogTile }) => JSX.Element | null;

/** Returns the name by which the engine finds a tile: its key, or else its label. */
const nameOf = ({ key, label }: DialogTile): string => key || label.replaceAll(":", "");
const fill = (tile: DialogTile, value: string): void => answerPrompt(`${nameOf(tile)}=${value}`);

const EditBox: TileView = ({ tile }) => {
  const input = useRef<HTMLInputElement>(null);
  const asked = prompt.value?.number;
  // The routine may set the field's value, but not while the user is typing in it.
  useEffect(() => {
    if (input.current && input.current !== document.activeElement) input.current.value = tile.value;
  }, [tile.value, asked]);
  const onKeyDown = ({ key, isComposing }: KeyboardEvent) => {
    if (key !== "Enter" || isComposing) return;
    input.current?.blur();
    if (tile.attributes.allow_accept === "true") answerPrompt("");
  };
  return (
    <label>
      {tile.label}
      <input
        ref={input}
        type={(tile.attributes.password_char ? "password" : "text") as "text"}
        aria-label={tile.label || tile.key}
        disabled={!tile.enabled}
        maxLength={Number(tile.attributes.edit_limit ?? 132)}
        onChange={({ currentTarget }) => fill(tile, currentTarget.value)}
        onKeyDown={onKeyDown}
      />
    </label>
  );
};

const List: TileView = ({ tile }) => {
  const chosen = tile.value.split(/\s+/);
  const choose = ({ currentTarget }: { currentTarget: HTMLSelectElement }) =>
    fill(tile, [...currentTarget.selectedOptions].map(({ index }) => index).join(" "));
  return (
    <label>
      {tile.label}
      <select
        aria-label={tile.label || tile.key}
        disabled={!tile.enabled}
        size={
          tile.kind === "list_box"
            ? Math.min(12, Math.max(2, Math.round(Number(tile.attributes.height ?? 6))))
            : undefined
        }
        multiple={tile.attributes.multiple_select === "true"}
        onChange={choose}
      >
        {tile.items.map((item, index) => (
          <option key={index} selected={chosen.includes(String(index))}>
            {item}
          </option>
        ))}
      </select>
    </label>
  );
};

const Tick: TileView = ({ tile }) => (
  <label class="option">
    <input
      type={(tile.kind === "toggle" ? "checkbox" : "radio") as "radio"}
      checked={tile.value === "1"}
      disabled={!tile.enabled}
      onChange={({ currentTarget }) => fill(tile, currentTarget.checked ? "1" : "0")}
    />
    {tile.label}
  </label>
);

const Slider: TileView = ({ tile }) => {
  const ends = [Number(tile.attributes.min_value ?? 0), Number(tile.attributes.max_value ?? 10000)];
  return (
    <input
      type="range"
      aria-label={tile.label || tile.key}
      min={Math.min(...ends)}
      max={Math.max(...ends)}
      value={tile.value}
      disabled={!tile.enabled}
      onChange={({ currentTarget }) => fill(tile, currentTarget.value)}
    />
  );
};

const PushButton: TileView = ({ tile }) => (
  <Button
    primary={tile.attributes.is_default === "true"}
    disabled={!tile.enabled}
    onClick={() => answerPrompt(nameOf(tile))}
  >
    {translated(words().dialogButtons, tile.label) || tile.key}
  </Button>
);

const Cluster: TileView = ({ tile }) => {
  const isRow = /row$|^concatenation$/.test(tile.kind) || tile.children.every(({ kind }) => kind === "button");
  const tiles = (
    <div class={isRow ? "row" : "column"}>
      {tile.children.map((child, index) => (
        <Tile key={index} tile={child} />
      ))}
    </div>
  );
  if (!tile.kind.startsWith("boxed_") && (!tile.label || tile.kind === "dialog")) return tiles;
  return (
    <fieldset class="boxed">
      <legend>{tile.label}</legend>
      {tiles}
    </fieldset>
  );
};

const VIEWS: Readonly<Record<string, TileView>> = {
  edit_box: EditBox,
  list_box: List,
  popup_list: List,
  toggle: Tick,
  radio_button: Tick,
  slider: Slider,
  button: PushButton,
  image_button: PushButton,
  text: ({ tile }) =>
    tile.value ? <p class={tile.key === "error" ? "finding error" : undefined}>{tile.value}</p> : null,
  image: () => <p class="muted">{words().dialogImage}</p>,
  spacer: () => null,
};

const Tile: TileView = ({ tile }) => {
  const View = VIEWS[tile.kind] ?? Cluster;
  return <View tile={tile} />;
};

export function DialogForm({ dialog }: { dialog: DialogTile }): JSX.Element {
  return (
    <div class="card asking dcl">
      <div class="row">
        <b class="grow">{dialog.value || dialog.label}</b>
        <Button onClick={() => answerPrompt({ cancel: true })}>Esc</Button>
      </div>
      <Tile tile={dialog} />
    </div>
  );
}
