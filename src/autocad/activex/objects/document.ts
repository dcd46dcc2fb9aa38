import { Unsupported } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import { restoreDimensionStyle } from "../../../drawing/dimensions/overrides.ts";
import type { DrawingRecord, TableName } from "../../../drawing/drawing.ts";
import { regenerate } from "../../../drawing/fields/texts.ts";
import { getProp } from "../../../drawing/objects/index.ts";
import { ensureDictionary } from "../../../drawing/structure/dictionaries.ts";
import { currentLayout } from "../../../drawing/structure/layouts.ts";
import { numberTag } from "../../../formats/tags.ts";
import { coordinatesOf } from "../../../lisp/arguments.ts";
import { real, type Value } from "../../../lisp/values.ts";
import { runCommand } from "../../builtin.ts";
import { UndoHistory } from "../../commands/manage/history.ts";
import { currentViewport, isViewport } from "../../coordinates.ts";
import {
  applicationOf,
  automationError,
  type Context,
  documentOf,
  edit,
  getter,
  invalidInput,
  type Member,
  type Members,
  method,
  objectOf,
  property,
  soleObject,
} from "../com/com.ts";
import { arrayOf, boolean, double, given, integer, optional, output, text } from "../com/readers.ts";
import { comBool, doubles, plainValue, requireVariant, Variant, VB } from "../com/variant.ts";
import { anyRecord, recordArgument, recordOfType, writeProps } from "../record.ts";
import { copyObjects } from "./copying.ts";
import { builtInSet } from "./selection-sets.ts";

const recordProperty = (find: (self: Context) => DrawingRecord) =>
  getter((self: Context) => objectOf(self, find(self)));
const table = (name: TableName) => recordProperty(({ drawing }) => drawing.table(name));

/** Defines a document property, such as ActiveLayer, for the table entry that a system variable names. */
function active(name: TableName, variable: string): Member<Context> {
  return property(
    recordOfType(name),
    (self) => {
      const entry = self.drawing.tableEntry(name, self.session.variables.text(variable));
      if (!entry) throw automationError("Null object ID");
      return objectOf(self, entry);
    },
    (self, record) => {
      if (name === "DIMSTYLE") restoreDimensionStyle(self.drawing, record);
      else if (name === "UCS") runCommand(self.session, "UCS", "_Restore", record.name);
      else writeProps({ ...self, record }, { current: true });
    },
  );
}

function byHandle(self: Context, handle: string, missing: string): Value {
  const record = self.drawing.recordEvenIfErased(handle);
  if (!record || record.erased) throw automationError(record ? "Object was erased" : missing);
  return objectOf(self, record);
}

function getVariable({ session }: Context, name: string): Value {
  const value = session.getVar(name);
  if (value === null) throw automationError("Error getting system variable");
  const coordinates = coordinatesOf(value);
  if (coordinates) return doubles(coordinates);
  return typeof value === "number" ? new Variant(VB.integer, value) : requireVariant(value);
}

const byId = method([double], (self: Context, id) => byHandle(self, id.toString(16), "Null object ID"));
const folderOf = ({ session }: Context): string => session.variables.text("DWGPREFIX");

