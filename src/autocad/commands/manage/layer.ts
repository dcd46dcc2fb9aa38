import { messages } from "../../../base/messages/messages.ts";
import type { DrawingRecord } from "../../../drawing/drawing.ts";
import { createTableRecord, getProp, isValidName, type PropInputs, setProps } from "../../../drawing/objects/index.ts";
import type { Mark } from "../../../drawing/records/journal.ts";
import { layerNameOf } from "../../../drawing/structure/layers.ts";
import type { Session } from "../../session.ts";
import { askKeyword, askName, askText, confirm } from "../prompts/ask.ts";
import { askObject } from "../prompts/ask-objects.ts";
import {
  askColor,
  askEntry,
  askLineweight,
  askTransparency,
  BY_LAYER,
  entriesListed,
  findEntry,
  listEntries,
} from "../prompts/ask-settings.ts";
import { type Dialogue, fail, guess, missingOption } from "../prompts/dialogue.ts";
import { revertSince } from "./history.ts";

const OPTIONS =
  "Enter an option [?/Make/Set/New/Rename/ON/OFf/Color/Ltype/LWeight/TRansparency/MATerial/Plot/PStyle/Freeze/Thaw/LOck/Unlock/stAte/Description/rEconcile/Xref/FIlter] <end>";

export const SWITCHES = {
  ON: { on: true },
  OFf: { on: false },
  Freeze: { frozen: true },
  Thaw: { frozen: false },
  LOck: { locked: true },
  Unlock: { locked: false },
} as const;

export const currentLayer = (session: Session): DrawingRecord =>
  findEntry(session, "LAYER", session.variables.text("CLAYER"))!;

export function setAll({ drawing }: Session, layers: readonly DrawingRecord[], props: PropInputs): void {
  for (const layer of layers) setProps(drawing, layer, props);
}

const TRACKED = ["on", "frozen", "locked", "plot", "color", "linetype", "lineWeight", "transparency"];
const REMEMBERED_STATES = 50;

/** The earlier layer states that LAYERP returns to. LAYERP never makes, removes or renames a layer. */
export class LayerHistory {
  private readonly states: { current: DrawingRecord; mark: Mark }[] = [];

  constructor(private readonly session: Session) {}

  remember(): void {
    const state = { current: currentLayer(this.session), mark: this.session.drawing.journal.mark() };
    if (this.states.push(state) > REMEMBERED_STATES) this.states.shift();
  }

  restore(): boolean {
    const { drawing } = this.session;
    const state = this.states.pop();
    if (!state || !drawing.journal.isValid(state.mark)) return false;
    const undone = revertSince(drawing.journal, state.mark);
    const settings = drawing
      .tableEntries("LAYER")
      .map((layer) => [layer, TRACKED.map((name) => [name, getProp(drawing, layer, name)])] as const);
    drawing.journal.reapply(undone);
    for (const [layer, values] of settings) {
      if (layer.erased) continue;
      const differing = values.filter(([name, value]) => getProp(drawing, layer, String(name)) !== value);
      setProps(drawing, layer, Object.fromEntries(differing));
    }
    if (!state.current.erased) this.session.setVar("CLAYER", state.current.name);
    return true;
  }
}

function* askLayers(session: Session, enterMeansCurrent: boolean): Dialogue<DrawingRecord[]> {
  const list = yield* askName("Enter name list of layer(s)");
  if (list === "") return enterMeansCurrent ? [currentLayer(session)] : [];
  const layers = entriesListed(session, "LAYER", list);
  if (layers.length === 0) fail(session, (say) => say.noLayerMatches(list));
  return layers;
}

function ensureLayer(session: Session, name: string): DrawingRecord | undefined {
  if (!isValidName(name)) return void fail(session, (say) => say.invalidLayerName(name));
  return findEntry(session, "LAYER", name) ?? createTableRecord(session.drawing, "layer", { name });
}

