// Names the properties that differ between two states of one record. Every tag that differs is covered by some name.

import { entryOf } from "../../base/lists.ts";
import { kindOfCode } from "../../formats/group-codes.ts";
import { groupTags, type Tag, type Tags, type TagValue, withGroup } from "../../formats/tags.ts";
import type { Drawing, DrawingRecord } from "../drawing.ts";
import { expandedTags, splitTags } from "../objects/complete.ts";
import { locate, slotOf } from "../objects/layout.ts";
import { subjectOf } from "../objects/registry.ts";
import type { Prop, PropKind, PropValue, Subject } from "../objects/types.ts";
import { formatValue } from "../objects/values.ts";

export interface PropChange {
  /** The name of one of the type's properties, or `xdata`, or `dxf:<code>` for a group that no property covers. */
  readonly name: string;
  /** The old and new values. Each is undefined if the record or the group was absent. */
  readonly before: PropValue | undefined;
  readonly after: PropValue | undefined;
  readonly kind: PropKind;
  /** The group codes that changed, in the tags of `record`. */
  readonly codes: readonly number[];
  /** The changed record itself, or the attribute, vertex or member of it that holds the value. */
  readonly record: DrawingRecord;
  /** Other names by which a task's `mayChange` list may refer to this property. */
  readonly aliases: readonly string[];
  /** Names the attribute or vertex and its property, as in `ROOM_NO.text`. */
  readonly detail?: string;
}

/** Angles get a wider tolerance, because converting them to Lisp's radians and back alters the last bits. */
function sameNumber(a: number, b: number, code: number): boolean {
  const isAngle = code >= 50 && code <= 58;
  return a === b || Math.abs(a - b) <= (isAngle ? 1e-11 : 1e-15 * Math.max(1, Math.abs(a)));
}

function sameStored(a: TagValue | undefined, b: TagValue | undefined, code: number): boolean {
  if (typeof a === "number" && typeof b === "number") return sameNumber(a, b, code);
  if (typeof a !== "object" || typeof b !== "object") return a === b;
  return [0, 1, 2].every((axis) => sameNumber(a[axis] ?? 0, b[axis] ?? 0, code));
}

const sameLists = (a: Tags, b: Tags): boolean =>
  a.length === b.length && a.every((tag, i) => tag[0] === b[i]![0] && sameStored(tag[1], b[i]![1], tag[0]));

/** One state of a record, normalised so that tags which mean the same compare as equal. */
class State {
  readonly subject: Subject;
  readonly parts: ReturnType<typeof splitTags>;
  /** The value of each group that the type declares as a single field. `rest` has every other group. */
  readonly fields = new Map<number, TagValue>();
  readonly rest = new Map<number, Tag[]>();

  constructor(drawing: Drawing, record: DrawingRecord, stored: Tags) {
    const tags = expandedTags(record, stored);
    this.subject = subjectOf(drawing, record, tags);
    this.parts = splitTags(record.type, tags);
    const { schema } = this.subject;
    const { body } = this.parts;
    for (const [index, tag] of body.entries()) {
      const [code, value] = tag;
      const field = slotOf(schema, code)?.field;
      if (field && !field.run && !this.fields.has(code) && locate(schema, body, code) === index) {
        this.fields.set(code, field.refers ? String(value).toUpperCase() : value);
      } else if (code !== 100) entryOf(this.rest, code, () => []).push(tag);
    }
  }

  field(code: number): TagValue | undefined {
    const field = slotOf(this.subject.schema, code)?.field;
    return this.fields.get(code) ?? (field?.refers ? String(field.default).toUpperCase() : field?.default);
  }

  others(code: number): Tags {
    return this.rest.get(code) ?? [];
  }

  shown(code: number): PropValue | undefined {
    const values = this.parts.body.filter((tag) => tag[0] === code).map((tag) => tag[1] as PropValue);
    return values.length > 1 ? values.map(formatValue) : values[0];
  }
}

