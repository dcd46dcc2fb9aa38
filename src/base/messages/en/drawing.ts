import { problem } from "../problem.ts";
import { an, capitalAn, counted } from "./grammar.ts";

const NAME_RULE = 'a name without < > / \\ " : ; ? * | , = `';
const TABLES: Record<string, string> = {
  LAYER: "layer",
  LTYPE: "linetype",
  STYLE: "text style",
  DIMSTYLE: "dimension style",
  BLOCK_RECORD: "block",
  SCALE: "annotation scale",
};

export const drawing = {
  dynamicNode: (type: string) => `a dynamic block with constraints or the like (${type})`,
  dynamicDiffers: (name: string) =>
    `changing this insert of "${name}", since a stored shape of that block does not follow from its actions here`,
  notDynamic: (name: string) => problem(`"${name}" is not a dynamic block.`),
  nestedPlace: "selecting by place inside blocks and xrefs",
  tableWouldLose: (extra: string) => `this change to a table that has ${extra}, which would be lost`,
  tableExtras: {
    link: "a data link",
    contents: "several contents in one cell",
    margins: "a cell with margins of its own",
    notes: "a cell's tooltip or custom data",
    style: "a cell style that does not follow from the row",
  },
  brokenTable: "changing a table that is broken into parts",
  noCell: (given: string, rows: number, columns: number) =>
    problem(
      `The table has nothing at ${given}.`,
      `It has ${counted(rows, "row")} and ${counted(columns, "column")}. A cell is ROW.COLUMN, and both count from 0.`,
    ),
  mergedCell: (cell: string, anchor: string) =>
    problem(`Cell ${cell} is merged into ${anchor}.`, `Set ${anchor}, or unmerge it first.`),
  cellSizes: (count: number) => problem(`Give one size above 0, or ${count} of them.`),
  clippedViewport: (boundary: string) =>
    problem("A clipped viewport cannot be copied alone.", `Copy it with its boundary, ${boundary}.`),
  constrained: (handle: string) => `reshaping ${handle}, which constraints bind to other entities`,
  makingAnnotative:
    "making this annotative (from the format of 2007 on, these can be: a text, an MTEXT, a multileader, an insert without attributes, and a linear, aligned, radius, diameter or two-line angular dimension)",
  ownScale: (scale: string) => problem(`The entity is stored at the scale ${scale}, which it must keep.`),
  formula: (formula: string) => `the formula ${formula}`,
  field: (code: string) => `the field ${code}`,
  fieldFormat: (format: string) => `the field format "${format}"`,
  oldField: "a field in a drawing of a format before 2004",
  fieldsUnevaluated: "A new field that cadproof cannot evaluate shows #### until a CAD program updates it.",
  fieldsRemoved: "Text was written over fields, so they are now plain text. To keep a field, set the prop field.",
  mustBe: (name: string, expected: string, given: string) => problem(`${name} must be ${expected}, not ${given}.`),
  /** These phrases complete the error message "must be …". */
  expected: {
    text: "text",
    point: "a point",
    number: "a number",
    whole: "a whole number",
    positive: "greater than 0",
    notNegative: "0 or more",
    notZero: "other than 0",
    direction: "a direction, not 0,0,0",
    ratio: "above 0 and at most 1",
    lineweight: "a standard lineweight",
    layerLineweight: "a standard lineweight or Default",
    linetype: "a real linetype",
    tag: "a tag without spaces",
    oneLine: "one line (use mtext for several)",
    name: NAME_RULE,
  },
  between: (low: number, high: number) => `from ${low} to ${high}`,
  takenBy: (variable: string) => `a value that ${variable} takes`,
  /** How each type of value is written. */
  forms: {
    number: "a number",
    integer: "a whole number",
    angle: "degrees",
    boolean: "true or false",
    string: "text",
    name: "a name",
    choice: "a choice",
    color: "1-255, a name such as red, #RRGGBB, ByLayer or ByBlock",
    lineweight: "millimetres (…), ByLayer, ByBlock or Default",
    point: "x,y or x,y,z",
    points: "x,y;x,y;…",
    numbers: "numbers such as 0,1,0",
    names: "names such as A,B",
    rows: 'a,b;c,d or [["a","b"],["c","d"]]',
    map: 'TAG=value;TAG=value or {"TAG":"value"}',
  },
  group: (code: number, prop?: string) => `group ${code}${prop ? ` (${prop})` : ""}`,
  noEntry: (table: string, name: string, known = "") =>
    problem(
      `The drawing has no ${TABLES[table] ?? table} named "${name}".`,
      `Add it first${known && `, or use one of: ${known}`}.`,
    ),
  entryExists: (table: string, name: string) =>
    problem(`The ${TABLES[table] ?? table} "${name}" already exists.`, "Use another name, or change it with set."),
  layerName: (name: string) => problem(`"${name}" is not a valid layer name.`, `Use ${NAME_RULE}`),
  invalidBlockName: problem("Invalid block name.", `Use ${NAME_RULE}.`),
  pattern: (name: string, known: string) => problem(`hatch pattern ${name}`, `Use one of ${known}.`),
  noPattern: (name: string, known: string) => problem(`There is no hatch pattern "${name}".`, `Use one of ${known}.`),
  noDxfType: (type: string) => problem(type ? `There is no DXF type "${type}".` : "Group 0 must give the type."),
  noAttribute: (block: string, tag: string, tags: string) =>
    problem(`This insert of "${block}" has no attribute ${tag}.`, tags ? `It has: ${tags}.` : "It has none."),
  uneven: (type: string) =>
    problem("Cannot scale nonuniformly", `${capitalAn(type)} can only be moved, turned, mirrored or scaled evenly.`),
  notExploded: (entity: string, why: string) => problem("1 was not able to be exploded.", `${entity} ${why}.`),
  whyNotExploded: {
    solid: "is a solid fill",
    dense: "would give too many lines",
    xref: "is an external reference",
    array: "is a MINSERT",
    forbidden: "is of a block that does not allow exploding",
    noBlock: "has no block definition",
    simple: "has no parts",
  },
  readOnly: problem("The drawing is read-only.", "Nothing was changed."),
  modelLayout: problem("Model cannot be renamed or removed."),
  notOrdered: (name: string, operator: string, isPoint: boolean) =>
    problem(`${name} cannot be compared with ${operator}.`, isPoint ? `Use ${name}.x or ${name}.y.` : "Use = or !=."),
  noType: (name: string, singular: string | undefined, known: string) =>
    problem(
      `There is no type "${name}".`,
      singular ? `Use ${singular}.` : `Use one of: ${known}; or entity[dxfType=NAME].`,
    ),
  selectorForm: "Write type[property=value], such as line[layer=WALL][length>=3000].",
  closeBracket: "Close each [ with ], and put quotes around a value that has a bracket.",
  unexpected: (selector: string, expected: string, found: string) =>
    `In the selector ${selector}, expected ${expected} but found ${found ? `"${found}"` : "the end"}.`,
  selectorParts: {
    name: "a property's name",
    operator: "one of != >= <= ~= = > <",
    close: "]",
    type: "a type such as line or entity",
    more: "[ or a comma",
  },
  perspective: "perspective view, drawn parallel",
  tilted: "3D view, drawn as a wireframe with no thickness",
  arrowNotBlock: (name: string) => `arrowhead "${name}", which is not a block of the drawing`,
  redrawing: (type: string) => `redrawing ${an(type)}`,
  parallelSides: problem("The lines are parallel, so they make no angle."),
  erased: (type: string, handle: string) => problem(`${type} ${handle} has been erased.`),
  notInDrawing: (type: string, handle: string) => problem(`${type} ${handle} is not in this drawing.`),
  readingCells: "reading this table's cells",
  emptyTable: problem("A table needs a row and a column."),
  tooManyCells: (limit: number) => problem(`A table has at most ${limit} cells.`),
  oldTable: "a table in a drawing of a format before 2004",
  cellSize: problem("Rows and columns need a size above 0."),
  patternScale: problem("A hatch pattern's scale must be above 0."),
  oldMultileader: "a multileader in a drawing of a format before 2004",
  noProp: (type: string, name: string, known: string) =>
    problem(`${type} has no property "${name}".`, `Use one of: ${known}.`),
  readOnlyProp: (name: string, type: string, settable: string) =>
    problem(`${name} of ${an(type)} cannot be set.`, `These can: ${settable}.`),
  needsProps: (type: string, props: string) => problem(`${capitalAn(type)} needs ${props}.`, `See: help ${type}`),
  makingFromProps: (type: string) => `making ${an(type)} from its properties`,
  noEntityType: (type: string) => problem(`There is no entity type "${type}".`, "See: help"),
  noTableType: (type: string) => problem(`There is no table of type "${type}".`),
  noShape: (type: string) => `${type} with no shape`,
  transparency: (limit: number, given: string) =>
    problem(`transparency must be 0 to ${limit}, not "${given}".`, "An entity also takes ByLayer or ByBlock."),
  needsGroup: (type: string, group: string) => problem(`${type} needs ${group}.`),
  makingFromGroups: (type: string) => `making ${an(type)} from its groups`,
  needsMarkers: (type: string, markers: string) =>
    problem(`${type} needs its subclass markers.`, `Add ${markers} after group 0.`),
  noGroup: (type: string, code: number) => problem(`${type} has no group ${code}.`),
  typeChanged: (former: string, type: string) => problem(`${capitalAn(former)} cannot become ${an(type)}.`),
  unreadEntities: (path: string, type: string) =>
    problem(`${path} has ${type} entities that could not be read.`, "Do this in a CAD program."),
  notCurve: (verb: string, handle: string, type: string) =>
    problem(`Cannot ${verb} this object.`, `${handle} is ${an(type)}; choose a line, arc, polyline or other curve.`),
  turning: (type: string) => `turning, mirroring or scaling ${an(type)}`,
  slantedAxis: problem("The major axis of an ellipse must be square to its normal."),
  solidHatch: (name: string) => problem(`A solid hatch has no ${name}.`),
  loopCount: (count: number) =>
    problem(`Group 91 of a hatch must count its boundary loops, of which there are ${count}.`),
  imageFrame: "IMAGE, drawn as its frame",
  layoutInserted: (name: string) => problem(`${name} is a layout, and cannot be inserted.`),
  blockInItself: (name: string) => problem(`Block "${name}" would hold itself.`),
  leaderPoints: problem("A leader needs at least two points."),
  polylineNeedsPoints: problem("A polyline needs points."),
  negativeWidth: problem("A polyline's widths must be 0 or more."),
  mtextContent: problem("An MTEXT needs its text (group 1)."),
  fittedVertices: problem("The vertices of a fitted polyline or a mesh cannot be set."),
  cornerCount: problem("points must be 3 or 4 corners."),
  splinePoints: problem("A spline needs at least two fit points or control points."),
  knotCount: problem("A spline needs as many knots as its control points and its degree, plus one."),
  fallingKnots: problem("knots must not fall."),
  weights: problem("weights must be one number above 0 for each control point."),
  notLevel: problem("The points of this polyline must share one z.", "Use the type polyline3d for points in space."),
  polylinePoints: problem("A polyline needs at least two points.", "Give points as x,y;x,y;…"),
  bulgeCount: (bulges: number, points: number) =>
    problem(`${counted(bulges, "bulge")} cannot go with ${counted(points, "point")}.`),
  widths: problem("widths must be a start and an end width for each point, each 0 or more."),
  viewportSpace: problem("A viewport can only be copied to a layout."),
  exploding: (type: string) => `exploding ${an(type)}`,
  notRenamed: (name: string) => problem(`"${name}" cannot be renamed.`),
  blockName: (name: string) => problem(`A block cannot be renamed "${name}".`),
  tabOrder: problem("tabOrder is 0 for Model, and 1 or more for the others."),
  onlyCurrent: problem("current can only be set to true.", "Make another one current."),
  notXref: problem("Only an xref has a path."),
  tooLong: (name: string, limit: number) => problem(`${name} may have at most ${limit} characters.`),
  freezesCurrent: problem(
    "The current layer cannot be frozen.",
    "Make another layer current first, with current=true.",
  ),
  frozenCurrent: problem("A frozen layer cannot be made current."),
  flattens: problem("Value must be positive and nonzero.", "A transform may not flatten an entity."),
  transforming: (type: string) => `this transform of ${an(type)}`,
  badValue: (name: string, given: string, form: string) =>
    problem(`${name} cannot be ${given}.`, `Give ${name} as ${form}.`),
  staleMark: problem("The drawing has been rolled back to a point before this mark."),
  outOfMemory: (megabytes: number, more: number) =>
    problem(
      `The drawing needs more than the ${megabytes} MB of memory that this process may use.`,
      `Split or purge the drawing. Verbs can be given more: NODE_OPTIONS=--max-old-space-size=${more}`,
    ),
  handleInUse: (handle: string) => problem(`Handle ${handle} is in use.`),
  placeOperator: (mode: string) => problem(`${mode} takes = or !=.`),
  placePoints: (mode: string) =>
    problem(`${mode} needs two corners, or the points of a polygon.`, `Write ${mode}=0,0;6000,4000.`),
  fullWidth: (selector: string, character: string, code: string, plain: string) =>
    problem(
      `The selector ${selector} has the full-width character ${character} (U+${code}).`,
      `Type ${plain} instead. If it is part of a value, put the value in plain quotes.`,
    ),
  tooManyCurves: (limit: number) => problem(`A block unfolds into more than ${limit} curves.`),
  nestedTooDeep: (limit: number, name: string) => problem(`Blocks are nested more than ${limit} deep, at ${name}.`),
  layoutExists: (name: string) => problem(`Layout "${name}" already exists.`),
  loadingLinetype: (name: string) => `loading the linetype ${name}`,
};
