/** Entity types, with what a request calls them in English and in Chinese. */
const NOUNS: Readonly<Record<string, readonly [string, string]>> = {
  CIRCLE: ["circles?", "圆(?![弧心角])"],
  ARC: ["arcs?", "圆弧"],
  LINE: ["lines?", "直线"],
  LWPOLYLINE: ["polylines?", "多段线"],
  TEXT: ["texts?", "文字"],
  MTEXT: ["m?texts?", "文字"],
  INSERT: ["blocks?", "图?块"],
  DIMENSION: ["dimensions?", "尺寸"],
};

/** The types that the request wants every one of, as in "all red circles". */
export function typesWantedWhole(request: string): string[] {
  return Object.entries(NOUNS)
    .filter(([, [en, zh]]) =>
      new RegExp(`\\b(all|every|each) (the )?(\\w+ )?${en}\\b|(所有|全部|每)[^，。的]{0,3}的?${zh}`, "i").test(request),
    )
    .map(([type]) => type);
}
