// Loads every type. A new type's module is listed here.
import { registeredSchemas, schemaFor } from "./registry.ts";
import type { TypeSchema } from "./types.ts";
import "./entities/arc.ts";
import "./entities/attribute.ts";
import "./entities/circle.ts";
import "./entities/dimension.ts";
import "./entities/ellipse.ts";
import "./entities/hatch.ts";
import "./entities/helix.ts";
import "./entities/image.ts";
import "./entities/insert.ts";
import "./entities/leader.ts";
import "./entities/light.ts";
import "./entities/line.ts";
import "./entities/lwpolyline.ts";
import "./entities/mesh.ts";
import "./entities/mline.ts";
import "./entities/mtext.ts";
import "./entities/multileader.ts";
import "./entities/point.ts";
import "./entities/polyline.ts";
import "./entities/ray.ts";
import "./entities/shape.ts";
import "./entities/solid.ts";
import "./entities/spline.ts";
import "./entities/table.ts";
import "./entities/text.ts";
import "./entities/tolerance.ts";
import "./entities/underlay.ts";
import "./entities/vertex.ts";
import "./entities/viewport.ts";
import "./tables/application.ts";
import "./tables/block.ts";
import "./tables/dimension-style.ts";
import "./tables/layer.ts";
import "./tables/linetype.ts";
import "./tables/text-style.ts";
import "./tables/ucs.ts";
import "./tables/view.ts";
import "./nongraphical/block-representation.ts";
import "./nongraphical/dictionary.ts";
import "./nongraphical/dimension-association.ts";
import "./nongraphical/field.ts";
import "./nongraphical/layout.ts";
import "./nongraphical/scale-context.ts";
import "./nongraphical/styles.ts";
import "./nongraphical/system-variable.ts";

const CATEGORIES = ["entity", "table", "object"];

/** One schema for each type that `help` lists. If two share a name, the first is used to create new records. */
export const SCHEMAS: readonly TypeSchema[] = registeredSchemas()
  .filter((schema) => !schema.unlisted && schemaFor(schema.dxf) === schema)
  .sort((a, b) => CATEGORIES.indexOf(a.category) - CATEGORIES.indexOf(b.category) || (a.dxf < b.dxf ? -1 : 1));
