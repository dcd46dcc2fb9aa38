import { type DisplayList, type Extents, extentsOf, type Item, NOTHING } from "../../render/display-list.ts";
import { canvasSurface } from "../../render/output/canvas-surface.ts";
import { cssColor, DARK, paint, type View, viewOf, windowOf } from "../../render/output/paint.ts";
import type { Point } from "../http/workbench/types.ts";
import { snapAt } from "./hit-test.ts";
import { isSpeck, paintWithSpecks } from "./specks.ts";

/** A frame draws at most this many items, so panning costs the same in any drawing. */
const ITEMS_PER_FRAME = 2500;
/** The items per frame until a new drawing has appeared. It is higher, since there is nothing to pan yet. */
const ITEMS_PER_FIRST_FRAME = 25_000;
/** The cost of drawing a speck (an item only a few pixels wide), relative to an ordinary item. */
const SPECK_COST = 0.2;
const CLICK_RADIUS = 6;
const SNAP_RADIUS = 10;
const MARK_COLOR = "#3ddc84";
/** The scroll distance of one notch of a mouse wheel. A touchpad sends many smaller steps. */
const WHEEL_NOTCH = 100;
const SELECTED_INK = { color: 0x4da3ff, weight: 0.8 };

/** Where the user clicked, and the pick and snap distances at that zoom. Holding Alt makes `snapReach` 0. */
export interface Click {
  point: Point;
  pickReach: number;
  snapReach: number;
}

/** The highlights and markers that are drawn over the drawing. */
export interface Marks {
  /** The handles of the entities to highlight. */
  handles: readonly string[];
  /** Points to mark with a cross. */
  points: readonly Point[];
  /** A rubber-band line or box from a point to the pointer. */
  band?: { from: Point; isBox: boolean };
  /** Whether the pointer snaps to ends, middles and centres. */
  snapping?: boolean;
}

interface Sheet {
  canvas: HTMLCanvasElement;
  view: View;
  list: DisplayList;
  /** How many of the list's items have been drawn so far. */
  drawn: number;
}

/** Returns the next undrawn items, up to the cost of drawing `count` ordinary ones. */
function nextItems({ list: { items }, view, drawn }: Sheet, count: number): Item[] {
  let end = drawn;
  for (let cost = 0; cost < count && end < items.length; end++)
    cost += isSpeck(items[end]!, view.scale) ? SPECK_COST : 1;
  return items.slice(drawn, end);
}

