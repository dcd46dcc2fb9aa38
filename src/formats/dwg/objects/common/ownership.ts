// The owner, reactors and extension dictionary of an object, and the lists of what it owns.
import type { Tags } from "../../../tags.ts";
import { NO_HANDLE } from "../../bits/handles.ts";
import { B, BL, HARD_OWNED, NEARBY, REACTOR, SOFT } from "../filer/bit-codes.ts";
import type { BitCode, Filer } from "../filer/filer.ts";

export function handleList(
  filer: Filer,
  code: BitCode<string>,
  count: number,
  given: readonly string[] = [],
): string[] {
  const handles: string[] = [];
  filer.repeat(count, (index) => handles.push(filer.store(code, given[index] ?? NO_HANDLE)));
  return handles;
}

export function showGroup(filer: Filer, name: string, code: number, handles: readonly string[]): void {
  if (handles.length === 0) return;
  filer.show(102, `{${name}`);
  for (const handle of handles) filer.show(code, handle);
  filer.show(102, "}");
}

/** Reads or writes an object's reactors (group 330) and extension dictionary (group 360), which follow its owner. */
export function reactorsAndDictionary(filer: Filer): void {
  const given = filer.takeAll<string>(330);
  const count = filer.store(BL, given.length);
  const reactors = count === 0 ? given : handleList(filer, REACTOR, count, given);
  let dictionary = filer.takeText(360, NO_HANDLE);
  const missing = filer.release >= 2004 && filer.store(B, Number(dictionary === NO_HANDLE));
  if (!missing) dictionary = filer.store(HARD_OWNED, dictionary);
  if (filer.release >= 2013 && filer.store(B, Number(filer.structure.hasStoredData ?? false))) {
    filer.structure.hasStoredData = true;
  }
  if (filer.release < 2000) showGroup(filer, "ACAD_REACTORS", 330, reactors);
  if (dictionary !== NO_HANDLE) showGroup(filer, "ACAD_XDICTIONARY", 360, [dictionary]);
  if (filer.release >= 2000) showGroup(filer, "ACAD_REACTORS", 330, reactors);
  filer.show(330, filer.owner);
}

/** Reads or writes the common data of an object that is not an entity (specification 20.1). */
export function commonObjectData(filer: Filer): void {
  filer.owner = filer.store(NEARBY, filer.owner);
  reactorsAndDictionary(filer);
}

/** Reads or writes the common data of an object that is embedded in another. No DXF shows this data. */
export function embeddedCommonData(filer: Filer, common: (filer: Filer) => void): void {
  const { owner } = filer;
  filer.owner = filer.recall<string>("embedded owner") ?? NO_HANDLE;
  const tags = filer.aside(() => common(filer), filer.recall<Tags>("embedded common data") ?? []);
  filer.remember("embedded owner", filer.owner);
  filer.remember(
    "embedded common data",
    tags.filter(([code]) => code !== 330),
  );
  filer.owner = owner;
}

/** Reads or writes the number of members that follow. Before 2004 there is none, and they are linked to each other. */
export function memberCount(filer: Filer): number {
  return filer.release >= 2004 ? filer.store(BL, filer.structure.members?.length ?? 0) : 0;
}

export function members(filer: Filer, count: number): void {
  const { structure } = filer;
  if (filer.release >= 2004) {
    structure.members = handleList(filer, HARD_OWNED, count, structure.members);
    return;
  }
  structure.first = filer.store(SOFT, structure.first ?? structure.members?.[0] ?? NO_HANDLE);
  structure.last = filer.store(SOFT, structure.last ?? structure.members?.at(-1) ?? NO_HANDLE);
}

/** Reads or writes the pointers to a polyline's vertices or an insert's attributes, and to their SEQEND. */
export function sequence(filer: Filer): void {
  members(filer, memberCount(filer));
  filer.structure.end = filer.store(HARD_OWNED, filer.structure.end ?? NO_HANDLE);
}
