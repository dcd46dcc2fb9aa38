/** `former` is where a modified entity was, and `restyled` one that only got another layer, colour or kind of line. */
export const DIFFERENCE_COLORS = {
  added: 0x2ecc71,
  removed: 0xff4d4f,
  modified: 0xffb020,
  former: 0x9a7bd8,
  restyled: 0x3d9be9,
  same: 0x6b7480,
} as const;
