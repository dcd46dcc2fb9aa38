import { Unsupported } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { ensureArrowBlock, isArrowName } from "../../drawing/dimensions/arrows.ts";
import type { Drawing, TableName } from "../../drawing/drawing.ts";
import { dictionaryEntry } from "../../drawing/structure/dictionaries.ts";
import { FROZEN } from "../../drawing/structure/layers.ts";
import { activateLayout, layoutNamed } from "../../drawing/structure/layouts.ts";
import { HEADER_VARIABLES } from "../../drawing/variables/header.ts";
import { SYSTEM_VARIABLES, type VariableSpec, type VariableValue } from "../../drawing/variables/system.ts";
import { numberTag, sameValue } from "../../formats/tags.ts";
import { toDegrees, toRadians, type Vec3, vec3 } from "../../geometry/vector.ts";
import { coordinatesOf } from "../../lisp/arguments.ts";
import { receivedText } from "../../lisp/code-page.ts";
import { LispError } from "../../lisp/errors.ts";
import { prin1 } from "../../lisp/printer.ts";
import { isNumber, numberOf, real, realList, type Value } from "../../lisp/values.ts";
import { isViewport } from "../coordinates.ts";
import { scaleNamed } from "../entities/standard-dictionaries.ts";
import { arrowName } from "../names/arrows.ts";
import { VARIABLE_NAMES } from "../names/variables.ts";
import { COMPUTED, startingValue } from "./computed.ts";
import type { VariableContext } from "./context.ts";

/** The variables of which paper space has its own copy, named with a P in front. */
const PER_SPACE = new Set(
  "UCSNAME UCSORG UCSXDIR UCSYDIR INSBASE EXTMIN EXTMAX LIMMIN LIMMAX LIMCHECK ELEVATION".split(" "),
);

const NAMES_AN_ENTRY: Readonly<Record<string, TableName>> = {
  CLAYER: "LAYER",
  CELTYPE: "LTYPE",
  TEXTSTYLE: "STYLE",
  DIMTXSTY: "STYLE",
};

const NAMES_A_STYLE: Readonly<Record<string, string>> = {
  CMLSTYLE: "ACAD_MLINESTYLE",
  CMLEADERSTYLE: "ACAD_MLEADERSTYLE",
  CTABLESTYLE: "ACAD_TABLESTYLE",
};

/** The first release that has each of these variables. Older ones return nil for it, and refuse to set it. */
// biome-ignore format: a table
const SINCE: Readonly<Record<string, number>> = {
  PEDITACCEPT: 2004, DYNMODE: 2006, CANNOSCALE: 2008, CANNOSCALEVALUE: 2008, CETRANSPARENCY: 2011, HPCOLOR: 2011,
  HPLAYER: 2011, SECURELOAD: 2014, TRUSTEDPATHS: 2014, DIMLAYER: 2016, LISPSYS: 2021, TRIMEXTENDMODE: 2021,
};

const ARROW_VARIABLE = /^DIM(BLK[12]?|LDRBLK)$/;

const COLOR_NAMES = ["BYBLOCK", "RED", "YELLOW", "GREEN", "CYAN", "BLUE", "MAGENTA", "WHITE"];
const BY_LAYER = 256;

/** For each drawing, the variables that had no stored value. Setting one back to its default must leave no change. */
const unsetNames = new WeakMap<Drawing, Set<string>>();
let referenceNames: Set<string> | undefined;

/** Whether AutoCAD has this variable, even if the engine does not. */
export function isRealVariable(name: string): boolean {
  referenceNames ??= new Set(VARIABLE_NAMES.trim().split(/\s+/));
  return SYSTEM_VARIABLES.has(name.toUpperCase()) || referenceNames.has(name.toUpperCase());
}

function colorIndex(text: string): number | undefined {
  const name = text.trim().replace(/^_/, "").toUpperCase();
  if (name.startsWith("RGB:")) throw new Unsupported(messages().autocad.trueColor);
  const index = name === "BYLAYER" ? BY_LAYER : /^\d+$/.test(name) ? Number(name) : COLOR_NAMES.indexOf(name);
  return index >= 0 && index <= BY_LAYER ? index : undefined;
}

