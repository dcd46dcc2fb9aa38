// acad-ts holds a handle in a JavaScript number, and some real files use all 64 bits. Here it keeps the lowest 40 of each.
import { DwgHandleReader, DwgStreamReaderBase } from "@node-projects/acad-ts";

const MODULUS = 2 ** 40;

/** The number under which acad-ts then knows an object. */
export const shortHandle = (handle: string): number => Number(BigInt(`0x${handle}`) % BigInt(MODULUS));

const readReference = DwgStreamReaderBase.prototype.handleReferenceWithRefAndType;
Object.assign(DwgStreamReaderBase.prototype, {
  _readHandle(this: DwgStreamReaderBase, length: number): number {
    let value = 0;
    for (let index = 0; index < length; index++) value = (value * 256 + this.readByte()) % MODULUS;
    return value;
  },
  handleReferenceWithRefAndType(this: DwgStreamReaderBase, base: number) {
    const { handle, reference } = readReference.call(this, base);
    return { handle: (handle + MODULUS) % MODULUS, reference };
  },
  readModularChar(this: DwgStreamReaderBase): number {
    const byte = this.readByte();
    return byte < 0x80 ? byte : ((byte & 0x7f) + 128 * this.readModularChar()) % MODULUS;
  },
});

const readMap = DwgHandleReader.prototype.read;
DwgHandleReader.prototype.read = function (this: DwgHandleReader) {
  return new Map([...readMap.call(this)].map(([handle, offset]) => [handle % MODULUS, offset]));
};
