// Builds the HTML report that compares two issues: each changed sheet with its numbered clouds, and what each covers.

import { firstOf, groupBy, groupedBy, itemAt } from "../../base/lists.ts";
import { escapeMarkup } from "../../base/markup.ts";
import { currentLanguage, messages } from "../../base/messages/messages.ts";
import type { Drawing } from "../../drawing/drawing.ts";
import { typeNameOf } from "../../drawing/objects/index.ts";
import { MODEL_LAYOUT } from "../../drawing/structure/layouts.ts";
import { IDENTITY } from "../../geometry/matrix.ts";
import { clamp } from "../../geometry/vector.ts";
import { type Picture, type PictureOptions, pictureOf } from "../../render/capture.ts";
import { type DisplayList, type Extents, type Item, overlaps, unite } from "../../render/display-list.ts";
import { sizeOf } from "../../render/frames.ts";
import { DIFFERENCE_COLORS } from "../../render/output/difference-colors.ts";
import { cssColor, WHITE } from "../../render/output/paint.ts";
import { PathBuilder } from "../../render/scene/paths.ts";
import { sheetsOf } from "../../render/sheets.ts";
import { rounded, tally } from "../core/nodes.ts";
import { CHANGE_KINDS, type LayerChanges } from "./change-list.ts";
import { flatBox, type ListedCloud, type MarkedLayout, type Revision } from "./revision.ts";

/** One drawing's part of the report. */
export interface Section {
  file: string;
  status: string;
  html?: string | undefined;
}

/** Picture sizes in pixels: a whole sheet, the width that a sheet has in a close-up, and the smallest close-up. */
const PICTURE = { sheet: 1600, closeUp: 3200, least: 360 };
/** The most clouds of a sheet that get a close-up. Later ones are listed without pictures. */
const MOST_CLOSE_UPS = 30;
/** The rows of a table that are shown at once. The rest are folded away. */
const OPEN_ROWS = 15;
const SHOWN_NAMES = 6;
const LONGEST_VALUE = 80;

const STYLE = `body{font:15px system-ui;max-width:100em;margin:2em auto;padding:0 1em}h2{border-top:2px solid;padding-top:1em}
table{border-collapse:collapse;margin:.6em 0}td,th{padding:.15em 1.5em .15em 0;text-align:left;vertical-align:top;white-space:pre-line;border-bottom:1px solid #ddd}
figure{display:inline-block;position:relative;margin:0 .5em .5em 0}img{display:block;max-width:100%}
figure a{position:absolute;transform:translate(-50%,-50%);padding:0 .4em;border-radius:1em;background:#fff;color:#000;font-weight:bold;text-decoration:none}
i{display:inline-block;width:.8em;height:.8em;margin:0 .3em 0 1em}`;

const image = ({ bytes, mimeType }: Picture): string =>
  `<img alt="" src="data:${mimeType};base64,${bytes.toString("base64")}">`;

function table(header: readonly string[], rows: readonly (readonly unknown[])[]): string {
  const row = (tag: string, cells: readonly unknown[]): string =>
    `<tr>${cells.map((cell) => `<${tag}>${escapeMarkup(String(cell ?? ""))}`).join("")}`;
  const whole = (own: typeof rows): string =>
    own.length > 0 ? `<table>${row("th", header)}${own.map((cells) => row("td", cells)).join("")}</table>` : "";
  const rest = rows.slice(OPEN_ROWS);
  const more = `<details><summary>${messages().sets.revisions.more(rest.length)}</summary>${whole(rest)}</details>`;
  return whole(rows.slice(0, OPEN_ROWS)) + (rest.length > 0 ? more : "");
}

const someOf = (names: readonly string[]): string =>
  [...names.slice(0, SHOWN_NAMES), ...(names.length > SHOWN_NAMES ? ["…"] : [])].join(", ");

function withClouds(list: DisplayList, clouds: readonly ListedCloud[]): DisplayList {
  const ink = { color: WHITE, weight: 0.4 };
  const items = clouds.map(({ curve, box }): Item => {
    const { path } = new PathBuilder(IDENTITY).curve(curve);
    return { kind: "stroke", path, handle: "", layer: "", ink, box: flatBox(box) };
  });
  return { ...list, items: [...list.items, ...items] };
}

function closeUps({ old, current }: MarkedLayout, cloud: ListedCloud, sheet: Extents): string {
  const words = messages().sets.revisions;
  const [box, side] = [flatBox(cloud.box), Math.max(...sizeOf(sheet))];
  const margin = side / 50;
  const window: Extents = [box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin];
  const [width, height] = sizeOf(window);
  const pixels = (PICTURE.closeUp * Math.max(width, height)) / side;
  const longer = clamp(pixels, PICTURE.least, PICTURE.sheet);
  const options: PictureOptions = { format: "jpeg", window, [width > height ? "width" : "height"]: longer };
  const figure = (caption: string, list: DisplayList): string =>
    `<figure><figcaption>${caption}</figcaption>${image(pictureOf(withClouds(list, [cloud]), options))}</figure>`;
  return figure(words.old, old) + figure(words.current, current);
}

function listOf({ texts, layers }: ListedCloud): string {
  const words = messages().sets.revisions;
  const textRows = groupBy(texts, (text) => JSON.stringify(text)).map((all) => {
    const { moved, was = moved, now = moved } = firstOf(all);
    return [was, now, [moved && words.moved, all.length > 1 && `× ${all.length}`].filter(Boolean).join(" ")];
  });
  const counts = (own: LayerChanges) => CHANGE_KINDS.map((kind) => own[kind]);
  const layerRows = layers.map((own) => [own.layer, ...counts(own), someOf(own.types), someOf(own.props)]);
  const layerHeader = [words.layer, ...CHANGE_KINDS.map((kind) => words.kinds[kind]), words.types, words.props];
  return table([words.oldText, words.newText, ""], textRows) + table(layerHeader, layerRows);
}