/** System variables as Lisp and commands see them. Every value that is set lives in the drawing's journal. */
export class SystemVariables {
  private readonly providers = new Map<string, () => VariableValue>();
  private readonly arrowSpellings = new Map<string, VariableValue>();

  constructor(private readonly session: VariableContext) {}

  /** Returns a variable as a number. Angles are radians. */
  number(name: string): number {
    const value = Number(this.current(name));
    return SYSTEM_VARIABLES.get(name)?.type === "angle" ? toRadians(value) : value;
  }

  text(name: string): string {
    const value = this.current(name);
    if (typeof value !== "number") return ARROW_VARIABLE.test(name) ? arrowName(String(value)) : String(value);
    if (name === "CECOLOR") return value === BY_LAYER ? "BYLAYER" : value === 0 ? "BYBLOCK" : String(value);
    return name === "DIMDSEP" ? String.fromCharCode(value || 46) : String(value);
  }

  point(name: string): Vec3 {
    const value = this.current(name);
    return vec3(typeof value === "object" ? value : []);
  }

  /** Returns a variable as the drawing stores it, or else its default. */
  stored(name: string): VariableValue {
    return this.session.drawing.variables.get(this.storageName(name)) ?? this.initial(name);
  }

  /** Sets a variable with no check, as AutoCAD itself sets AREA or VIEWCTR. Angles are radians. */
  store(name: string, value: VariableValue): void {
    const { drawing } = this.session;
    const key = this.storageName(name);
    const before = this.stored(name);
    const isAngle = SYSTEM_VARIABLES.get(name)?.type === "angle";
    const after = !isAngle ? value : value === this.number(name) ? before : Number(toDegrees(+value).toPrecision(15));
    if (sameValue(before, after)) return;
    const unset = unsetNames.get(drawing) ?? new Set<string>();
    if (drawing.variables.get(key) === undefined) unsetNames.set(drawing, unset.add(key));
    const isDefault = name !== "CVPORT" && unset.has(key) && sameValue(after, this.initial(name));
    drawing.variables.set(key, isDefault ? undefined : after);
  }

  /** Sets a variable as the side effect of a query. In a read-only drawing it does nothing, so that the query succeeds. */
  note(name: string, value: VariableValue): void {
    if (!this.session.drawing.journal.readOnly) this.store(name, value);
  }

  /** Makes a read-only variable take its value from `provider`. */
  provide(name: string, provider: () => VariableValue): void {
    this.providers.set(name, provider);
  }

  getVar(anyCase: string): Value {
    const name = anyCase.toUpperCase();
    switch (this.specOf(name)?.type) {
      case undefined:
        return null;
      case "integer":
        return this.number(name) | 0;
      case "string":
        return this.text(name);
      case "point2":
        return realList(this.point(name).slice(0, 2));
      case "point3":
        return realList(this.point(name));
      default:
        return real(this.number(name));
    }
  }

  setVar(anyCase: string, value: Value): void {
    const name = anyCase.toUpperCase();
    const spec = this.specOf(name);
    const accepted = spec && !spec.readOnly ? this.accepted(name, spec, value) : undefined;
    if (accepted === undefined) {
      const { readOnlyVariable, noSuchVariable } = messages().autocad;
      const cause = spec ? (spec.readOnly ? readOnlyVariable(name) : "") : noSuchVariable;
      throw new LispError(`AutoCAD variable setting rejected: ${prin1(anyCase)} ${prin1(value)}`, cause);
    }
    const { drawing, events } = this.session;
    events.emit("sysVarWillChange", name);
    if (name === "CTAB") {
      const layout = layoutNamed(drawing, String(accepted));
      if (layout && accepted !== this.text(name)) activateLayout(drawing, layout);
      events.emit("layoutSwitched", String(accepted));
    } else if (name === "ERRNO") {
      this.note(name, accepted);
    } else {
      if (name === "TILEMODE" && accepted !== this.number(name)) drawing.variables.set("CVPORT", undefined);
      if (ARROW_VARIABLE.test(name) && accepted !== this.stored(name)) ensureArrowBlock(drawing, String(accepted));
      this.store(name, accepted);
    }
    events.emit("sysVarChanged", name);
  }

  private specOf(name: string): VariableSpec | undefined {
    if (this.session.target.year < (SINCE[name] ?? 0)) return undefined;
    const spec = SYSTEM_VARIABLES.get(name);
    if (!spec && isRealVariable(name)) throw new Unsupported(messages().autocad.systemVariable(name));
    return spec;
  }

