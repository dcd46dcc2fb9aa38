import { randomUUID } from "node:crypto";
import { ViewColumn, type WebviewPanel, window } from "vscode";
import { messages } from "../../base/messages/messages.ts";
import { DIFFERENCE_COLORS } from "../../render/output/difference-colors.ts";
import { cssColor, DARK } from "../../render/output/paint.ts";
import type { DrawingEvent } from "../debug/protocol.ts";

const STYLE = `
body { margin: 0; padding: 0; height: 100vh; display: flex; flex-direction: column; background: ${cssColor(DARK)}; color: #c9d1d9 }
header { padding: 6px 10px; display: flex; flex-wrap: wrap; gap: 4px 16px } header small { margin-left: auto; opacity: .6 }
main { flex: 1; min-height: 0; cursor: grab; user-select: none } svg { display: block; width: 100%; height: 100% }
svg > g > path { vector-effect: non-scaling-stroke }`;

/** The pane's script. It shows each new picture in the view that the user has zoomed and dragged to. */
const SCRIPT = `
const main = document.querySelector("main");
let view;
const svg = () => main.querySelector("svg");
const setView = (next) => svg().setAttribute("viewBox", (view = next).join(" "));
const current = () => view ?? svg().getAttribute("viewBox").split(" ").map(Number);
const fit = () => { setView([0, 0, svg().getAttribute("width"), svg().getAttribute("height")]); view = undefined; };
addEventListener("message", ({ data }) => {
  main.innerHTML = data.svg;
  if (view) setView(view);
  for (const count of document.querySelectorAll("b")) count.textContent = data[count.id].length;
});
main.onwheel = (event) => {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg().getScreenCTM().inverse());
  const [left, top, width, height] = current();
  const factor = 1.0015 ** event.deltaY;
  setView([x + (left - x) * factor, y + (top - y) * factor, width * factor, height * factor]);
};
main.onpointermove = ({ buttons, movementX, movementY }) => {
  if (!buttons) return;
  const [left, top, ...size] = current();
  const scale = svg().getScreenCTM().a;
  setView([left - movementX / scale, top - movementY / scale, ...size]);
};
main.ondblclick = fit;
acquireVsCodeApi().postMessage("ready");`;

function page(): string {
  const words = messages().editor.extension;
  const nonce = randomUUID();
  const counts = (["added", "modified", "removed"] as const).map(
    (kind) => `<span style="color: ${cssColor(DIFFERENCE_COLORS[kind])}">${words[kind]} <b id="${kind}">0</b></span>`,
  );
  return `<!doctype html><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'nonce-${nonce}'">
<style>${STYLE}</style>
<header>${words.lastStep}${counts.join("")}<small>${words.paneHelp}</small></header><main></main>
<script nonce="${nonce}">${SCRIPT}</script>`;
}

/** The pane that shows the drawing beside the code. It opens only once for each run, so that a user can close it. */
export class DrawingPane {
  private panel: WebviewPanel | undefined;
  private picture: DrawingEvent | undefined;
  private mayOpen = true;

  allowOpening(): void {
    this.mayOpen = true;
  }

  show(picture: DrawingEvent): void {
    this.picture = picture;
    if (this.panel) this.post();
    else if (this.mayOpen) this.open();
  }

  open(): void {
    if (this.panel) {
      this.panel.reveal(undefined, true);
      return;
    }
    const place = { viewColumn: ViewColumn.Beside, preserveFocus: true };
    const options = { enableScripts: true, localResourceRoots: [] };
    this.panel = window.createWebviewPanel("cadproof.drawing", messages().editor.extension.drawing, place, options);
    this.panel.webview.onDidReceiveMessage(() => this.post());
    this.panel.webview.html = page();
    this.panel.onDidDispose(() => {
      this.panel = undefined;
      this.mayOpen = false;
    });
  }

  dispose(): void {
    this.panel?.dispose();
  }

  private post(): void {
    if (this.picture) void this.panel?.webview.postMessage(this.picture);
  }
}
