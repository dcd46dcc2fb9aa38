// Puts questions to a fresh model context, which has seen nothing of how the work was done.
import { z } from "zod";
import type { AgentEvent, Image } from "./events.ts";
import { runStep } from "./loop.ts";
import { asData, requestBriefing, systemPrompt } from "./prompts.ts";
import { type Run, scratchTranscript } from "./run.ts";
import { defineTool } from "./tools/tool.ts";

const KIND_PROMPT = `Say what the request asks to have changed, by calling submit_kind. Do not do the work.
"drawing": something in a CAD drawing is to be drawn, altered or erased. "files": only other files are to be written or edited,
such as code, a table, a picture, a PDF, a ZIP, or a copy of a drawing, with revision clouds too. "nothing": it is a question, or asks for words alone.`;

const REVIEW_PROMPT = `You review a change to a CAD drawing against the request. You see what cadproof computed, not what its author claims.
Look for the wrong objects, layer or values, for parts of the request that are not done, and for changes that were not asked for.
The pictures go from wide views to close-ups of some changes. In them, look for missing parts, wrong sizes, things that collide or stick out, and text that cannot be read.
If anything visible was erased, the last picture shows the drawing as it was, in grey, with the erased things in red.
Call submit_review, with no problems if it will do. Name only what you can see to be wrong, in the user's language, and do not ask for
what the request did not.`;

/** Returns a copy of the run that hides the model's text from the user, and any events of the `alsoHidden` types. */
export function withTextHidden(run: Run, alsoHidden: readonly AgentEvent["type"][] = []): Run {
  const hidden = ["text", "message", ...alsoHidden];
  return { ...run, emit: (event) => !hidden.includes(event.type) && run.emit(event) };
}

interface Consultation<Schema> {
  prompt: string;
  task: string;
  images?: Image[];
  tool: string;
  answer: Schema;
  /** Whether to ask again if the model replies without calling the answer tool. */
  insists?: boolean;
}

/** Asks a fresh model context to answer through a tool call. Returns undefined if it never calls the tool. */
async function askFreshContext<Schema extends z.ZodType>(
  run: Run,
  { prompt, task, images, tool: name, answer, insists = true }: Consultation<Schema>,
): Promise<z.output<Schema> | undefined> {
  let given: z.output<Schema> | undefined;
  const submit = defineTool({
    name,
    description: "Gives your answer.",
    input: answer,
    run(input) {
      given = input;
      return "Noted.";
    },
  });
  await runStep(withTextHidden(run, ["tool-start", "tool-end", "sent-back"]), {
    system: systemPrompt(run, prompt),
    task,
    images,
    tools: [submit],
    transcript: scratchTranscript(),
    gate: { closed: () => given !== undefined, objection: () => (insists ? `Call ${name}.` : undefined) },
  });
  return given;
}

const kindSchema = z.object({ changes: z.enum(["drawing", "files", "nothing"]) });

/** Asks a fresh model context what kind of thing the user's request wants changed. */
export async function requestedChange(
  run: Run,
  insists: boolean,
): Promise<z.output<typeof kindSchema>["changes"] | undefined> {
  const question = { prompt: KIND_PROMPT, task: requestBriefing(run), tool: "submit_kind", answer: kindSchema };
  return (await askFreshContext(run, { ...question, insists }))?.changes;
}

/** Asks a fresh model context to review a change. Returns the problems found, or undefined if it gives no verdict. */
export async function reviewChange(run: Run, change: string, pictures: Image[]): Promise<string[] | undefined> {
  const { stream } = run;
  // A review decides a verdict, so it is never taken from the reply cache.
  const uncached = { ...run, stream: stream && ((request) => stream({ ...request, uncached: true })) } satisfies Run;
  const review = await askFreshContext(uncached, {
    prompt: REVIEW_PROMPT,
    task: `${requestBriefing(run)}\n\n${asData("the change", change)}`,
    images: [...(run.request.images ?? []), ...pictures],
    tool: "submit_review",
    answer: z.object({ problems: z.array(z.string()) }),
  });
  return review?.problems.filter((problem) => problem.trim());
}
