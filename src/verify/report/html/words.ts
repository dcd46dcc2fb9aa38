import type { Localized } from "../../../base/language.ts";

/** What the report page and the web workbench both say about pictures and code. */
export const PICTURE_WORDS = {
  en: {
    drawing: "Drawing",
    before: "Before",
    after: "After",
    difference: "Difference",
    added: "Added",
    removed: "Removed",
    modified: "Changed",
    former: "Was here",
    fit: "Show all",
    zoomToChanges: "Zoom to changes",
    hint: "Drag to pan. Scroll to zoom.",
    notDrawn: "Not drawn in full:",
    code: "Code",
    neverRan: "A branch that starts here never ran.",
  },
  zh: {
    drawing: "图形",
    before: "运行前",
    after: "运行后",
    difference: "差异",
    added: "新增",
    removed: "删除",
    modified: "修改",
    former: "原位置",
    fit: "显示全部",
    zoomToChanges: "缩放到改动",
    hint: "拖动平移，滚轮缩放。",
    notDrawn: "未完整显示：",
    code: "代码",
    neverRan: "从这一行开始的分支没有运行过。",
  },
} satisfies Localized<Record<string, string>>;

export type PictureWords = (typeof PICTURE_WORDS)["en"];
export const STAGES = ["before", "after", "difference"] as const;
export const CHANGE_KINDS = ["added", "modified", "former", "removed"] as const;
