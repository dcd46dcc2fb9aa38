import { messages } from "../../../base/messages/messages.ts";
import type { Vec3 } from "../../../geometry/vector.ts";
import { real, realList, type Value } from "../../../lisp/values.ts";
import { runCommand } from "../../builtin.ts";
import { toUser } from "../../coordinates.ts";
import {
  applicationOf,
  automationError,
  ComClass,
  type Context,
  documentOf,
  getter,
  guess,
  type Member,
  type Members,
  method,
  onScreen,
  property,
  soleObject,
} from "../com/com.ts";
import { boolean, double, integer, point, text } from "../com/readers.ts";
import { createServer } from "../com/servers.ts";
import { TRUE, Variant } from "../com/variant.ts";

const zoom = (context: Context, ...answers: Value[]): void => runCommand(context.session, "ZOOM", ...answers);
const unsnapped = ({ session }: Context, at: Vec3): Value[] => ["_non", realList(toUser(session, at))];

class ScreenSettings {
  readonly values = new Map<string, number>();
}

/** Defines a preference that only affects the screen. It starts at AutoCAD's default, and keeps what it is given. */
const screenSetting = (name: string, initial: number, toLisp: (value: number) => Value = Number): Member<Context> =>
  property(
    integer,
    (self: Context) => {
      guess(self, messages().activex.userSetting(name));
      return toLisp(self.session.state(ScreenSettings).values.get(name) ?? initial);
    },
    ({ session }, value) => session.state(ScreenSettings).values.set(name, value),
  );

const WHITE = 0xffffff;
/** The COM variant type of an OLE colour value. */
const UNSIGNED_LONG = 19;

function screenColors(initial: Record<string, number>): Members<Context> {
  const toLisp = (value: number): Value => new Variant(UNSIGNED_LONG, value);
  return Object.fromEntries(Object.entries(initial).map(([name, color]) => [name, screenSetting(name, color, toLisp)]));
}

export function applicationClasses(): ComClass[] {
  return [
    new ComClass("Application", {
      ActiveDocument: getter(documentOf),
      Application: getter(applicationOf),
      Documents: getter(soleObject("Documents")),
      Preferences: getter(soleObject("Preferences")),
      Name: getter(({ session }) => session.variables.text("PRODUCT")),
      Version: getter(({ session }) => session.variables.text("ACADVER")),
      Caption: getter(({ session: { variables } }) => `${variables.text("PRODUCT")} - [${variables.text("DWGNAME")}]`),
      WindowState: screenSetting("WindowState", 3),
      HWND: getter(() => 0),
      Visible: property(
        boolean,
        () => TRUE,
        () => {},
      ),
      Update: onScreen(),
      GetInterfaceObject: method([text], (self, name) => {
        const server = createServer(self, name);
        if (!server) throw automationError("Problem in loading application", messages().activex.otherVersion(name));
        return server;
      }),
      ZoomAll: method([], (self) => zoom(self, "_All")),
      ZoomExtents: method([], (self) => zoom(self, "_Extents")),
      ZoomPrevious: method([], (self) => zoom(self, "_Previous")),
      ZoomWindow: method([point, point], (self, a, b) =>
        zoom(self, "_Window", ...unsnapped(self, a), ...unsnapped(self, b)),
      ),
      ZoomCenter: method([point, double], (self, center, height) =>
        zoom(self, "_Center", ...unsnapped(self, center), real(height)),
      ),
      ZoomScaled: method([double, integer], (self, factor, kind) =>
        zoom(self, `${factor}${["", "X", "XP"][kind] ?? ""}`),
      ),
    }),
    new ComClass("Preferences", {
      Application: getter(applicationOf),
      Files: getter(soleObject("PreferencesFiles")),
      Display: getter(soleObject("PreferencesDisplay")),
      Drafting: getter(soleObject("PreferencesDrafting")),
    }),
    new ComClass(
      "PreferencesDisplay",
      screenColors({
        GraphicsWinModelBackgrndColor: 0x302821,
        GraphicsWinLayoutBackgrndColor: WHITE,
        ModelCrosshairColor: WHITE,
        LayoutCrosshairColor: 0,
        AutoTrackingVecColor: 0x009800,
      }),
    ),
    new ComClass("PreferencesDrafting", {
      AutoSnapMarkerColor: screenSetting("AutoSnapMarkerColor", 104),
      AutoSnapMarkerSize: screenSetting("AutoSnapMarkerSize", 5),
    }),
    new ComClass("PreferencesFiles", {
      SupportPath: getter(({ session }) => session.variables.text("ACADPREFIX").replace(/;$/, "")),
    }),
  ];
}
