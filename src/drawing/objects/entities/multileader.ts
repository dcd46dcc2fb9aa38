import { Unsupported } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import { numberTag, type Tag, type Tags } from "../../../formats/tags.ts";
import { angleOf } from "../../../geometry/vector.ts";
import type { Fonts } from "../../../text/fonts.ts";
import { multileaderAttributes, multileaderParts } from "../../multileaders/parts.ts";
import { contentEntity, readMultileader } from "../../multileaders/read.ts";
import { type BlockUse, type Figure, partFigures } from "../../shapes/figures.ts";
import { recordOf } from "../../shapes/parts.ts";
import type { Roles, TagMapper } from "../../shapes/tag-mapper.ts";
import { allTexts, blocksOf, textsOf } from "../capabilities.ts";
import { UnevenScaling, unsupportedExplode } from "../errors.ts";
import { subclass } from "../fields.ts";
import { entityType } from "../registry.ts";
import type { Subject, TextSlot } from "../types.ts";
import { shownAttributes } from "./attribute.ts";
import { isInsert } from "./insert.ts";

const MULTILEADER_ROLES: Readonly<Record<string, Roles>> = {
  "CONTEXT_DATA{": {
    10: "point",
    11: "direction",
    12: "point",
    13: "direction",
    14: "direction",
    15: "point",
    110: "point",
    111: "direction",
    112: "direction",
    40: "length",
    41: "length",
    43: "length",
    44: "length",
    140: "length",
    145: "length",
  },
  "LEADER{": { 10: "point", 11: "direction", 12: "point", 13: "point", 40: "length" },
  "LEADER_LINE{": { 10: "point", 11: "point", 12: "point" },
};

function transformedMultileader(tags: Tags, mapper: TagMapper): Tags {
  if (!mapper.plane.uniform) throw new UnevenScaling("MULTILEADER");
  const hasBlock = numberTag(tags, 296) === 1;
  if (mapper.plane.mirrored || (hasBlock && !mapper.isTranslation)) {
    throw new Unsupported(messages().drawing.mirroringMultileader);
  }
  const sections: string[] = [];
  let blockMatrixIndex = 0;
  return tags.map((tag): Tag => {
    const [code, value] = tag;
    if (code >= 300 && code <= 305 && String(value) in MULTILEADER_ROLES) sections.push(String(value));
    else if ((code === 301 || code === 303 || code === 305) && value === "}") sections.pop();
    if (sections.length === 1 && code === 42) return [code, (value as number) + angleOf(mapper.heading(0))];
    if (sections.length === 1 && code === 47) {
      const index = blockMatrixIndex++;
      return [code, (value as number) + (index % 4 === 3 ? (mapper.matrix.origin[index >> 2] ?? 0) : 0)];
    }
    return mapper.map([tag], MULTILEADER_ROLES[sections.at(-1) ?? ""] ?? {})[0]!;
  });
}

function blocks({ drawing, tags }: Subject): BlockUse[] {
  const content = contentEntity(drawing, readMultileader(tags).content);
  return content && isInsert(content) ? blocksOf(drawing, recordOf(content)) : [];
}

function figures(subject: Subject, fonts?: Fonts): Figure[] {
  const { drawing, tags } = subject;
  const attributes = shownAttributes(drawing, multileaderAttributes(drawing, tags));
  return [
    ...partFigures(multileaderParts(drawing, tags, fonts)),
    ...partFigures(attributes, blocks(subject)[0]?.matrix),
  ];
}

function texts({ drawing, record, tags }: Subject): TextSlot[] {
  const content = contentEntity(drawing, readMultileader(tags).content);
  const own = content && !isInsert(content) ? [content] : multileaderAttributes(drawing, tags);
  return own.flatMap((part) => textsOf(drawing, recordOf(part))).map((slot) => ({ ...slot, record }));
}

// Some programs call it MLEADER.
for (const dxf of ["MULTILEADER", "MLEADER"]) {
  entityType({
    dxf,
    name: "mleader",
    subclasses: [subclass("AcDbMLeader")],
    verbatim: true,
    madeFrom: "nothing",
    unlisted: dxf === "MLEADER",
    inWorld: true,
    isAnnotation: true,
    props: { text: allTexts() },
    blocks,
    figures,
    texts,
    transform: ({ tags }, mapper) => transformedMultileader(tags, mapper),
    explode: unsupportedExplode,
  });
}