/** Whether a changed group is only bookkeeping, such as a symbol table's group 70, which counts its entries. */
const isBookkeeping = (record: DrawingRecord, code: number, before: State, after: State): boolean =>
  after.subject.schema.isBookkeeping?.(code, before.subject, after.subject) ?? (record.type === "TABLE" && code === 70);

function kindOfGroup(code: number): PropKind {
  if (kindOfCode(code) === "point") return "position";
  if (code >= 40 && code <= 48) return "size";
  if (code >= 50 && code <= 58) return "angle";
  return code === 1 ? "text" : "other";
}

const listing = (tags: Tags): string | undefined =>
  tags.length ? tags.map(([code, value]) => `${code}=${formatValue(value as PropValue)}`).join(" ") : undefined;

/** Finds the props to report a changed group code under. It finds none if the change is in tags that no prop reads. */
function holdersOf(code: number, before: State, after: State): [string, Prop][] {
  const { schema } = after.subject;
  const stored = Object.entries(schema.props).filter(([, prop]) => !prop.derived && prop.codes.includes(code));
  const restDiffers = !sameLists(before.others(code), after.others(code));
  const isSingle = !slotOf(schema, code) && before.others(code).length <= 1 && after.others(code).length <= 1;
  const able = stored.filter(([, prop]) => prop.repeated || !restDiffers || isSingle);
  const changed = able.filter(
    ([, prop]) => JSON.stringify(prop.get(before.subject)) !== JSON.stringify(prop.get(after.subject)),
  );
  return changed.length ? changed : able.filter(([, prop]) => prop.mask === undefined).slice(0, 1);
}

/** Whether two texts differ only in MTEXT's height codes, such as `\H2.5;`. Changing those is a way to change the height. */
function differsOnlyInHeight(subject: Subject, before: PropValue, after: PropValue): boolean {
  if (subject.schema.texts?.(subject)[0]?.format !== "mtext") return false;
  const withoutHeights = (text: PropValue): string => String(text).replace(/(\\\\)|\\H[\d.]+x?;/g, "$1");
  return before !== after && withoutHeights(before) === withoutHeights(after);
}

function bodyChanges(record: DrawingRecord, before: State, after: State): PropChange[] {
  const changes = new Map<string, PropChange>();
  const raw = (code: number): void => {
    const values = { before: before.shown(code), after: after.shown(code) };
    const [name, aliases] = [`dxf:${code}`, record.type === "XRECORD" ? ["data"] : []];
    changes.set(name, { name, ...values, kind: kindOfGroup(code), codes: [code], record, aliases });
  };
  const { schema } = after.subject;
  for (const code of new Set([before, after].flatMap((state) => [...state.fields.keys(), ...state.rest.keys()]))) {
    const restIsSame = sameLists(before.others(code), after.others(code));
    const isSame = restIsSame && sameStored(before.field(code), after.field(code), code);
    if (isSame || isBookkeeping(record, code, before, after)) continue;
    const holders = holdersOf(code, before, after);
    for (const [name, prop] of holders) {
      const aliases = [...(prop.aliases ?? []), ...(prop.activex ? [prop.activex] : [])];
      const values = { before: prop.get(before.subject), after: prop.get(after.subject) };
      const codes = [...(changes.get(name)?.codes ?? []), code];
      if (name === "text" && differsOnlyInHeight(after.subject, values.before, values.after)) aliases.push("height");
      changes.set(name, { name, ...values, kind: prop.kind, codes, record, aliases });
    }
    if (holders.some(([, prop]) => prop.mask === undefined)) continue;
    const ignored = code === 70 ? (schema.bookkeepingFlags ?? 0) : 0;
    const named = holders.reduce((bits, [, prop]) => bits | prop.mask!, ignored);
    if (!restIsSame || !named || (Number(before.field(code)) ^ Number(after.field(code))) & ~named) raw(code);
  }
  if (!changes.size && schema.verbatim) {
    // If the same groups come in another order, that counts as a change, since order has meaning in an XRECORD.
    const loose = ({ parts }: State): Tags => parts.body.filter(([code]) => code !== 100 && !slotOf(schema, code));
    const [was, is] = [loose(before), loose(after)];
    const moved = was.length === is.length && was.find((tag, i) => tag[0] !== is[i]?.[0]);
    if (moved) raw(moved[0]);
  }
  return [...changes.values()];
}