export function makeCurrent(session: Session, layer: DrawingRecord): void {
  if (getProp(session.drawing, layer, "frozen")) {
    fail(session, (say) => say.layerIsFrozen(layer.name));
    return;
  }
  setProps(session.drawing, layer, { on: true });
  session.setVar("CLAYER", layer.name);
}

function* switchLayers(session: Session, option: keyof typeof SWITCHES): Dialogue {
  const current = currentLayer(session);
  let layers = yield* askLayers(session, false);
  if (layers.includes(current)) {
    const asks = option === "OFf" && session.variables.number("EXPERT") === 0;
    const spared = asks
      ? !(yield* confirm(`Really want layer "${current.name}" (the CURRENT layer) off?`, false))
      : option === "Freeze";
    // The current layer cannot be frozen. That is an error if it is named alone; among others, as with "*", it is just skipped.
    if (option === "Freeze" && layers.length === 1) fail(session, (say) => say.freezingCurrent(current.name));
    if (spared) layers = layers.filter((layer) => layer !== current);
  }
  setAll(session, layers, SWITCHES[option]);
}

function* describeLayers(session: Session): Dialogue {
  const description = yield* askText("Enter layer description");
  for (const layer of yield* askLayers(session, true)) {
    const replaces = getProp(session.drawing, layer, "description") !== "";
    if (replaces) guess(session, messages().commands.descriptionQuestion);
    if (!replaces || (yield* confirm("Replace the existing description?", false)))
      setAll(session, [layer], { description });
  }
}

export function* layerCommand(session: Session): Dialogue {
  session.state(LayerHistory).remember();
  for (;;) {
    const option = yield* askKeyword(OPTIONS);
    switch (option) {
      case undefined:
        return;
      case "?":
        yield* listEntries(session, "LAYER");
        break;
      case "Make": {
        const name = yield* askName("Enter name for new layer (becomes the current layer)");
        const layer = name && ensureLayer(session, name);
        if (layer) makeCurrent(session, layer);
        break;
      }
      case "Set": {
        const name = yield* askName("Enter layer name to make current or <select object>");
        const picked = name ? undefined : yield* askObject(session, "Select object <none>", "read");
        const layer = findEntry(session, "LAYER", picked ? layerNameOf(picked.record) : name);
        if (layer) makeCurrent(session, layer);
        else if (name) fail(session, (say) => say.layerToMake(name));
        break;
      }
      case "New":
        for (const name of (yield* askName("Enter name list for new layer(s)")).split(","))
          if (name) ensureLayer(session, name.trim());
        break;
      case "Rename": {
        const layer = yield* askEntry(session, "LAYER");
        if (layer) setAll(session, [layer], { name: yield* askName("Enter new layer name") });
        break;
      }
      case "Color": {
        const color = yield* askColor(session);
        if (color === 0 || color === BY_LAYER) fail(session, (say) => say.layerColor);
        else if (color !== undefined) setAll(session, yield* askLayers(session, true), { color });
        break;
      }
      case "Ltype": {
        const linetype = (yield* askEntry(session, "LTYPE"))?.name ?? "Continuous";
        setAll(session, yield* askLayers(session, true), { linetype });
        break;
      }
      case "LWeight": {
        const lineWeight = yield* askLineweight();
        setAll(session, yield* askLayers(session, true), { lineWeight });
        break;
      }
      case "TRansparency": {
        const transparency = yield* askTransparency();
        setAll(session, yield* askLayers(session, true), { transparency });
        break;
      }
      case "Plot": {
        const plot = (yield* askKeyword("Enter a plotting preference [Plot/No] <Plot>")) !== "No";
        setAll(session, yield* askLayers(session, true), { plot });
        break;
      }
      case "Description":
        yield* describeLayers(session);
        break;
      default:
        if (!(option in SWITCHES)) throw missingOption(session, option);
        yield* switchLayers(session, option as keyof typeof SWITCHES);
    }
  }
}