interface ChangedSheet {
  name: string;
  /** The sheet's frame, if it is in model space. Otherwise the whole layout is shown. */
  frame?: Extents | undefined;
  clouds: ListedCloud[];
}

/** Groups clouds by sheet. Those of model space go with the frames that they lie on, or else with the whole model. */
function changedSheets(after: Drawing, layout: string, clouds: ListedCloud[], fontFolders: string[]): ChangedSheet[] {
  const sheets = layout === MODEL_LAYOUT ? sheetsOf(after, { from: "model", fontFolders }) : [];
  const frames = Array.from(sheets, ({ name, frame }) => ({ name, frame }));
  const onFrames = groupedBy(clouds, ({ box }) => frames.find(({ frame }) => frame && overlaps(frame, flatBox(box))));
  return [...frames, undefined].flatMap((frame) => {
    const own = onFrames.get(frame);
    return own ? { name: layout, ...frame, clouds: own } : [];
  });
}

function sheetPart(marked: MarkedLayout, { name, frame, clouds }: ChangedSheet, id: string): string[] {
  const words = messages().sets.revisions;
  const list = withClouds(marked.current, clouds);
  const boxes = clouds.map(({ box }) => flatBox(box));
  const picture = pictureOf(list, { format: "jpeg", window: frame && boxes.reduce(unite, frame) });
  const [left, , , top] = picture.window;
  const [width, height] = sizeOf(picture.window);
  const percent = (share: number): string => `${(100 * clamp(share, 0.01, 0.99)).toFixed(1)}%`;
  const labels = clouds.map(({ number, curve, box }) => {
    const [x, y] = curve.kind === "polyline" ? itemAt(curve.vertices, 0).point : box.min;
    const place = `left:${percent((x - left) / width)};top:${percent((top - y) / height)}`;
    return `<a href="#${id}-${number}" style="${place}">${number}</a>`;
  });
  return [
    `<h3>${escapeMarkup(name)}</h3><figure>${image(picture)}${labels.join("")}</figure>`,
    ...clouds.flatMap((cloud, at) => [
      `<h4 id="${id}-${cloud.number}">${words.cloud(cloud.number)}</h4>`,
      at < MOST_CLOSE_UPS ? closeUps(marked, cloud, picture.window) : "",
      listOf(cloud),
    ]),
  ];
}

/** Reports the differences that have no cloud: layers, styles, blocks and settings, and a count of unseen entity changes. */
function uncloudedPart({ before, after, unclouded }: Revision): string[] {
  const words = messages().sets.revisions;
  const shown = (value: unknown): string => String(rounded(value) ?? "").slice(0, LONGEST_VALUE);
  const all = unclouded.flatMap(({ action, props, ...sides }) => {
    const [drawing, record] = sides.after ? [after, sides.after] : [before, sides.before];
    return record ? { action, props, record, isNamed: !drawing.blockOf(record) && record.type !== "XRECORD" } : [];
  });
  const named = all.filter(({ isNamed }) => isNamed);
  const unseen = all.filter(({ isNamed }) => !isNamed).map(({ record }) => typeNameOf(record));
  const rows = named.map(({ action, props, record }) => [
    typeNameOf(record),
    record.name || record.handle,
    action === "modify"
      ? props.map((prop) => `${prop.name}: ${shown(prop.before)} → ${shown(prop.after)}`).join("; ")
      : words.kinds[action === "add" ? "added" : "removed"],
  ]);
  const tables = [table([words.type, words.name, ""], rows), table([words.unseen, ""], Object.entries(tally(unseen)))];
  if (all.length === 0) return [];
  return [`<details><summary>${words.notClouded(all.length)}</summary>`, ...tables, "</details>"];
}

/** Builds one drawing's HTML. `id` sets its anchors apart from those of the other drawings. */
export function revisionHtml(revision: Revision, id: string, fontFolders: string[]): string {
  const parts = [...groupedBy(revision.clouds, ({ layout }) => layout)].flatMap(([layout, clouds]) => {
    const marked = revision.marked(layout, fontFolders);
    return changedSheets(revision.after, layout, clouds, fontFolders).flatMap((sheet) => sheetPart(marked, sheet, id));
  });
  return [...parts, ...uncloudedPart(revision)].join("\n");
}

export function reportOf(sections: readonly Section[], issues: readonly string[], ignored: readonly string[]): string {
  const words = messages().sets.revisions;
  const legend = (["added", "removed", "modified", "former", "restyled"] as const).map(
    (kind) => `<i style="background:${cssColor(DIFFERENCE_COLORS[kind])}"></i>${words.kinds[kind]}`,
  );
  const rows = sections.map(({ file, status, html }, at) => {
    const name = escapeMarkup(file);
    return `<tr><td>${html ? `<a href="#s${at}">${name}</a>` : name}<td>${escapeMarkup(status)}`;
  });
  return [
    `<!doctype html><html lang="${currentLanguage()}"><meta charset="utf-8"><title>${words.title}</title>`,
    `<style>${STYLE}</style><h1>${words.title}</h1><p>${escapeMarkup(issues.join(" → "))}</p>`,
    `<p>${ignored.length > 0 ? escapeMarkup(words.ignored(ignored.join(", "))) : ""}</p><table>`,
    ...rows,
    `</table><p>${legend.join("")}</p>`,
    ...sections.flatMap(({ file, html }, at) => (html ? [`<h2 id="s${at}">${escapeMarkup(file)}</h2>`, html] : [])),
  ].join("\n");
}
