/** @jsxImportSource preact */

import type { JSX } from "preact";
import { isMapping } from "../../base/lists.ts";
import { propName, shortNumber, translated, typeName, words } from "./words.ts";

const ROWS_SHOWN = 200;
/** Reply fields whose keys are names from the drawing, and so are not translated. */
const KEYED_BY_USER = ["attributes", "dynamic", "byLayer", "byBlock", "bySpace"];
/** Reply fields whose values are the engine's own words, and so are translated. */
const CHOSEN_FROM_A_LIST = ["action", "kind", "result", "rule", "status"];

function plainText(value: unknown, keyName = propName): string {
  if (typeof value === "number") return shortNumber(value);
  if (typeof value === "boolean") return value ? words().yes : words().no;
  if (Array.isArray(value))
    return value.map((part) => plainText(part)).join(value.some((part) => typeof part === "object") ? "; " : ", ");
  if (!isMapping(value)) return String(value ?? "");
  return Object.entries(value)
    .map(([name, part]) => `${keyName(name)} ${plainText(part)}`)
    .join("; ");
}

function textOf(name: string, value: unknown): string {
  if (name === "error" && isMapping(value)) return `${value.message} ${value.suggestion}`;
  if (typeof value !== "string")
    return plainText(value, KEYED_BY_USER.includes(name) ? String : name === "byType" ? typeName : propName);
  if (name === "type") return typeName(value);
  return CHOSEN_FROM_A_LIST.includes(name) ? translated(words().choices, value) : value;
}

/** Flattens an entity for a table: it keeps only its type and its props, each of which gets a column. */
const flattened = ({ props, ...rest }: Record<string, unknown>): Record<string, unknown> =>
  isMapping(props) ? { type: rest.type, ...props } : rest;

const isTable = (value: unknown): value is Record<string, unknown>[] =>
  Array.isArray(value) && value.length > 0 && value.every(isMapping);

/** Shows the replies for a set of drawings, when each reply holds tables of its own. */
function Files({ rows }: { rows: Record<string, unknown>[] }): JSX.Element {
  return (
    <>
      {rows.map(({ file, ok, ...reply }) => (
        <details key={String(file)}>
          <summary>
            <b>{String(file)}</b> {ok === false && words().verdicts.failed}
          </summary>
          <ValueView value={reply} />
        </details>
      ))}
    </>
  );
}

function Table({ title, rows }: { title: string; rows: Record<string, unknown>[] }): JSX.Element {
  if (rows.some((row) => "file" in row && Object.values(row).some(isTable))) return <Files rows={rows} />;
  const shown = rows.slice(0, ROWS_SHOWN).map(flattened);
  const columns = [...new Set(shown.flatMap(Object.keys))];
  return (
    <div class="table">
      <table>
        <caption>{title}</caption>
        <thead>
          <tr>
            {columns.map((name) => (
              <th key={name}>{propName(name)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map((row, index) => (
            <tr key={index}>
              {columns.map((name) => (
                <td key={name}>{textOf(name, row[name])}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > shown.length && <p class="muted">{words().moreRows(rows.length - shown.length)}</p>}
    </div>
  );
}

/** Shows named values, such as a verb's reply or an entity's properties. A list of records becomes a table. */
export function ValueView({ value }: { value: Record<string, unknown> }): JSX.Element {
  const entries = Object.entries(value).filter(([, part]) => !Array.isArray(part) || part.length > 0);
  const tables = entries.filter(([, part]) => isTable(part));
  return (
    <>
      <dl>
        {entries
          .filter((entry) => !tables.includes(entry))
          .flatMap(([name, part]) => [
            <dt key={name}>{propName(name)}</dt>,
            <dd key={`${name} value`}>{textOf(name, part)}</dd>,
          ])}
      </dl>
      {tables.map(([name, rows]) => (
        <Table key={name} title={propName(name)} rows={rows as Record<string, unknown>[]} />
      ))}
    </>
  );
}
