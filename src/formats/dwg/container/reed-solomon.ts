// The Reed-Solomon error-correction bytes of a 2007 DWG (specification 5.13), which we write and never read.

const BLOCK = 255;

export class ReedSolomon {
  private products: Uint8Array | undefined;

  constructor(
    /** How many of a block's 255 bytes are data. */
    readonly dataSize: number,
    private readonly polynomial: number,
  ) {}

  blockCount(size: number): number {
    return Math.ceil(size / this.dataSize);
  }

  /** Extracts the first `size` bytes of data from interleaved blocks. */
  data(stored: Uint8Array, blocks: number, size: number): Buffer {
    const data = Buffer.allocUnsafe(size);
    for (let block = 0, to = 0; to < size; block++) {
      const end = Math.min(size, to + this.dataSize);
      for (let from = block; to < end; from += blocks) data[to++] = stored[from] as number;
    }
    return data;
  }

  /** Encodes data as interleaved blocks: byte 0 of each, then byte 1 of each, and so on. `padding` fills up the last. */
  interleaved(data: Buffer, padding?: Buffer): Buffer {
    const blocks = this.blocks(data, padding);
    const stored = Buffer.alloc(blocks.length * BLOCK);
    for (const [index, block] of blocks.entries()) {
      const whole = Buffer.concat([block, this.parity(block)]);
      for (let at = 0; at < BLOCK; at++) stored[at * blocks.length + index] = whole[at] as number;
    }
    return stored;
  }

  /** Encodes data as itself followed by each block's parity. The padding goes into the parity, but is not stored. */
  appended(data: Buffer, padding: Buffer): Buffer {
    return Buffer.concat([data, ...this.blocks(data, padding).map((block) => this.parity(block))]);
  }

  private blocks(data: Buffer, padding: Buffer | undefined): Buffer[] {
    const count = this.blockCount(data.length);
    const whole = Buffer.concat(padding ? [data, padding] : [data], count * this.dataSize);
    return Array.from({ length: count }, (_, i) => whole.subarray(i * this.dataSize, (i + 1) * this.dataSize));
  }

  /** Computes a block's parity: its remainder on division by the generator polynomial, first byte as the highest power. */
  private parity(content: Uint8Array): Uint8Array {
    const count = BLOCK - this.dataSize;
    this.products ??= generatorProducts(this.polynomial, count);
    const { products } = this;
    const remainder = new Uint8Array(count + 1);
    for (let at = 0; at < this.dataSize; at++) {
      const row = ((content[at] as number) ^ (remainder[0] as number)) * count;
      for (let i = 0; i < count; i++) remainder[i] = (remainder[i + 1] as number) ^ (products[row + i] as number);
    }
    return remainder.subarray(0, count);
  }
}

/** Tabulates each byte's products with the coefficients of the generator, whose roots are the last `count` powers. */
function generatorProducts(polynomial: number, count: number): Uint8Array {
  const double = (value: number) => (value << 1) ^ (value & 0x80 ? polynomial : 0);
  const times = (a: number, b: number): number => (b === 0 ? 0 : (b & 1 ? a : 0) ^ times(double(a), b >> 1));
  let generator = [1];
  for (let power = 0, root = 1; power < BLOCK; power++, root = double(root)) {
    const lower = generator;
    if (power >= BLOCK - count) generator = [...lower, 0].map((value, i) => value ^ times(lower[i - 1] ?? 0, root));
  }
  return Uint8Array.from({ length: 256 * count }, (_, i) =>
    times(Math.floor(i / count), generator[1 + (i % count)] ?? 0),
  );
}

export const SYSTEM_CODE = new ReedSolomon(239, 0x169);
export const DATA_CODE = new ReedSolomon(251, 0x11d);
