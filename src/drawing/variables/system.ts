import { LINEWEIGHTS } from "../../formats/group-codes.ts";
import type { Vec2, Vec3 } from "../../geometry/vector.ts";

export type VariableValue = number | string | Vec2 | Vec3;

export interface VariableSpec {
  /** The variable's type. An `angle` is in radians for Lisp, and in degrees in the drawing. */
  type: "integer" | "real" | "angle" | "string" | "point2" | "point3";
  /** The variable's initial value, as the drawing stores it. */
  initial: VariableValue;
  accepts?(value: number): boolean;
  readOnly?: boolean;
  /** Whether AutoCAD changes the variable during ordinary work, so that a routine is not blamed for leaving it changed. */
  bookkeeping?: boolean;
}

const INT16 = 32767;
const between =
  (low: number, high: number) =>
  (value: number): boolean =>
    value >= low && value <= high;

const int = (initial: number, high = INT16, low = 0): VariableSpec => ({
  type: "integer",
  initial,
  accepts: between(low, high),
});
const signed = (initial: number): VariableSpec => int(initial, INT16, -INT16 - 1);
const flag = (initial: 0 | 1): VariableSpec => int(initial, 1);
const real = (initial: number): VariableSpec => ({ type: "real", initial });
const size = (initial: number): VariableSpec => ({ type: "real", initial, accepts: (value) => value >= 0 });
const positive = (initial: number): VariableSpec => ({ type: "real", initial, accepts: (value) => value > 0 });
const nonzero = (initial: number): VariableSpec => ({ type: "real", initial, accepts: (value) => value !== 0 });
const angle = (initial = 0): VariableSpec => ({ type: "angle", initial });
const text = (initial = ""): VariableSpec => ({ type: "string", initial });
const xy = (x = 0, y = 0): VariableSpec => ({ type: "point2", initial: [x, y] });
const xyz = (x = 0, y = 0, z = 0): VariableSpec => ({ type: "point3", initial: [x, y, z] });
const fixed = (spec: VariableSpec): VariableSpec => ({ ...spec, readOnly: true, bookkeeping: true });
const remembered = (spec: VariableSpec): VariableSpec => ({ ...spec, bookkeeping: true });

const lineweight = (initial: number): VariableSpec => ({
  type: "integer",
  initial,
  accepts: (value) => [-3, -2, -1, ...LINEWEIGHTS].includes(value),
});

/** The value of OSMODE for AutoCAD's usual running snaps: endpoint, centre, intersection and extension. */
export const USUAL_SNAPS = 4133;
export const SNAPS_SUSPENDED = 16384;

