// The objects of a DWG file by their handles. Each is decoded only when it is asked for.
import { orUndefined } from "../../base/errors.ts";
import { MODEL_SPACE, PAPER_SPACE } from "../../drawing/drawing.ts";
import { nearestIndex } from "../../drawing/objects/colors.ts";
import type { CodePage } from "../../formats/dwg/bits/code-page.ts";
import { NO_HANDLE } from "../../formats/dwg/bits/handles.ts";
import { MalformedData } from "../../formats/dwg/bits/malformed.ts";
import { SECTIONS } from "../../formats/dwg/container/types.ts";
import { type DwgFile, requireSection } from "../../formats/dwg/file.ts";
import { decodeObject, peekObject, storedName } from "../../formats/dwg/objects/codec.ts";
import type { DecodedObject, ObjectContext, ObjectHead, StoredObject } from "../../formats/dwg/objects/types.ts";
import type { DwgClass } from "../../formats/dwg/sections/classes.ts";
import { type HeaderValues, readHeader } from "../../formats/dwg/sections/header.ts";
import { indexOfHandle } from "../../formats/dwg/sections/objects.ts";
import { withTag } from "../../formats/tags.ts";

/** Returns what `read` returns, or undefined if it meets malformed data. */
export const unlessMalformed = <Result>(read: () => Result): Result | undefined => orUndefined(read, MalformedData);

export class StoredObjects implements ObjectContext {
  readonly header: HeaderValues;
  readonly version: string;
  readonly maintenance: number;
  readonly codePage: CodePage;
  readonly modelSpace: string;
  readonly paperSpace: string;
  readonly rootDictionary: string;
  readonly nearestIndex = nearestIndex;
  /** The handles of objects that fail their checksums. They are treated as absent. */
  readonly damaged = new Set<string>();

  private readonly classes: ReadonlyMap<number, DwgClass>;
  private readonly decoded = new Map<string, DecodedObject | undefined>();
  private readonly names = new Map<string, string | undefined>();
  private readonly entries = new Map<string, Map<string, string>>();
  private readonly viewports = new Map<string, string[]>();
  private areBlocksNamed = false;

  constructor(readonly file: DwgFile) {
    this.version = file.version;
    this.maintenance = file.maintenance;
    this.codePage = file.codePage;
    this.header = readHeader(requireSection(file.container, SECTIONS.header), file);
    this.modelSpace = String(this.header.get("modelSpace"));
    this.paperSpace = String(this.header.get("paperSpace"));
    this.rootDictionary = String(this.header.get("rootDictionary"));
    this.classes = new Map(file.classes.map((each) => [each.number, each]));
  }

  at(offset: number): StoredObject {
    return { data: this.file.data, offset, context: this };
  }

  find(handle: string): StoredObject | undefined {
    const offset = this.file.offsets[indexOfHandle(this.file.handles, handle)];
    return offset === undefined || this.damaged.has(handle) ? undefined : this.at(offset);
  }

  classOf(number: number): DwgClass | undefined {
    return this.classes.get(number);
  }

  classNumber(dxfName: string): number | undefined {
    return this.file.classes.find((each) => each.dxfName === dxfName)?.number;
  }

  tableOf(table: string): string | undefined {
    return this.header.get(`table${table}`) as string | undefined;
  }

  /** Decodes the object of this handle, and caches the result. */
  objectOf(handle: string): DecodedObject | undefined {
    if (!this.areBlocksNamed) this.nameBlocks();
    if (!this.decoded.has(handle)) {
      // An empty entry is cached first, so that objects which refer to each other are not decoded for ever.
      this.decoded.set(handle, undefined);
      const stored = this.find(handle);
      this.decoded.set(handle, stored && unlessMalformed(() => decodeObject(stored)));
    }
    return this.decoded.get(handle);
  }

  /** Decodes an object without caching it, since its record keeps the tags. Throws `MalformedData`. */
  decode(handle: string, offset: number): DecodedObject {
    return this.decoded.get(handle) ?? decodeObject(this.at(offset));
  }

