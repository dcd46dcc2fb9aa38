import { UsageError } from "./errors.ts";
import { messages } from "./messages/messages.ts";

export type Product = "autocad" | "autocad-lt" | "autocad-mac" | "bricscad" | "zwcad" | "gstarcad";

/** The CAD release that code must run on. */
export interface Target {
  readonly name: string;
  readonly product: Product;
  /** The year of the AutoCAD release whose AutoLISP the product is taken to have. */
  readonly year: number;
  /** Whether Lisp strings are Unicode, as from 2021. Before that they are bytes in the system code page. */
  readonly unicode: boolean;
}

const OLDEST_YEAR = 2000;
const NEWEST_YEAR = 2027;
const FIRST_UNICODE_YEAR = 2021;

export const NEWEST_TARGET = `autocad-${NEWEST_YEAR}`;
/** The default target for delivered code. It is an old release, since code for that also runs on newer ones. */
export const DELIVERY_TARGET = "autocad-2014";

/** For each other maker's CAD program, the AutoCAD release whose AutoLISP its commonly used versions match. */
const OTHER_MAKERS = new Map<string, number>([
  ["bricscad", 2021],
  ["zwcad", 2014],
  ["gstarcad", 2014],
]);

export function parseTarget(text: string): Target {
  const name = text.trim().toLowerCase();
  const [, autodeskProduct, release] = /^(autocad(?:-lt|-mac)?)-(\d{4})$/.exec(name) ?? [];
  const year = OTHER_MAKERS.get(name) ?? Number(release);
  if (!(year >= OLDEST_YEAR && year <= NEWEST_YEAR)) {
    throw new UsageError("bad-target", ...messages().base.unknownTarget(text, OLDEST_YEAR, NEWEST_YEAR));
  }
  return { name, product: (autodeskProduct ?? name) as Product, year, unicode: year >= FIRST_UNICODE_YEAR };
}