export function documentMembers(): Members<Context> {
  return {
    Application: getter(applicationOf),
    Database: getter(documentOf),
    Name: getter(({ session }) => session.variables.text("DWGNAME")),
    FullName: getter((self) =>
      self.session.variables.number("DWGTITLED") ? folderOf(self) + self.session.variables.text("DWGNAME") : "",
    ),
    Path: getter((self) => folderOf(self).slice(0, -1)),
    Saved: getter(({ session }) => comBool(session.variables.number("DBMOD") === 0)),
    HWND: getter(() => 0),
    ModelSpace: recordProperty(({ drawing }) => drawing.modelSpace),
    PaperSpace: recordProperty(({ drawing }) => drawing.paperSpace),
    Blocks: table("BLOCK_RECORD"),
    Layers: table("LAYER"),
    Linetypes: table("LTYPE"),
    TextStyles: table("STYLE"),
    DimStyles: table("DIMSTYLE"),
    RegisteredApplications: table("APPID"),
    UserCoordinateSystems: table("UCS"),
    Views: table("VIEW"),
    Viewports: table("VPORT"),
    Dictionaries: recordProperty(({ drawing }) => drawing.rootDictionary),
    Groups: recordProperty(({ drawing }) => ensureDictionary(drawing, "ACAD_GROUP")),
    Layouts: recordProperty(({ drawing }) => ensureDictionary(drawing, "ACAD_LAYOUT")),
    SelectionSets: getter(soleObject("SelectionSets")),
    SummaryInfo: getter(soleObject("SummaryInfo")),
    Utility: getter(soleObject("Utility")),
    ActiveSelectionSet: getter((self) => builtInSet(self, "CURRENT")),
    PickfirstSelectionSet: getter((self) => builtInSet(self, "PICKFIRST")),
    ActiveLayer: active("LAYER", "CLAYER"),
    ActiveLinetype: active("LTYPE", "CELTYPE"),
    ActiveTextStyle: active("STYLE", "TEXTSTYLE"),
    ActiveDimStyle: active("DIMSTYLE", "DIMSTYLE"),
    ActiveUCS: active("UCS", "UCSNAME"),
    ActiveLayout: property(
      recordOfType("LAYOUT"),
      (self) => objectOf(self, currentLayout(self.drawing).record),
      (self, record) => self.session.setVar("CTAB", getProp(self.drawing, record, "name") as string),
    ),
    ActivePViewport: property(
      recordOfType("VIEWPORT"),
      (self) => {
        const { drawing, session } = self;
        if (session.variables.number("TILEMODE") === 1) throw automationError("No active viewport in paperspace");
        const viewport = currentViewport(session) ?? drawing.entities(drawing.paperSpace).find(isViewport);
        if (!viewport) throw new Unsupported(messages().activex.layoutNeverOpened);
        return objectOf(self, viewport);
      },
      ({ session, drawing }, viewport) => {
        if (drawing.currentSpace !== drawing.modelSpace || session.variables.number("TILEMODE") === 1)
          throw automationError("No active viewport in modelspace", messages().activex.mspaceFirst);
        if (viewport.parent !== drawing.paperSpace || !getProp(drawing, viewport, "on"))
          throw invalidInput(messages().activex.viewportIsOff);
        session.setVar("CVPORT", numberTag(viewport.tags, 69));
      },
    ),
    ActiveViewport: recordProperty(({ drawing }) => {
      const viewport = drawing.tableEntry("VPORT", "*Active");
      if (!viewport) throw new Unsupported(messages().activex.noStoredView);
      return viewport;
    }),
    ActiveSpace: property(
      integer,
      ({ session }) => session.variables.number("TILEMODE"),
      ({ session }, space) => session.setVar("TILEMODE", space),
    ),
    MSpace: property(
      boolean,
      ({ session, drawing }) => {
        if (session.variables.number("TILEMODE") === 1)
          throw automationError("Invalid mode", messages().activex.needsLayout);
        return comBool(drawing.currentSpace === drawing.modelSpace);
      },
      (self, inside) => runCommand(self.session, inside ? "MSPACE" : "PSPACE"),
    ),
    Limits: getter(({ session }) =>
      doubles(["LIMMIN", "LIMMAX"].flatMap((name) => session.variables.point(name).slice(0, 2))),
    ),
    ElevationModelSpace: getter(({ drawing }) => real(drawing.variables.number("ELEVATION"))),
    Regen: method([integer], ({ drawing }) => regenerate(drawing)),
    StartUndoMark: method([], ({ session }) => session.state(UndoHistory).begin()),
    EndUndoMark: method([], ({ session }) => session.state(UndoHistory).end()),
    GetVariable: method([text], getVariable),
    SetVariable: method([text, given], ({ session }, name, value) => session.setVar(name, plainValue(value))),
    HandleToObject: method([text], (self, handle) => byHandle(self, handle, "Unknown handle")),
    ObjectIDToObject: byId,
    ObjectIDToObject32: byId,
    CopyObjects: edit([arrayOf(recordArgument), optional(anyRecord), optional(output)], copyObjects),
    PurgeAll: method([], (self) => runCommand(self.session, "-PURGE", "_All", "*", "_No")),
  };
}
