import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { rawColorTags } from "../../drawing/shapes/parts.ts";
import { ownedObject } from "../../drawing/structure/dictionaries.ts";
import { splitAt, stringTag, tagValue, tagValues } from "../../formats/tags.ts";
import { type LayerOverride, layerColor } from "./scene.ts";

/** Collects the layers that a viewport freezes, or gives a colour, lineweight or linetype of their own. */
export function layerOverrides(drawing: Drawing, { tags, handle }: DrawingRecord): Map<string, LayerOverride> {
  const frozen = new Set(
    [...tagValues(tags, 331), ...tagValues(tags, 341)].map((layer) => String(layer).toUpperCase()),
  );
  const overrides = new Map<string, LayerOverride>();
  for (const layer of drawing.tableEntries("LAYER")) {
    const given = (property: string, code: number) => {
      const stored = ownedObject(drawing, layer, `ADSK_XREC_LAYER_${property}_OVR`)?.tags ?? [];
      return tagValue(splitAt(stored, 335).find((run) => stringTag(run, 335).toUpperCase() === handle) ?? [], code);
    };
    const [color, weight, linetype] = [given("COLOR", 420), given("LINEWT", 91), given("LINETYPE", 343)];
    const override: LayerOverride = frozen.has(layer.handle) ? { frozen: true } : {};
    if (typeof color === "number") {
      const colorTags = rawColorTags(color);
      Object.assign(override, { color: layerColor(colorTags), colorIndex: tagValue(colorTags, 62) });
    }
    if (typeof weight === "number" && weight >= 0) override.weight = weight / 100;
    if (linetype) override.linetype = drawing.record(String(linetype))?.name ?? "";
    if (Object.keys(override).length) overrides.set(layer.handle, override);
  }
  return overrides;
}