// biome-ignore format: a table
const DRAFTING: Record<string, VariableSpec> = {
  ANGBASE: angle(), ANGDIR: flag(0), ANNOALLVISIBLE: flag(1), ANNOAUTOSCALE: int(-4, 4, -4), ATTDIA: flag(0),
  ATTMODE: int(1, 2), ATTREQ: flag(1), AUNITS: int(0, 4), AUPREC: int(0, 8), CANNOSCALE: text("1:1"),
  CECOLOR: text("BYLAYER"), CELTSCALE: positive(1), CELTYPE: text("ByLayer"), CELWEIGHT: lineweight(-1),
  CETRANSPARENCY: int(-1, 90, -2), CLAYER: text("0"), CMATERIAL: text("ByLayer"), CMLEADERSTYLE: text("Standard"),
  CMLJUST: int(0, 2), CMLSCALE: real(20), CMLSTYLE: text("Standard"), CPLOTSTYLE: text("ByColor"),
  CTAB: text("Model"), CTABLESTYLE: text("Standard"), CVPORT: int(2, INT16, 1), DELOBJ: int(3, 3, -3),
  DIMLAYER: text("."), EDGEMODE: flag(0), ELEVATION: real(0), EXPERT: int(0, 5), EXPLMODE: flag(1),
  EXTNAMES: flag(1), FILLMODE: flag(1), HPLAYER: text("."), INSBASE: xyz(), INSUNITS: int(4, 24),
  INSUNITSDEFSOURCE: int(4, 24), INSUNITSDEFTARGET: int(4, 24), LIMCHECK: flag(0), LIMMAX: xy(420, 297),
  LIMMIN: xy(), LTSCALE: positive(1), LUNITS: int(2, 5, 1), LUPREC: int(4, 8), LWDEFAULT: lineweight(25),
  LWDISPLAY: flag(0), LWUNITS: flag(1), MEASUREINIT: flag(1), MEASUREMENT: flag(1), MIRRHATCH: flag(0),
  MIRRTEXT: flag(0), MLEADERSCALE: size(1), MSLTSCALE: flag(1), OFFSETGAPTYPE: int(0, 2), ORTHOMODE: flag(0),
  OSMODE: int(USUAL_SNAPS + SNAPS_SUSPENDED), OSNAPCOORD: int(2, 2), OSNAPZ: flag(0), PDMODE: int(0, 100),
  PDSIZE: real(0), PEDITACCEPT: flag(0), PELLIPSE: flag(0), PICKFIRST: flag(1), PICKSTYLE: int(1, 3),
  PLINECONVERTMODE: flag(0), PLINEGEN: flag(0), PLINETYPE: int(2, 2), PLINEWID: size(0), PROJMODE: int(1, 2),
  PSLTSCALE: flag(1), QAFLAGS: int(0), QTEXTMODE: flag(0), SPLFRAME: flag(0), SPLINESEGS: signed(8),
  SPLINETYPE: int(6, 6, 5), SURFTAB1: int(6, 32766, 2), SURFTAB2: int(6, 32766, 2), SURFTYPE: int(6, 8, 5),
  SURFU: int(6, 200), SURFV: int(6, 200), TEXTEVAL: flag(0), TEXTLAYER: text("."), TEXTSTYLE: text("Standard"),
  THICKNESS: real(0), TILEMODE: flag(1), TRIMEXTENDMODE: flag(0), TRIMMODE: flag(1), TSPACEFAC: positive(1),
  TSPACETYPE: int(1, 2, 1), UNITMODE: flag(0), VISRETAIN: flag(1), XREFLAYER: text("."),
  USERI1: signed(0), USERI2: signed(0), USERI3: signed(0), USERI4: signed(0), USERI5: signed(0),
  USERR1: real(0), USERR2: real(0), USERR3: real(0), USERR4: real(0), USERR5: real(0),
  USERS1: text(), USERS2: text(), USERS3: text(), USERS4: text(), USERS5: text(),
  APERTURE: int(10, 50, 1), PICKBOX: int(3, 50), GRIDMODE: flag(0), GRIDUNIT: xy(10, 10), SNAPANG: angle(),
  SNAPBASE: xy(), SNAPISOPAIR: int(0, 2), SNAPMODE: flag(0), SNAPSTYL: flag(0), SNAPUNIT: xy(10, 10),
};

// biome-ignore format: a table
const REMEMBERED: Record<string, VariableSpec> = {
  AFLAGS: int(16, 63), CHAMFERA: size(0), CHAMFERB: size(0), CHAMFERC: size(0), CHAMFERD: angle(), CHAMMODE: flag(0),
  CIRCLERAD: size(0), DONUTID: size(0.5), DONUTOD: positive(1), ERRNO: int(0), FILLETRAD: size(0),
  HPANG: angle(), HPDOUBLE: flag(0), HPNAME: text("ANSI31"), HPSCALE: positive(1), HPSPACE: positive(1),
  INSNAME: text(), LASTPOINT: xyz(), OFFSETDIST: real(-1), POLYSIDES: int(4, 1024, 3), SHPNAME: text(),
  TEXTSIZE: positive(2.5), TRACEWID: size(1), "RE-INIT": int(0),
};

