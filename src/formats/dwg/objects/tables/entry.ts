import { NO_HANDLE } from "../../bits/handles.ts";
import { B, BS, HARD } from "../filer/bit-codes.ts";
import { fields } from "../filer/fields.ts";
import type { Filer } from "../filer/filer.ts";

/** The bits of a table entry's group 70 that say that it comes from an xref, and that the xref was found. */
export const [DEPENDENT, RESOLVED] = [16, 32];
/** The stored value which says that an entry's xref was resolved. */
const STORED_RESOLVED = 256;

/** Reads or writes how a table entry depends on an xref. Returns those bits of group 70. */
export function xrefDependence(filer: Filer, given: number): number {
  const { structure } = filer;
  const wanted = given & (DEPENDENT | RESOLVED);
  let dependent: number;
  let status: number;
  const statusFor = (original = 0) => {
    const unchanged = filer.recall(`dependence ${filer.release < 2007}`) === wanted;
    return unchanged ? original : wanted & (filer.release < 2007 ? RESOLVED : DEPENDENT) ? STORED_RESOLVED : 0;
  };
  if (filer.release < 2007) {
    fields(filer, "is referenced B=1");
    status = filer.choice(BS, "xref status", statusFor);
    dependent = filer.store(B, given & DEPENDENT);
  } else {
    status = filer.choice(BS, "xref status", statusFor);
    dependent = status & STORED_RESOLVED;
  }
  structure.xrefBlock = filer.store(HARD, structure.xrefBlock ?? NO_HANDLE);
  const flags = (dependent ? DEPENDENT : 0) | (status & STORED_RESOLVED ? RESOLVED : 0);
  filer.remember(`dependence ${filer.release < 2007}`, flags);
  return flags;
}

/** Reads or writes the fields that every table entry starts with. Returns the bits of group 70 that they hold. */
export function entryHead(filer: Filer, subclass: string, given: number, order?: string): number {
  filer.subclass("AcDbSymbolTableRecord");
  filer.subclass(subclass);
  filer.order(order);
  fields(filer, "name TV 2");
  return xrefDependence(filer, given);
}

/** Reads or writes one bit for each of these flags, and returns those that are set. */
export function flagBits(filer: Filer, given: number, ...flags: number[]): number {
  return flags.reduce((sum, flag) => sum | (filer.store(B, given & flag) ? flag : 0), 0);
}
