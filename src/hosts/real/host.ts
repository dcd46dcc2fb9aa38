import { CadproofError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import type { HostName, Settings } from "../../base/settings.ts";

export type RealHostName = Exclude<HostName, "embedded">;
export type HostSettings = Partial<Pick<Settings, "host" | "hosts" | "mcpServers" | "proxy">>;

export const noProgram = (): CadproofError => new CadproofError("host-missing", ...messages().hosts.noProgram);

/** A request that is ready to be handed to a real CAD program. */
export interface HostRequest {
  /** The folder that holds this request's files, and is deleted afterwards. */
  folder: string;
  /** A random token, which appears in the result file and in the folder's name. */
  token: string;
  /** The AutoLISP to run, in ASCII with one form to a line. */
  lines: string[];
  /** Script lines to type after the Lisp. */
  typed?: string[];
  /** Writes lines as a script that this program reads correctly, and returns its path. */
  writeScript(lines: string[]): string;
  /** The drawing to open, which is a copy in `folder`. */
  copy?: string;
  /** The path of the open document to work on, if there is no copy. The default is the active one. */
  document?: string;
  workingFolder?: string;
  /** A promise that settles when the result file is complete, or `signal` is aborted. */
  finished: Promise<void>;
  /** A signal that is aborted when the time is up, or the caller has cancelled. */
  signal: AbortSignal;
}

export interface Instance {
  host: RealHostName;
  program: string;
  version?: string;
  documents: string[];
  active?: string;
}

/** A real CAD program. It is only a way to get lines of AutoLISP run: what they did is read from their result file. */
export interface Host {
  readonly name: RealHostName;
  readonly options: { folder?: string; allowUnsafe: boolean; graceSeconds: number };
  /** Whether the host can work on a copy of a file. */
  readonly opensCopies: boolean;
  /** Whether a person is working in the program. It then has open documents, and obeys guard.lsp. */
  readonly isAttended: boolean;
  /** How many requests the host can take at once. */
  readonly capacity: number;
  /** Hands a request to the program. It may return the program's last output, to explain a missing result. */
  deliver(delivery: HostRequest): Promise<string | undefined>;
  instances(): Promise<Instance[]>;
  /** Returns a pattern that matches the functions that the program does not have. */
  lacking?(): Promise<RegExp | undefined>;
  closeDocument?(path: string): Promise<void>;
}
