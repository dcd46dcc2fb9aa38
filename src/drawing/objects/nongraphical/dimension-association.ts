// Ties a dimension to the geometry that it measures.
import { objectType } from "../registry.ts";

objectType({ dxf: "DIMASSOC", objectName: "AcDbDimAssoc", madeFrom: "nothing", unlisted: true, isNotCopied: true });