// biome-ignore format: a table
const READ_ONLY: Record<string, VariableSpec> = {
  ACADPREFIX: text(), ACADVER: text(), AREA: real(0), BACKZ: real(0), BLOCKEDITOR: flag(0), CANNOSCALEVALUE: real(1),
  CDATE: real(0), CMDACTIVE: int(0), CMDNAMES: text(), CPROFILE: text("<<Unnamed Profile>>"), CPUTICKS: real(0),
  DATE: real(0), DBMOD: int(0), DIASTAT: flag(1), DIMANNO: flag(0), DISTANCE: real(0),
  DWGCODEPAGE: text("ANSI_1252"), DWGNAME: text("Drawing1.dwg"), DWGPREFIX: text(), DWGTITLED: flag(0),
  EXTMAX: xyz(-1e20, -1e20, -1e20), EXTMIN: xyz(1e20, 1e20, 1e20), FRONTZ: real(0), FULLOPEN: flag(1),
  HANDLES: flag(1), LASTANGLE: angle(), LASTPROMPT: text(), LENSLENGTH: real(50), LOCALE: text("ENU"),
  LOCALROOTPREFIX: text(), LOGFILENAME: text(), LOGINNAME: text("user"), MENUNAME: text("acad"), MILLISECS: int(0),
  MYDOCUMENTSPREFIX: text(), PERIMETER: real(0), PFACEVMAX: int(4), PLATFORM: text(), POPUPS: flag(1),
  PRODUCT: text("AutoCAD"), PROGRAM: text("acad"), PSTYLEMODE: flag(1), REFEDITNAME: text(),
  ROAMABLEROOTPREFIX: text(), SAVEFILE: text(), SAVENAME: text(), SCREENSIZE: xy(1600, 800),
  SYSCODEPAGE: text("ANSI_1252"), TARGET: xyz(), TDCREATE: real(0), TDINDWG: real(0), TDUCREATE: real(0),
  TDUPDATE: real(0), TDUSRTIMER: real(0), TDUUPDATE: real(0), TEMPPREFIX: text(), UNDOCTL: int(53), UNDOMARKS: int(0),
  VIEWCTR: xyz(210, 148.5), VIEWDIR: xyz(0, 0, 1), VIEWMODE: int(0), VIEWSIZE: real(297), VIEWTWIST: angle(),
  VPMAXIMIZEDSTATE: flag(0), VSMAX: xyz(), VSMIN: xyz(), WORLDUCS: flag(1), WRITESTAT: flag(1), _PKSER: text(),
  ADCSTATE: flag(0), ERSTATE: flag(0), LAYERMANAGERSTATE: flag(0), OPMSTATE: flag(0), RIBBONSTATE: flag(1),
  VPOINTX: real(0), VPOINTY: real(0), VPOINTZ: real(1),
};

/** Only the UCS command sets these variables. A routine that leaves them changed is reported. */
// biome-ignore format: a table
const COORDINATE_SYSTEM: Record<string, VariableSpec> = {
  UCSNAME: text(), UCSORG: xyz(), UCSXDIR: xyz(1, 0, 0), UCSYDIR: xyz(0, 1, 0),
};

/** The dimension variables. Their defaults are those of the imperial Standard style, since a file omits values equal to those. */
// biome-ignore format: a table
const DIMENSIONING: Record<string, VariableSpec> = {
  DIMADEC: int(0, 8, -1), DIMALT: flag(0), DIMALTD: int(2, 8), DIMALTF: positive(25.4), DIMALTRND: size(0),
  DIMALTTD: int(2, 8), DIMALTTZ: int(0, 15), DIMALTU: int(2, 8, 1), DIMALTZ: int(0, 15), DIMAPOST: text(),
  DIMARCSYM: int(0, 2), DIMASO: flag(1), DIMASSOC: int(2, 2), DIMASZ: size(0.18), DIMATFIT: int(3, 3),
  DIMAUNIT: int(0, 4), DIMAZIN: int(0, 3), DIMBLK: text(), DIMBLK1: text(), DIMBLK2: text(), DIMCEN: real(0.09),
  DIMCLRD: int(0, 256), DIMCLRE: int(0, 256), DIMCLRT: int(0, 256), DIMDEC: int(4, 8), DIMDLE: size(0),
  DIMDLI: size(0.38), DIMDSEP: text("."), DIMEXE: size(0.18), DIMEXO: size(0.0625), DIMFIT: int(3, 5),
  DIMFRAC: int(0, 2), DIMFXL: size(1), DIMFXLON: flag(0), DIMGAP: real(0.09), DIMJOGANG: real(Math.PI / 4),
  DIMJUST: int(0, 4), DIMLDRBLK: text(), DIMLFAC: nonzero(1), DIMLIM: flag(0), DIMLTEX1: text(), DIMLTEX2: text(),
  DIMLTYPE: text(), DIMLUNIT: int(2, 6, 1), DIMLWD: lineweight(-2), DIMLWE: lineweight(-2), DIMPOST: text(),
  DIMRND: size(0), DIMSAH: flag(0), DIMSCALE: size(1), DIMSD1: flag(0), DIMSD2: flag(0), DIMSE1: flag(0),
  DIMSE2: flag(0), DIMSHO: flag(1), DIMSOXD: flag(0), DIMTAD: int(0, 4), DIMTDEC: int(4, 8), DIMTFAC: positive(1),
  DIMTFILL: int(0, 2), DIMTFILLCLR: int(0, 256), DIMTIH: flag(1), DIMTIX: flag(0), DIMTM: real(0),
  DIMTMOVE: int(0, 2), DIMTOFL: flag(0), DIMTOH: flag(1), DIMTOL: flag(0), DIMTOLJ: int(1, 2), DIMTP: real(0),
  DIMTSZ: size(0), DIMTVP: real(0), DIMTXSTY: text("Standard"), DIMTXT: positive(0.18), DIMTXTDIRECTION: flag(0),
  DIMTZIN: int(0, 15), DIMUNIT: int(2, 8, 1), DIMUPT: flag(0), DIMZIN: int(0, 15),
};

