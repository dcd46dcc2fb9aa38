// Keeps the text of entities in step with the fields in it, the parts that a CAD program fills in.

import { type Tags, tagIndex, tagValue } from "../../formats/tags.ts";
import type { Drawing } from "../drawing.ts";
import { setProps } from "../objects/access.ts";
import { can, textsOf } from "../objects/capabilities.ts";
import { owningEntity } from "../objects/pointers.ts";
import { derived } from "../objects/props.ts";
import { subjectOf } from "../objects/registry.ts";
import type { Props, Subject } from "../objects/types.ts";
import type { Mark } from "../records/journal.ts";
import type { DrawingRecord } from "../records/record.ts";
import {
  dictionaryEntry,
  ensureDictionary,
  ensureExtensionDictionary,
  setDictionaryEntry,
} from "../structure/dictionaries.ts";
import {
  addField,
  eraseField,
  FIELD_EVENTS,
  type FieldReport,
  fieldCode,
  fieldOfText,
  fieldSources,
  fieldsWithin,
  hasFieldCode,
  refreshField,
  storedText,
  storedTexts,
} from "./fields.ts";
import { NO_VALUE } from "./format.ts";

const ownText = (drawing: Drawing, holder: DrawingRecord) =>
  textsOf(drawing, holder).find(({ name, record }) => name === "text" && record === holder);

/** Evaluates the fields of one entity, and writes their values into its text. */
function updateFieldsOf(drawing: Drawing, holder: DrawingRecord, report: FieldReport, event?: number): void {
  const subject = subjectOf(drawing, holder);
  subject.schema.updateFields?.(subject, (scope, field) => refreshField(scope, field, report, event));
  const [field, slot] = [fieldOfText(drawing, holder), ownText(drawing, holder)];
  if (!field || !slot) return;
  const before = storedText(drawing, field);
  refreshField({ drawing, holder }, field, report, event);
  if (storedText(drawing, field) !== before || hasFieldCode(slot.content)) slot.write(storedText(drawing, field));
}

const allFields = (drawing: Drawing): DrawingRecord[] => drawing.objects().filter(({ type }) => type === "FIELD");

/** Evaluates the fields of these entities with their attributes, or all the fields of the drawing. */
export function updateFields(drawing: Drawing, entities?: readonly DrawingRecord[], event?: number): FieldReport {
  const report: FieldReport = { evaluated: 0, unsupported: [] };
  const holders =
    entities?.flatMap((entity) => [entity, ...drawing.subEntities(entity)]) ??
    allFields(drawing).flatMap((field) => owningEntity(drawing, field) ?? []);
  // Tables are evaluated first, since a field elsewhere may show one of their cells.
  const ordered = [...new Set(holders)].sort((a, b) => Number(can(b, "updateFields")) - Number(can(a, "updateFields")));
  for (const holder of ordered) updateFieldsOf(drawing, holder, report, event);
  return report;
}

/** Evaluates the fields that show a property of a record that changed since `mark`. */
export function updateDependentFields(drawing: Drawing, mark: Mark): void {
  if (!dictionaryEntry(drawing, drawing.rootDictionary, "ACAD_FIELDLIST")) return;
  const changed = new Set(
    drawing.journal
      .changesSince(mark)
      .flatMap((change) => (change.kind === "record" ? [change.record.handle, change.record.parent?.handle] : [])),
  );
  const stale = allFields(drawing).filter((field) => fieldSources(field).some((handle) => changed.has(handle)));
  const holders = stale.flatMap((field) => owningEntity(drawing, field) ?? []);
  updateFields(drawing, holders, FIELD_EVENTS.regen);
}

/** Lists the entities whose field was replaced by plain text since the journal mark. */
export function overwrittenFields(drawing: Drawing, mark: Mark): DrawingRecord[] {
  const erased = drawing.journal
    .changesSince(mark)
    .flatMap((change) => (change.kind === "record" && !change.after ? change.record : []));
  const holders = erased.flatMap((record) => (record.type === "FIELD" && owningEntity(drawing, record)) || []);
  return [...new Set(holders)].filter((holder) => !fieldOfText(drawing, holder));
}

