import { emitKeypressEvents, type Key } from "node:readline";
import { PassThrough } from "node:stream";

/** One key press. `name` is readline's, perhaps with `ctrl-` or `meta-`, or is `wheel-up`, `wheel-down` or `text`. */
export interface Keystroke {
  name: string;
  text: string;
}

const ESC = "\u001b";
const MOUSE_REPORT = new RegExp(`${ESC}\\[<(\\d+);\\d+;\\d+[mM]`, "g");
const WHEEL: Readonly<Record<string, string>> = { 64: "wheel-up", 65: "wheel-down" };
const ESCAPE_WAIT_MS = 50;

/** Returns the escape codes that turn on or off the alternate screen, bracketed paste, and mouse reports. */
export const terminalModes = (on: boolean): string =>
  [1049, 2004, 1000, 1006].map((mode) => `${ESC}[?${mode}${on ? "h" : "l"}`).join("");

/** Parses terminal input into keys. Ink's own hook confuses Backspace with Delete, and misses the wheel and pastes. */
export function keyReader(onKey: (key: Keystroke) => void): (chunk: string) => void {
  const stream = new PassThrough();
  let pasted: string | undefined;
  emitKeypressEvents(stream, { escapeCodeTimeout: ESCAPE_WAIT_MS } as never);
  stream.on("keypress", (text: string | undefined, key: Key) => {
    if (key.name === "paste-start") pasted = "";
    else if (key.name === "paste-end") {
      onKey({ name: "text", text: (pasted ?? "").replace(/\r\n?/g, "\n") });
      pasted = undefined;
    } else if (pasted !== undefined) pasted += key.sequence;
    else if (text && !key.ctrl && !key.meta && !/\p{Cc}/u.test(text)) onKey({ name: "text", text });
    else
      onKey({ name: `${key.ctrl ? "ctrl-" : key.meta && key.name !== "escape" ? "meta-" : ""}${key.name}`, text: "" });
  });
  return (chunk) => {
    const keys = chunk.replace(MOUSE_REPORT, (_report, button: string) => {
      if (WHEEL[button]) onKey({ name: WHEEL[button], text: "" });
      return "";
    });
    // The Windows console does not mark a paste, so input with a line break in its middle is taken for one.
    const isBarePaste = pasted === undefined && !keys.includes(ESC) && /\r\n?[^\r\n]/.test(keys);
    if (isBarePaste) onKey({ name: "text", text: keys.replace(/\r\n?/g, "\n") });
    else stream.write(keys);
  };
}
