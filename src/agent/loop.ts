import { throwIfCancelled } from "./model/failures.ts";
import { callsOf, textOf, userMessage } from "./model/messages.ts";
import { fromCadproof } from "./prompts.ts";
import type { Run } from "./run.ts";
import type { Step, StepEnd } from "./step.ts";
import { Repeats, runToolCalls } from "./tool-calls.ts";
import { takeTurn } from "./turn.ts";

const MAX_CONTINUATIONS = 3;

/** The agent's main loop: asks the model and runs its tool calls, until the gate lets it stop or a limit is reached. */
export async function runStep(run: Run, step: Step): Promise<StepEnd> {
  const { transcript, gate } = step;
  const { maxIterations, maxRepairs, tokenBudget } = run.settings;
  const repeats = new Repeats();
  let text = "";
  let sentBack = 0;
  let continued = 0;
  transcript.append(userMessage(step.task, step.images));
  for (let turn = 0; turn < maxIterations; turn++) {
    throwIfCancelled(run.signal);
    if (run.usage.inputTokens + run.usage.outputTokens >= tokenBudget) return { text, halt: "token-budget" };
    const reply = await takeTurn(run, step);
    const said = textOf(reply.content);
    const calls = callsOf(reply.content);
    text = continued > 0 ? text + said : said;
    if (said) run.emit({ type: "message", text: said });
    if (said || calls.length) transcript.append({ role: "assistant", content: reply.content });
    continued = reply.truncated ? continued + 1 : 0;
    if (continued > MAX_CONTINUATIONS) return { text, halt: "truncated" };

    if (calls.length) {
      await runToolCalls(run, reply, step, repeats);
      throwIfCancelled(run.signal);
      if (gate.closed?.()) return { text };
      if (repeats.stuck) return { text, halt: "repeating" };
    } else if (reply.truncated) {
      transcript.append(userMessage("[The output limit cut you off. Continue from exactly where you stopped.]"));
    } else {
      const objection = (await gate.objection()) ?? (text ? undefined : "Your reply was empty.");
      if (!objection) return { text };
      run.noteFailure();
      if (sentBack++ >= maxRepairs) return { text, halt: "objection" };
      run.emit({ type: "sent-back", reason: objection });
      transcript.append(userMessage(fromCadproof(objection)));
    }
  }
  return { text, halt: "turn-budget" };
}
