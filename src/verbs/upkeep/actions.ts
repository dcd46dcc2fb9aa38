// The actions of `edit` that tidy a whole drawing.

import { CadproofError } from "../../base/errors.ts";
import { groupedBy, namesOf } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Drawing, TableName } from "../../drawing/drawing.ts";
import { InvalidData, type PropInputs, typeNameOf } from "../../drawing/objects/index.ts";
import { isLocked } from "../../drawing/structure/layers.ts";
import { audit } from "../../editing/upkeep/audit.ts";
import { LOOKS, overkill } from "../../editing/upkeep/overkill.ts";
import { PURGED_TABLES, purgeEntries } from "../../editing/upkeep/purge.ts";
import { choiceAdvice, usage } from "../core/arguments.ts";
import { DEFAULT_LIMIT, tally } from "../core/nodes.ts";
import { type Action, readProps, type Values } from "../core/props.ts";
import type { Reply } from "../core/reply.ts";
import { entitiesAt, resolveTarget } from "../core/targets.ts";
import type { PropSpecs, Scope } from "../core/verb.ts";
import { repath } from "./links.ts";
import { STANDARDIZE_PROPS, standardize } from "./standardize.ts";

export type Upkeep = Action<(scope: Scope, path: string, props: PropInputs, name: string) => Reply | Promise<Reply>>;

function upkeep<const Specs extends PropSpecs>(
  summary: string,
  props: Specs,
  run: (scope: Scope, values: Values<Specs>, path: string) => Reply | Promise<Reply>,
  takesSelector = false,
): Upkeep {
  return {
    summary,
    props,
    run(scope, path, inputs, name) {
      if (path !== "/" && !takesSelector) throw usage(...messages().sets.wholeDrawing(`edit ${name}`));
      return run(scope, readProps(`edit ${name}`, props, inputs, scope), path);
    },
  };
}

/** Refuses the action if any object could not be read, since that might use any layer, style or entity. */
function requireAllRead({ dropped }: Drawing): void {
  if (dropped.length > 0)
    throw new CadproofError("unsupported", messages().sets.unreadObjects(dropped.map(({ type }) => type).join(", ")));
}

function purge(scope: Scope, { regapps }: { regapps?: boolean }, path: string): Reply {
  const { drawing } = scope;
  requireAllRead(drawing);
  const chosen = path === "/" ? undefined : new Set(resolveTarget(scope, path).records);
  const tables: readonly TableName[] = regapps ? [...PURGED_TABLES, "APPID"] : PURGED_TABLES;
  const purged = purgeEntries(drawing, (entry) => chosen?.has(entry) ?? true, tables);
  const names = [...groupedBy(purged, typeNameOf)].map(([type, all]) => [type, namesOf(all.slice(0, DEFAULT_LIMIT))]);
  return { purged: purged.length, names: Object.fromEntries(names) };
}

const OVERKILL_PROPS = {
  tolerance: { type: "number", help: "default 0.000001" },
  ignore: { type: "string", help: `props that may differ: ${Object.keys(LOOKS).join(",")}` },
} as const;

function removeDuplicates(scope: Scope, values: Values<typeof OVERKILL_PROPS>, path: string): Reply {
  const { tolerance = 1e-6, ignore = "" } = values;
  const { drawing, force } = scope;
  requireAllRead(drawing);
  if (!(tolerance > 0)) throw new InvalidData(messages().verbs.cannotBe("tolerance", tolerance));
  const ignored = ignore.split(/\s*,\s*/).filter(Boolean);
  const unknown = ignored.find((name) => !Object.hasOwn(LOOKS, name));
  if (unknown) throw usage(messages().verbs.noProp("ignore", unknown), choiceAdvice(unknown, Object.keys(LOOKS)));
  const entities = path === "/" ? drawing.entities() : entitiesAt(scope, path);
  const open = entities.filter((entity) => force || !isLocked(drawing, entity));
  const { removed, lengthened } = overkill(drawing, open, { tolerance, ignored });
  scope.result = lengthened;
  return {
    removed: removed.length,
    byType: tally(removed.map(typeNameOf)),
    lengthened: lengthened.length,
    onLockedLayers: entities.length - open.length || undefined,
  };
}

function auditDrawing({ drawing }: Scope): Reply {
  requireAllRead(drawing);
  const flaws = audit(drawing);
  const fixed = flaws.filter(({ mend }) => mend !== "left").length;
  const listed = flaws.slice(0, DEFAULT_LIMIT);
  const shown = listed.map(({ record, ...flaw }) => ({ type: typeNameOf(record), handle: record.handle, ...flaw }));
  return { found: flaws.length, fixed, flaws: shown, onOpening: drawing.warnings };
}

export const UPKEEP: Readonly<Record<string, Upkeep>> = {
  standardize: upkeep(
    "Map, mend and purge layers and styles, and set ByLayer, so that `check standards` passes.",
    STANDARDIZE_PROPS,
    standardize,
  ),
  purge: upkeep(
    "Remove unused blocks, layers, linetypes and styles: all with /, or those of a selector.",
    { regapps: { type: "boolean", help: "also application names" } },
    purge,
    true,
  ),
  overkill: upkeep(
    "Remove duplicates, and join lines that lie along each other.",
    OVERKILL_PROPS,
    removeDuplicates,
    true,
  ),
  audit: upkeep("Mend names and pointers that lead nowhere.", {}, auditDrawing),
  repath: upkeep(
    "Find the files of missing xrefs, images and underlays.",
    { search: { type: "string", help: "a folder, with all below it; default: the drawing's" } },
    repath,
  ),
};
