import { TextCodec } from "../../text-codec.ts";
import { R2000 } from "../../versions.ts";

/** `$DWGCODEPAGE` for each number that a file header can hold. */
const NAMES = `UNDEFINED ASCII ISO8859-1 ISO8859-2 ISO8859-3 ISO8859-4 ISO8859-5 ISO8859-6 ISO8859-7 ISO8859-8 ISO8859-9
DOS437 DOS850 DOS852 DOS855 DOS857 DOS860 DOS861 DOS863 DOS864 DOS865 DOS869 DOS932 MACINTOSH BIG5 KSC5601 JOHAB DOS866
ANSI_1250 ANSI_1251 ANSI_1252 GB2312 ANSI_1253 ANSI_1254 ANSI_1255 ANSI_1256 ANSI_1257 ANSI_874 ANSI_932 ANSI_936
ANSI_949 ANSI_950 ANSI_1361 ANSI_1200 ANSI_1258`.split(/\s/);
const WESTERN = "ANSI_1252";

/** A text as it is stored may end with a zero, which is no part of it. */
export function withoutClosingZero(stored: string): string {
  const end = stored.indexOf("\0");
  return end < 0 ? stored : stored.slice(0, end);
}

/** How a file from before 2007 stores text. A character that the code page lacks is stored as `\U+XXXX`. */
export class CodePage {
  /** As the file header has it. */
  readonly number: number;
  /** As `$DWGCODEPAGE` has it. */
  readonly name: string;
  private readonly codec: TextCodec;

  constructor(number: number) {
    this.number = number;
    this.name = (number > 0 && NAMES[number]) || WESTERN;
    this.codec = new TextCodec(R2000, this.name);
  }

  static named(name: string): CodePage {
    const number = NAMES.indexOf(name.trim().toUpperCase());
    return new CodePage(number > 0 ? number : NAMES.indexOf(WESTERN));
  }

  /** From what `BitReader.byteText` gives. */
  decode(stored: string): string {
    return this.codec.decode(withoutClosingZero(stored));
  }

  /** For `BitWriter.byteText`, without a closing zero. */
  encode(text: string): string {
    return this.codec.encode(text);
  }
}
