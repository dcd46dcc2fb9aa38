import { messages } from "../../../base/messages/messages.ts";
import { LINEWEIGHTS } from "../../../formats/group-codes.ts";
import { MAX_XDATA_STRING, numberTag, type Tags, withXdata, xdataOf } from "../../../formats/tags.ts";
import { defaultPlotStyle, ensureEntry } from "../../structure/table-entries.ts";
import { COLOR_PROPS, storedTransparency, transparencyText } from "../common.ts";
import { withField } from "../complete.ts";
import { InvalidData } from "../errors.ts";
import { always, kept, optional, rule } from "../fields.ts";
import { derived, flag, lineWeight, name, numberOf } from "../props.ts";
import type { Draft, Subject } from "../types.ts";
import { current, tableType } from "./table-type.ts";

function putXdata(draft: Draft, application: string, data: Tags): void {
  const { drawing } = draft;
  if (data.some(([, value]) => String(value).length > MAX_XDATA_STRING))
    throw new InvalidData(...messages().drawing.tooLong(draft.label, MAX_XDATA_STRING));
  ensureEntry(drawing, "APPID", application, []);
  draft.tags = withXdata(draft.tags, application, data);
}

function switchLayer(draft: Draft, on: boolean): void {
  draft.put(62, Math.abs(draft.number(62)) * (on ? 1 : -1));
}

const isOn = (subject: Subject): boolean => numberOf(subject, 62) >= 0;
const FROZEN = flag(70, 1, { activex: "Freeze", aliases: ["freeze"] });
const LAYER_COLOR = rule<number>(
  () => messages().drawing.between(1, 255),
  (color) => color !== 0 && Math.abs(color) <= 255,
);

const LAYER_LINEWEIGHT = rule<number>("layerLineweight", (weight) => weight === -3 || LINEWEIGHTS.includes(weight));

const LAYER_TRANSPARENCY = "AcCmTransparency";

const FIELDS = {
  color: always(62, 7, LAYER_COLOR),
  ...kept(420, 430),
  linetype: always(6, "Continuous", {
    refers: "LTYPE",
    ...rule<string>("linetype", (value) => !/^by(layer|block)$/i.test(value)),
  }),
  plots: always(290, 1),
  lineWeight: always(370, -3, LAYER_LINEWEIGHT),
  plotStyle: optional(390),
  ...kept(347, 348),
};

tableType("LAYER", FIELDS, {
  props: {
    ...COLOR_PROPS,
    linetype: name(6, { activex: "Linetype" }),
    lineWeight: lineWeight(),
    on: derived("boolean", isOn, {
      codes: [62],
      derived: false,
      activex: "LayerOn",
      aliases: ["off"],
      set: switchLayer,
    }),
    off: derived("boolean", (subject) => !isOn(subject), {
      quiet: true,
      set: (draft, off: boolean) => switchLayer(draft, !off),
    }),
    frozen: {
      ...FROZEN,
      set(draft, frozen: boolean) {
        if (
          frozen &&
          draft.record === draft.drawing.tableEntry("LAYER", draft.drawing.variables.string("CLAYER", "0"))
        ) {
          throw new InvalidData(...messages().drawing.freezesCurrent);
        }
        draft.putBits(70, 1, frozen);
      },
    },
    locked: flag(70, 4, { activex: "Lock", aliases: ["lock"] }),
    plot: flag(290, 1, { activex: "Plottable", aliases: ["plottable"] }),
    frozenInNewViewports: flag(70, 2, { activex: "ViewportDefault", quiet: true }),
    description: derived("string", ({ tags }) => String(xdataOf(tags, "AcAecLayerStandard")?.[1]?.[1] ?? ""), {
      activex: "Description",
      set: (draft, value: string) =>
        putXdata(
          draft,
          "AcAecLayerStandard",
          (value ? ["", value] : []).map((line) => [1000, line]),
        ),
    }),
    transparency: derived(
      "integer",
      ({ tags }) => Number(transparencyText(numberTag(xdataOf(tags, LAYER_TRANSPARENCY) ?? [], 1071))) || 0,
      {
        help: "0-90",
        quiet: true,
        set: (draft, percent: number) =>
          putXdata(draft, LAYER_TRANSPARENCY, [[1071, storedTransparency(String(percent))]]),
      },
    ),
    current: current("CLAYER"),
  },
  afterCopy: ({ drawing, record }) => drawing.update(record, withField(record, 390, defaultPlotStyle(drawing))),
});
