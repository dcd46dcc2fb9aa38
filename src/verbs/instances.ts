import { defineVerb } from "./core/verb.ts";

export const instances = defineVerb({
  name: "instances",
  summary: "List the CAD programs that verbs can work in, with their open drawings.",
  params: {},
  effect: "reads",
  examples: ["instances"],
  run: async (_args, { session }) => ({ instances: await session.instances() }),
});
