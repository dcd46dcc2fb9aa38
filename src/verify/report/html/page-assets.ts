export const PAGE_STYLE = `
:root { color-scheme: light; font: 15px/1.55 system-ui, "Segoe UI", "PingFang SC", "Microsoft YaHei", sans-serif; }
body { margin: 0; background: #f4f5f7; color: #1c2430; overflow-wrap: anywhere; }
header, main { padding: 24px max(20px, 50% - 560px); }
header { color: #fff; }
header.verified { background: #17693f; } header.failed { background: #a82626; } header.unverified { background: #8a5a00; }
h1 { margin: 0; font-size: 30px; } h2 { margin: 0 0 10px; font-size: 17px; }
p, ul, ol { margin: 6px 0; }
summary { font-size: 17px; font-weight: 600; cursor: pointer; } details[open] summary { margin-bottom: 10px; }
.counterexample { margin-top: 14px; font-weight: 600; } section > img { width: 100%; max-width: 480px; border-radius: 6px; }
section, details { margin-bottom: 16px; padding: 18px 20px; background: #fff; border: 1px solid #dde1e7; border-radius: 8px; }
code, pre { font: 13px/1.6 ui-monospace, Consolas, monospace; } pre { white-space: pre-wrap; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 6px 14px 6px 6px; border-bottom: 1px solid #e8ebef; text-align: left; vertical-align: top; }
th { color: #5a6575; font-size: 13px; white-space: nowrap; } td { overflow-wrap: break-word; max-width: 420px; }
tr.bad { background: #fdecec; color: #8f1d1d; }
.bar { display: flex; flex-wrap: wrap; gap: 6px; align-items: center; margin: 8px 0; color: #5a6575; font-size: 13px; }
.bar i { display: inline-block; width: 10px; height: 10px; margin: 0 4px 0 8px; border-radius: 2px; }
.gap { flex: 1; }
button { padding: 5px 12px; border: 1px solid #c5ccd6; border-radius: 6px; background: #fff; color: #1c2430; font: inherit; cursor: pointer; }
button[aria-pressed="true"] { background: #1c2430; color: #fff; }
#viewer { background: #1d232b; border-radius: 6px; overflow: hidden; cursor: grab; touch-action: none; user-select: none; }
#viewer svg { display: block; width: 100%; height: auto; }
#viewer svg > g path { vector-effect: non-scaling-stroke; }
.listing { counter-reset: line; font: 13px/1.6 ui-monospace, Consolas, monospace; }
.line { padding-left: 52px; text-indent: -52px; white-space: pre-wrap; }
.line::before { counter-increment: line; content: counter(line); display: inline-block; width: 38px; margin-right: 14px; color: #8791a0; text-align: right; text-indent: 0; }
.line.uncovered, .note.uncovered { background: #eceff4; } .line.warning, .note.warning { background: #fff5dc; } .line.error, .note.error { background: #fdecec; }
.note { padding: 2px 10px 6px 52px; font: 13px/1.5 system-ui, sans-serif; color: #4a5565; } .note.error { color: #8f1d1d; } .note.warning { color: #6f4a00; }
.comment { color: #6b7686; } .string { color: #17693f; } .head { color: #1f55b5; }
`;

/** The report page's script. Its three pictures share one viewBox, so switching between them keeps the zoom. */
export const PAGE_SCRIPT = `
const viewer = document.getElementById("viewer");
const pictures = [...viewer.querySelectorAll("svg")];
const whole = pictures[0].getAttribute("viewBox").split(" ").map(Number);
let box = whole;
const show = (next) => { box = next; for (const svg of pictures) svg.setAttribute("viewBox", box.join(" ")); };
const unit = () => box[2] / viewer.clientWidth;
viewer.addEventListener("pointerdown", (event) => viewer.setPointerCapture(event.pointerId));
viewer.addEventListener("pointermove", (event) => {
  if (event.buttons) show([box[0] - event.movementX * unit(), box[1] - event.movementY * unit(), box[2], box[3]]);
});
viewer.addEventListener("wheel", (event) => {
  event.preventDefault();
  const { left, top } = viewer.getBoundingClientRect();
  const factor = event.deltaY > 0 ? 1.25 : 0.8;
  const moved = unit() * (1 - factor);
  show([box[0] + (event.clientX - left) * moved, box[1] + (event.clientY - top) * moved, box[2] * factor, box[3] * factor]);
}, { passive: false });
for (const button of document.querySelectorAll("[data-show]")) button.addEventListener("click", () => {
  for (const other of document.querySelectorAll("[data-show]")) other.setAttribute("aria-pressed", other === button);
  for (const picture of viewer.children) picture.hidden = picture.id !== button.dataset.show;
});
for (const button of document.querySelectorAll("[data-zoom]")) button.addEventListener("click", () => {
  if (!button.dataset.zoom) return show(whole);
  const [left, top, right, bottom] = button.dataset.zoom.split(",").map(Number);
  const share = 1.2 * Math.max((right - left) / whole[2], (bottom - top) / whole[3], 0.005);
  const [width, height] = [whole[2] * share, whole[3] * share];
  show([(left + right - width) / 2, (top + bottom - height) / 2, width, height]);
});
`;
