import { entryOf } from "../../base/lists.ts";
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { numberTag, stringTag, type Tags, tagValue, xdataOf } from "../../formats/tags.ts";
import { IDENTITY, type Matrix } from "../../geometry/matrix.ts";
import type { Vec3 } from "../../geometry/vector.ts";
import type { Fonts } from "../../text/fonts.ts";
import { type Glyph, remembered } from "../../text/glyph.ts";
import {
  type DisplayList,
  type Extents,
  type Figure,
  FOREGROUND,
  type Ink,
  type Item,
  intersect,
  overlaps,
  type Path,
  pathExtents,
} from "../display-list.ts";
import type { Images } from "../images.ts";
import type { Xrefs } from "../xrefs.ts";
import { indexedColor } from "./colors.ts";
import { readLinetype } from "./linetype.ts";
import { PathBuilder } from "./paths.ts";

/** An entity's drawing properties, with ByLayer and ByBlock resolved. */
export interface Pen {
  layer: string;
  color: number;
  /** The colour's index. It is undefined for a true colour. */
  colorIndex: number | undefined;
  weight: number;
  opacity: number | undefined;
  linetype: string;
  linetypeScale: number;
  /** Whether the entity's layer is off. If it is an insert, entities in its block that are on other layers still show. */
  off: boolean;
}

export type LayerOverride = Partial<Pick<Pen, "color" | "colorIndex" | "weight" | "linetype"> & { frozen: boolean }>;

/** The context in which an entity is drawn: the blocks and viewports that it is seen through, and the inherited pen. */
export interface Place {
  handle: string;
  matrix: Matrix;
  pen: Pen;
  clips?: number[];
  clipBox?: Extents;
  /** A viewport's overrides of layers, by the layers' handles. */
  layers?: ReadonlyMap<string, LayerOverride>;
  /** A factor that cancels the viewport's scale, for when dashes are sized on paper (PSLTSCALE). */
  dashScale: number;
  blocks: readonly DrawingRecord[];
  /** The current annotation scale, and whether annotative entities that lack it are shown anyway. */
  annotation?: { scale: string; showsAll: boolean } | undefined;
}

/** The most entities, glyphs and hatch strokes to draw inside blocks, since nested blocks can multiply without end. */
export const MAX_EXPANSION = 1_500_000;
const DEFAULT_WEIGHT = 0.25;
const [BY_BLOCK, BY_LAYER] = [0, 256];
const [WEIGHT_BY_LAYER, WEIGHT_BY_BLOCK] = [-1, -2];
const [OPACITY_BY_BLOCK, OPACITY_GIVEN] = [0x1000000, 0x2000000];

export const TOP_PLACE: Place = {
  handle: "",
  matrix: IDENTITY,
  pen: {
    layer: "0",
    color: FOREGROUND,
    colorIndex: 7,
    weight: DEFAULT_WEIGHT,
    opacity: undefined,
    linetype: "",
    linetypeScale: 1,
    off: false,
  },
  dashScale: 1,
  blocks: [],
};

const weightOf = (hundredths: number): number => (hundredths < 0 ? DEFAULT_WEIGHT : hundredths / 100);
const opacityOf = (value: number): number | undefined => (value & OPACITY_GIVEN ? (value & 0xff) / 255 : undefined);

export function layerColor(layer: Tags): number {
  return tagValue(layer, 420) === undefined
    ? indexedColor(Math.abs(numberTag(layer, 62, 7)))
    : numberTag(layer, 420) & 0xffffff;
}

interface PenGroups {
  invisible: boolean;
  index: number;
  rgb: number | undefined;
  weight: number;
  opacity: number;
  linetype: string;
  linetypeScale: number;
}

/** Reads an entity's pen groups from AcDbEntity only, because later subclasses use the same codes for other things. */
function penGroupsOf(tags: Tags): PenGroups {
  const groups: PenGroups = {
    invisible: false,
    index: BY_LAYER,
    rgb: undefined,
    weight: WEIGHT_BY_LAYER,
    opacity: 0,
    linetype: "BYLAYER",
    linetypeScale: 1,
  };
  const own = tags.findIndex((tag) => tag[0] === 100 && tag[1] !== "AcDbEntity");
  const layerAt = tags.findIndex((tag) => tag[0] === 8);
  // One pass serves all the groups. It goes backwards, so that the first of each code counts.
  for (let at = (layerAt >= 0 && layerAt < own ? own : tags.length) - 1; at >= 0; at--) {
    const code = tags[at]![0];
    const value = tags[at]![1];
    if (code === 6) groups.linetype = String(value).toUpperCase();
    else if (typeof value !== "number") continue;
    else if (code === 60) groups.invisible = value === 1;
    else if (code === 62) groups.index = value;
    else if (code === 420) groups.rgb = value;
    else if (code === 370) groups.weight = value;
    else if (code === 440) groups.opacity = value;
    else if (code === 48) groups.linetypeScale = value;
  }
  return groups;
}

