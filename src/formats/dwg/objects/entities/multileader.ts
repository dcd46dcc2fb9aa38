// The DWG layouts of MULTILEADER (20.4.48), its context of leaders and content (20.4.86), and its style (20.4.87).
import type { Tags } from "../../../tags.ts";
import { BL } from "../filer/bit-codes.ts";
import { fields, list, times, values } from "../filer/fields.ts";
import type { Filer } from "../filer/filer.ts";
import { entity, object } from "../layout.ts";

const LINE_OVERRIDES = `leader type BS 170=1, color CMC 92=0, linetype H 340, lineweight BL 171=-2, arrow size BD 40,
  arrow block H 341, override flags BL 93`;

function leaderLine(filer: Filer): void {
  fields(filer, "304=LEADER_LINE{");
  values(filer, "points BL", "point 3BD 10");
  const lineBreak = () => {
    fields(filer, "segment BL 90");
    list(filer, "gaps BL", "start 3BD 11, end 3BD 12", { start: 11 });
  };
  list(filer, "breaks BL", lineBreak, { start: 90 });
  fields(filer, "index BL 91");
  if (filer.release < 2010) filer.lacks(93, 0);
  else {
    // A leader line's override fields get tags only if it overrides any of them.
    const kept = filer.recall<Tags>("line overrides");
    const overrides = filer.aside(() => fields(filer, LINE_OVERRIDES), filer.peek(93) === undefined ? kept : undefined);
    const overridden = overrides.at(-1)?.[1];
    if (overridden) filer.showAll(overrides);
    filer.remember("line overrides", overridden ? [] : overrides);
  }
  fields(filer, "305=}");
}

function leaderRoot(filer: Filer): void {
  const lines: Tags[] = [];
  while (filer.peek(304) !== undefined) lines.push(filer.takeSection(304, 305));
  fields(filer, "302=LEADER{, is valid B 290=1, has direction B 291=1, connection 3BD 10, direction 3BD 11=1/0/0");
  list(filer, "breaks BL", "start 3BD 12, end 3BD 13", { start: 12 });
  fields(filer, "index BL 90, landing distance BD 40");
  filer.repeat(filer.store(BL, lines.length), (index) =>
    filer.showAll(filer.aside(() => leaderLine(filer), lines[index])),
  );
  fields(filer, "2010+ attachment direction BS 271, 303=}");
}

/** Reads or writes a multileader's top and bottom attachments. The top one comes first in a DWG, and last in a DXF. */
function verticalAttachments(filer: Filer): void {
  const both = () => fields(filer, "2010+ top attachment BS 273=9, 2010+ bottom attachment BS 272=9");
  filer.showAll(filer.aside(both).toReversed());
}

function textContent(filer: Filer): void {
  fields(
    filer,
    `text TV 304, normal 3BD 11=0/0/1, text style H 340, location 3BD 12, direction 3BD 13=1/0/0, rotation BD 42,
     width BD 43, height BD 44, spacing factor BD 45=1, spacing style BS 170=1, color CMC 90, alignment BS 171=1,
     flow direction BS 172=5, background color CMC 91, background scale BD 141, transparency BL 92, is filled B 291,
     is masked B 292, column type BS 173, automatic height B 293, column width BD 142, gutter BD 143, flow reversed B 294`,
  );
  values(filer, "column sizes BL", "column size BD 144");
  fields(filer, "breaks words B 295, unknown B, 296=0");
}

function blockContent(filer: Filer): void {
  fields(
    filer,
    "block H4 341, normal 3BD 14=0/0/1, location 3BD 15, scale 3BD 16=1/1/1, rotation BD 46, color CMC 93=0",
  );
  times(filer, 16, "matrix element BD 47");
}

