// release/cadproof-setup.exe, from the folder that zip.mjs has laid out. It needs NSIS.
import { join } from "node:path";
import { manifest, releasePath, reportSize, run, STAGE } from "./stage.mjs";

const setup = releasePath("cadproof-setup.exe");
const values = { VERSION: manifest.version, SOURCE: join(STAGE, "cadproof"), OUTPUT: setup };
const definitions = Object.entries(values).map(([name, value]) => `-D${name}=${value}`);
run("makensis", [
  "-V2",
  "-WX",
  "-INPUTCHARSET",
  "UTF8",
  ...definitions,
  join(import.meta.dirname, "windows", "setup.nsi"),
]);
reportSize(setup);
