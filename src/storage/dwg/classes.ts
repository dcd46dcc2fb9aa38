// Converts a DWG's classes to the CLASS records of a DXF, and back.

import type { Drawing } from "../../drawing/drawing.ts";
import { schemaFor } from "../../drawing/objects/index.ts";
import type { DwgClass } from "../../formats/dwg/sections/classes.ts";
import { releaseNumbers } from "../../formats/dwg/sections/minor.ts";
import { classTags as usualClassTags } from "../../formats/dxf/classes.ts";
import { FIRST_CLASS_NUMBER } from "../../formats/group-codes.ts";
import { numberTag, stringTag, type Tags } from "../../formats/tags.ts";
import { R13, R2004 } from "../../formats/versions.ts";

export function classTags(each: DwgClass, version: string): Tags {
  const instances: Tags = version >= R2004 ? [[91, each.instanceCount]] : [];
  return [
    [1, each.dxfName],
    [2, each.cppName],
    [3, each.application],
    [90, each.proxyFlags],
    ...instances,
    [280, Number(each.wasProxy)],
    [281, Number(each.isEntity)],
  ];
}

function classFrom(tags: Tags, number: number, version: string): DwgClass {
  return {
    number,
    dxfName: stringTag(tags, 1),
    cppName: stringTag(tags, 2),
    application: stringTag(tags, 3),
    proxyFlags: numberTag(tags, 90),
    instanceCount: numberTag(tags, 91),
    wasProxy: numberTag(tags, 280) === 1,
    isEntity: numberTag(tags, 281) === 1,
    versions: releaseNumbers(version),
  };
}

/** The classes of the file that is being written. Each keeps its number, by which proxies name it. */
export class ClassList {
  private readonly classes: DwgClass[];
  /** How many objects of each class have been encoded. */
  private readonly uses = new Map<number | undefined, number>();

  /** `stored` holds the classes of the DWG that the drawing came from. */
  constructor(
    drawing: Drawing,
    stored: readonly DwgClass[],
    private readonly version: string,
  ) {
    this.classes = stored.map((each) => (each.versions.length ? each : { ...each, versions: releaseNumbers(version) }));
    for (const tags of drawing.classes.slice(stored.length)) this.declare(tags);
  }

  classOf(number: number): DwgClass | undefined {
    return this.classes.find((each) => each.number === number);
  }

  /** Returns a class's number, and declares the class if it is one of AutoCAD's own that the file lacks. */
  numberOf(dxfName: string): number | undefined {
    const known = this.classes.find((each) => each.dxfName === dxfName);
    // R13's list of classes is used, as the longest: a DWG may need a class for a type that a DXF of its version does not.
    const tags = usualClassTags(dxfName, R13, schemaFor(dxfName)?.dxfClass);
    const number = known?.number ?? (tags && this.declare(tags));
    this.uses.set(number, (this.uses.get(number) ?? 0) + 1);
    return number;
  }

  /** Returns the classes to write, with their object counts raised as needed, or undefined if the `kept` list will do. */
  toWrite(kept: readonly DwgClass[] | undefined): DwgClass[] | undefined {
    const usesOf = ({ number }: DwgClass) => (this.version < R2004 ? 0 : (this.uses.get(number) ?? 0));
    const isAsKept = kept?.length === this.classes.length && kept.every((each) => each.instanceCount >= usesOf(each));
    if (isAsKept) return undefined;
    return this.classes.map((each) => ({ ...each, instanceCount: Math.max(each.instanceCount, usesOf(each)) }));
  }

  private declare(tags: Tags): number {
    const number = this.classes.reduce((next, each) => Math.max(next, each.number + 1), FIRST_CLASS_NUMBER);
    this.classes.push(classFrom(tags, number, this.version));
    return number;
  }
}
