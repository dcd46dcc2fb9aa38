// The ActiveX members of page setups and viewports. Plotters and paper lists depend on the installation, and are absent.
import { Unsupported } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import { numberTag, pointTag, stringTag } from "../../../formats/tags.ts";
import { real, type Value } from "../../../lisp/values.ts";
import { at } from "../com/collection.ts";
import { edit, getter, guess, invalidInput, type Members, method, onScreen, property } from "../com/com.ts";
import { boolean, double, flatPoint, integer, output, typeMismatch } from "../com/readers.ts";
import { comBool, doubles, unwrap } from "../com/variant.ts";
import { type RecordSelf, readProp, recordArgument, storeTags, writeProps } from "../record.ts";
import { storedIn } from "../stored.ts";

/** The metric scales as [paper, drawing] units, in the order of AcPlotScale from 16 and of AcViewportScale from 2. */
const SCALES: readonly (readonly [number, number])[] = [
  ...[1, 2, 4, 5, 8, 10, 16, 20, 30, 40, 50, 100].map((units) => [1, units] as const),
  ...[2, 4, 8, 10, 100].map((paper) => [paper, 1] as const),
];
const FIRST_METRIC_SCALE = 16;
const STANDARD_SCALE_BIT = 16;
const PLOT_TYPES = { view: 3, window: 4, layout: 5 };
const MODEL_BIT = 1024;

export function plotMembers(): Members<RecordSelf> {
  const { tags, write, bit, setBit, whole, string } = storedIn("AcDbPlotSettings");
  const numbers = (self: RecordSelf, ...codes: number[]) => codes.map((code) => numberTag(tags(self), code));
  const twoOutputs = (value: (self: RecordSelf, side: number) => Value) =>
    method([output, output], (self: RecordSelf, ...set) => {
      for (const [side, give] of set.entries()) give(value(self, side));
    });
  const twoNumbers = (first: number) => twoOutputs((self, side) => real(numberTag(tags(self), first + side)));
  const twoCorners = (...codes: number[]) =>
    twoOutputs((self, side) => unwrap(doubles(numbers(self, at(codes, side), at(codes, side) + 1))));
  return {
    PaperUnits: whole(72, 0, 2),
    PlotType: property(
      integer,
      (self) => numberTag(tags(self), 74),
      (self, type) => {
        if (type < 0 || type > PLOT_TYPES.layout) throw invalidInput(messages().activex.range(0, PLOT_TYPES.layout));
        const lacksWindow = type === PLOT_TYPES.window && numbers(self, 48, 49, 140, 141).every((value) => value === 0);
        if (lacksWindow || (type === PLOT_TYPES.view && !stringTag(tags(self), 6)))
          throw invalidInput(messages().activex.plotAreaFirst);
        write(self, [74, type]);
      },
    ),
    ViewToPlot: string(6),
    PlotViewportBorders: bit(70, 1),
    ShowPlotStyles: bit(70, 2),
    CenterPlot: property(
      boolean,
      (self) => comBool((numberTag(tags(self), 70) & 4) !== 0),
      (self, on) => {
        if (on && numberTag(tags(self), 74) === PLOT_TYPES.layout) throw invalidInput(messages().activex.centredLayout);
        setBit(self, 70, 4, on);
      },
    ),
    PlotHidden: bit(70, 8),
    UseStandardScale: bit(70, STANDARD_SCALE_BIT),
    PlotWithPlotStyles: bit(70, 32),
    ScaleLineweights: bit(70, 64),
    PlotWithLineweights: bit(70, 128),
    PlotViewportsFirst: bit(70, 512),
    PlotOrigin: property(
      flatPoint,
      (self) => doubles(numbers(self, 46, 47)),
      (self, [x, y]) => write(self, [46, x], [47, y]),
    ),
    StandardScale: property(
      integer,
      (self) => {
        // The scale is found from its ratio, since group 75, the standard scale's number, has no value for 1:5.
        const [stored, paper, units] = numbers(self, 75, 142, 143) as [number, number, number];
        if (stored < FIRST_METRIC_SCALE) return stored;
        const found = SCALES.findIndex(([a, b]) => Math.abs(a / b - paper / units) < 1e-9);
        if (found < 0) throw new Unsupported(messages().activex.customScale);
        return FIRST_METRIC_SCALE + found;
      },
      (self, scale) => {
        const ratio = SCALES[scale - FIRST_METRIC_SCALE];
        if (scale !== 0 && !ratio) throw new Unsupported(messages().activex.architecturalScale);
        write(self, [75, scale > FIRST_METRIC_SCALE + 2 ? scale - 1 : scale]);
        if (ratio) write(self, [142, ratio[0]], [143, ratio[1]], [147, ratio[0] / ratio[1]]);
        setBit(self, 70, STANDARD_SCALE_BIT, ratio?.[1] !== 5);
      },
    ),
    GetCustomScale: twoNumbers(142),
    SetCustomScale: edit([double, double], (self, paper, units) => {
      if (paper <= 0 || units <= 0) throw invalidInput(messages().activex.scaleSides);
      write(self, [142, paper], [143, units]);
      setBit(self, 70, STANDARD_SCALE_BIT, false);
    }),
    GetPaperSize: twoNumbers(44),
    GetPaperMargins: twoCorners(40, 42),
    GetWindowToPlot: twoCorners(48, 140),
    SetWindowToPlot: edit([flatPoint, flatPoint], (self, a, b) =>
      write(self, [48, a[0]], [49, a[1]], [140, b[0]], [141, b[1]]),
    ),
    CopyFrom: edit([recordArgument], (self, source) => {
      if (!/^(LAYOUT|PLOTSETTINGS)$/.test(source.type)) throw typeMismatch(messages().activex.needsPageSetup);
      const [own, copied] = [tags(self), tags({ ...self, record: source })];
      if ((numberTag(own, 70) ^ numberTag(copied, 70)) & MODEL_BIT) {
        guess(self, messages().activex.copyFromRefuses);
        throw invalidInput(messages().activex.sharedPageSetup);
      }
      storeTags(self, self.record.tags.toSpliced(self.record.tags.indexOf(at(own, 0)), own.length, ...copied));
    }),
    RefreshPlotDeviceInfo: onScreen(),
  };
}

