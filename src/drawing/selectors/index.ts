import { type Drawing, type DrawingRecord, isSpace } from "../drawing.ts";
import { findProp, propKey } from "../objects/access.ts";
import { InvalidData } from "../objects/errors.ts";
import { compileClause, IN_BLOCK, PLACE_CLAUSES, type RecordTest } from "./clauses.ts";
import { type Kind, kindNamed } from "./kinds.ts";
import { type Clause, parseTerms, SelectorError } from "./parse.ts";

export { kindNamed, SELECTOR_TYPES } from "./kinds.ts";
export { SelectorError } from "./parse.ts";

export interface Term {
  readonly kind: Kind;
  readonly clauses: readonly Clause[];
  readonly tests: readonly RecordTest[];
  /** Whether this term of the selector searches block definitions, and not the spaces. */
  readonly inBlocks: boolean;
}

/** A parsed selector. It matches a record if any of its comma-separated terms does. */
export interface Selector {
  readonly text: string;
  readonly terms: readonly Term[];
}

const isPlace = ({ name }: Clause): boolean => PLACE_CLAUSES.includes(name.toLowerCase());

/** Parses a selector. Throws `SelectorError` for bad syntax, or a type, property or value that could never match. */
export function parseSelector(text: string): Selector {
  const terms = parseTerms(text).map(({ type, clauses }): Term => {
    const kind = kindNamed(type);
    const cheapFirst = clauses.toSorted((a, b) => Number(isPlace(a)) - Number(isPlace(b)));
    try {
      const tests = cheapFirst.map((clause) => compileClause(kind, clause));
      return { kind, clauses, tests, inBlocks: clauses.some(({ name }) => name.toLowerCase() === IN_BLOCK) };
    } catch (error) {
      throw error instanceof InvalidData ? new SelectorError(error.message, error.suggestion) : error;
    }
  });
  return { text, terms };
}

const parsed = (selector: Selector | string): Selector =>
  typeof selector === "string" ? parseSelector(selector) : selector;
const passes = (drawing: Drawing, record: DrawingRecord, { kind, tests }: Term): boolean =>
  kind.includes(record, drawing) && tests.every((test) => test(record, drawing));

/** Whether `select` would return this record, as it is now. */
export function matches(drawing: Drawing, record: DrawingRecord, selector: Selector | string): boolean {
  return parsed(selector).terms.some((term) => {
    const block = term.kind.isEntity ? drawing.blockOf(record) : undefined;
    return (!block || isSpace(block) !== term.inBlocks) && passes(drawing, record, term);
  });
}

/** Lists the records that a selector matches, term by term in drawing order. A system variable has the type SYSVAR. */
export function select(drawing: Drawing, selector: Selector | string): DrawingRecord[] {
  const found = parsed(selector).terms.flatMap((term) => {
    const blocks = (): DrawingRecord[] =>
      term.inBlocks ? drawing.tableEntries("BLOCK_RECORD").filter((block) => !isSpace(block)) : drawing.spaces();
    return term.kind.candidates(drawing, blocks).filter((record) => passes(drawing, record, term));
  });
  return [...new Set(found)];
}

/** Names that a diff gives to changes which belong to no prop. */
const DIFF_NAMES = /^(dxf:\d+|xdata|reactors|extensiondictionary|draworder|attributes|data)$/;

/** Returns those of `names` that are not a property of any type that the selector covers. */
export function unknownProps(selector: Selector | string, names: readonly string[]): string[] {
  const schemas = parsed(selector).terms.flatMap(({ kind }) => kind.schemas);
  const isKnown = (name: string): boolean =>
    DIFF_NAMES.test(propKey(name)) ||
    schemas.some((schema) => findProp(schema, name) || Object.values(schema.props).some(({ kind }) => kind === name));
  return names.filter((name) => !isKnown(name));
}

/** Whether the record fits the selector, in whichever block or space it is. */
export const fitsAnywhere = (drawing: Drawing, record: DrawingRecord, selector: Selector): boolean =>
  selector.terms.some((term) => passes(drawing, record, term));

export const asksForPlace = ({ terms }: Selector): boolean => terms.some(({ clauses }) => clauses.some(isPlace));
