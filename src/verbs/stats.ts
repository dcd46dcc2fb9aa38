import { effectiveName, isInsert, typeNameOf } from "../drawing/objects/index.ts";
import { layoutNameOf } from "../drawing/structure/layouts.ts";
import { unitOf } from "../drawing/variables/units.ts";
import { stringTag } from "../formats/tags.ts";
import { unreadableEntities } from "../storage/health.ts";
import { boundsOfAll, DEFAULT_LIMIT, tally } from "./core/nodes.ts";
import { entitiesAt } from "./core/targets.ts";
import { DWG, defineVerb, PAGING, SELECTOR } from "./core/verb.ts";
import { NESTED, nestedMatches } from "./parts/nested.ts";

export const stats = defineVerb({
  name: "stats",
  summary: "Count entities by type, layer, block and space, with the extents. A good first look at a drawing.",
  params: { selector: SELECTOR, ...NESTED, limit: PAGING.limit, ...DWG },
  positional: ["selector"],
  effect: "reads",
  repeatsOverSet: true,
  examples: ["stats", 'stats "entity[layer=WALL]"'],
  run: ({ selector, nested, limit = DEFAULT_LIMIT }, call) =>
    call.withDrawing(async (scope) => {
      const { drawing } = scope;
      const inner = nested ? await nestedMatches(scope, selector) : undefined;
      const entities =
        inner?.found.map(({ record }) => record) ?? (selector ? entitiesAt(scope, selector) : drawing.entities());
      const outermost = inner?.found.map(({ record, via }) => via[0] ?? record) ?? entities;
      const inModel = [...new Set(outermost)].filter(({ parent }) => parent === drawing.modelSpace);
      const extents = boundsOfAll(drawing, inModel.length ? inModel : outermost);
      const inserts = inner?.found.filter(({ record }) => isInsert(record));
      const layers = entities.map(({ tags }) => stringTag(tags, 8, "0"));
      const blocks = entities
        .filter(isInsert)
        .map(({ name }, i) => effectiveName(inserts?.[i]?.drawing ?? drawing, name));
      const tallies = Object.entries({
        byType: tally(entities.map(typeNameOf)),
        byLayer: tally(layers.map((name) => drawing.tableEntry("LAYER", name)?.name ?? name)),
        byBlock: tally(blocks),
        bySpace: tally(outermost.map((entity) => layoutNameOf(drawing, entity) ?? entity.parent!.name)),
      }).map(([name, counts]) => [name, Object.entries(counts).sort((a, b) => b[1] - a[1])] as const);
      const unreadable = unreadableEntities(drawing);
      scope.result = outermost;
      return {
        entities: entities.length,
        units: unitOf(drawing) ?? "unset",
        extents,
        ...inner?.summary,
        ...Object.fromEntries(tallies.map(([name, counts]) => [name, Object.fromEntries(counts.slice(0, limit))])),
        ...(tallies.some(([, counts]) => counts.length > limit) && { truncated: true }),
        ...(unreadable.length > 0 && { unreadable }),
        ...(drawing.dropped.length > 0 && { notRead: drawing.dropped }),
      };
    }),
});
