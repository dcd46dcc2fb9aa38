import { handleCodeOf, isReferenceCode } from "../../formats/group-codes.ts";
import type { Tag } from "../../formats/tags.ts";
import { Drawing, DrawingRecord, isMainEntity } from "../drawing.ts";

function shuffled<Item>(items: readonly Item[], random: () => number): Item[] {
  const result = [...items];
  // Sattolo's variant: no item stays where it was.
  for (let index = result.length - 1; index > 0; index--) {
    const other = Math.floor(random() * index);
    [result[index], result[other]] = [result[other]!, result[index]!];
  }
  return result;
}

function seededRandom(seed: number): () => number {
  let state = seed >>> 0;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/**
 * The same drawing with every handle renumbered and the entities of each space in another order. No old handle names
 * anything in the copy. Code that depends on one particular file, and not on what it shows, fails on it.
 * Block contents, sub-entities and viewports keep their order, which has meaning.
 */
export function scrambledCopy(source: Drawing, seed: number, { reorder = true } = {}): Drawing {
  const random = seededRandom(seed);
  const copy = new Drawing();
  const { store } = copy;
  store.handleSeed = source.store.handleSeed + 0x1000n + BigInt(Math.floor(random() * 0x1000));
  const spaces = new Set(source.spaces());
  const originals = new Map<DrawingRecord, DrawingRecord>();
  const handles = new Map<string, string>();
  const decoder = { decode };

  const add = (original: DrawingRecord, parent?: DrawingRecord) => {
    const record = new DrawingRecord(store.newHandle(), original.type, decoder);
    originals.set(record, original);
    handles.set(original.handle, record.handle);
    store.byHandle.set(record.handle, record);
    store.load(record, parent);
    let children = source.children(original);
    if (reorder && spaces.has(original)) {
      const moves = (child: DrawingRecord) => isMainEntity(child) && child.type !== "VIEWPORT";
      children = children.filter((child) => !moves(child)).concat(shuffled(children.filter(moves), random));
    }
    for (const child of children) add(child, record);
  };
  // Untouched records are decoded only if asked for. The others are taken now, since the source may change again.
  const written = new Map(
    source.records().flatMap((record) => (record.written ? [[record, record.written] as const] : [])),
  );
  function decode(record: DrawingRecord): Tag[] {
    const original = originals.get(record)!;
    return (written.get(original) ?? original.openedTags!).map((tag) => {
      const [code, value] = tag;
      const isHandle = isReferenceCode(code) || code === handleCodeOf(record.type);
      return isHandle ? [code, handles.get(value as string) ?? value] : tag;
    });
  }
  for (const record of [...source.store.tables.live(), ...source.objects()]) add(record);

  for (const [name, value] of source.store.variables) {
    const isHandle = isReferenceCode(source.variables.headerCode(name) ?? 0);
    store.variables.set(name, (isHandle && handles.get(value as string)) || value);
  }
  for (const [name, code] of source.variables.fileCodes) copy.variables.fileCodes.set(name, code);
  copy.path = source.path;
  copy.classes = source.classes;
  copy.dropped = source.dropped;
  copy.warnings.push(...source.warnings);
  copy.journal.open();
  return copy;
}
