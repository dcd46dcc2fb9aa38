/** The colour of each kind of change. `former` is a modified entity's old place; `restyled` changed only in appearance. */
export const DIFFERENCE_COLORS = {
  added: 0x2ecc71,
  removed: 0xff4d4f,
  modified: 0xffb020,
  former: 0x9a7bd8,
  restyled: 0x3d9be9,
  same: 0x6b7480,
} as const;