export interface SceneOptions {
  fonts: Fonts;
  plotting: boolean;
  images?: Images;
  /** Returns changes to the pen of anything that has an index colour, as a plot style table makes them. */
  restyle?(index: number): Partial<Ink> | undefined;
  takeItem?(item: Item): void;
}

/** The display list and notes that a drawing and its xrefs all draw into. */
class Output {
  readonly list: DisplayList = { items: [], glyphs: [], clips: [] };
  readonly notDrawn = new Map<string, number>();
  readonly glyphIndexes = new Map<Glyph, number>();
  work = 0;
}

/** A display list under construction, from one drawing. */
export class Scene {
  /** The system variables in effect. An xref is drawn with its host drawing's LTSCALE, FILLMODE and the like. */
  readonly variables: Drawing["variables"];
  readonly fonts: Fonts;
  readonly plotting: boolean;
  readonly linetype = remembered((name) => readLinetype(this.#entry("LTYPE", name)?.tags ?? []));
  readonly #options: SceneOptions;
  readonly #xrefs: Xrefs;
  readonly #host: { scene: Scene; prefix: string } | undefined;
  readonly #output: Output;
  readonly #layer = remembered((name) => {
    const record = this.#entry("LAYER", name);
    const tags = record?.tags ?? [];
    const unplotted = this.plotting && (numberTag(tags, 290, 1) === 0 || /^defpoints$/i.test(name));
    return {
      name: record?.name ?? name,
      handle: record?.handle ?? "",
      color: layerColor(tags),
      colorIndex: tagValue(tags, 420) === undefined ? Math.abs(numberTag(tags, 62, 7)) : undefined,
      weight: weightOf(numberTag(tags, 370, -3)),
      opacity: opacityOf(numberTag(xdataOf(tags, "AcCmTransparency") ?? [], 1071)),
      linetype: stringTag(tags, 6),
      off: numberTag(tags, 62, 7) < 0 || unplotted,
      frozen: (numberTag(tags, 70) & 1) > 0,
    };
  });