  private accepted(name: string, spec: VariableSpec, value: Value): VariableValue | undefined {
    if (spec.type === "string")
      return typeof value === "string" ? this.acceptedText(name, receivedText(value)) : undefined;
    if (spec.type === "point2" || spec.type === "point3") {
      const coordinates = coordinatesOf(value);
      return coordinates && (spec.type === "point3" ? vec3(coordinates) : [coordinates[0], coordinates[1]]);
    }
    if (!isNumber(value) || (spec.type === "integer" && !Number.isInteger(numberOf(value)))) return undefined;
    const number = numberOf(value);
    if (name === "CVPORT" && !this.viewportNumbers().includes(number)) return undefined;
    return Number.isFinite(number) && spec.accepts?.(number) !== false ? number : undefined;
  }

  private viewportNumbers(): number[] {
    const { drawing } = this.session;
    if (this.number("TILEMODE") === 1) return [2];
    const viewports = drawing.entities(drawing.paperSpace).filter(isViewport);
    return [1, ...viewports.map(({ tags }, index) => numberTag(tags, 69) || index + 1)];
  }

  private acceptedText(name: string, text: string): VariableValue | undefined {
    const { drawing } = this.session;
    if (name === "CECOLOR") return colorIndex(text);
    if (name === "DIMDSEP") return text.length === 1 ? text.charCodeAt(0) : undefined;
    if (name === "CTAB") return layoutNamed(drawing, text)?.name;
    if (name === "CANNOSCALE") return scaleNamed(drawing, text)?.name;
    if (ARROW_VARIABLE.test(name)) return this.acceptedArrow(name, text);
    if (/^DIMA?POST$/.test(name)) return text === "." ? "" : text;
    if (/^DIMLT(YPE|EX[12])$/.test(name)) return text === "" || drawing.tableEntry("LTYPE", text) ? text : undefined;
    const styles = NAMES_A_STYLE[name];
    if (styles) return this.hasStyle(name, styles, text) ? text : undefined;
    const table = NAMES_AN_ENTRY[name];
    if (!table) return text;
    const entry = text ? drawing.tableEntry(table, text) : undefined;
    if (!entry || (table === "LAYER" && numberTag(entry.tags, 70) & FROZEN)) return undefined;
    // Files spell these names in any case. The stored spelling is kept, so that restoring an old value is no change.
    if (this.text(name).toUpperCase() === text.toUpperCase()) return this.text(name);
    return name === "CELTYPE" && /^by/i.test(text) ? text : entry.name;
  }

  /** Validates an arrowhead name. One that the variable has had keeps its spelling, so that restoring it is no change. */
  private acceptedArrow(name: string, text: string): VariableValue | undefined {
    if (text === "" || !isArrowName(this.session.drawing, text)) return undefined;
    this.arrowSpellings.set(`${name} ${this.text(name)}`, this.stored(name));
    return this.arrowSpellings.get(`${name} ${arrowName(text)}`) ?? (text === "." ? "" : text);
  }

  private hasStyle(variable: string, dictionary: string, name: string): boolean {
    const { drawing } = this.session;
    const styles = dictionaryEntry(drawing, drawing.rootDictionary, dictionary);
    const isImplied = ["STANDARD", this.text(variable).toUpperCase()].includes(name.toUpperCase());
    return isImplied || (styles !== undefined && dictionaryEntry(drawing, styles, name) !== undefined);
  }

  private current(name: string): VariableValue {
    return this.providers.get(name)?.() ?? COMPUTED[name]?.(this.session) ?? this.stored(name);
  }

  private initial(name: string): VariableValue {
    const metric = this.session.drawing.variables.number("MEASUREMENT") === 1;
    const ofHeader = metric || name === "CECOLOR" ? HEADER_VARIABLES.get(name)?.initial : undefined;
    return startingValue(this.session, name) ?? ofHeader ?? SYSTEM_VARIABLES.get(name)?.initial ?? 0;
  }

  private storageName(name: string): string {
    const { drawing } = this.session;
    return PER_SPACE.has(name) && drawing.currentSpace !== drawing.modelSpace ? `P${name}` : name;
  }
}
