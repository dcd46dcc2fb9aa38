// The FIELD object, which holds text that a CAD program fills in; see ../../fields.

import { listFields } from "../../fields/fields.ts";
import { dropOverwrittenField } from "../../fields/texts.ts";
import { objectType } from "../registry.ts";

objectType({
  dxf: "FIELD",
  objectName: "AcDbField",
  madeFrom: "nothing",
  unlisted: true,
  reportedAs: "field",
  // A diff shows a field's new value as a change to the text that holds it, so the field's own change is hidden.
  isBookkeeping: () => true,
  followOwner: (_, owner, before) => dropOverwrittenField(owner, before),
  afterCopy: ({ drawing, record }) => listFields(drawing, [record]),
});
