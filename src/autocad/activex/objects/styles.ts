// Implements IAcadTableStyle and IAcadMLeaderStyle. Editing a style in use is unsupported here, since nothing redraws its users.
import { Unsupported } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import { ROW_TYPES } from "../../../drawing/grids/grid.ts";
import { extensionDictionary } from "../../../drawing/structure/dictionaries.ts";
import { stringTag, type Tag, type TagValue, tagValues } from "../../../formats/tags.ts";
import { real, type Value } from "../../../lisp/values.ts";
import {
  type Action,
  edit,
  invalidInput,
  type Member,
  type Members,
  method,
  property,
  type Reader,
} from "../com/com.ts";
import { integer } from "../com/readers.ts";
import { alignment, size, textStyle } from "../entities/grids.ts";
import type { RecordSelf } from "../record.ts";
import { storedIn } from "../stored.ts";
import { keyedMembers } from "./dictionaries.ts";

function requireUnused({ drawing, record }: RecordSelf): void {
  const [type, code] = record.type === "TABLESTYLE" ? ["ACAD_TABLE", 342] : ["MULTILEADER", 340];
  const uses = drawing
    .records()
    .some((other) => other.type === type && tagValues(other.tags, code).includes(record.handle));
  if (uses) throw new Unsupported(messages().activex.styleInUse(record.type));
}

function whileUnused(members: Members<RecordSelf>): Members<RecordSelf> {
  const guarded = (member: Member<RecordSelf>): Member<RecordSelf> =>
    Object.fromEntries(
      Object.entries(member).map(([access, action]: [string, Action<RecordSelf>]) => {
        const run = (self: RecordSelf, ...args: never[]) => {
          if (action.edits) requireUnused(self);
          return action.run(self, ...args);
        };
        return [access, { ...action, run }];
      }),
    );
  const all = Object.entries({ ...members, Delete: keyedMembers().Delete! });
  return { ...keyedMembers(), ...Object.fromEntries(all.map(([name, member]) => [name, guarded(member)])) };
}

/** Defines the methods for one format of a table style, which stores it for data, title and header rows in turn. */
function rowFormat<Type extends TagValue>(
  name: string,
  code: number,
  reader: Reader<Type>,
  toLisp: (value: never) => Value,
): Members<RecordSelf> {
  return {
    [`Get${name}`]: method([integer], ({ record }: RecordSelf, type) => {
      if (!Object.values<number>(ROW_TYPES).includes(type)) throw invalidInput(messages().activex.rowConstant);
      return toLisp(tagValues(record.tags, code)[Math.log2(type)] as never);
    }),
    [`Set${name}`]: edit([integer, reader], ({ drawing, record }: RecordSelf, types, value) => {
      if (extensionDictionary(drawing, record)) throw new Unsupported(messages().activex.cellStyles);
      let row = 0;
      const changed = (tag: Tag): Tag => (tag[0] === code && types & (1 << row++) ? [code, value] : tag);
      drawing.update(record, record.tags.map(changed));
    }),
  };
}

export function tableStyleMembers(): Members<RecordSelf> {
  const { number, string } = storedIn("AcDbTableStyle");
  return whileUnused({
    ...rowFormat("TextHeight", 140, size, real),
    ...rowFormat("TextStyle", 7, textStyle, String),
    ...rowFormat("Alignment", 170, alignment, Number),
    Description: string(3),
    HorzCellMargin: number(40),
    VertCellMargin: number(41),
  });
}

export function multileaderStyleMembers(): Members<RecordSelf> {
  const { tags, write, bit, number, whole, string } = storedIn("AcDbMLeaderStyle");
  return whileUnused({
    Description: string(3),
    ContentType: whole(170, 0, 2),
    LeaderLineType: whole(173, 0, 2),
    MaxLeaderSegmentsPoints: whole(90, 0, 32_767),
    EnableLanding: bit(290),
    EnableDogleg: bit(291),
    EnableFrameText: bit(292),
    LandingGap: number(42),
    DoglegLength: number(43),
    ArrowSize: number(44),
    TextHeight: number(45),
    AlignSpace: number(46),
    ScaleFactor: number(142),
    BreakSize: number(143),
    TextStyle: property(
      textStyle,
      (self) => self.drawing.record(stringTag(tags(self), 342, "0"))?.name ?? "",
      (self, name) => write(self, [342, self.drawing.tableEntry("STYLE", name)!.handle]),
    ),
  });
}
