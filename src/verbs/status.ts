import { noProgram } from "../hosts/real/host.ts";
import { DWG, defineVerb } from "./core/verb.ts";
import { documentProps } from "./parts/documents.ts";

export const status = defineVerb({
  name: "status",
  summary: "The host, the limits of this session, and the drawing's file, version, units and layouts.",
  params: DWG,
  effect: "reads",
  examples: ["status --dwg plan.dxf"],
  async run({ dwg }, { session }) {
    const { options, current } = session;
    const { host = "embedded", readOnly = false, allowedFolders } = options;
    const limits = { host, readOnly, ...(allowedFolders && { allowedFolders }) };
    if (!dwg && !current && host === "embedded") return { ...limits, file: null };
    if (!dwg && !current && host === "console") {
      const [instance] = await (await session.host())!.instances();
      if (!instance) throw noProgram();
      return { ...limits, file: null, program: instance.program };
    }
    const place = await session.place(dwg);
    return place.read((drawing) => ({ ...limits, ...documentProps(drawing), ...place.facts?.() }));
  },
});
