// Helpers that define ActiveX properties stored in one group of a record, or in one bit of it.

import { messages } from "../../base/messages/messages.ts";
import { numberTag, pointTag, stringTag, subclassTags, type Tags, type TagValue, withTag } from "../../formats/tags.ts";
import { real } from "../../lisp/values.ts";
import { invalidInput, property } from "./com/com.ts";
import { boolean, double, flatPoint, integer, text } from "./com/readers.ts";
import { comBool, doubles } from "./com/variant.ts";
import { type RecordSelf, storeTags } from "./record.ts";

export function storedIn(subclass: string) {
  const tags = ({ record }: RecordSelf): Tags => subclassTags(record.tags, subclass);
  const write = (self: RecordSelf, ...changes: [code: number, value: TagValue][]): void => {
    const changed = changes.reduce((all, [code, value]) => withTag(all, code, value, subclass), self.record.tags);
    storeTags(self, changed);
  };
  const setBit = (self: RecordSelf, code: number, mask: number, on: boolean): void =>
    write(self, [code, (numberTag(tags(self), code) & ~mask) | (on ? mask : 0)]);
  return {
    tags,
    write,
    setBit,
    bit: (code: number, mask = 1) =>
      property(
        boolean,
        (self: RecordSelf) => comBool((numberTag(tags(self), code) & mask) !== 0),
        (self, on) => setBit(self, code, mask, on),
      ),
    number: (code: number) =>
      property(
        double,
        (self: RecordSelf) => real(numberTag(tags(self), code)),
        (self, value) => write(self, [code, value]),
      ),
    whole: (code: number, least: number, most: number) =>
      property(
        integer,
        (self: RecordSelf) => numberTag(tags(self), code),
        (self, value) => {
          if (value < least || value > most) throw invalidInput(messages().activex.range(least, most));
          write(self, [code, value]);
        },
      ),
    string: (code: number) =>
      property(
        text,
        (self: RecordSelf) => stringTag(tags(self), code),
        (self, value) => write(self, [code, value]),
      ),
    flatPoint: (code: number) =>
      property(
        flatPoint,
        (self: RecordSelf) => doubles(pointTag(tags(self), code).slice(0, 2)),
        (self, [x, y]) => write(self, [code, [x, y]]),
      ),
  };
}
