import { problem } from "../problem.ts";
import { an, counted } from "./grammar.ts";

export const verbs = {
  cannotHoldEntities: (parent: string) =>
    problem(
      `${parent} cannot hold entities.`,
      "Use /model, /layout[@name=NAME] or /block[@name=NAME]. The layer is a prop.",
    ),
  cannotBeCopied: (path: string) =>
    problem(`${path} cannot be copied.`, "from takes entities, or one layer, linetype or style."),
  aNameForTheCopy: "a name for the copy",
  whatFromTakes: "from takes entities, or one layer, linetype or style.",
  addNeedsType: problem(
    "add needs a type, or from.",
    "For example: add /model --type line --prop start=0,0 --prop end=100,0",
  ),
  cannotHoldType: (parent: unknown, type: unknown) =>
    problem(`${parent} cannot hold ${an(String(type))}.`, "Entities go in /model."),
  batchCannotRun: (name: string) => `A batch cannot run "${name}".`,
  itemNeedsCommand: "An item must be an object with a command.",
  batchHasOneDrawing: problem("A batch works on one drawing.", "Give dwg to the batch itself."),
  itemProgress: (index: number, count: number) => `Item ${index} of ${count}`,
  checkFailed: "The check failed.",
  seeDetails: "Its details say where.",
  itemFailed: (index: number, cause: string) => `Item ${index}: ${cause} Nothing was changed.`,
  fileIsNotJson: (path: string, reason: string) => problem(`${path} is not JSON: ${reason}`, "See: help batch"),
  fileNeedsItems: (path: string) => problem(`${path} must hold a list of items.`, "See: help batch"),
  itemsOrInput: problem("batch needs either items or input.", "See: help batch"),
  nothingInSameSpace: (entities: string) =>
    problem(`with has nothing in the same space as ${entities}.`, "Select both in one space, as with [space=Model]."),
  withIsItself: problem("with is the selected entity itself.", "Name another as with."),
  nothingCompared: "No two were selected in one space, so nothing was compared.",
  negativeGap: "gap must be 0 or more.",
  noNeighbour: (handle: string) =>
    problem(`There is nothing in the same space for ${handle} to be adjacent to.`, "Name the other as with."),
  theyOverlap: "they overlap",
  sharedStretchTooShort: "the shared stretch is too short",
  fartherThanGap: "they are farther apart than the gap",
  meetAtCorner: "they only meet at a corner",
  onlyBoundarySelected: problem("Only the boundary itself was selected.", "Select what should lie inside it."),
  notComparable: (entities: string) =>
    problem(
      `These have no known shape, or are in another space than the boundary: ${entities}.`,
      "Leave them out, as with [space=Model].",
    ),
  isEndless: "it is endless",
  needsCode: (verb: string, example: string) => problem(`${verb} needs code or file.`, `For example: ${example}`),
  lintNeedsFiles: problem("lint needs files or code.", "For example: lint main.lsp"),
  onHostNeedsHost: problem("onHost needs a real host, with Lisp allowed.", "Only the user can set those."),
  choiceAdvice: (near: unknown, choices: string) => `${near ? `Did you mean ${near}? ` : ""}Use one of: ${choices}.`,
  notJson: (reason: string) =>
    problem(
      `That is not JSON: ${reason}`,
      "If a shell removes the quotes, put a batch in a file and give it as input.",
    ),
  seeHelp: (topic: string) => `See: help ${topic}`,
  argumentsNotObject: (verb: string) => `The arguments of ${verb} must be an object.`,
  noArgument: (verb: string, name: string, advice: string, takesProps: boolean) =>
    problem(`${verb} has no argument "${name}".`, `${advice}${takesProps ? " Properties go in props." : ""}`),
  givenTwice: (verb: string, name: string) => `${verb} was given its ${name} twice.`,
  mustBe: (name: string, kind: string) => `${name} must be ${kind}.`,
  noSuchChoice: (verb: string, name: string, value: unknown) => `${verb} has no ${name} "${value}".`,
  needs: (verb: string, name: string) => `${verb} needs ${name}.`,
  useOneOf: (choices: string) => `Use one of: ${choices}.`,
  forExample: (example: unknown) => `For example: ${example}`,
  workedOnSince: "Someone has worked on the drawing since.",
  theActiveDrawing: "the active drawing",
  undoWouldDiscard: "Undo would discard that work. Use U in the CAD program, or rollback with force.",
  hasNoFile: (name: string) => problem(`${name} has no file yet.`, "Give as, or save it in the CAD program."),
  cadDidNotWrite: (path: string) => problem(`The CAD program did not write ${path}.`, "It may be read-only there."),
  cancelled: problem("Cancelled.", "Nothing was changed."),
  narrowOrForce: "Narrow it with a condition such as [layer=WALL], or add force if that is meant.",
  noCondition: (verb: string, selector: string, count: number) =>
    `${verb} ${selector} has no condition, so it takes all ${count}.`,
  onLockedLayer: (handle: string, layer: string) =>
    problem(`${handle} is on the locked layer ${layer}.`, "Unlock the layer (locked=false), or add force."),
  manyValues: (count: number) => `${counted(count, "value")}; use get`,
  needsProps: (what: string, names: string) => problem(`${what} needs ${names}.`, `See: help ${what}`),
  noProp: (what: string, name: string) => `${what} has no prop "${name}".`,
  takesNoProps: "It takes none.",
  nulInPath: "A path cannot hold a NUL character.",
  holdsSecrets: (path: string) => `${path} may hold keys or passwords, so it cannot be used.`,
  outsideAllowedFolders: (path: string, folders: string) =>
    problem(`${path} is outside the allowed folders.`, `Use a path under: ${folders}. Only the user can allow more.`),
  wrongExtension: (extensions: string, first: unknown) =>
    problem(`output must end in ${extensions}.`, `For example: out${first}`),
  readOnlyReplacesNothing: (path: string) =>
    problem(`${path} already exists, and read-only mode replaces no file.`, "Use another name."),
  noDrawingNamed: problem(
    "No drawing was named.",
    "Give dwg (--dwg FILE), or make one with create. For the drawing that is open in a running CAD program, use --host live.",
  ),
  noDrawingFile: (path: string) =>
    problem(`There is no file ${path}.`, "Check the path, or make a drawing with create."),
  fileExists: (path: string) => problem(`${path} already exists.`, "Use another name, or add force to replace it."),
  noHandle: (handle: string) => problem(`Nothing in the drawing has the handle ${handle}.`, "Find handles with query."),
  noSuchName: (type: string, name: string) => `The drawing has no ${type} "${name}".`,
  didYouMean: (name: string) => `Did you mean ${name}?`,
  listThem: (type: string) => `List them with: query ${type}`,
  isElsewhere: (handle: string, type: string, path: string) =>
    problem(`${handle} is the ${type} at ${path}.`, "Use that path, or the bare handle."),
  noPath: (path: string, collections: string) =>
    problem(
      `There is no path ${path} to use here.`,
      `Paths start with /model, /${collections}, or a member such as /layer[@name=WALL].`,
    ),
  notAnEarlierResult: (index: number) =>
    problem(`$${index} is not the result of an earlier item of a batch.`, "Items are counted from 0."),
  resultRemoved: (index: number) => problem(`$${index} has been removed by a later item.`, "Use that item's result."),
  otherTypesMatch: (types: string, conditions: string) => `Other types match (${types}): use entity${conditions}.`,
  noneOfType: (type: string, isEntity: boolean) =>
    `The drawing has no ${type}${isEntity ? " outside block definitions" : ""}.`,
  perhaps: (name: string) => ` Did you mean ${name}?`,
  theyHave: (values: string, more: string) => ` They have: ${values}${more}.`,
  noneAfterCondition: (count: number, condition: unknown, advice: string) =>
    `${count} match before ${condition}, and none after.${advice}`,
  nothingMatches: (selector: string) => `Nothing matches ${selector}.`,
  tryWithQuery: "Try it with query.",
  notAnEntity: (path: string) => problem(`${path} is not an entity.`, "Select entities, such as entity[layer=WALL]."),
  hasNoEntities: (path: string) => `${path} has no entities.`,
  pictureNeedsOutput: problem("A picture needs output.", "For example: --output changes.png"),
  noVerbMakesOne: "no verb makes one",
  couldNotBeRead: "it could not be read",
  noLongerDynamic: "it is no longer dynamic",
  becomes: (type: string) => `it becomes ${an(type)}`,
  pageSetup: "page setup",
  itemCount: (count: number) => counted(count, "item"),
  openCurveHasNoSide: (side: string) =>
    problem(`An open curve has no ${side}.`, "Give side=left or right, or toward=x,y."),
  aDistance: "a distance other than 0",
  tooSmallToOffset: (handle: string) => `${handle} is too small for that offset.`,
  countsFromOne: "rows, columns and count must be 1 or more.",
  arrayProps: "columns with columnSpacing, rows with rowSpacing, or count with center or step",
  negativeSize: "A radius or distance must be 0 or more.",
  cornersTooShort: (count: number, handle: string) =>
    problem(
      `${handle} is too short for that at ${counted(count, "corner")}.`,
      "Use a smaller size, or name one corner with at.",
    ),
  noCorner: (handle: string) => `${handle} has no corner.`,
  cornerNeedsTwo: (count: number) => problem(`A corner needs two curves, not ${count}.`, "Give the second as with."),
  badAxis: problem("axis must be two different points.", "For example: axis=0,0;0,100"),
  noneMeet: problem("None of them meet end to end.", "Give gap to close small gaps."),
  noAction: (verb: string, action: string) => `${verb} has no action "${action}".`,
  noHelp: (topic: string) => `There is no help on "${topic}".`,
  lispTurnedOff: (verb: string) =>
    problem(
      `${verb} is turned off.`,
      "Only the user can turn it on, with --allow-lisp. verify still runs AutoLISP, on a copy.",
    ),
  noVerb: (name: string) => `There is no verb "${name}".`,
  cannotConvert: (from: string, to: string, units: string) =>
    problem(`${from} cannot be converted to ${to}.`, `Use two units of one kind: ${units}`),
  unitUnknown: problem("The drawing does not say what its unit is.", "Leave unit out, or first: set / --prop units=mm"),
  haveNoMeasure: (measure: string, entities: string) => `These have no ${measure}: ${entities}.`,
  onlyClosedHaveArea: "Only closed curves and hatches have one.",
  onlyCurvesHaveLength: "Only curves have one.",
  skippedInMeasure: (measure: string, entities: string) => `no ${measure}: ${entities}`,
  noKnownShape: (what: unknown) => `${what} has no known shape, or is endless.`,
  measureNeedsSelector: (action: string) =>
    problem(`measure ${action} needs selector.`, `For example: measure ${action} "polyline[layer=ROOM]"`),
  fromOrSelector: "from, or a selector",
  toOrSelector: "to, or a selector that matches two",
  whenKindIs: (names: string, kind: string) => `${names} when its kind is ${kind}`,
  radialProps: "of, or center with radius or end,",
  ordinateProps: "start and end",
  angularProps: "position, with center, start and end, or with two lines in of,",
  linearProps: "start, end and position",
  hatchNeedsThreePoints: "The outline of a hatch needs at least three points.",
  mustBeList: (name: string) => `${name} must be a list.`,
  scaleAboveZero: "scale must be greater than 0.",
  hatchProps: "boundary, points or inside",
  nothingEncloses: problem("Nothing encloses that point.", "Give boundary or points."),
  andMore: (count: number) => ` and ${count} more`,
  encloseNoArea: (entities: string) =>
    problem(
      `These enclose no area: ${entities}.`,
      "Close them (closed=true, or edit join), or leave them out, as with polyline[closed].",
    ),
  documentsNamed: (count: number, name: string, open: string) =>
    problem(
      `${count || "No"} open documents are named ${name}.`,
      open
        ? `Give one of: ${open}.`
        : "Between commands, only a running CAD program keeps drawings open. Use --host live, or name the file with --dwg.",
    ),
  viewportNeedsLayout: problem("A viewport goes on a layout.", "Give a parent such as /layout[@name=Layout1]."),
  leaderNeedsTwoPoints: "A leader needs at least two points.",
  arcNeedsThreePoints: "points must be three points that are not in line.",
  linetypeNeedsPattern: (name: string) => `${name} is not a standard linetype, so it needs a pattern.`,
  aPositionFor: (props: string) => `a position to take ${props}`,
  useClosedPolyline: "Use a polyline with four points and closed=true.",
  noAddableType: (type: string) => `add has no type "${type}".`,
  invalidName: (name: string, rule: string) => problem(`"${name}" is not a valid name.`, `Use ${rule}`),
  nameOneDocument: problem("Name one document, with current=true.", "The current drawing's own props are set on /."),
  closingOnHost: (host: string) => `closing a drawing on the ${host} host`,
  closeItThere: "Close it there.",
  badWindow: problem("window must be two corners.", "For example: window=0,0;6000,4000"),
  noExtents: "Those entities have no extents to frame.",
  holdsNoText: (type: string, handle: string) =>
    problem(`find cannot change the ${type} ${handle}.`, "Select only what holds text, such as entity[text~=old]."),
  nothingReplaced: (find: string, count: number) =>
    problem(`Replacing "${find}" changes none of the ${count} that match.`, "Look at them with query."),
  ambiguousScale: (scale: unknown) =>
    problem(
      `A viewport's scale=${scale} is ambiguous.`,
      `Give scale=1:${scale} to reduce, as for a plan on a sheet, or scale=${scale}:1 to enlarge.`,
    ),
  scaleByAboveZero: "scaleBy must be greater than 0.",
  baseAlone: problem("base only goes with rotate or scaleBy.", "To move, give move=dx,dy."),
  cannotBe: (name: string, value: number) => `${name} cannot be ${value}.`,
  noLayout: (name: unknown) => problem(`The drawing has no layout "${name}".`, "List them with: get /layouts"),
  isReadOnly: (name: string) => `${name} is read-only.`,
  storedByCad: "by the CAD program, not in the drawing",
  storedInNo: (release: string) => `in no ${release} drawing`,
  notStored: (name: string, where: string) =>
    problem(`${name} is stored ${where}.`, "Setting it here would have no effect."),
  noMultilineStyle: (name: unknown) => `The drawing has no multiline style "${name}".`,
  notAnXref: (name: string) => problem(`${name} is not an xref.`, "List them with: query xref"),
  xrefFileMissing: (name: string, path: unknown) =>
    problem(`The file of xref ${name} is not at ${path}.`, "Set its path first."),
  everyDrawingHasIt: "every drawing has it",
  isCurrent: "it is the current one",
  cannotBeRemoved: (path: string, reason: string) => `${path} cannot be removed: ${reason}.`,
  isStructure: "it is part of the drawing's structure",
  whatRemoveTakes: "remove takes entities, table entries, groups, layouts and xrefs.",
  removeUsersFirst: "Change or remove what uses it first.",
  usedBy: (count: number, example: string) =>
    `${count > 1 ? `${count} records use it, such as` : "it is used by"} ${example}`,
  largeRemoval: (path: string, count: number, limit: number) =>
    `remove ${path} takes ${counted(count, "thing")}, which is more than ${limit}.`,
  mixedFormatting: (handle: string, content: string) =>
    problem(
      `The text of ${handle} has several formats, which a new text would lose: ${content}`,
      "Use find and replace, put the codes in the new text, or give force to drop them.",
    ),
  setNeedsProp: problem("set needs at least one prop.", "For example: set 2A3 --prop color=red"),
  spaceHasNoProps: (path: string) =>
    problem(`${path} has no props of its own.`, "Select its entities, such as entity[layer=WALL]."),
  findAndReplace: "both find and replace",
  captureNeedsOutput: (format: string) =>
    problem("view capture needs the prop output.", `For example: view capture --prop output=plan.${format}`),
  kinds: {
    string: "text",
    count: "a whole number, 0 or more",
    number: "a number above 0",
    boolean: "true or false",
    props: "an object of names and values",
    strings: "a list of texts",
    objects: "a list of objects",
  },
  notADrawingName: (path: string) =>
    problem(`${path} must end in .dxf or .dwg.`, "For a picture use view capture, and for a PDF use plot."),
  addAcceptLoss: "Add acceptLoss (--accept-loss) to write it all the same.",
};
