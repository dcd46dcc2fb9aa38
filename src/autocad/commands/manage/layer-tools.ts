// The layer tools, such as LAYOFF and LAYISO, which began as Express Tools.

import { messages } from "../../../base/messages/messages.ts";
import type { DrawingRecord } from "../../../drawing/drawing.ts";
import { getProp, isReserved, type PropInputs, referencesTo, setProps } from "../../../drawing/objects/index.ts";
import { layerNameOf } from "../../../drawing/structure/layers.ts";
import { eraseEntities } from "../../../editing/transform.ts";
import { isViewport } from "../../coordinates.ts";
import { reportDropped } from "../../selection/report.ts";
import type { Session } from "../../session.ts";
import { askInteger, askKeyword, confirm } from "../prompts/ask.ts";
import { askObject, askOrImplied, isPick } from "../prompts/ask-objects.ts";
import { askEntry, findEntry } from "../prompts/ask-settings.ts";
import { type CommandTable, type Dialogue, fail, guess, missingOption } from "../prompts/dialogue.ts";
import { currentLayer, LayerHistory, makeCurrent, SWITCHES, setAll } from "./layer.ts";

const layerOf = (session: Session, record: DrawingRecord): DrawingRecord =>
  findEntry(session, "LAYER", layerNameOf(record))!;
const allLayers = ({ drawing }: Session): DrawingRecord[] => drawing.tableEntries("LAYER");

function switchAll(session: Session, layers: DrawingRecord[], props: PropInputs): void {
  session.state(LayerHistory).remember();
  setAll(session, layers, props);
}

function* switchPicked(session: Session, props: PropInputs): Dialogue {
  const { record } = yield* askObject(session, "Select an object on the layer", "read");
  switchAll(session, [layerOf(session, record)], props);
}

/** Runs LAYOFF or LAYFRZ. They are unsupported on a layout, where they depend on a setting in the user's profile. */
function* hidePicked(session: Session, freezes: boolean): Dialogue {
  if (!session.variables.number("TILEMODE")) throw missingOption(session, "layout");
  for (;;) {
    const pick = yield* askObject(session, "Select an object on the layer or [Settings/Undo] <end>", "read");
    if (pick === undefined) return;
    if (!isPick(pick)) throw missingOption(session, pick);
    const layer = layerOf(session, pick.record);
    const isCurrent = layer === currentLayer(session);
    if (isCurrent && freezes) fail(session, (say) => say.freezingCurrent(layer.name));
    else if (!isCurrent || (yield* confirm(`Layer "${layer.name}" is current, do you want to turn it off?`, false)))
      switchAll(session, [layer], freezes ? SWITCHES.Freeze : SWITCHES.OFf);
  }
}

class Isolation {
  /** Whether LAYISO turns off or locks other layers. It lives in the user's profile, so it is unknown until code sets it. */
  mode: "Off" | "Lock" | undefined;
  changed: DrawingRecord[] = [];
  undo: PropInputs = {};
}

function* askIsolationMode(session: Session): Dialogue {
  const isolation = session.state(Isolation);
  isolation.mode = (yield* askKeyword("Enter setting for layers not isolated [Off/Lock] <current>")) ?? isolation.mode;
  if (isolation.mode === "Lock") {
    const fade = yield* askInteger("Enter fade value (0-90) <current>", 0, 90);
    if (fade !== undefined) session.setVar("LAYLOCKFADECTL", fade);
  } else yield* askKeyword("In paper space viewport use [Vpfreeze/Off] <current>");
}

function* isolate(session: Session): Dialogue {
  if (!session.variables.number("TILEMODE")) throw missingOption(session, "layout");
  const isolation = session.state(Isolation);
  const records = yield* askOrImplied(session, "read", { option: ["Settings", () => askIsolationMode(session)] });
  const kept = new Set(records.map((record) => layerOf(session, record)));
  if (kept.size === 0) return;
  if (!isolation.mode) guess(session, messages().commands.othersTurnedOff);
  const locks = isolation.mode === "Lock";
  const isAvailable = (layer: DrawingRecord) =>
    locks ? !getProp(session.drawing, layer, "locked") : getProp(session.drawing, layer, "on");
  isolation.changed = allLayers(session).filter((layer) => !kept.has(layer) && isAvailable(layer));
  isolation.undo = locks ? SWITCHES.Unlock : SWITCHES.ON;
  switchAll(session, isolation.changed, locks ? SWITCHES.LOck : SWITCHES.OFf);
  if (!kept.has(currentLayer(session))) makeCurrent(session, [...kept].at(-1)!);
}

