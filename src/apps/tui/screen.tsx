import { basename } from "node:path";
import { Box, render, Text, useCursor } from "ink";
import type { ReactElement } from "react";
import { hasModel } from "../../agent/model/endpoint.ts";
import { printable } from "../cli/agent-console.ts";
import type { Chat } from "./chat.ts";
import { keyReader, terminalModes } from "./keys.ts";

const PROMPT = "> ";
const MOST_INPUT_ROWS = 8;
/** The rows taken by the divider, the status bar and one spare, since Ink clears the screen for output that fills it. */
const FRAME_ROWS = 3;

function statusOf({ settings, words, drawing, tokens, hostConnected }: Chat): string {
  const connection =
    hostConnected === undefined ? words.connecting : hostConnected ? words.connected : words.disconnected;
  return [
    hasModel(settings) ? (settings.model ?? settings.provider) : words.noModel,
    settings.host === "embedded" ? settings.host : `${settings.host}: ${connection}`,
    drawing ? basename(drawing) : words.noDrawing,
    words.tokens(tokens),
  ].join(" | ");
}

function Screen({ chat, columns, rows }: { chat: Chat; columns: number; rows: number }): ReactElement {
  const { words, transcript } = chat;
  const input = chat.editor.layout(columns - PROMPT.length);
  const firstInputRow = Math.max(0, input.y - MOST_INPUT_ROWS + 1);
  const inputRows = input.rows.slice(firstInputRow, firstInputRow + MOST_INPUT_ROWS);
  const height = Math.max(1, rows - FRAME_ROWS - inputRows.length);
  const shown = transcript.view(columns, height);
  const notes = [chat.hint, chat.busy && words.working, !transcript.following && words.scrolled].filter(Boolean);
  chat.pageRows = height;
  // The terminal's real cursor is placed, since a Chinese input method opens its window there.
  useCursor().setCursorPosition({ x: PROMPT.length + input.x, y: height + 1 + input.y - firstInputRow });
  return (
    <Box flexDirection="column" width={columns}>
      <Box height={height} overflow="hidden">
        <Text>{shown.join("\n")}</Text>
      </Box>
      <Text dimColor wrap="truncate-end">
        {notes.length ? `-- ${printable(notes.join(" | "))}` : "-".repeat(columns)}
      </Text>
      <Text>{inputRows.map((row, index) => (index + firstInputRow ? "  " : PROMPT) + row).join("\n")}</Text>
      <Text inverse wrap="truncate-end">
        {` ${printable(statusOf(chat))} `}
      </Text>
    </Box>
  );
}

/** Shows the chat full screen, until the user leaves. */
export async function showChat(chat: Chat): Promise<void> {
  const { stdin, stdout } = process;
  const screen = (): ReactElement => <Screen chat={chat} columns={stdout.columns} rows={stdout.rows} />;
  stdout.write(`${terminalModes(true)}\u001b[H`);
  process.once("exit", () => stdout.write(terminalModes(false)));
  const ink = render(screen(), { exitOnCtrlC: false, patchConsole: false });
  let scheduled = false;
  chat.onChange = () => {
    if (scheduled) return;
    scheduled = true;
    setImmediate(() => {
      scheduled = false;
      ink.rerender(screen());
    });
  };
  void chat.checkHost();
  stdout.on("resize", chat.onChange);
  const readKeys = keyReader((key) => chat.press(key));
  stdin.setRawMode(true).setEncoding("utf8").on("data", readKeys);
  await new Promise<void>((done) => (chat.onExit = done));
  chat.onChange = () => {};
  ink.unmount();
  stdin.setRawMode(false).pause();
}
