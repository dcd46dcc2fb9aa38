// The library checks nothing: it reads a damaged file as far as it can, and can spend minutes on a nonsensical length.
import { acad, type Loose, wrap } from "./library.ts";

const DATA_PAGE = { checksumAt: 0x1c, mask: 0x4164536b };
/** The pages that list the other pages and the sections. */
const MAP_PAGE = { headerSize: 20, sizeAt: 8, checksumAt: 16 };
const OBJECT_SEED = 0xc0c1;
/** The library reads a little past the end of some sound sections. */
const OVERRUN_BYTES = 256;

const bufferOf = ({ buffer, byteOffset, length }: Uint8Array): Buffer => Buffer.from(buffer, byteOffset, length);

function requireChecksum(bytes: Buffer, start: number, size: number, seed: number, stored: number): void {
  if (size < 0 || start + size > bytes.length) throw new Error("a page runs past the end of the file");
  if (acad.DwgCheckSumCalculator.calculate(seed, bytes, start, size) !== stored >>> 0)
    throw new Error(`the page at byte ${start} fails its checksum`);
}

function requireSoundMap(bytes: Buffer, start: number): void {
  const header = Buffer.from(bytes.subarray(start - MAP_PAGE.headerSize, start));
  if (header.length < MAP_PAGE.headerSize) throw new Error("its list of pages is missing");
  const stored = header.readUInt32LE(MAP_PAGE.checksumAt);
  const seed = acad.DwgCheckSumCalculator.calculate(0, header.fill(0, MAP_PAGE.checksumAt), 0, header.length);
  requireChecksum(bytes, start, header.readInt32LE(MAP_PAGE.sizeAt), seed, stored);
}

/** Makes a reader throw at the first damaged page. The 2007 format and those before 2004 have no such pages. */
export function checkPages(reader: Loose): void {
  wrap(reader, "_readFileHeaderAC18", (_, original, ...args) => {
    const decompressor = acad.DwgLZ77AC18Decompressor;
    const { decompress } = decompressor;
    decompressor.decompress = (bytes: Uint8Array, start: number, size: number) => {
      requireSoundMap(bufferOf(bytes), start);
      return decompress(bytes, start, size);
    };
    try {
      return original(...args);
    } finally {
      decompressor.decompress = decompress;
    }
  });
  wrap(reader, "_decryptDataSection", (_, original, page, stream) => {
    const [bytes, start] = [bufferOf(stream.stream), stream.position];
    if (start >= bytes.length - DATA_PAGE.checksumAt) throw new Error("a page lies past the end of the file");
    original(page, stream);
    const stored = bytes.readUInt32LE(start + DATA_PAGE.checksumAt) ^ DATA_PAGE.mask ^ start;
    requireChecksum(bytes, stream.position, page.compressedSize, 0, stored);
  });
}

wrap(acad.DwgStreamReaderBase.prototype, "readBytes", (reader, original, length) => {
  if (length > reader.stream.length) throw new RangeError("a length exceeds the data");
  return original(length);
});

// These run for every byte, which `wrap` would be too slow for.
for (const method of ["readByte", "advanceByte"]) {
  const original = acad.DwgStreamReaderBase.prototype[method];
  acad.DwgStreamReaderBase.prototype[method] = function (this: Loose) {
    if (this._position > this._stream.length + OVERRUN_BYTES) throw new RangeError("its data ends early");
    return original.call(this);
  };
}

/** In a file without checked pages, the object that `reader` has just started on must pass its own checksum. */
export function checkObject(reader: Loose, offset: number): void {
  if (reader.r2010Plus || reader._version === acad.ACadVersion.AC1018) return;
  const { stream, position } = reader._crcReader;
  const end = position + reader._size;
  const sound =
    offset >= 0 &&
    end + 2 <= stream.length &&
    acad.CRC8StreamHandler.getCRCValue(OBJECT_SEED, stream, offset, end - offset) ===
      stream[end] + 256 * stream[end + 1];
  if (!sound) throw new Error(`the object at byte ${offset} fails its checksum`);
}
