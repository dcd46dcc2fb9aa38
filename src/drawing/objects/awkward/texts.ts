// Other ways to store the same TEXT or MTEXT. The verifier tries routines on each.
import { pointTag } from "../../../formats/tags.ts";
import { add, subtract, type Vec3 } from "../../../geometry/vector.ts";
import type { Drawing, DrawingRecord } from "../../drawing.ts";
import { getProp, setProps } from "../access.ts";
import { redraw } from "../capabilities.ts";
import type { AwkwardForm, StoredWay } from "./form.ts";

const FACE_DOWN: Vec3 = [0, 0, -1];

/** Gives an entity a normal of -Z, and keeps its place in the world. With the same stored values it looks mirrored. */
export function turnFaceDown(drawing: Drawing, record: DrawingRecord): boolean {
  if ((getProp(drawing, record, "normal") as Vec3)[2] !== 1) return false;
  const across = ([x, y, z]: Vec3): Vec3 => [0 - x, y, 0 - z];
  const tags = record.tags.map((tag) =>
    tag[0] === 10 || tag[0] === 11 ? ([tag[0], across(pointTag([tag], tag[0]))] as const) : tag,
  );
  drawing.update(record, tags);
  setProps(drawing, record, { normal: FACE_DOWN });
  return true;
}

function flipped(keepsLook: boolean): StoredWay["store"] {
  return (drawing, record) => {
    const [rotation, backward] = [Number(getProp(drawing, record, "rotation")), getProp(drawing, record, "backward")];
    if (!turnFaceDown(drawing, record)) return undefined;
    if (keepsLook) setProps(drawing, record, { rotation: (360 - rotation) % 360, backward: !backward });
    return undefined;
  };
}

export const TEXT_FACING_DOWN: AwkwardForm = {
  name: "mirrored-plane",
  props: ["normal", "backward"],
  ways: [{ store: flipped(true) }, { store: flipped(false), ignores: ["direction"] }],
};

function justified(alignment: string, keepsLook: boolean): StoredWay {
  return {
    ignores: ["alignment"],
    store(drawing, record) {
      if (getProp(drawing, record, "alignment") !== "Left") return undefined;
      const [before, start] = [record.tags, getProp(drawing, record, "position") as Vec3];
      setProps(drawing, record, { alignment });
      redraw(drawing, record, before);
      const drift = subtract(start, getProp(drawing, record, "insertionPoint") as Vec3);
      if (keepsLook) setProps(drawing, record, { position: add(start, drift) });
      return undefined;
    },
  };
}

/** Stores text as justified, so that group 11 places it, not 10. TopLeft catches code that tests only group 72, which stays 0. */
export const JUSTIFIED_TEXTS: readonly AwkwardForm[] = ["MiddleCenter", "TopLeft"].map((alignment) => ({
  name: "justified-text",
  props: ["alignment"],
  ways: [justified(alignment, false), justified(alignment, true)],
}));

const rewritten = (change: (content: string, height: number) => Record<string, unknown>): StoredWay => ({
  store(drawing, record) {
    const [content, height] = [getProp(drawing, record, "text"), getProp(drawing, record, "height")];
    setProps(drawing, record, change(String(content), Number(height)));
  },
});

/** Wraps words in MTEXT formatting codes, even in the middle of a phrase, as AutoCAD's editor does. */
export const TEXT_CODES: AwkwardForm = {
  name: "text-codes",
  props: [],
  ways: [
    rewritten((content) => ({
      text: `\\pxql;{\\fArial|b0|i0|c0|p34;${/[\\{]/.test(content.replaceAll("\\P", "")) ? content : content.replaceAll(" ", " \\C256;")}}`,
    })),
  ],
};

/** Changes the case of symbol codes in text, since %%p and %%P mean the same. */
export const SIGN_CASE: AwkwardForm = {
  name: "text-codes",
  props: [],
  ways: [rewritten((content) => (/%%[cdp]/i.test(content) ? { text: content.replace(/%%[cdp]/gi, otherCase) } : {}))],
};

const otherCase = (text: string): string => (text === text.toLowerCase() ? text.toUpperCase() : text.toLowerCase());

export const TEXT_HEIGHT_CODE: AwkwardForm = {
  name: "text-height-code",
  props: [],
  ways: [
    rewritten((content, height) =>
      content.includes("\\H") ? {} : { text: `{\\H${height};${content}}`, height: height / 2 },
    ),
  ],
};

/** Pads MTEXT past 250 characters with colour codes, so that group 1 holds only its end. A text that is a number is skipped. */
export const LONG_TEXT: AwkwardForm = {
  name: "long-text",
  props: [],
  ways: [rewritten((content) => (Number.isFinite(Number(content)) ? {} : { text: content + "\\C256;".repeat(45) }))],
};