/** Drops the change to the start point of centred or right-aligned text, since it follows from the other values. */
function withoutFollowingStart(changes: PropChange[], after: State): PropChange[] {
  const alignment =
    after.subject.schema.props.alignmentPoint && after.subject.schema.props.alignment?.get(after.subject);
  if (!alignment || ["Left", "Aligned", "Fit"].includes(alignment as string) || changes.length < 2) return changes;
  return changes.filter(({ name }) => name !== "insertionPoint");
}

/** Drops the changes that redrawing a dimension causes: its measurement, and its text position unless a user set that. */
function withoutRedrawn(changes: PropChange[], { subject }: State): PropChange[] {
  const { textMoved } = subject.schema.props;
  if (!textMoved) return changes;
  const own = changes.filter(
    ({ name }) => name !== "measurement" && (name !== "textPosition" || textMoved.get(subject)),
  );
  return own.length ? own : changes;
}

const otherGroups = (head: Tags): Tags => withGroup(withGroup(head, "ACAD_REACTORS", []), "ACAD_XDICTIONARY", []);

export function propChanges(drawing: Drawing, record: DrawingRecord, beforeTags: Tags, afterTags: Tags): PropChange[] {
  const [before, after] = [new State(drawing, record, beforeTags), new State(drawing, record, afterTags)];
  const changes = withoutRedrawn(withoutFollowingStart(bodyChanges(record, before, after), after), after);
  const compare = (name: string, part: (state: State) => Tags, aliases: string[] = []): void => {
    const [was, is] = [part(before), part(after)];
    if (sameLists(was, is)) return;
    const unmatched = (own: Tags, other: Tags): Tags =>
      own.filter((tag, i) => !sameLists([tag], other.slice(i, i + 1)));
    const codes = [...new Set([...unmatched(is, was), ...unmatched(was, is)].map(([code]) => code))];
    changes.push({ name, before: listing(was), after: listing(is), kind: "other", codes, record, aliases });
  };
  // A multi-line attribute repeats its values in the embedded MTEXT.
  const changedNames = changes.flatMap(({ name, aliases }) => [name, ...aliases]);
  compare("dxf:101", ({ parts }) => parts.embedded, changedNames);
  compare("xdata", ({ parts }) => parts.xdata, record.type === "LAYER" ? ["description", "transparency"] : []);
  compare("reactors", ({ parts }) => groupTags(parts.head, "ACAD_REACTORS"));
  compare("extensionDictionary", ({ parts }) => groupTags(parts.head, "ACAD_XDICTIONARY"));
  compare("dxf:102", ({ parts }) => otherGroups(parts.head));
  return changes;
}

/** Lists all the stored properties of a record that was added or removed. */
export function wholeProps(
  drawing: Drawing,
  record: DrawingRecord,
  tags: Tags,
  side: "before" | "after",
): PropChange[] {
  const subject = subjectOf(drawing, record, tags);
  return Object.entries(subject.schema.props)
    .filter(([, prop]) => !prop.derived && prop.codes.some((code) => locate(subject.schema, tags, code) >= 0))
    .map(([name, prop]) => ({
      name,
      before: undefined,
      after: undefined,
      [side]: prop.get(subject),
      kind: prop.kind,
      codes: prop.codes,
      record,
      aliases: prop.aliases ?? [],
    }));
}