function* askLayer(session: Session, text: string): Dialogue<DrawingRecord | undefined> {
  const answer = yield* askObject(session, `${text} or [Name] <end>`, "read");
  return isPick(answer) ? layerOf(session, answer.record) : answer && (yield* askEntry(session, "LAYER"));
}

/** Runs LAYDEL or LAYMRG. Both also affect the entities in block definitions. */
function* dissolve(session: Session, merges: boolean): Dialogue {
  const { drawing } = session;
  const layers = new Set<DrawingRecord>();
  for (;;) {
    const layer = yield* askLayer(session, "Select object on layer to remove");
    if (!layer) break;
    const isKept = isReserved(layer) || layer === currentLayer(session) || layer.name.includes("|");
    if (isKept || getProp(drawing, layer, "locked")) fail(session, (say) => say.layerStays(layer.name));
    else layers.add(layer);
  }
  if (layers.size === 0) return;
  const target = merges ? yield* askLayer(session, "Select object on target layer") : undefined;
  if (merges && (!target || layers.has(target))) return fail(session, (say) => say.needsOtherLayer);
  if (!(yield* confirm("Do you wish to continue?", false))) return fail(session, (say) => say.noLayerRemoved);
  reportDropped(session);
  for (const layer of layers) {
    const users = [...referencesTo(drawing, "LAYER", layer.name)]
      .map(([record]) => record)
      .filter((each) => each.parent);
    const isContent = ({ type, parent }: DrawingRecord): boolean =>
      parent?.type === "BLOCK_RECORD" && type !== "BLOCK" && type !== "ENDBLK";
    if (!target) eraseEntities(drawing, users.filter(isContent));
    for (const record of users.filter(({ erased, parent }) => !erased && !parent?.erased)) {
      if (!target && record.type === "ATTRIB") drawing.remove(record);
      else setProps(drawing, record, { layer: target?.name ?? "0" });
    }
    for (const viewport of drawing.records().filter(isViewport)) {
      const frozen = getProp(drawing, viewport, "frozenLayers") as string[];
      if (frozen.includes(layer.name))
        setProps(drawing, viewport, { frozenLayers: frozen.filter((name) => name !== layer.name) });
    }
    drawing.remove(layer);
  }
}

export const LAYER_TOOLS: CommandTable = {
  LAYON: (session: Session) => switchAll(session, allLayers(session), SWITCHES.ON),
  LAYTHW: (session: Session) => switchAll(session, allLayers(session), SWITCHES.Thaw),
  LAYLCK: (session: Session) => switchPicked(session, SWITCHES.LOck),
  LAYULK: (session: Session) => switchPicked(session, SWITCHES.Unlock),
  LAYOFF: (session: Session) => hidePicked(session, false),
  LAYFRZ: (session: Session) => hidePicked(session, true),
  LAYISO: isolate,
  LAYUNISO(session: Session) {
    const { changed, undo } = session.state(Isolation);
    const live = changed.splice(0).filter(({ erased }) => !erased);
    switchAll(session, live, undo);
  },
  LAYDEL: (session: Session) => dissolve(session, false),
  LAYMRG: (session: Session) => dissolve(session, true),
  LAYERP(session: Session) {
    guess(session, messages().commands.trackedChanges);
    if (!session.state(LayerHistory).restore()) fail(session, (say) => say.noPreviousState);
  },
  *LAYMCUR(session: Session) {
    const { record } = yield* askObject(session, "Select object whose layer will become current", "read");
    session.state(LayerHistory).remember();
    makeCurrent(session, layerOf(session, record));
  },
  *LAYCUR(session: Session) {
    setAll(session, yield* askOrImplied(session), { layer: session.variables.text("CLAYER") });
  },
};
