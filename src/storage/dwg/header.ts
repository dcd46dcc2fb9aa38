import { HEADER_VARIABLES } from "../../drawing/variables/header.ts";
import type { TagValue } from "../../formats/tags.ts";
import { acad, type Loose, wrap } from "./library.ts";
import { fromTagValue, type Resolver, toTagValue } from "./mapping.ts";

/** One value of the header section, with the name of its bit code, such as BitShort. */
export type HeaderValue = readonly [kind: string, value: Loose];

const PROPERTIES = new Map<string, string>(
  [...acad.CadHeader.getHeaderMap()].map(([name, variable]) => [name.slice(1), variable._propertyName]),
);
/** Variables that the library neither resolves nor writes, in file order. They follow DIMTXSTY. */
const REFERENCES = ["DIMLDRBLK", "DIMBLK", "DIMBLK1", "DIMBLK2", "DIMLTYPE", "DIMLTEX1", "DIMLTEX2"];
const DEGREES = 180 / Math.PI;

export function linkReferences(header: Loose, referenced: (name: string) => Loose): void {
  for (const name of REFERENCES) header[name] = referenced(name.toLowerCase());
}

export function readVariable(header: Loose, name: string): TagValue | undefined {
  if (REFERENCES.includes(name)) return toTagValue(1, header[name]?.name.replace(/^_/, "") ?? "");
  const value = header[PROPERTIES.get(name) ?? ""];
  const { code, initial } = HEADER_VARIABLES.get(name)!;
  const converted = toTagValue(code, value?.name ?? value);
  if (typeof converted !== typeof initial) return undefined;
  if (name === "CELWEIGHT") return acad.CadUtils.toValue(converted);
  return name === "ANGBASE" ? Number(converted) * DEGREES : converted;
}

export function isWritableVariable(name: string): boolean {
  return PROPERTIES.has(name) && HEADER_VARIABLES.has(name);
}

export function writeVariable(header: Loose, name: string, value: TagValue, resolver: Resolver): void {
  if (REFERENCES.includes(name)) {
    const table = name.startsWith("DIMLT") ? "lineTypes" : "blockRecords";
    // The block of a built-in arrowhead starts with an underscore.
    header[name] = value ? (resolver.byName(table, `_${value}`) ?? resolver.byName(table, String(value))) : undefined;
    return;
  }
  const [property, variable] = [PROPERTIES.get(name)!, HEADER_VARIABLES.get(name)!];
  if (!isWritableVariable(name) || header[property] instanceof acad.CadObject) return;
  const stored =
    name === "ANGBASE" ? Number(value) / DEGREES : name === "CELWEIGHT" ? acad.CadUtils.toIndex(value) : value;
  try {
    header[property] = fromTagValue(variable.code, stored, header[property]);
  } catch {
    // The library refused the value. The check after the save names the variable.
  }
}

/** The library misreads the word of flags that holds LWDISPLAY. */
export function correctFlags(header: Loose, values: readonly HeaderValue[]): void {
  const kindsAt = (index: number) =>
    values
      .slice(index - 1, index + 3)
      .map(([kind]) => kind)
      .join();
  const flags = values.findLast((_, index) => kindsAt(index) === "Handle,BitLong,BitShort,BitShort")?.[1];
  if (flags === undefined) return;
  Object.assign(header, {
    displayLineWeight: !(flags & 0x200),
    xEdit: !(flags & 0x400),
    extendedNames: Boolean(flags & 0x800),
    plotStyleMode: flags & 0x2000 ? 1 : 0,
    loadOLEObject: Boolean(flags & 0x4000),
  });
}

const SAME_KINDS: Readonly<Record<string, string>> = {
  BitAsShort: "Bit",
  BitShortAsBool: "BitShort",
  RawChar: "Byte",
  handleReference: "Handle",
  handleReferenceTyped: "Handle",
};

type Interceptor = (kind: string, call: (value?: Loose) => Loose, value: Loose) => Loose;
let interceptor: Interceptor | undefined;
/** What the next handles that are written point at. */
let references: Loose[] = [];

/** Sends the header's calls on its bit stream to `interceptor`. Calls that those make in turn go straight through. */
function intercept(className: string, method: string, property: string): void {
  wrap(acad[className].prototype, method, (section, original, ...args) => {
    const watched = (stream: Loose) =>
      new Proxy(stream, {
        get(target, name: string) {
          if (typeof target[name] !== "function") return target[name];
          return (...passed: Loose[]) => {
            const active = interceptor;
            if (references.length && name === "handleReferenceTyped") passed[1] = references.shift();
            if (!active || !/^(read|write|handleRef)/.test(name) || /RawLong|Sentinel|Bytes|Shift/.test(name))
              return target[name](...passed);
            const kind = name.replace(/^(read|write)/, "");
            interceptor = undefined;
            const call = (value: Loose) => target[name](...(passed.length ? passed.with(-1, value) : []));
            const result = active(SAME_KINDS[kind] ?? kind, call, passed.at(-1));
            interceptor = active;
            return result;
          };
        },
      });
    let stream = watched(section[property]);
    const set = (next: Loose) => {
      stream = watched(next);
    };
    Object.defineProperty(section, property, { get: () => stream, set });
    return original(...args);
  });
}
intercept("DwgHeaderReader", "read", "_reader");
intercept("DwgHeaderWriter", "write", "_writer");

// The library writes a null for each of the references.
wrap(acad.DwgHeaderWriter.prototype, "write", (section, original) => {
  const header = section._header;
  section._header = Object.create(header, {
    dimensionTextStyle: {
      get() {
        references = [
          header.dimensionTextStyle,
          ...REFERENCES.slice(0, section.r2007Plus ? 7 : 4).map((name) => header[name] ?? null),
        ];
        return references[0];
      },
    },
  });
  return original();
});

function during<Result>(active: Interceptor, work: () => Result): Result {
  interceptor = active;
  try {
    return work();
  } finally {
    interceptor = undefined;
  }
}

/** Runs the library's header reader, and collects each value but the handle seed, which is always written afresh. */
export function traceRead<Result>(values: HeaderValue[], work: () => Result): Result {
  let seenSeed = false;
  return during((kind, call, passed) => {
    const value = call(passed);
    if (kind !== "Handle" || seenSeed) values.push([kind, value]);
    seenSeed ||= kind === "Handle";
    return value;
  }, work);
}

const comparable = (value: Loose): string => JSON.stringify(value?.handle ?? value) ?? "";

export function traceWrite(work: () => void): HeaderValue[] {
  const values: HeaderValue[] = [];
  during((kind, call, value) => values.push([kind, comparable(value)]) && call(value), work);
  return values;
}

/**
 * The library forgets many header values. So where it would write the same now as it did before the changes
 * (`unchanged`), the file's own value is written instead. Returns whether the sequences lined up.
 */
export function mergeWrite(
  stored: readonly HeaderValue[],
  unchanged: readonly HeaderValue[],
  work: () => void,
): boolean {
  let index = 0;
  let linedUp = true;
  during((kind, call, value) => {
    const [own, former] = [stored[index], unchanged[index++]];
    if (own) linedUp &&= own[0] === kind;
    return call(linedUp && own && former?.[1] === comparable(value) ? own[1] : value);
  }, work);
  return linedUp && index >= stored.length;
}
