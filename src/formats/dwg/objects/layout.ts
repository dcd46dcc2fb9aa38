import type { Tags } from "../../tags.ts";
import { fields } from "./filer/fields.ts";
import type { Filer } from "./filer/filer.ts";
import type { ObjectContext } from "./types.ts";

/** A layout: how one type of object is stored in a DWG, after the data that all objects have. */
export interface Layout {
  /** The type's name, as in group 0 of a DXF. */
  readonly type: string;
  readonly isEntity: boolean;
  /** The type's fixed number. Without one, its number is that of its class in the file. */
  readonly number?: number;
  /** The release from which the type has its fixed number. */
  readonly numberedSince?: number;
  /** The name of the type's class, if that differs from its DXF name. */
  readonly className?: string;
  /** Whether this layout is the one for these tags, if several share a type. The first that fits is used. */
  readonly fits?: (tags: Tags) => boolean;
  /** Whether the type has forms that the layout does not describe. An object in such a form keeps its raw bits. */
  readonly mayVary?: boolean;
  /** Whether an entity's shape follows from its own data alone, without its pointers, its xdata or other objects. */
  readonly standsAlone?: boolean;
  /** For a control object, the name of the symbol table that it heads. */
  readonly table?: string;
  /** Hooks that adjust a record's tags after reading and before writing, for data that one version stores differently. */
  readonly afterReading?: (tags: Tags, context: ObjectContext) => Tags;
  readonly beforeWriting?: (tags: Tags, context: ObjectContext) => Tags;
  /** Reduces the tags to one form for comparison, if the same data can be written as tags in several ways. */
  readonly essentials?: (tags: Tags) => Tags;
  readonly transfer: (filer: Filer) => void;
}

type Details = Omit<Layout, "type" | "isEntity" | "transfer">;
/** A layout's body: a function of a filer, or a list of fields in the notation of fields.ts. */
type Description = string | ((filer: Filer) => void);

function layout(type: string, isEntity: boolean, details: Details, description: Description): Layout {
  const transfer = typeof description === "string" ? (filer: Filer) => void fields(filer, description) : description;
  return { type, isEntity, ...details, transfer };
}

export function entity(type: string, details: Details, description: Description): Layout {
  return layout(type, true, details, description);
}

export function object(type: string, details: Details, description: Description): Layout {
  return layout(type, false, details, description);
}
