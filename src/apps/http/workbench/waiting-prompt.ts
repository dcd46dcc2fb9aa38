// Converts the engine's prompts to what the page shows, and the user's clicks and typing to answers.
import { toWorld } from "../../../autocad/coordinates.ts";
import type { Dialog, Tile } from "../../../autocad/dcl/dialog.ts";
import type { Expected } from "../../../autocad/input/expected.ts";
import { matchKeyword } from "../../../autocad/input/keywords.ts";
import type { Input } from "../../../autocad/input/queue.ts";
import { Screen } from "../../../autocad/selection/screen.ts";
import type { Session } from "../../../autocad/session.ts";
import { curveOf } from "../../../drawing/shapes/shape.ts";
import { closestParam } from "../../../geometry/closest.ts";
import { pointAt } from "../../../geometry/evaluate.ts";
import type { Vec3 } from "../../../geometry/vector.ts";
import type { DialogTile, Gesture, WaitingPrompt } from "./types.ts";

/** Makes a button for each keyword of a prompt. The prompt's own words only label it, as in "[是(Y)/否(N)]". */
function keywordButtons(text: string, keywords: string): WaitingPrompt["keywords"] {
  const [local = ""] = keywords.split(/(?:^|\s)_/, 1);
  const labels = [...text.matchAll(/\[([^\]]+)\]/g)].flatMap(([, list = ""]) => list.split("/"));
  const chosenBy = (label: string) => matchKeyword(/[(（]([^)）]+)[)）]/.exec(label)?.[1] ?? label, keywords);
  return (local.trim() ? local : keywords.replaceAll("_", ""))
    .split(/\s+/)
    .filter(Boolean)
    .map((word) => {
      const [answer = word] = word.split(",");
      return { answer, label: labels.find((label) => chosenBy(label) === matchKeyword(answer, keywords)) ?? answer };
    });
}

function tileView(dialog: Dialog, tile: Tile): DialogTile {
  const { kind, key, value, items, attributes } = tile;
  return {
    ...{ kind, key, value, items },
    label: (attributes.get("label") ?? "").replace(/&(.)/g, "$1"),
    enabled: dialog.isEnabled(tile),
    attributes: Object.fromEntries(attributes),
    children: dialog.tiles.filter(({ parent }) => parent === tile).map((child) => tileView(dialog, child)),
  };
}

export function describePrompt(
  session: Session,
  text: string,
  expected: Expected,
): Omit<WaitingPrompt, "number" | "space" | "drawn"> {
  const { kind, keywords = "", base, selected, dialog } = expected;
  const [x = 0, y = 0] = base ? toWorld(session, base) : [];
  return {
    text,
    kind,
    keywords: keywordButtons(text, keywords),
    base: base && [x, y],
    selected: selected?.().map(({ handle }) => handle),
    dialog: dialog?.tiles[0] && tileView(dialog, dialog.tiles[0]),
  };
}

/** Converts the full-width digits and marks of a Chinese input method, as in 100，200, to ASCII. */
const inPlainDigits = (typed: string): string =>
  typed
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .replaceAll("。", ".")
    .replaceAll("《", "<")
    .replaceAll("、", "/");

/** Moves a click onto the clicked entity, since a routine may snap to it or ask which end is nearer. */
function onEntity(session: Session, handle: string, click: Vec3): Vec3 {
  const record = session.drawing.record(handle);
  const curve = record && curveOf(session.drawing, record);
  return curve ? pointAt(curve, closestParam(curve, click)) : click;
}

export function inputFor(session: Session, gesture: Gesture, { kind, keywords = "" }: Expected): Input {
  const screen = session.state(Screen);
  screen.click = undefined;
  if (typeof gesture === "string") {
    return kind === "text" || kind === "dialog" || matchKeyword(gesture, keywords)
      ? gesture
      : inPlainDigits(gesture).trim();
  }
  if ("cancel" in gesture) return gesture;
  const { click, handle } = gesture;
  // The page has already snapped the point, so it is passed as typed coordinates. The star makes it a world point.
  if (kind !== "entity" && kind !== "selection") return `*${click.join()}`;
  const point = handle ? onEntity(session, handle, [...click, 0]) : ([...click, 0] as const);
  screen.click = { point, record: handle ? session.drawing.record(handle) : undefined };
  return { pick: `*${point.join()}` };
}
