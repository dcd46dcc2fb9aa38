import { z } from "zod";
import { CadproofError } from "../../base/errors.ts";
import { isMapping } from "../../base/settings-fields.ts";
import { readDrawing } from "../../storage/open.ts";
import { batch } from "../../verbs/batch.ts";
import { check } from "../../verbs/check.ts";
import { checkedArguments } from "../../verbs/core/arguments.ts";
import type { Call, Scope } from "../../verbs/core/verb.ts";
import type { Reply } from "../../verbs/index.ts";
import type { Run } from "../run.ts";
import type { AgentVerbSession } from "../tools/verb-session.ts";
import { reachOf, type Sight } from "./drawing-changes.ts";
import { type Ledger, OPEN_DRAWING } from "./ledger.ts";

const DEFAULT_TOLERANCE = 1e-6;
const WIDEST_TOLERANCE = 0.01;
const CHANGING_ITEM = /^(add|set|remove|edit)$/;

export const expectationSchema = z.object({
  measure: z.enum(["count", "area", "length", "distance"]),
  selector: z.string(),
  props: z.record(z.string(), z.unknown()).optional().describe("As for the measure verb: unit, to"),
  value: z.number(),
  tolerance: z.number().min(0).max(WIDEST_TOLERANCE).default(DEFAULT_TOLERANCE).describe("A fraction of the value"),
});
export type Expectation = z.output<typeof expectationSchema>;

type Arguments = Record<string, unknown>;

/** Nothing to measure yet, as opposed to a measurement that is wrongly written. */
const ABSENT = /^(no-match|not-found|file-not-found)$/;

const labelOf = (action: unknown, subject: unknown, props: unknown): string =>
  [action, subject, ...Object.entries(isMapping(props) ? props : {}).map((pair) => pair.join("="))].join(" ");

const propsOf = ({ props }: Arguments): Arguments => (isMapping(props) ? props : {});

const checkLabel = (args: Arguments): string => labelOf(`check ${args.action}`, args.selector, args.props);

/** All that a check looks at: its selector, and what it compares that with. */
const selectorsOf = (args: Arguments): string[] =>
  [
    args.selector,
    ...Object.entries(propsOf(args)).flatMap(([name, value]) => (/^(with|boundary|in)$/i.test(name) ? value : [])),
  ].map(String);

/** A check's arguments under their own names, however the model spelt them. */
function checkArguments({ command: _command, verb: _verb, ...raw }: Arguments): Arguments {
  return checkedArguments(check, raw);
}

const handlesIn = (value: unknown): string[] =>
  [...JSON.stringify(value ?? "").matchAll(/(?:"|@handle=)([0-9A-F]+)["\]]/g)].map((match) => match[1]!);

const isMet = ({ value, tolerance }: Expectation, actual: number | undefined): boolean =>
  actual !== undefined && Math.abs(actual - value) <= tolerance * (Math.abs(value) || 1);

/** False too if it cannot run there, as when it names something new. */
async function failsOn(original: Buffer, path: string, args: Arguments): Promise<boolean> {
  const scope = { drawing: await readDrawing(original, path), results: [] } as unknown as Scope;
  const call = { withDrawing: async (work: (scope: Scope) => unknown) => work(scope) } as Call;
  try {
    return (await check.run(args as Parameters<typeof check.run>[0], call)).ok === false;
  } catch (error) {
    if (error instanceof CadproofError) return false;
    throw error;
  }
}

/** Turns checks and declared measurements of drawings into entries of the ledger. */
export class DrawingEvidence {
  private readonly session: AgentVerbSession;
  private readonly ledger: Ledger;
  private readonly run: Run;
  /** The checks that have failed in this step, by drawing. */
  private readonly failed: { drawing: string; args: Arguments }[] = [];
  private changesSeen = 0;

  constructor(session: AgentVerbSession, ledger: Ledger, run: Run) {
    this.session = session;
    this.ledger = ledger;
    this.run = run;
  }

  /** A value that already holds would say nothing about a change, and one fitted to a miss says nothing either. */
  async declare(drawing: string, expectation: Expectation): Promise<string> {
    const { expectations, approve } = this.run;
    const label = labelOf(expectation.measure, expectation.selector, expectation.props);
    const now = await this.measure(drawing, expectation);
    if (isMet(expectation, now)) {
      throw new CadproofError(
        "already-true",
        `${label} is ${expectation.value} already, so it would prove nothing.`,
        this.ledger.changed.has(drawing)
          ? "If your change made it so: undo, declare it, and make the change again."
          : "If that is all that was asked, change nothing and say so.",
      );
    }
    const missed = this.ledger.failureOf(drawing, label);
    if (missed && !missed.startsWith(`${label}: expected ${expectation.value},`)) {
      const reason = `The drawing missed what was declared (${missed}).`;
      if (!(await approve(`Accept ${expectation.value} in its place`, reason))) {
        throw new CadproofError(
          "not-allowed",
          `${reason} Only the user can change it now.`,
          "Meet it, or say why it was wrong.",
        );
      }
    }
    expectations.set(drawing, (expectations.get(drawing) ?? new Map()).set(label, expectation));
    this.ledger.standing.set(
      drawing + label,
      `${label}: expected ${expectation.value}, but the drawing was not changed.`,
    );
    return `Declared. It measures ${now ?? "nothing"} now.`;
  }