/** The drawing viewer. It pans and zooms by moving the last finished picture, while the next is drawn a part at a time. */
export class Viewer {
  onClick: (click: Click) => void = () => {};
  onRightClick: () => void = () => {};
  onPoint: (point: Point) => void = () => {};
  readonly #canvas: HTMLCanvasElement;
  #list = NOTHING;
  #selected: Item[] = [];
  #marks: Marks = { handles: [], points: [] };
  #pointer: { at: Point; isSnapped: boolean } | undefined;
  #view: View = { width: 1, height: 1, center: [0, 0], scale: 1 };
  #finished: Sheet | undefined;
  #unfinished: Sheet | undefined;
  #spare = document.createElement("canvas");
  #frame = 0;

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
    this.#resize();
    new ResizeObserver(() => this.#resize()).observe(canvas);
    let dragged = 0;
    canvas.addEventListener("pointerdown", (event) => {
      dragged = 0;
      canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener("pointermove", (event) => {
      const { buttons, movementX, movementY } = event;
      if (!buttons) {
        this.onPoint(this.#aim(event));
        return;
      }
      dragged += Math.hypot(movementX, movementY);
      this.pan(movementX, movementY);
    });
    canvas.addEventListener("click", (event) => {
      if (dragged < CLICK_RADIUS) this.onClick(this.#clickAt(event));
    });
    canvas.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      if (dragged < CLICK_RADIUS) this.onRightClick();
    });
    // The default is prevented, so that a prompt keeps the keyboard and the middle button does not start scrolling.
    canvas.addEventListener("mousedown", (event) => event.preventDefault());
    canvas.addEventListener("auxclick", ({ button, detail }) => {
      if (button === 1 && detail === 2) this.fit();
    });
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      const notches = event.deltaMode ? Math.sign(event.deltaY) : Math.max(-2, Math.min(2, event.deltaY / WHEEL_NOTCH));
      this.zoom(0.8 ** notches, this.#pointAt(event));
    });
  }

  /** Shows a display list, or nothing while the drawing is loading. */
  show(list = NOTHING): void {
    if (list === this.#list) return;
    this.#list = list;
    this.#unfinished = undefined;
    this.mark(this.#marks);
  }

  mark(marks: Marks): void {
    this.#marks = marks;
    const handles = new Set(marks.handles);
    const own = handles.size ? this.#list.items.filter((item) => handles.has(item.handle)) : [];
    this.#selected = own.map((item) => ({ ...item, ink: SELECTED_INK }));
    this.#schedule();
  }

  fit(area: Extents = extentsOf(this.#list.items) ?? [0, 0, 420, 297], margin = 0.06): void {
    this.#look(viewOf(area, this.#view.width, this.#view.height, margin));
  }

  /** Pans the view by a distance in CSS pixels. */
  pan(dx: number, dy: number): void {
    const { center, scale } = this.#view;
    this.#look({ center: [center[0] - (dx * devicePixelRatio) / scale, center[1] + (dy * devicePixelRatio) / scale] });
  }

  zoom(factor: number, [x, y] = this.#view.center): void {
    const { center, scale } = this.#view;
    this.#look({ scale: scale * factor, center: [x + (center[0] - x) / factor, y + (center[1] - y) / factor] });
  }

  #pointAt({ offsetX, offsetY }: MouseEvent): [number, number] {
    const [left, , , top] = windowOf(this.#view);
    const unit = devicePixelRatio / this.#view.scale;
    return [left + offsetX * unit, top - offsetY * unit];
  }

  #clickAt(event: MouseEvent): Click {
    const unit = devicePixelRatio / this.#view.scale;
    return {
      point: this.#pointAt(event),
      pickReach: CLICK_RADIUS * unit,
      snapReach: event.altKey ? 0 : SNAP_RADIUS * unit,
    };
  }

  /** Returns the point that a click would give, after snapping. */
  #aim(event: MouseEvent): Point {
    const { point, snapReach } = this.#clickAt(event);
    const snapped = this.#marks.snapping && snapReach > 0 ? snapAt(this.#list.items, point, snapReach) : undefined;
    if (snapped || this.#pointer?.isSnapped || this.#marks.band) this.#schedule();
    this.#pointer = { at: snapped ?? point, isSnapped: snapped !== undefined };
    return this.#pointer.at;
  }

  #drawMarks(context: CanvasRenderingContext2D): void {
    const [[left, , , top], size] = [windowOf(this.#view), 6 * devicePixelRatio];
    const onScreen = ([x, y]: Point): Point => [(x - left) * this.#view.scale, (top - y) * this.#view.scale];
    const { points, band, snapping } = this.#marks;
    Object.assign(context, { globalAlpha: 1, strokeStyle: MARK_COLOR, lineWidth: 2 * devicePixelRatio });
    context.setLineDash([]);
    for (const [x, y] of points.map(onScreen)) {
      context.stroke(
        new Path2D(`M${x - size} ${y - size}l${2 * size} ${2 * size}m0 ${-2 * size}l${-2 * size} ${2 * size}`),
      );
    }
    if (!this.#pointer) return;
    const [x, y] = onScreen(this.#pointer.at);
    if (snapping && this.#pointer.isSnapped) context.strokeRect(x - size, y - size, 2 * size, 2 * size);
    if (!band) return;
    const [fromX, fromY] = onScreen(band.from);
    context.lineWidth = devicePixelRatio;
    context.setLineDash([size, size]);
    context.stroke(new Path2D(band.isBox ? `M${fromX} ${fromY}H${x}V${y}H${fromX}Z` : `M${fromX} ${fromY}L${x} ${y}`));
  }

  #resize(): void {
    const [width, height] = [this.#canvas.clientWidth, this.#canvas.clientHeight].map((side) =>
      Math.max(1, Math.round(side * devicePixelRatio)),
    ) as [number, number];
    Object.assign(this.#canvas, { width, height });
    const old = this.#view;
    this.#look({ width, height, scale: old.scale * Math.sqrt((width * height) / (old.width * old.height)) });
  }

  #look(change: Partial<View>): void {
    this.#view = { ...this.#view, ...change };
    this.#schedule();
  }

  #schedule(): void {
    this.#canvas.ariaBusy = "true";
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#drawFrame();
    });
  }

  #paint(canvas: HTMLCanvasElement, items: Item[], view: View): void {
    const look = { background: DARK, perMillimetre: 3.8 * devicePixelRatio, thinnest: devicePixelRatio };
    const context = canvas.getContext("2d")!;
    const surface = canvasSurface(context, Path2D);
    paintWithSpecks(context, items, view, (part) => paint({ ...this.#list, items: part }, view, look, surface));
  }

  #isCurrent(): boolean {
    return this.#finished?.view === this.#view && this.#finished.list === this.#list;
  }

  #drawMore(): void {
    const { width, height } = this.#view;
    this.#unfinished ??= {
      canvas: Object.assign(this.#spare, { width, height }),
      view: this.#view,
      list: this.#list,
      drawn: 0,
    };
    const sheet = this.#unfinished;
    const items = nextItems(sheet, this.#finished?.list === sheet.list ? ITEMS_PER_FRAME : ITEMS_PER_FIRST_FRAME);
    this.#paint(sheet.canvas, items, sheet.view);
    sheet.drawn += items.length;
    if (sheet.drawn < sheet.list.items.length) return;
    this.#spare = this.#finished?.canvas ?? document.createElement("canvas");
    [this.#finished, this.#unfinished] = [sheet, undefined];
  }

  #drawFrame(): void {
    if (!this.#isCurrent()) this.#drawMore();
    const { width, height, scale } = this.#view;
    const context = this.#canvas.getContext("2d")!;
    context.globalAlpha = 1;
    context.fillStyle = cssColor(DARK);
    context.fillRect(0, 0, width, height);
    const sheet = this.#finished?.list === this.#list ? this.#finished : this.#unfinished!;
    const [[left, , , top], [x1, y1, x2, y2]] = [windowOf(this.#view), windowOf(sheet.view)];
    context.drawImage(sheet.canvas, (x1 - left) * scale, (top - y2) * scale, (x2 - x1) * scale, (y2 - y1) * scale);
    this.#paint(this.#canvas, this.#selected, this.#view);
    this.#drawMarks(context);
    if (!this.#isCurrent()) this.#schedule();
    else this.#canvas.ariaBusy = String(this.#list === NOTHING);
  }
}