/** The fields that were made since `mark` and have no value, because they cannot be evaluated here. */
export function unevaluatedFields(drawing: Drawing, mark: Mark): FieldReport["unsupported"] {
  const report: FieldReport = { evaluated: 0, unsupported: [] };
  for (const change of drawing.journal.changesSince(mark)) {
    const field =
      change.kind === "record" && change.record.type === "FIELD" && !change.before && change.after && change.record;
    const holder = field && storedText(drawing, field) === NO_VALUE && owningEntity(drawing, field);
    if (holder && fieldsWithin(drawing, field).length === 1) refreshField({ drawing, holder }, field, report);
  }
  return report.unsupported;
}

/** Gives an entity a text with field codes. A code that the FIELD `model` also has starts with the value stored there. */
export function setFieldText(
  drawing: Drawing,
  holder: DrawingRecord,
  text: string,
  model = fieldOfText(drawing, holder),
): void {
  const [stored, former] = [storedTexts(drawing, model), fieldOfText(drawing, holder)];
  if (former) eraseField(drawing, former);
  const fields = ensureDictionary(drawing, "ACAD_FIELD", ensureExtensionDictionary(drawing, holder));
  if (!tagValue(fields.tags, 280))
    drawing.update(fields, fields.tags.toSpliced(tagIndex(fields.tags, 100) + 1, 0, [280, 1]));
  const field = addField(drawing, fields, text, stored);
  setDictionaryEntry(drawing, fields, "TEXT", field);
  refreshField({ drawing, holder }, field, { evaluated: 0, unsupported: [] });
  ownText(drawing, holder)?.write(storedText(drawing, field));
}

/** Removes an entity's field if its text was overwritten. Otherwise a CAD program would restore the field's value. */
export function dropOverwrittenField({ drawing, record, schema }: Subject, before: Tags | undefined): void {
  const field = fieldOfText(drawing, record);
  const content = field && ownText(drawing, record)?.content;
  if (!field || !before || content === storedText(drawing, field)) return;
  if (content !== schema.texts?.(subjectOf(drawing, record, before))[0]?.content) eraseField(drawing, field);
}

/** Turns field codes in an entity's text into real fields. Call it after the entity's props were set. */
export function settleField(subject: Subject, before?: Tags): void {
  const { drawing, record, schema, tags } = subject;
  const content =
    tags.some(([, value]) => typeof value === "string" && value.includes("%<\\")) && ownText(drawing, record)?.content;
  const isNew = content && content !== (before && schema.texts?.(subjectOf(drawing, record, before))[0]?.content);
  if (isNew && hasFieldCode(content)) setFieldText(drawing, record, content);
  else dropOverwrittenField(subject, before);
}

export const FIELD_PROP: Props = {
  field: derived(
    "string",
    ({ drawing, tags }) => {
      const field = fieldOfText(drawing, { tags });
      return field ? fieldCode(drawing, field) : null;
    },
    {
      kind: "text",
      help: 'text with field codes, such as %<\\AcVar Filename \\f "%fn2">%; empty keeps the value as plain text',
      set(draft, code: string) {
        const { drawing, afterwards, schema, tags } = draft;
        // A text requires group 1. An empty one will do, since the field fills it in afterwards.
        if (schema.props.text?.codes.includes(1) && tagValue(tags, 1) === undefined) draft.put(1, "");
        afterwards.push((record) => {
          const field = fieldOfText(drawing, record);
          if (hasFieldCode(code)) return setFieldText(drawing, record, code);
          if (field) eraseField(drawing, field);
          if (code) setProps(drawing, record, { text: code });
        });
      },
    },
  ),
};

/** Does REGEN's work: updates the fields that show a record's property. Others, such as file names, are left alone. */
export function regenerate(drawing: Drawing): void {
  if (drawing.journal.readOnly || !dictionaryEntry(drawing, drawing.rootDictionary, "ACAD_FIELDLIST")) return;
  const showing = allFields(drawing).filter((field) => fieldSources(field).length);
  const holders = showing.flatMap((field) => owningEntity(drawing, field) ?? []);
  updateFields(drawing, holders, FIELD_EVENTS.regen);
}