  /** Gives the reason if a pass is no evidence. `results` has the selectors that each `$N` stands for. */
  async noteCheck(drawing: string, raw: Arguments, reply: Reply, results: string[][] = []): Promise<string[]> {
    if (reply.error) return [];
    const args = checkArguments(raw);
    const label = checkLabel(args);
    if (reply.result !== "PASS") {
      this.failed.push({ drawing, args });
      this.ledger.fail(drawing, label, `${label}: ${JSON.stringify(reply)}`);
      return [];
    }
    const selectors = selectorsOf(args).flatMap((selector) =>
      selector.startsWith("$")
        ? selector.split(/[,;]/).flatMap((part) => results[Number(part.trim().slice(1))] ?? part)
        : selector,
    );
    this.ledger.withdraw(drawing, label);
    const original = this.ledger.originals.of(drawing);
    const sight = {
      selectors,
      placementOnly: typeof original === "string" || !(await failsOn(original, drawing, args)),
    };
    const doubt = await this.doubtAbout(drawing, args, reply, sight);
    if (!doubt)
      this.ledger.pass(
        drawing,
        label,
        label.replace(/\$(\d+)/g, (whole, index) => results[index]?.join(",") || whole),
        sight,
      );
    return doubt && this.ledger.owes(drawing) ? [`This pass is no evidence: ${doubt}.`] : [];
  }

  private async doubtAbout(drawing: string, args: Arguments, reply: Reply, sight: Sight): Promise<string | undefined> {
    const { userWords, answers, settings } = this.run;
    if (args.action === "overlap" && Number(reply.checked) < 2 && selectorsOf(args).length < 2) {
      return "one shape cannot overlap itself";
    }
    const tolerance = Number(Object.entries(propsOf(args)).find(([name]) => /^tolerance$/i.test(name))?.[1] ?? 0);
    const stated = [...userWords, ...answers].join(" ").match(/\d+(\.\d+)?/g) ?? [];
    if (tolerance > WIDEST_TOLERANCE && !stated.some((number) => Number(number) === tolerance)) {
      return `a tolerance above ${WIDEST_TOLERANCE} must be one that the user gave`;
    }
    // A drawing in a CAD program has no file to compare.
    if (settings.host !== "embedded" || !this.ledger.owes(drawing)) return undefined;
    const original = this.ledger.originals.of(drawing);
    if (original === "unknown")
      return "the drawing was changed outside the verbs, so only values declared with expect can prove it";
    if ((await reachOf([sight], original, drawing)).examined) return undefined;
    return (await reachOf([{ selectors: sight.selectors }], original, drawing)).examined
      ? "it did not fail before the change, so it does not show that change. Undo, and declare the result with expect"
      : "it looks at nothing that was changed";
  }

  /** Only the checks after a batch's last change count. */
  async noteBatch(drawing: string, args: Arguments, reply: Reply): Promise<string[]> {
    if (!reply.ok) return [];
    const items = (checkedArguments(batch, args).items ?? []) as Arguments[];
    const replies = reply.items as Reply[];
    const commands = items.map((item) => String(item.command ?? item.verb));
    const lastChange = commands.findLastIndex((command) => CHANGING_ITEM.test(command));
    const results = items.map((item, index) => [
      ...handlesIn(replies[index]),
      ...[item.path, item.selector].filter((named) => typeof named === "string"),
    ]);
    const notes: string[] = [];
    for (const [index, item] of items.entries()) {
      if (index > lastChange && commands[index] === "check")
        notes.push(...(await this.noteCheck(drawing, item, replies[index]!, results)));
    }
    return notes;
  }

  /** Takes each declared measurement of the drawings that have changed since the last call, by whatever means. */
  async remeasure(): Promise<string[]> {
    const drawings = new Set(this.ledger.changes.slice(this.changesSeen));
    this.changesSeen = this.ledger.changes.length;
    const lines: string[] = [];
    for (const drawing of drawings) {
      await this.withdrawChecksOfErased(drawing);
      for (const [label, expectation] of this.run.expectations.get(drawing) ?? []) {
        const actual = await this.measure(drawing, expectation).catch(() => undefined);
        this.ledger.standing.delete(drawing + label);
        const line = `${label}: expected ${expectation.value}, measured ${actual ?? "nothing"}`;
        if (isMet(expectation, actual))
          this.ledger.pass(drawing, label, line, { selectors: selectorsOf({ ...expectation }) });
        else this.ledger.fail(drawing, label, line);
        lines.push(`${isMet(expectation, actual) ? "Met" : "Not met"}: ${line}`);
      }
    }
    return lines;
  }

  /** A check that names a handle can never pass once that entity has been erased and drawn anew. */
  private async withdrawChecksOfErased(drawing: string): Promise<void> {
    const dwg = drawing === OPEN_DRAWING ? undefined : drawing;
    for (const { args } of this.failed.filter((failure) => failure.drawing === drawing)) {
      if (!this.ledger.failureOf(drawing, checkLabel(args))) continue;
      const { reply } = await this.session.call("check", { ...args, dwg });
      if (reply.error?.code === "not-found") this.ledger.withdraw(drawing, checkLabel(args));
    }
  }

  private async measure(drawing: string, { measure, selector, props }: Expectation): Promise<number | undefined> {
    const dwg = drawing === OPEN_DRAWING ? undefined : drawing;
    const { reply } = await (measure === "count"
      ? this.session.call("query", { selector, limit: 1, dwg })
      : this.session.call("measure", { action: measure, selector, props, dwg }));
    const { error } = reply;
    if (error && !ABSENT.test(error.code)) throw new CadproofError(error.code, error.message, error.suggestion);
    return (measure === "count" ? (reply.matched ?? 0) : reply.value) as number | undefined;
  }
}
