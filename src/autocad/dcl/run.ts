import { messages } from "../../base/messages/messages.ts";
import { Refusal } from "../input/initget.ts";
import type { Session } from "../session.ts";
import type { Dialog, Tile } from "./dialog.ts";

const [SELECTED, LOST_FOCUS] = [1, 2];
const BUTTONS = ["button", "image_button"];

const plainLabel = (tile: Tile): string =>
  (tile.attributes.get("label") ?? "").replace(/[&:]/g, "").trim().toLowerCase();

function findTile(dialog: Dialog, name: string): Tile | undefined {
  const wanted = name.trim().toLowerCase();
  return (
    dialog.tile(name.trim()) ??
    dialog.tiles.find((tile) => tile.parent && tile.kind !== "text" && plainLabel(tile) === wanted)
  );
}

/** Converts an input to a list tile's value. An item is named by its index or by its text. */
function listValue(tile: Tile, typed: string): string | Refusal {
  const indexes = typed.trim().split(/\s+/);
  const allowed = tile.attributes.get("multiple_select") === "true" ? tile.items.length : 1;
  const valid = indexes.length <= allowed && indexes.every((each) => /^\d+$/.test(each) && +each < tile.items.length);
  if (valid) return indexes.join(" ");
  const index = tile.items.indexOf(typed);
  return index >= 0 ? String(index) : new Refusal(messages().autocad.noListItem(tile.key));
}

/** Returns the value that a tile gets when it is clicked (`typed` is undefined) or filled in. */
function newValue(dialog: Dialog, tile: Tile, typed: string | undefined): string | Refusal {
  if (BUTTONS.includes(tile.kind) || tile.kind === "radio_button") return "1";
  if (tile.kind === "toggle") {
    const value = typed ?? (tile.value === "1" ? "0" : "1");
    return value === "0" || value === "1" ? value : new Refusal(messages().autocad.toggleValue);
  }
  if (typed === undefined) return new Refusal(messages().autocad.needsTileValue(tile.key));
  if (tile.kind === "edit_box") return typed.slice(0, Number(tile.attributes.get("edit_limit") ?? 132));
  if (tile.kind === "list_box" || tile.kind === "popup_list") return listValue(tile, typed);
  if (tile.kind === "slider") {
    const ends = [Number(tile.attributes.get("min_value") ?? 0), Number(tile.attributes.get("max_value") ?? 10000)];
    const fits = /^-?\d+$/.test(typed) && +typed >= Math.min(...ends) && +typed <= Math.max(...ends);
    return fits ? typed : new Refusal(messages().autocad.sliderRange(ends));
  }
  return new Refusal(messages().autocad.tileTakesNoInput(tile.key, dialog.name));
}

function runAction(session: Session, dialog: Dialog, tile: Tile): void {
  // A radio button with no action of its own runs its cluster's action.
  const actor = tile.kind === "radio_button" && !tile.action && tile.parent?.action ? tile.parent : tile;
  const closing = tile.attributes.get("is_cancel") === "true" || tile.key === "cancel" ? 0 : undefined;
  const status = tile.key === "accept" || tile.attributes.get("is_default") === "true" ? 1 : closing;
  const action = actor.action || (status === undefined ? dialog.defaultAction : "");
  if (!action) {
    if (BUTTONS.includes(tile.kind)) dialog.status = status;
    return;
  }
  const { runtime } = session;
  const reason = tile.kind === "edit_box" ? LOST_FOCUS : SELECTED;
  const bindings = { $key: actor.key, $value: actor.value, $data: actor.data, $reason: reason, $x: 0, $y: 0 };
  const outer = Object.keys(bindings).map((name) => [name, runtime.get(name)] as const);
  for (const [name, value] of Object.entries(bindings)) runtime.set(name, value);
  try {
    runtime.evalText(action, `action of tile "${actor.key}"`);
  } finally {
    for (const [name, value] of outer) runtime.set(name, value);
  }
}

function operate(session: Session, dialog: Dialog, text: string): Refusal | undefined {
  const [, name = "", typed] = /^([^=]*)(?:=(.*))?$/s.exec(text) ?? [];
  const named = text === "" ? (dialog.flagged("is_default") ?? dialog.tile("accept")) : findTile(dialog, name);
  const tile = named?.kind.includes("radio_") && named.kind !== "radio_button" ? findTile(dialog, typed ?? "") : named;
  if (!tile) {
    const keys = dialog.tiles.filter((each) => each.key && each.kind !== "text").map((each) => each.key);
    return new Refusal(messages().autocad.tileKeys(keys.join(", ")));
  }
  if (!dialog.isEnabled(tile)) return new Refusal(messages().autocad.tileDisabled(tile.key));
  const value = newValue(dialog, tile, typed);
  if (value instanceof Refusal) return value;
  dialog.setValue(tile, value);
  runAction(session, dialog, tile);
}

/** Applies the user's inputs to a dialog until it closes: "key=value" fills a tile, "key" clicks it, "" is Enter. */
export function runDialog(session: Session, dialog: Dialog): number {
  while (dialog.status === undefined) {
    const text = session.askDialog(`dialog ${dialog.name}`, { kind: "dialog", dialog });
    if (text === undefined) {
      const cancel = dialog.flagged("is_cancel");
      if (cancel) runAction(session, dialog, cancel);
      return dialog.status ?? 0;
    }
    const refusal = operate(session, dialog, text);
    if (refusal) session.inputs.refuseLast(refusal.message);
  }
  return dialog.status;
}