/** Reads or writes a multileader's context. Its leaders come first in a DWG, and last in a DXF. */
function contextData(filer: Filer): void {
  const roots: Tags[] = [];
  while (filer.peek(302) !== undefined) roots.push(filer.takeSection(302, 303));
  const leaders = filer.aside(() => {
    filer.repeat(filer.store(BL, roots.length), (index) =>
      filer.showAll(filer.aside(() => leaderRoot(filer), roots[index])),
    );
  });
  const hasText = fields(
    filer,
    `300=CONTEXT_DATA{, scale BD 40=1, content base 3BD 10, text height BD 41, arrow size BD 140, landing gap BD 145,
     left attachment BS 174=1, right attachment BS 175=1, text alignment BS 176, attachment type BS 177, has text B 290`,
  );
  if (hasText) textContent(filer);
  else if (fields(filer, "has block B 296")) blockContent(filer);
  fields(filer, "base point 3BD 110, base direction 3BD 111=1/0/0, base vertical 3BD 112=0/1/0, is reversed B 297");
  filer.showAll(leaders);
  verticalAttachments(filer);
  fields(filer, "301=}");
}

export function multileaderContext(filer: Filer): void {
  filer.within({ start: 300, end: 301 }, () => contextData(filer));
}

const multileader = entity("MULTILEADER", {}, (filer) => {
  fields(filer, "AcDbMLeader, 2010+ version BS 270=2");
  multileaderContext(filer);
  fields(
    filer,
    `style H 340, override flags BL 90, leader type BS 170=1, leader color CMC 91=0, linetype H 341, lineweight BL 171=-2,
     has landing B 290=1, has dogleg B 291=1, landing distance BD 41, arrow block H 342?, arrow size BD 42,
     content type BS 172=2, text style H 343, left attachment BS 173=1, right attachment BS 95=1, text angle BS 174=1,
     text alignment BS 175, text color CMC 92=0, has frame B 292, block H 344?, block color CMC 93=0,
     block scale 3BD 10=1/1/1, block rotation BD 43, block attachment BS 176, is annotative B 293`,
  );
  if (filer.release < 2010) list(filer, "arrowheads BL", "index BL 94, arrow block H 345", { start: 94 });
  list(filer, "block labels BL", "definition H 330, index BS 177, width BD 44, text TV 302", { start: 330 });
  fields(
    filer,
    `text runs backward B 294, editor alignment BS 178, justification BS 179=1, scale BD 45=1,
     2010+ attachment direction BS 271`,
  );
  verticalAttachments(filer);
  fields(filer, "2013+ extends to text B 295");
});

const style = object("MLEADERSTYLE", {}, (filer) => {
  filer.subclass("AcDbMLeaderStyle");
  filer.order("179 170 295 296 143");
  fields(
    filer,
    `2010+ version BS 179=2, content type BS 170=2, drawing order BS 171=1, leader order BS 172,
   most points BL 90=2, first angle BD 40, second angle BD 41, leader type BS 173=1, leader color CMC 91=0,
   linetype H 340, lineweight BL 92=-2, has landing B 290=1, landing gap BD 42, has dogleg B 291=1,
   landing distance BD 43, description TV 3, arrow block H 341?, arrow size BD 44, default text TV 300,
   text style H 342, left attachment BS 174=1, right attachment BS 178=1, text angle BS 175=1, text alignment BS 176,
   text color CMC 93=0, text height BD 45, has frame B 292, always left B 297, align space BD 46, block H 343?,
   block color CMC 94=0, x scale BD 47=1, y scale BD 49=1, z scale BD 140=1, scales block B 293=1,
   block rotation BD 141, rotates block B 294=1, block connection BS 177, scale BD 142=1, is annotative B 296,
   is changed B 295, break size BD 143, 2010+ attachment direction BS 271`,
  );
  verticalAttachments(filer);
  fields(filer, "2013+ extends to text B 298~");
  // A second group 272 is dropped, since some programs write one in place of 273.
  filer.ignore(272);
});

export const MULTILEADERS = [multileader, style];
