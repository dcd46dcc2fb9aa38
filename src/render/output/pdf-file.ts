// Writes a PDF's objects and cross-reference table (ISO 32000-1, 7.5). Each object is written at once and not kept.
import { deflateSync } from "node:zlib";

export const utf16Hex = (text: string): string => Buffer.from(text, "utf16le").swap16().toString("hex");
export const pdfText = (text: string): string => `<feff${utf16Hex(text)}>`;
export const reference = (id: number): string => `${id} 0 R`;

export class PdfFile {
  readonly #write: (bytes: Buffer) => void;
  readonly #offsets: number[] = [];
  #length = 0;

  constructor(write: (bytes: Buffer) => void) {
    this.#write = write;
    this.#put("%PDF-1.6\n%\xe2\xe3\xcf\xd3\n");
  }

  /** Reserves and returns the number of an object that is written later. */
  reserve(): number {
    return this.#offsets.push(0);
  }

  object(entries: string, id = this.reserve()): number {
    this.#offsets[id - 1] = this.#length;
    this.#put(`${id} 0 obj\n<<${entries}>>\nendobj\n`);
    return id;
  }

  stream(entries: string, data: string | Uint8Array): number {
    const packed = deflateSync(data, { level: 3 });
    const id = this.#offsets.push(this.#length);
    this.#put(`${id} 0 obj\n<<${entries}/Filter/FlateDecode/Length ${packed.length}>>\nstream\n`);
    this.#put(packed);
    this.#put("\nendstream\nendobj\n");
    return id;
  }

  end(trailer: string): void {
    const size = this.#offsets.length + 1;
    const rows = this.#offsets.map((offset) => `${String(offset).padStart(10, "0")} 00000 n \n`).join("");
    this.#put(
      `xref\n0 ${size}\n0000000000 65535 f \n${rows}trailer\n<</Size ${size}${trailer}>>\nstartxref\n${this.#length}\n%%EOF\n`,
    );
  }

  #put(data: string | Buffer): void {
    const bytes = typeof data === "string" ? Buffer.from(data, "latin1") : data;
    this.#length += bytes.length;
    this.#write(bytes);
  }
}
