import { z } from "zod";
import { CadproofError } from "../../base/errors.ts";
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { parseSelector, unknownProps } from "../../drawing/selectors/index.ts";
import { VERBS } from "../../verbs/index.ts";
import { summaryOf } from "../analysis/survey.ts";
import type { ChangeTracker } from "../gates/change-tracker.ts";
import { runStep } from "../loop.ts";
import { asData, requestBriefing, systemPrompt } from "../prompts.ts";
import { type Run, scratchTranscript } from "../run.ts";
import { withTextHidden } from "../second-opinion.ts";
import { RULES_GUIDE, SCOPE_GUIDE, SELECTOR_GUIDE } from "../tools/guides.ts";
import { readTableTool } from "../tools/tables.ts";
import { defineTool, refusal, type Tool } from "../tools/tool.ts";
import { outputOf, verbTool } from "../tools/verb-session.ts";
import type { EditedDrawing } from "./edited-drawing.ts";
import { type Goal, goalSchema, type Upkeep } from "./goal.ts";
import { recordsAt } from "./inspect.ts";
import { judge } from "./judge.ts";
import { UnchangedSession } from "./unchanged-session.ts";

const AUTHOR_VERBS = ["query", "get", "measure", "view", "help"];

const PROMPT = `Someone else is about to change a CAD drawing. From the request and the drawing alone, you write the goal that their
work is held to. Your tools show the drawing as it was before any change. Call submit_goal, at once if the summary tells you enough.

Say all that the request asks, so that plausible wrong work fails, and no more, so that every fair reading passes. Where the request
leaves a layer, a colour or a size open, do not fix one.
- rules: what becomes of each existing thing, and what is added. They suit values that follow from the old ones.
- expect: values that the finished drawing must measure. A count can test any property, and is often best written as "none is left":
  {measure: "count", selector: "layer[name=WALL][color=1]", value: 1}, {measure: "count", selector: "text[layer=NOTES][height!=3.5]", value: 0}.
  For new things give the exact count, with their place, size and text. Take any other number from a tool, never by eye.
- checks: overlap, adjacent or inside, on true geometry.
- upkeep: only if the request is to write a spreadsheet back, meet a template or tidy up, whose effects are too many to state. Name the
  action, as \`help import\` or \`help edit ACTION\` gives it: {action: "standardize", props: {against: "office.dwg"}}. The drawing must end
  as that leaves it. Then statements and mayChange are only for what the request asks besides.
- Each thing that is added, altered or erased must be matched by a statement, before or after the change. A new layer or style that
  a new entity uses needs none.
If the drawing already is as asked, give statements that show it, with an empty mayChange. If the request asks for no change to this
drawing (only for a PDF, a table or a clouded copy, say), or for one that cannot be made, call no_goal.

${RULES_GUIDE}

${SCOPE_GUIDE}
${SELECTOR_GUIDE}`;

/** Returns an error message if a goal's `mayChange` list is too broad or has a misspelt name. */
export function scopeFault(scope: Goal["mayChange"]): string | undefined {
  for (const { action, select, props = [] } of scope.filter((rule) => !/^\s*file\b/i.test(rule.select))) {
    const isOfEntities = parseSelector(select).terms.some(({ kind }) => kind.isEntity);
    if (action === "modify" && isOfEntities && props.length === 0)
      return `The modification of ${select} needs props: the properties that may change.`;
    const [unknown] = unknownProps(
      select,
      props.map((name) => name.split(".")[0] ?? name),
    );
    if (unknown) return `${select} has no property "${unknown}". \`help TYPE\` lists them.`;
  }
  return undefined;
}

/** The model context that writes one drawing's goal. It sees the request and the original drawing, never the edits. */
export class GoalAuthor {
  goal?: Goal;
  /** Set in place of a goal, if the author finds that the drawing should not or cannot be changed. */
  refusal?: { wasAsked: boolean; reason: string };
  /** The original drawing after the goal's `upkeep` actions (such as purge), if any. The worker's result is compared with it. */
  keptUp?: Drawing;
  private readonly run: Run;
  private readonly transcript = scratchTranscript();

  /** `drawing` is the content of `edited` before any change. */
  constructor(
    run: Run,
    private readonly tracker: ChangeTracker,
    private readonly edited: EditedDrawing,
    private readonly drawing: Drawing,
  ) {
    this.run = withTextHidden(run);
  }

  /** Has the model write the goal. With `includesEarlier`, the goal also covers unverified changes of earlier requests. */
  async write(includesEarlier: boolean): Promise<void> {
    const earlier =
      "Earlier requests of this conversation left unverified changes. You see the drawing from before them, so the goal must " +
      "also cover what they asked, except where the user has since said otherwise.";
    const summary = asData(`the drawing ${this.tracker.names([this.edited.path])}`, summaryOf(this.drawing));
    await this.consult(
      [requestBriefing(this.run), includesEarlier && earlier, summary].filter(Boolean).join("\n\n"),
      true,
    );
  }

