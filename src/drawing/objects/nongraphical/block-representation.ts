// The object that ties an edited insert of a dynamic block to its definition; see ../../dynamic.

import { stringTag } from "../../../formats/tags.ts";
import { dropState } from "../../dynamic/parameters.ts";
import { definitionOf } from "../entities/insert-placement.ts";
import { objectType } from "../registry.ts";

objectType({
  dxf: "ACDB_BLOCKREPRESENTATION_DATA",
  objectName: "AcDbBlockRepresentationData",
  madeFrom: "nothing",
  unlisted: true,
  reportedAs: "dynamic",
  // If the insert now shows another block, the stored parameter values no longer apply.
  followOwner({ drawing, tags }, owner, before) {
    const isRenamed = before && stringTag(before, 2) !== owner.record.name;
    if (isRenamed && definitionOf(drawing, owner.record.name)?.handle !== stringTag(tags, 340))
      dropState(drawing, owner.record);
  },
});