// biome-ignore format: a table
const HATCHING: Record<string, VariableSpec> = {
  HPANNOTATIVE: flag(0), HPASSOC: flag(1), HPBACKGROUNDCOLOR: text("."), HPBOUND: flag(1), HPBOUNDRETAIN: flag(0),
  HPCOLOR: text("."), HPDLGMODE: int(2, 2), HPDRAWORDER: int(3, 4), HPGAPTOL: size(0), HPISLANDDETECTION: int(1, 2),
  HPISLANDDETECTIONMODE: flag(1), HPORIGIN: xy(), HPORIGINMODE: int(0, 5), HPQUICKPREVIEW: flag(1),
  HPSEPARATE: flag(0), HPTRANSPARENCY: text("."),
};

/** These are settings of the screen and the program. They hold a value, but affect nothing that the engine computes. */
// biome-ignore format: a table
const INTERFACE: Record<string, VariableSpec> = {
  "3DOSMODE": int(11, 255), ACADLSPASDOC: flag(0), APBOX: flag(0), AUTOSNAP: int(63, 63), BACKGROUNDPLOT: int(2, 3),
  BINDTYPE: flag(0), BLIPMODE: flag(0), BLOCKEDITLOCK: flag(0), CMDDIA: flag(1), CMDECHO: flag(1), COLORTHEME: flag(0),
  COMMANDPREVIEW: flag(1), COORDS: int(1, 3), COPYMODE: flag(0), CURSORSIZE: int(5, 100, 1), DBLCLKEDIT: flag(1),
  DCTCUST: text(), DCTMAIN: text("enu"), DEMANDLOAD: int(3, 3), DISPSILH: flag(0), DRAGMODE: int(2, 2),
  DRAWORDERCTL: int(3, 3), DTEXTED: int(2, 2), DWGCHECK: int(1, 3), DYNMODE: int(3, 3, -3), DYNPICOORDS: flag(0),
  DYNPROMPT: flag(1), FACETRES: positive(0.5), FIELDDISPLAY: flag(1), FIELDEVAL: int(31, 31), FILEDIA: flag(1),
  FLATLAND: flag(0), FONTALT: text("simplex.shx"), FONTMAP: text("acad.fmp"), FRAME: int(3, 3), GRIDDISPLAY: int(2, 15),
  GRIDMAJOR: int(5, 100, 1), GRIDSTYLE: int(0, 7), GRIPBLOCK: flag(0), GRIPOBJLIMIT: int(100), GRIPS: int(2, 2),
  GRIPSIZE: int(5, 255, 1), HIGHLIGHT: flag(1), IMAGEFRAME: int(1, 2), INDEXCTL: int(0, 3), ISAVEBAK: flag(1),
  ISAVEPERCENT: int(50, 100), ISOLINES: int(4, 2047), LAYEREVAL: int(0, 2), LAYEREVALCTL: flag(1),
  LAYERNOTIFY: int(0, 63), LAYLOCKFADECTL: int(50, 90, -90), LAYOUTREGENCTL: int(2, 2), LEGACYCTRLPICK: int(2, 2),
  LISPINIT: flag(1), LISPSYS: int(1, 2), LOCKUI: int(0, 15, -15), LOGFILEMODE: flag(0), LOGFILEPATH: text(),
  MAXACTVP: int(64, 64, 2), MAXSORT: int(1000), MBUTTONPAN: flag(1), MENUBAR: flag(0), MENUCTL: flag(1),
  MENUECHO: int(0, 15), MODEMACRO: text(), MTEXTED: text("Internal"), NAVBARDISPLAY: flag(1),
  NAVVCUBEDISPLAY: int(3, 3), NOMUTT: flag(0), OLEFRAME: int(2, 2), OSNAPHATCH: flag(0), OSOPTIONS: int(7, 7),
  PDFFRAME: int(1, 2), PICKADD: int(2, 2), PICKAUTO: int(5, 7), PICKDRAG: int(2, 2), PLOTTRANSPARENCYOVERRIDE: int(1, 2),
  POLARANG: angle(90), POLARDIST: size(0), POLARMODE: int(0, 15), PRESELECTIONEFFECT: flag(1), PROJECTNAME: text(),
  PROXYGRAPHICS: flag(1), PROXYNOTICE: flag(1), PROXYSHOW: int(1, 2), QPMODE: int(-1, 2, -2), REGENMODE: flag(1),
  REMEMBERFOLDERS: flag(1), ROLLOVERTIPS: flag(1), SAVEFILEPATH: text(), SAVETIME: int(10, 600), SDI: int(0, 3),
  SECURELOAD: int(1, 2), SELECTIONAREA: flag(1), SELECTIONCYCLING: int(0, 2, -2), SELECTIONEFFECT: flag(1),
  SELECTIONPREVIEW: int(3, 3, -3), SHADEDGE: int(3, 3), SHORTCUTMENU: int(11, 31), SHOWLAYERUSAGE: flag(0),
  SKETCHINC: positive(1), SKPOLY: int(0, 2), SNAPTYPE: flag(0), SORTENTS: int(127, 127), STARTMODE: flag(1),
  STARTUP: int(3, 3), STATUSBAR: flag(1), TEXTFILL: flag(1), TEXTQLTY: int(50, 100), TOOLTIPS: flag(1),
  TRANSPARENCYDISPLAY: flag(1), TRUSTEDPATHS: text(), UCSDETECT: flag(1), UCSFOLLOW: flag(0), UCSICON: int(3, 3),
  UCSORTHO: flag(1), UCSVP: flag(1), VTDURATION: int(750, 5000), VTENABLE: int(3, 7), VTFPS: int(7, 30, 1),
  WHIPARC: flag(0), WHIPTHREAD: int(1, 3), WIPEOUTFRAME: int(1, 2), WMFBKGND: flag(0), WORLDVIEW: flag(1),
  WSCURRENT: text("Drafting & Annotation"), XCLIPFRAME: int(2, 2), XDWGFADECTL: int(50, 90, -90), XEDIT: flag(1),
  XFADECTL: int(50, 90), XLOADCTL: int(2, 2), XREFNOTIFY: int(2, 2), XREFTYPE: flag(0), ZOOMFACTOR: int(60, 100, 3),
  ZOOMWHEEL: flag(0),
  ANNOMONITOR: int(-2, 2, -2), APPAUTOLOAD: int(14, 15), ATTIPE: flag(0), ATTMULTI: flag(1), AUDITCTL: flag(0),
  CALCINPUT: flag(1), CLASSICKEYS: flag(0), CLIPROMPTLINES: int(4, 50), CLIPROMPTUPDATE: flag(1),
  CMDINPUTHISTORYMAX: int(20), COMPASS: flag(0), CONSTRAINTINFER: flag(0), CURSORBADGE: int(2, 2, 1), CURSORTYPE: flag(0),
  DEFLPLSTYLE: text("ByColor"), DEFPLSTYLE: text("ByColor"), DGNFRAME: int(0, 2), DRAGP1: int(5000), DRAGP2: int(10),
  DWFFRAME: int(2, 2), DYNDIGRIP: int(31, 31), DYNDIVIS: int(1, 2), DYNINFOTIPS: flag(1), DYNPIFORMAT: flag(0),
  DYNPIVIS: int(1, 2), DYNTOOLTIPS: flag(1), FACETRATIO: flag(0), FILETABPREVIEW: flag(1), FILETABTHUMBHOVER: flag(1),
  FRAMESELECTION: flag(1), FULLPLOTPATH: flag(1), GALLERYVIEW: flag(1), GEOMARKERVISIBILITY: flag(1),
  GRIPCOLOR: int(150, 255, 1), GRIPCONTOUR: int(251, 255, 1), GRIPHOT: int(12, 255, 1), GRIPHOVER: int(11, 255, 1),
  GRIPMULTIFUNCTIONAL: int(3, 3), GRIPTIPS: flag(1), GROUPDISPLAYMODE: int(2, 2), HALOGAP: int(0, 100),
  HIDEPRECISION: flag(0), HIDETEXT: flag(1), HIDEXREFSCALES: flag(1), HPMAXLINES: int(1e6, 1e7, 100),
  HPOBJWARNING: int(10_000, 2 ** 30, 1), HYPERLINKBASE: text(), IMAGEHLT: flag(0), INETLOCATION: text("www.autodesk.com"),
  INPUTHISTORYMODE: int(15, 15), INPUTSEARCHDELAY: int(300, 10_000, 100), INTELLIGENTUPDATE: int(20, 100),
  LAYERDLGMODE: flag(1), LAYERFILTERALERT: int(2, 3), LAYOUTTAB: flag(1), LINEFADING: flag(1), LTGAPSELECTION: flag(1),
  MSOLESCALE: size(1), MTEXTFIXED: int(2, 2), MTEXTTOOLBAR: int(2, 2), MTJIGSTRING: text("abc"), NAVVCUBELOCATION: int(0, 3),
  NAVVCUBEOPACITY: int(50, 100), NAVVCUBESIZE: int(4, 4), OBJECTISOLATIONMODE: flag(0), OBSCUREDCOLOR: int(257, 257),
  OBSCUREDLTYPE: int(0, 11), OLEHIDE: int(0, 3), OLEQUALITY: int(3, 3), OLESTARTUP: flag(0), PALETTEOPAQUE: int(0, 3),
  PAPERUPDATE: flag(0), PDFOSNAP: flag(1), PDFSHX: int(1, 2), PLOTOFFSET: flag(0), PLOTROTMODE: int(2, 2),
  PLQUIET: flag(0), POLARADDANG: text(), PREVIEWFILTER: int(3, 63), PROPERTYPREVIEW: flag(1), PROPOBJLIMIT: int(25_000),
  PSTYLEPOLICY: flag(1), PUBLISHALLSHEETS: flag(1), PUBLISHCOLLATE: flag(1), QPLOCATION: flag(0), RASTERPREVIEW: flag(1),
  RECOVERYMODE: int(2, 2), REPORTERROR: flag(1), RTDISPLAY: flag(1), SAVEFIDELITY: flag(1), SELECTIONANNODISPLAY: flag(1),
  SELECTIONAREAOPACITY: int(25, 100), SELECTIONPREVIEWLIMIT: int(2000), SHADEDIF: int(70, 100),
  SHORTCUTMENUDURATION: int(250, 10_000, 100), SHOWPAGESETUPFORNEWLAYOUTS: flag(0), SIGWARN: flag(1), SOLIDCHECK: flag(1),
  SSLOCATE: flag(1), SSMAUTOOPEN: flag(1), STANDARDSVIOLATION: int(2, 2), SYSMON: int(2, 2), TABLEINDICATOR: flag(1),
  GLOBCHECK: int(0, 2), TABMODE: flag(0), TASKBAR: flag(0), TEMPOVERRIDES: flag(1), TEXTED: int(2, 2), TEXTEDITMODE: flag(0),
  TOOLTIPMERGE: flag(0), TRACKPATH: int(0, 3), TRAYICONS: flag(1), TRAYNOTIFY: flag(1), TRAYTIMEOUT: int(0, 60),
  TREEDEPTH: signed(3020), TREEMAX: int(1e7, 2 ** 31 - 1), TSTACKALIGN: int(1, 2), TSTACKSIZE: int(70, 125, 25),
  UCSAXISANG: int(90, 180, 5), UCSVIEW: flag(1), UPDATETHUMBNAIL: int(15, 31), VPCONTROL: flag(1), WMFFOREGND: flag(0),
  WSAUTOSAVE: flag(0), XLOADPATH: text(), XREFCTL: flag(0),
};

type Entry = [name: string, spec: VariableSpec];
const marked = (table: Record<string, VariableSpec>, mark: (spec: VariableSpec) => VariableSpec): Entry[] =>
  Object.entries(table).map(([name, spec]) => [name, mark(spec)]);

export const SYSTEM_VARIABLES: ReadonlyMap<string, VariableSpec> = new Map([
  ...[DRAFTING, DIMENSIONING, HATCHING, INTERFACE].flatMap((table) => Object.entries(table)),
  ...marked(REMEMBERED, remembered),
  ...marked(READ_ONLY, fixed),
  ...marked(COORDINATE_SYSTEM, (spec) => ({ ...spec, readOnly: true })),
  ["DIMSTYLE", { ...text("Standard"), readOnly: true }],
]);

export function isBookkeepingVariable(name: string): boolean {
  return SYSTEM_VARIABLES.get(name.toUpperCase())?.bookkeeping ?? false;
}