  /** Asks the goal's author to consider an objection, and returns its reply. It may also revise the goal. */
  reconsider(objection: string): Promise<string> {
    return this.consult(
      `${asData("what the worker says against your goal", objection)}\nCheck that against the request and the drawing yourself. If you ` +
        "miscounted, misread the request or left out something that it needs, submit the whole goal again; the user is shown the " +
        "correction. Never bend it to fit work that the request did not ask for. Otherwise reply with why it stands.",
      false,
    );
  }

  /** Whether the goal's `mayChange` lets all these records be erased. They are matched to the original drawing by handle. */
  callsForRemoval(records: readonly DrawingRecord[]): boolean {
    const removals = this.goal?.mayChange.filter(({ action }) => action === "remove") ?? [];
    const handles = new Set(
      removals.flatMap(({ select }) => recordsAt(this.drawing, select)).map(({ handle }) => handle),
    );
    return records.every(({ handle }) => handles.has(handle));
  }

  private async consult(task: string, mustAnswer: boolean): Promise<string> {
    const { run } = this;
    let [answered, rejections] = [false, 0];
    const submit = defineTool({
      name: "submit_goal",
      description: "Submits the whole goal. It is tried on the unchanged drawing, where some of it must be false.",
      input: goalSchema,
      run: async (goal) => {
        rejections++;
        const keptUp = goal.upkeep?.length ? await this.afterUpkeep(goal.upkeep) : undefined;
        const fault = await this.faultIn(goal, keptUp);
        if (fault) return refusal(fault);
        [this.goal, this.keptUp, this.refusal, answered] = [goal, keptUp, undefined, true];
        return "Accepted.";
      },
    });
    const decline = defineTool({
      name: "no_goal",
      description: "Says that this drawing is to stay as it is.",
      input: z.object({ why: z.enum(["not-asked", "cannot-be-done"]), reason: z.string().min(1) }),
      run: ({ why, reason }) => {
        this.keptUp = undefined;
        [this.goal, this.refusal, answered] = [undefined, { wasAsked: why !== "not-asked", reason }, true];
        return "Noted.";
      },
    });
    const { text } = await runStep(run, {
      system: systemPrompt(run, PROMPT),
      task,
      images: mustAnswer ? run.request.images : [],
      tools: [submit, decline, ...this.readingTools()],
      transcript: this.transcript,
      gate: {
        closed: () => answered || rejections > run.settings.maxRepairs,
        objection: () => (mustAnswer ? "Call submit_goal or no_goal." : undefined),
      },
    });
    return text;
  }

  private async afterUpkeep(upkeep: readonly Upkeep[]): Promise<Drawing> {
    const { path: dwg } = this.edited;
    const drawing = await this.edited.copyOfBefore();
    const session = new UnchangedSession(this.run, dwg, drawing);
    // Files that the worker wrote are refused as input, or it could write its own goal as a table.
    session.watch = (input) => {
      if (input !== dwg && this.tracker.changed.has(input))
        throw new CadproofError("not-allowed", `The worker wrote ${input}, so it proves nothing. Give statements.`);
    };
    for (const { action, path, props } of upkeep) {
      const { reply } = await (action === "import"
        ? session.call("import", { input: path, props, dwg })
        : session.call("edit", { action, path, props, dwg }));
      if (!reply.ok) throw new CadproofError("bad-arguments", `${action}: ${JSON.stringify(reply)}`);
    }
    return drawing;
  }

  private async faultIn(goal: Goal, keptUp: Drawing | undefined): Promise<string | undefined> {
    const drawing = keptUp ?? this.drawing;
    const { statements } = await judge({ before: drawing, after: drawing }, [], goal);
    if (statements.length === 0 && !keptUp) return "The goal needs at least one statement.";
    const miswritten = statements.find(({ isMiswritten }) => isMiswritten);
    if (miswritten) return miswritten.text;
    const idle = statements.slice(0, goal.rules.length).findIndex(({ isVoid }) => isVoid);
    if (idle >= 0) return `Rule ${idle + 1} matches nothing in this drawing.`;
    if (keptUp && goal.mayChange.length > 0 && statements.every(({ holds }) => holds))
      return "The upkeep needs no mayChange, and no statement asks for more. Give an empty mayChange.";
    if (goal.mayChange.length > 0 && statements.every(({ holds }) => holds)) {
      const all = statements.map(({ text }) => text).join("\n");
      return `All of it holds before any change, so it would prove nothing:\n${all}\nMend it, or give an empty mayChange if there is truly nothing to do.`;
    }
    return scopeFault(goal.mayChange);
  }

  private readingTools(): Tool[] {
    const session = new UnchangedSession(this.run, this.edited.path, this.drawing);
    const verbs = VERBS.filter(({ name }) => AUTHOR_VERBS.includes(name));
    return [
      ...verbs.map((verb) => verbTool(verb, async (args) => outputOf(await session.call(verb.name, args)))),
      readTableTool(this.run, this.tracker),
    ];
  }
}
