import type { JSONSchema7 } from "@ai-sdk/provider";
import { z } from "zod";
import { inputSchemaOf, type Picture, VERBS, type Verb, type VerbOutcome } from "../../verbs/index.ts";
import type { Image } from "../events.ts";
import { DrawingEvidence, expectationSchema } from "../gates/drawing-evidence.ts";
import { type Ledger, OPEN_DRAWING } from "../gates/ledger.ts";
import type { Run } from "../run.ts";
import { defineTool, refusal, type Tool, type ToolOutput } from "./tool.ts";
import { AgentVerbSession } from "./verb-session.ts";

/** These override a guard on the user's drawing, which is for the user to do. */
const OVERRIDES = ["force", "acceptLoss"];

export const imageOf = ({ mimeType, bytes }: Picture): Image => ({
  mediaType: mimeType,
  base64: bytes.toString("base64"),
});

const changes = ({ effect }: Verb): boolean => effect === "changes-drawing";

const overridesIn = (args: unknown): string[] =>
  OVERRIDES.filter((name) => new RegExp(`${name}\\\\*"\\s*:\\s*(\\[|\\\\*")*true`).test(JSON.stringify(args)));

export function drawingTools(run: Run, ledger: Ledger, mayChange: boolean): Tool[] {
  const session = new AgentVerbSession(run, mayChange);
  const evidence = new DrawingEvidence(session, ledger, run);
  const subject = (dwg: unknown): string =>
    dwg ? session.allowedPath(String(dwg)) : (session.current ?? OPEN_DRAWING);

  function write(verb: Verb, args: unknown): Promise<VerbOutcome> {
    return ledger.watching((watch) => {
      Object.assign(session, { watch, changing: changes(verb) });
      return session.call(verb.name, args).finally(() => Object.assign(session, { watch: undefined, changing: false }));
    }, []);
  }

  async function perform(verb: Verb, args: Record<string, unknown>): Promise<ToolOutput> {
    const overrides = overridesIn(args);
    const asked = `${verb.name} ${JSON.stringify(args)}`;
    if (overrides.length && !(await run.approve(asked, `${overrides.join(" and ")} lifts a guard on your drawing.`))) {
      return refusal(
        `${overrides.join(" and ")} needs the user's approval, and does not have it. Make a narrower change.`,
      );
    }
    const named = subject(args.dwg);
    const { reply, picture } = await (verb.effect === "reads" ? session.call(verb.name, args) : write(verb, args));
    // A drawing in a running CAD program changes with no trace on the disk.
    if (changes(verb) && reply.ok && run.settings.host !== "embedded") ledger.noteChange(named, true);
    const measured = await evidence.remeasure();
    if (verb.name === "check") measured.push(...(await evidence.noteCheck(named, args, reply)));
    if (verb.name === "batch") measured.push(...(await evidence.noteBatch(named, args, reply)));
    const text = [JSON.stringify(reply), ...measured, changes(verb) ? ledger.status() : ""].join("\n").trim();
    return { ok: reply.ok, text, image: picture && imageOf(picture) };
  }

  // The agent has its own tools for code, which never change a drawing and which report to the ledger.
  const offered = VERBS.filter(
    ({ effect, takesCode }) => !takesCode && (mayChange || effect === "reads" || effect === "writes-files"),
  );
  const verbs = offered.map(
    (verb): Tool => ({
      name: verb.name,
      description: verb.summary,
      inputSchema: inputSchemaOf(verb) as JSONSchema7,
      readOnly: verb.effect === "reads",
      run: (args) => perform(verb, args as Record<string, unknown>),
    }),
  );
  const expect = defineTool({
    name: "expect",
    description:
      "Before changing a drawing, declares what it will measure when you are done, such as the count of " +
      "layer[name=WALL][color=1]. It is measured after every change, and cannot be withdrawn. All met is the evidence.",
    input: expectationSchema.extend({ dwg: z.string().optional() }),
    async run({ dwg, ...expectation }) {
      await evidence.remeasure();
      return evidence.declare(subject(dwg), expectation);
    },
  });
  return mayChange ? [...verbs, expect] : verbs;
}
