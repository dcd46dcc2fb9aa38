// Makes more layers like the fixture's own: with similar names, in each mixture of states, and used in blocks or layouts.

import { messages } from "../../../base/messages/messages.ts";
import { createEntity, getProp, isReserved } from "../../../drawing/objects/index.ts";
import { ORIGIN } from "../../../geometry/vector.ts";
import type { Profile } from "../profile.ts";
import type { Step } from "../scene.ts";
import { newLayer } from "../steps.ts";
import { layoutBlock } from "../unseen/places.ts";
import { spareBlock } from "../unseen/stand-ins.ts";
import { namesLike } from "./props.ts";
import type { Part } from "./together.ts";
import { having } from "./variant.ts";

const MOST_MODELS = 2;
export const LAYER_STATES = [
  ["off"],
  ["frozen"],
  ["locked"],
  ["frozen", "locked"],
  ["off", "frozen"],
  ["off", "locked"],
];

export const inStates = (states: readonly string[]): Record<string, boolean> =>
  Object.fromEntries(states.map((state) => [state, true]));

export function layerVariants({ lab, usual, clues }: Profile): Part[] {
  const { situations } = messages().trials;
  const models = lab.inspect(({ drawing }) =>
    drawing
      .tableEntries("LAYER")
      .filter((layer) => !isReserved(layer) && !layer.name.includes("|"))
      .sort(
        (a, b) => Number(usual.observations.written.has(b.handle)) - Number(usual.observations.written.has(a.handle)),
      )
      .slice(0, MOST_MODELS)
      .map((layer) => ({ name: layer.name, color: getProp(drawing, layer, "color") })),
  );
  return models.flatMap(({ name, color }) => {
    const looks = [...LAYER_STATES.map(inStates), { color: "#3C78B4" }, { plot: false }, { lineWeight: 0.5 }];
    const usedIn =
      (place: "block" | "layout"): Step =>
      (scene) => {
        const layer = `${name}-${place}`;
        newLayer(layer, { color })(scene);
        createEntity(
          scene.drawing,
          "point",
          { position: ORIGIN, layer },
          place === "block" ? spareBlock(scene.drawing) : layoutBlock(scene, false),
        );
      };
    return [
      ...namesLike(name, [...clues.words, `${name.toLowerCase()}-3`, `${name} #1`]).map((other) => ({
        situation: situations.nameLike(other),
        step: newLayer(other, { color }),
      })),
      // A routine may choose layers by the start or by the end of their names, so both are kept in turn.
      ...looks.flatMap((props, at) =>
        [`${name}-${at + 10}`, `${at + 10}-${name}`].map((other) => ({
          situation: having(`layer ${other}`, Object.keys(props).join(", "), Object.values(props)[0]),
          step: newLayer(other, { color, ...props }),
        })),
      ),
      { situation: situations.nested("point", 1), step: usedIn("block") },
      { situation: situations.inLayout("point", false), step: usedIn("layout") },
    ];
  });
}
