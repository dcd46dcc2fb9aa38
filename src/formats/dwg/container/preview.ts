// The preview picture that file dialogs show: chapter 14 of the DWG specification. We keep it, and never redraw it.
import { sentinelPair } from "./sentinels.ts";

const [BEGIN, END] = sentinelPair("1f256d07d43628289d57ca3f9d44102b");
const COUNT_AT = BEGIN.length + 4;
const ENTRY_SIZE = 9;

export const EMPTY_PREVIEW = Buffer.concat([BEGIN, Buffer.from([1, 0, 0, 0, 0]), END]);

/** Reads the preview at this address of a file from before 2004, if a complete one is there. */
export function previewAt(bytes: Buffer, address: number): Buffer | undefined {
  if (address + COUNT_AT > bytes.length || !BEGIN.equals(bytes.subarray(address, address + BEGIN.length))) return;
  const end = address + COUNT_AT + bytes.readUInt32LE(address + BEGIN.length) + END.length;
  return end <= bytes.length ? bytes.subarray(address, end) : undefined;
}

/** Returns a preview adjusted for a new address, since it points at its pictures by their addresses in the file. */
export function movedPreview(preview: Buffer, address: number): Buffer {
  const count = preview[COUNT_AT] ?? 0;
  const picturesAt = COUNT_AT + 1 + count * ENTRY_SIZE;
  if (picturesAt > preview.length) return preview;
  const positions = Array.from({ length: count }, (_, index) => COUNT_AT + 2 + index * ENTRY_SIZE);
  const used = positions.filter((position) => preview.readUInt32LE(position) > 0);
  const shift = address + picturesAt - Math.min(...used.map((position) => preview.readUInt32LE(position)));
  const moved = Buffer.from(preview);
  for (const position of used) moved.writeUInt32LE((preview.readUInt32LE(position) + shift) >>> 0, position);
  return moved;
}
