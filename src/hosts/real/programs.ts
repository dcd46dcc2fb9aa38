// Finds the installed CAD programs that can run a script.

import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { UsageError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { callBridge } from "./bridge.ts";
import { type HostOptions, PRODUCTS, type Product } from "./options.ts";

export interface Program {
  product: Product;
  path: string;
}

const OLDEST_CONSOLE = 2014;
const REGISTRY_SECONDS = 20;
const FILE_NAMES: Readonly<Record<Product, RegExp>> = {
  autocad: /^accoreconsole/i,
  bricscad: /^bricscad/i,
  zwcad: /^zwcad/i,
  gstarcad: /^gcad/i,
};

const foldersIn = (parent: string): string[] =>
  existsSync(parent) ? readdirSync(parent).map((name) => join(parent, name)) : [];

const yearOf = (path: string): number => Number(/.*AutoCAD\D*(\d{4})/is.exec(path)?.[1] ?? OLDEST_CONSOLE);

/** Lists the CAD programs in the Windows registry, which also knows of installations on other drives. */
async function registered(powershell: string): Promise<string[]> {
  const signal = AbortSignal.timeout(REGISTRY_SECONDS * 1000);
  const reply = await callBridge<{ folders: string[] }>(powershell, { action: "installed" }, signal).catch(() => {});
  return reply?.folders ?? [];
}

async function installed({ powershell }: HostOptions<"console">): Promise<Program[]> {
  const programFiles = process.env.ProgramFiles;
  const under = (maker: string): string[] => (programFiles ? foldersIn(join(programFiles, maker)) : []);
  const consoles = [
    ...[...(await registered(powershell)), ...under("Autodesk")].map((folder) => join(folder, "accoreconsole.exe")),
    ...foldersIn("/Applications/Autodesk").map((folder) =>
      join(folder, `${basename(folder)}.app/Contents/Helpers/AcCoreConsole.app/Contents/MacOS/AcCoreConsole`),
    ),
  ];
  const bricscads = [
    ...under("Bricsys").map((folder) => join(folder, "bricscad.exe")),
    ...foldersIn("/opt/bricsys/bricscad").map((folder) => join(folder, "bricscad")),
  ];
  // Ranks a program by its year. AutoCAD LT comes last, since it is not known whether its console runs Lisp.
  const rank = (path: string): number => yearOf(path) - (/AutoCAD LT/i.test(path) ? 1000 : 0);
  const autocads = [...new Set(consoles)].filter((path) => yearOf(path) >= OLDEST_CONSOLE);
  return [
    ...autocads.sort((a, b) => rank(b) - rank(a)).map((path): Program => ({ product: "autocad", path })),
    ...bricscads
      .sort()
      .map((path): Program => ({ product: "bricscad", path }))
      .reverse(),
  ].filter(({ path }) => existsSync(path));
}

/** Lists the CAD programs to use: the one in the settings, or else all that are installed, newest AutoCAD first. */
export async function findPrograms(options: HostOptions<"console">): Promise<Program[]> {
  const { program: path } = options;
  if (!path) return (await installed(options)).filter(({ product }) => product === (options.product ?? product));
  if (!existsSync(path)) throw new UsageError("bad-settings", messages().hosts.noProgramFile(path));
  const product = options.product ?? PRODUCTS.find((each) => FILE_NAMES[each].test(basename(path)));
  if (product) return [{ product, path }];
  throw new UsageError("bad-settings", ...messages().hosts.unknownProgram(basename(path), PRODUCTS.join(", ")));
}
