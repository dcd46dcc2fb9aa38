import { type ParseEntry, parse } from "shell-quote";
import { messages } from "../../base/messages/messages.ts";

export const ON_WINDOWS = process.platform === "win32";

/** Splits a command line into tokens without expanding variables. On Windows a backslash is not an escape. */
export function shellTokens(command: string, windows = ON_WINDOWS): ParseEntry[] {
  const line = command.replace(/(?<!\\)\r?\n/g, " ; ").replaceAll("${", "$ {");
  return parse(line, (name) => `$${name}`, { escape: windows ? "`" : "\\" });
}

/** Describes what a command line would do, for the person who is asked to allow it. */
export function describeCommand(command: string, windows = ON_WINDOWS): string {
  const programs = new Set<string>();
  const written = new Set<string>();
  let expecting: "program" | "file" | "argument" = "program";
  for (const token of shellTokens(command, windows)) {
    if (typeof token === "string") {
      if (expecting === "program" && /^\w+=/.test(token)) continue;
      if (expecting !== "argument") (expecting === "file" ? written : programs).add(token);
      expecting = "argument";
    } else if ("op" in token && token.op !== "glob") {
      if (/^>>?$/.test(token.op)) expecting = "file";
      else expecting = /^(<|>&|<&|\))$/.test(token.op) ? "argument" : "program";
    }
  }
  const hidden =
    /\$\(|`/.test(command) ||
    [...programs].some((name) =>
      /^\$|^(eval|exec|xargs|env|\w*sh|cmd|powershell|iex|start|invoke-\w+|start-process)(\.exe)?$/i.test(name),
    );
  return messages().agent.approval.commandDoes([...programs].join(", "), [...written].join(", "), hidden);
}

/** How scripts are written for one shell. */
export interface Shell {
  name: string;
  python: string;
  scriptName: string;
  launcher: string[];
  word(text: string): string;
  /** Returns the opening of a script, which changes to `folder` and sets the variables. */
  preamble(folder: string, variables: Record<string, string>): string;
  /** Returns script text that runs a program and exits with its exit code. */
  program(argv: string[]): string;
  /** Returns script text that runs a command line from a project's files, as npm would run it. */
  projectCommand(line: string): string;
  /** Returns script text that runs `command`, then always the program `last`, and exits with the command's code. */
  thenAlways(command: string, last: string[]): string;
}

const assignments = (variables: Record<string, string>, prefix: string, { word }: Shell): string =>
  Object.entries(variables)
    .filter(([name]) => /^[A-Za-z_]\w*$/.test(name))
    .map(([name, value]) => `${prefix}${name}=${word(value)}\n`)
    .join("");

const BASH: Shell = {
  name: "bash",
  python: "python3",
  scriptName: "command.sh",
  launcher: ["bash"],
  word: (text) => `'${text.replaceAll("'", "'\\''")}'`,
  preamble: (folder, variables) => `cd ${BASH.word(folder)}\n${assignments(variables, "export ", BASH)}`,
  program: (argv) => argv.map(BASH.word).join(" "),
  projectCommand: (line) => line,
  thenAlways: (command, last) => `trap ${BASH.word(BASH.program(last))} EXIT\nset -a\n${command}\n`,
};

/** A program that cannot be found sets no exit code, and PowerShell would then end with 0. */
const withExitCode = (line: string): string => `$global:LASTEXITCODE = 1\n${line}\nexit $LASTEXITCODE`;
const invocation = (argv: string[]): string => `& ${argv.map(POWERSHELL.word).join(" ")}`;

export const POWERSHELL: Shell = {
  name: "Windows PowerShell 5.1 (it has no &&; use ;)",
  python: "python",
  scriptName: "command.ps1",
  launcher: ["powershell.exe", "-NoProfile", "-NonInteractive", "-ExecutionPolicy", "Bypass", "-File"],
  word: (text) => `'${text.replace(/['‘’‚‛]/g, "$&$&")}'`,
  // The BOM makes PowerShell read the script as UTF-8, and the first line makes it write its output as UTF-8.
  preamble: (folder, variables) =>
    `\ufeff$OutputEncoding = [Console]::OutputEncoding = New-Object Text.UTF8Encoding $false\n` +
    `Set-Location -LiteralPath ${POWERSHELL.word(folder)}\n${assignments({ PYTHONUTF8: "1", ...variables }, "$env:", POWERSHELL)}`,
  program: (argv) => withExitCode(invocation(argv)),
  // PowerShell 5.1 has no &&, and mangles quotes in arguments. So the line reaches cmd.exe through a variable.
  projectCommand: (line) =>
    `$env:CADPROOF_LINE = ${POWERSHELL.word(line)}\n${withExitCode(invocation([process.execPath, "-e", RUN_LINE]))}`,
  thenAlways: (command, last) =>
    `$cadproofExit = 1\ntry {\n${command}\n$cadproofExit = if ($?) { 0 } elseif ($LASTEXITCODE) { $LASTEXITCODE } else { 1 }\n` +
    `} catch { $_ | Out-String } finally { ${invocation(last)} }\nexit $cadproofExit`,
};

const RUN_LINE =
  "process.exit(require('child_process').spawnSync(process.env.CADPROOF_LINE, {shell: true, stdio: 'inherit'}).status ?? 1)";

export const SHELL: Shell = ON_WINDOWS ? POWERSHELL : BASH;
