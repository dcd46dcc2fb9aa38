import type { Command } from "commander";
import { messages } from "../../../base/messages/messages.ts";
import { loadSettings } from "../../../base/settings.ts";
import { openInBrowser, startDesktop } from "../../http/desktop.ts";
import { DEFAULT_PORT, startServer } from "../../http/serve.ts";
import { type OutputOptions, printProgress, printResult } from "../output.ts";

interface Options extends OutputOptions {
  port?: number;
  listen?: string;
  token?: string;
  open?: boolean;
  readOnly?: boolean;
  allowLisp?: boolean;
  target?: string;
}

export function define(command: Command): void {
  command
    .option("--port <number>", `the port, ${DEFAULT_PORT} by default; 0 picks a free one`, Number)
    .option("--listen <address>", "the address, 127.0.0.1 by default; any other needs a token")
    .option("--token <token>", "what clients must send as a bearer token; also CADPROOF_TOKEN")
    .option("--target <release>", "the CAD release that code is written for")
    .option("--read-only", "refuse every change to a drawing")
    .option("--allow-lisp", "serve the lisp and script verbs")
    .option("--open", "open the workbench in the browser, with a token of its own; it may then open any folder")
    .action(async ({ json, port, listen, open, token = process.env.CADPROOF_TOKEN, ...flags }: Options) => {
      for (const warning of loadSettings(flags).warnings) printProgress(warning);
      const options = { port, address: listen, token: token || undefined, flags };
      const desktop = open ? await startDesktop(options) : undefined;
      const { url, close } = desktop ?? (await startServer(options));
      for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, close);
      if (desktop) openInBrowser(desktop.page);
      const { listening, listeningOnDesktop } = messages().http;
      printResult({ json }, { ok: true, url, page: desktop?.page }, () =>
        desktop ? listeningOnDesktop(desktop.page) : listening(`${url}/${token ? "#token=YOUR_TOKEN" : ""}`),
      );
    });
}
