import { TextCodec } from "../../text-codec.ts";
import { R2000 } from "../../versions.ts";

/** The `$DWGCODEPAGE` name for each code page number that a DWG's file header can hold. */
const NAMES = `UNDEFINED ASCII ISO8859-1 ISO8859-2 ISO8859-3 ISO8859-4 ISO8859-5 ISO8859-6 ISO8859-7 ISO8859-8 ISO8859-9
DOS437 DOS850 DOS852 DOS855 DOS857 DOS860 DOS861 DOS863 DOS864 DOS865 DOS869 DOS932 MACINTOSH BIG5 KSC5601 JOHAB DOS866
ANSI_1250 ANSI_1251 ANSI_1252 GB2312 ANSI_1253 ANSI_1254 ANSI_1255 ANSI_1256 ANSI_1257 ANSI_874 ANSI_932 ANSI_936
ANSI_949 ANSI_950 ANSI_1361 ANSI_1200 ANSI_1258`.split(/\s/);
const WESTERN = "ANSI_1252";

/** Removes the terminating zero that a stored text may have. */
export function withoutClosingZero(stored: string): string {
  const end = stored.indexOf("\0");
  return end < 0 ? stored : stored.slice(0, end);
}

/** The code page in which a DWG from before 2007 stores text. A character that it lacks is stored as `\U+XXXX`. */
export class CodePage {
  /** The code page's number in the DWG's file header. */
  readonly number: number;
  /** The code page's name, as in `$DWGCODEPAGE`. */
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

  /** Decodes the bytes that `BitReader.byteText` returns. */
  decode(stored: string): string {
    return this.codec.decode(withoutClosingZero(stored));
  }

  /** Encodes text for `BitWriter.byteText`, without a terminating zero. */
  encode(text: string): string {
    return this.codec.encode(text);
  }
}