/** The ActiveX members of a tiled viewport on the Model tab. */
export function tiledViewportMembers(): Members<RecordSelf> {
  const { tags, bit, flatPoint } = storedIn("AcDbViewportTableRecord");
  return {
    UCSIconOn: bit(74, 1),
    UCSIconAtOrigin: bit(74, 2),
    SnapOn: bit(75),
    GridOn: bit(76),
    SnapBasePoint: flatPoint(13),
    Direction: getter((self) => doubles(pointTag(tags(self), 16))),
    Target: getter((self) => doubles(pointTag(tags(self), 17))),
  };
}

export function viewportMembers(): Members<RecordSelf> {
  const { tags, bit, number, whole } = storedIn("AcDbViewport");
  return {
    Display: edit([boolean], (self, on) => writeProps(self, { on })),
    Clipped: getter((self) => comBool((numberTag(tags(self), 90) & 0x10000) !== 0)),
    UCSIconOn: bit(90, 0x20),
    UCSIconAtOrigin: bit(90, 0x40),
    SnapOn: bit(90, 0x100),
    GridOn: bit(90, 0x200),
    UCSPerViewport: bit(71),
    LensLength: number(42),
    ArcSmoothness: whole(72, 1, 20_000),
    ShadePlot: whole(170, 0, 3),
    StandardScale: property(
      integer,
      (self) => {
        guess(self, messages().activex.viewportScale);
        return 2 + SCALES.findIndex(([a, b]) => Math.abs(a / b - readProp<number>(self, "scale")) < 1e-9);
      },
      (self, scale) => {
        const ratio = SCALES[scale - 2];
        if (ratio) writeProps(self, { scale: ratio[0] / ratio[1] });
        else if (scale !== 1) throw new Unsupported(messages().activex.viewportFit);
      },
    ),
  };
}
