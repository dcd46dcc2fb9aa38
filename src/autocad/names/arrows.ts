import { arrowKey } from "../../drawing/dimensions/arrows.ts";
/** In the order of AcDimArrowheadType. */
export const ARROWS =
  ",ClosedBlank,Closed,Dot,ArchTick,Oblique,Open,Origin,Origin2,Open90,Open30,DotSmall,DotBlank,Small,BoxBlank,BoxFilled,DatumBlank,DatumFilled,Integral,None".split(
    ",",
  );

/** As AutoCAD reports it: one of its own arrowheads has no underscore, and its usual spelling. */
export const arrowName = (block: string): string => ARROWS.find((name) => arrowKey(name) === arrowKey(block)) ?? block;
