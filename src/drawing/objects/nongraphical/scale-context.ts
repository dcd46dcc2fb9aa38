// The objects that store how an annotative entity looks at each of its scales; see ../../annotative.

import { sameTags } from "../../../formats/tags.ts";
import { IDENTITY } from "../../../geometry/matrix.ts";
import { CONTEXT_KINDS, updateContexts } from "../../annotative/contexts.ts";
import { contextsOf, defaultContext } from "../../annotative/scales.ts";
import type { BlockUse } from "../../shapes/figures.ts";
import { owningEntity } from "../pointers.ts";
import { objectType } from "../registry.ts";
import type { Subject } from "../types.ts";

for (const [kind, { codes }] of Object.entries(CONTEXT_KINDS)) {
  objectType({
    dxf: `ACDB_${kind}OBJECTCONTEXTDATA_CLASS`,
    objectName: "AcDbAnnotScaleObjectContextData",
    madeFrom: "nothing",
    unlisted: true,
    reportedAs: "annotationScales",
    // A context changes whenever its entity does, so a diff reports it only if it changed alone.
    isBookkeeping(_code, _before, { drawing, record }) {
      const owner = owningEntity(drawing, record);
      return !owner?.openedTags || !sameTags(owner.tags, owner.openedTags);
    },
    followOwner({ drawing, record }, owner, before, matrix) {
      if (defaultContext(contextsOf(drawing, owner))?.record === record) updateContexts(owner, before, matrix);
    },
    ...(codes?.[2] && {
      names: { 2: "BLOCK_RECORD" },
      blocks: ({ record }: Subject): BlockUse[] => [{ kind: "block", name: record.name, matrix: IDENTITY }],
    }),
  });
}
