// Variants of an entity's type, its layer, its block and its space.
import { messages } from "../../../base/messages/messages.ts";
import { copyEntity } from "../../../drawing/objects/copy.ts";
import { getProp, isInsert } from "../../../drawing/objects/index.ts";
import { putOnBlock, putOnLayer } from "../steps.ts";
import { layoutBlock } from "../unseen/places.ts";
import { DIMENSIONS, namesIn, STAND_INS, standInFor } from "../unseen/stand-ins.ts";
import { namesLike } from "./props.ts";
import type { Model, Variant } from "./variant.ts";

function* names({ drawing, record, type, clues }: Model): Iterable<Variant> {
  const { situations } = messages().trials;
  for (const name of namesLike(String(getProp(drawing, record, "layer")), [...clues.words, "0"]))
    yield {
      trial: "other-names",
      trait: "layer",
      situation: situations.onLayer(type, name),
      change: (each, scene) => putOnLayer(scene.drawing, each, name),
    };
  for (const name of isInsert(record) ? namesLike(record.name, clues.words) : [])
    yield {
      trial: "other-names",
      trait: "name",
      situation: situations.ofBlock(type, name),
      change: (each, scene) => putOnBlock(scene.drawing, each, name),
    };
}

export function* typeVariants({ type }: Model): Iterable<Variant> {
  const words = messages().trials;
  for (const kind of namesIn(STAND_INS).filter(
    (each) => each !== "mesh" && (type === "dimension" || !(each in DIMENSIONS)),
  ))
    yield {
      trial: "sibling-types",
      trait: "type",
      situation: words.situations.inPlaceOf(words.kinds[kind], type),
      change(record, scene) {
        scene.reshaped(record);
        scene.replace(record, standInFor(scene.drawing, record, kind));
      },
    };
}

export function* placeVariants(model: Model): Iterable<Variant> {
  yield* names(model);
  for (const isCurrent of [true, false])
    yield {
      trial: "layouts",
      trait: "space",
      situation: messages().trials.situations.inLayout(model.type, isCurrent),
      change: (record, scene) =>
        scene.replace(record, copyEntity(scene.drawing, record, layoutBlock(scene, isCurrent))),
    };
}