  nameOf(handle: string): string | undefined {
    const known = this.names.get(handle);
    if (known !== undefined || handle === NO_HANDLE) return known;
    if (!this.areBlocksNamed) this.nameBlocks();
    if (!this.names.has(handle)) this.names.set(handle, this.ownNameOf(handle));
    return this.names.get(handle);
  }

  handleOf(table: string, name: string): string | undefined {
    if (!this.entries.has(table)) {
      const members = this.membersOf(this.tableOf(table) ?? NO_HANDLE).toReversed();
      this.entries.set(table, new Map(members.map((handle) => [this.nameOf(handle)?.toUpperCase() ?? "", handle])));
    }
    return this.entries.get(table)?.get(name.toUpperCase());
  }

  /** Lists a table's entries, a block's entities or an entity's sub-entities, without BLOCK, ENDBLK and SEQEND. */
  membersOf(handle: string): string[] {
    const { fixedMembers = [], members, first = NO_HANDLE, last } = this.objectOf(handle)?.structure ?? {};
    if (members) return fixedMembers.concat(members).filter((member) => member !== NO_HANDLE);
    // Before 2004 the members are a linked list, in which each entity names the next.
    const chain = new Set<string>();
    for (let member = first; member !== NO_HANDLE && !chain.has(member); ) {
      chain.add(member);
      member = member === last ? NO_HANDLE : (this.headOf(member)?.next ?? NO_HANDLE);
    }
    return [...chain];
  }

  viewportNumber(handle: string): number {
    const block = this.headOf(handle)?.owner ?? NO_HANDLE;
    const isViewport = (member: string) => this.headOf(member)?.type === "VIEWPORT";
    const viewports = this.viewports.get(block) ?? this.membersOf(block).filter(isViewport);
    this.viewports.set(block, viewports);
    return viewports.indexOf(handle) + 1;
  }

  private headOf(handle: string): ObjectHead | undefined {
    const stored = this.find(handle);
    return stored && unlessMalformed(() => peekObject(stored));
  }

  private ownNameOf(handle: string): string | undefined {
    const stored = this.find(handle);
    return stored && unlessMalformed(() => storedName(stored));
  }

  /** Gives each block a unique name, since a DWG stores the names of anonymous blocks and layouts without their numbers. */
  private nameBlocks(): void {
    this.areBlocksNamed = true;
    const taken = new Set<string>();
    const claim = (handle: string, name: string): boolean => {
      if (taken.has(name.toUpperCase())) return false;
      taken.add(name.toUpperCase());
      const block = this.objectOf(handle);
      if (block) this.decoded.set(handle, { ...block, tags: withTag(block.tags, 2, name) });
      this.names.set(handle, name);
      return true;
    };
    const spaces = new Map([
      [this.modelSpace, MODEL_SPACE],
      [this.paperSpace, PAPER_SPACE],
    ]);
    for (const [handle, name] of spaces) {
      const own = this.ownNameOf(handle);
      claim(handle, own?.toUpperCase() === name.toUpperCase() ? own : name);
    }
    const unnumbered = this.membersOf(this.tableOf("BLOCK_RECORD") ?? NO_HANDLE).filter((handle) => {
      const name = this.nameOf(handle);
      if (spaces.has(handle) || !name?.startsWith("*")) return false;
      const full = /\d$/.test(name) ? name : this.ownNameOf(this.objectOf(handle)?.structure.begin ?? NO_HANDLE);
      return !(full?.toUpperCase().startsWith(name.toUpperCase()) && /\d$/.test(full) && claim(handle, full));
    });
    // A block that still has no number gets its position in the table as one, as in AutoCAD.
    const table = this.objectOf(this.tableOf("BLOCK_RECORD") ?? NO_HANDLE);
    const positions = new Map(table?.structure.members?.map((handle, index) => [handle, index]));
    for (const handle of unnumbered) {
      const prefix = this.nameOf(handle)?.replace(/\d+$/, "") ?? "";
      let number = positions.get(handle) ?? 0;
      while (!claim(handle, `${prefix}${number}`)) number++;
    }
  }
}
