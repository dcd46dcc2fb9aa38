import { arrowKey } from "../../drawing/dimensions/arrows.ts";
/** The standard arrowheads' names, in the order of the ActiveX enumeration AcDimArrowheadType. */
export const ARROWS =
  ",ClosedBlank,Closed,Dot,ArchTick,Oblique,Open,Origin,Origin2,Open90,Open30,DotSmall,DotBlank,Small,BoxBlank,BoxFilled,DatumBlank,DatumFilled,Integral,None".split(
    ",",
  );

/** Returns an arrowhead block's name as AutoCAD reports it. A standard one loses its underscore. */
export const arrowName = (block: string): string => ARROWS.find((name) => arrowKey(name) === arrowKey(block)) ?? block;