  /** Returns the scene of an xref by its block's name, or undefined if its file was not read. */
  readonly xref = remembered((name): Scene | undefined => {
    const found = this.#xrefs.get(name.toUpperCase());
    return found && new Scene(found.drawing, this.#options, found.xrefs, { scene: this, prefix: `${name}|` });
  });

  constructor(
    readonly drawing: Drawing,
    options: SceneOptions,
    xrefs: Xrefs = new Map(),
    host?: { scene: Scene; prefix: string },
  ) {
    this.variables = (host?.scene ?? drawing).variables;
    this.fonts = options.fonts;
    this.plotting = options.plotting;
    this.#options = options;
    this.#xrefs = xrefs;
    this.#host = host;
    this.#output = host ? host.scene.#output : new Output();
  }

  get images(): Images | undefined {
    return this.#options.images;
  }

  get list(): DisplayList {
    return this.#output.list;
  }

  /** What was left out or simplified, and how often. */
  get notDrawn(): ReadonlyMap<string, number> {
    return this.#output.notDrawn;
  }

  get isExhausted(): boolean {
    return this.#output.work > MAX_EXPANSION;
  }

  /** Counts entities, glyphs and hatch strokes towards the limit. */
  spend(work: number): void {
    this.#output.work += work;
  }

  skip(what: string): void {
    this.#output.notDrawn.set(what, (this.notDrawn.get(what) ?? 0) + 1);
  }

  /** Finds a layer or linetype. For an xref, the host drawing's entry overrides the one in the xref's own file. */
  #entry(table: "LAYER" | "LTYPE", name: string): DrawingRecord | undefined {
    const own = this.drawing.tableEntry(table, name);
    if (!this.#host) return own;
    const { scene, prefix } = this.#host;
    return name === "0"
      ? scene.#entry(table, name)
      : (scene.#entry(table, prefix + name) ?? own ?? scene.#entry(table, name));
  }

  /** Resolves an entity's pen. Returns undefined if the entity is invisible or on a frozen layer. */
  penOf(tags: Tags, { pen: outer, layers }: Place): Pen | undefined {
    const named = stringTag(tags, 8, "0");
    const stored = this.#layer(named === "0" ? outer.layer : named);
    const layer = layers?.has(stored.handle) ? { ...stored, ...layers.get(stored.handle) } : stored;
    if (layer.frozen) return undefined;
    const { invisible, index, weight, opacity, linetype, linetypeScale, rgb } = penGroupsOf(tags);
    if (invisible) return undefined;
    const inherited = index === BY_LAYER ? layer : index === BY_BLOCK ? outer : undefined;
    return {
      layer: layer.name,
      color: rgb === undefined ? (inherited?.color ?? indexedColor(Math.abs(index))) : rgb & 0xffffff,
      colorIndex: rgb !== undefined ? undefined : inherited ? inherited.colorIndex : Math.abs(index),
      weight: weight === WEIGHT_BY_LAYER ? layer.weight : weight === WEIGHT_BY_BLOCK ? outer.weight : weightOf(weight),
      opacity: opacity === OPACITY_BY_BLOCK ? outer.opacity : (opacityOf(opacity) ?? layer.opacity),
      linetype: linetype === "BYLAYER" ? layer.linetype : linetype === "BYBLOCK" ? outer.linetype : linetype,
      linetypeScale,
      off: layer.off,
    };
  }

  add(place: Place, figure: Figure, box: Extents, changes?: Partial<Ink>): void {
    const { handle, pen, clips, clipBox } = place;
    const hidden = clipBox && !("line" in figure) && !overlaps(box, clipBox);
    if (pen.off || hidden || !Number.isFinite(box[0] + box[1] + box[2] + box[3])) return;
    const ink: Ink = { color: pen.color, weight: pen.weight, opacity: pen.opacity, ...changes };
    const index = ink.color === pen.color ? pen.colorIndex : undefined;
    if (index !== undefined && this.#options.restyle) Object.assign(ink, this.#options.restyle(index));
    const shown = clipBox ? ("line" in figure ? clipBox : intersect(box, clipBox)) : box;
    const item = figure as Item;
    // The fields are set one by one, since this runs for every piece of a drawing and Object.assign is several times slower.
    item.handle = handle;
    item.layer = pen.layer;
    item.ink = ink;
    item.box = shown;
    item.clips = clips;
    if (this.#options.takeItem) this.#options.takeItem(item);
    else this.list.items.push(item);
  }

  stroke(place: Place, path: Path, changes?: Partial<Ink>): void {
    this.spend(path.length / 30);
    this.add(place, { kind: "stroke", path }, pathExtents(path), changes);
  }

  /** Draws an outline as a continuous line, whatever the pen's linetype. */
  outline(place: Place, points: readonly Vec3[], closed = true): void {
    this.stroke(place, new PathBuilder(place.matrix).points(points, closed).path);
  }

  fill(place: Place, rings: readonly (readonly Vec3[])[], changes?: Partial<Ink>): void {
    const path = PathBuilder.ofRings(place.matrix, rings);
    this.spend(path.length / 30);
    this.add(place, { kind: "fill", path }, pathExtents(path), changes);
  }

  /** Draws a filled polygon, or only its outline when FILLMODE is off. */
  solid(place: Place, ring: readonly Vec3[]): void {
    if (this.variables.number("FILLMODE", 1)) this.fill(place, [ring]);
    else this.outline(place, ring);
  }

  /** Whether a frame shows, given the value of a variable such as XCLIPFRAME, where 2 means on the screen only. */
  showsFrame(mode: number): boolean {
    return mode === 1 || (mode === 2 && !this.plotting);
  }

  /** Returns the same drawing context, clipped to the inside of `path`. */
  clipped(place: Place, path: Path): Place {
    const box = pathExtents(path);
    const clips = [...(place.clips ?? []), this.list.clips.push(path) - 1];
    return { ...place, clips, clipBox: place.clipBox ? intersect(box, place.clipBox) : box };
  }

  glyphIndex(glyph: Glyph): number {
    const { glyphIndexes, list } = this.#output;
    return entryOf(glyphIndexes, glyph, () => list.glyphs.push(glyph) - 1);
  }
}
