/** @jsxImportSource preact */
import type { JSX } from "preact";
import type { AgentEvent, RunResult } from "../../agent/events.ts";
import type { VerifyResult } from "../../verify/result.ts";
import type { Change } from "../http/workbench/types.ts";
import { download } from "./api.ts";
import { ChangeFate } from "./changes.tsx";
import { Button, Picture } from "./controls.tsx";
import { conversation, events, isAgentWorking, respond, sentImages } from "./conversation-state.ts";
import { Checks, Findings, Listing } from "./evidence.tsx";
import { attempt, describeError, fateOf, isBusy, project, tellProject } from "./project-state.ts";
import { Prose } from "./prose.tsx";
import { QuestionForm } from "./question-form.tsx";
import { headingOf } from "./routine-panel.tsx";
import { showLastRun } from "./routine-state.ts";
import { isTerminalAdvice, stepNames, translated, words } from "./words.ts";

/** Tools whose successful calls are not listed, since each shows its own form, draft or verdict. */
const SHOWN_OTHERWISE = [
  "ask_user",
  "hand_over",
  "submit_goal",
  "submit_review",
  "submit_checks",
  "submit_routine",
  "edit_routine",
];

const nameOf = (path: string): string => path.replace(/^.*[\\/]/, "");

const changeOf = (index: number): Change | undefined =>
  project.value?.changes.findLast(
    ({ request }) => request?.conversation === conversation.value && request?.event === index,
  );

function Attempt({ number, result }: { number: number; result: VerifyResult }): JSX.Element {
  const passed = result.checks.filter((check) => check.pass).length;
  return (
    <div class={`card ${result.verdict}`}>
      <div class="row">
        <b>{words().attempt(number)}</b>
        <span class="muted grow">{words().checksPassed(passed, result.checks.length)}</span>
        <span class="badge">{words().verdicts[result.verdict]}</span>
      </div>
      <Checks checks={result.checks} />
      <Findings findings={result.findings} />
    </div>
  );
}

/** Shows what a verification left unproved. */
function Reservations({ findings, notVerified }: VerifyResult): JSX.Element {
  return (
    <>
      <Findings
        findings={findings.filter(({ severity, counterexample }) => severity === "warning" || counterexample)}
      />
      {notVerified.length > 0 && (
        <details>
          <summary>
            {words().notVerified} ({notVerified.length})
          </summary>
          <ul>
            {notVerified.map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}

/** Shows what became of a request's changes, and any trouble that its routine had on this drawing. */
function Effects({ index }: { index: number }): JSX.Element {
  const run = project.value?.routine;
  const isOwn = run?.request?.conversation === conversation.value && run?.request?.event === index;
  const isAmiss = run && isOwn && !isBusy.value && (!run.change || headingOf(run)[1] !== "");
  return (
    <>
      {isAmiss && (
        <p class="finding warning">
          {words().onThisDrawing(headingOf(run)[0])} <Button onClick={showLastRun}>{words().view}</Button>
        </p>
      )}
      <ChangeFate id={changeOf(index)?.id} />
    </>
  );
}

function Result({ result, index }: { result: RunResult; index: number }): JSX.Element {
  const { status, answer, files, delivery, verification } = result;
  const save = (name: string) => () =>
    attempt(() => download(`/conversations/${conversation.value}/files/${index}/${encodeURIComponent(name)}`, name));
  const names = files.map(nameOf);
  // Lines with a file's server path or a warning are dropped from the answer, since they are shown separately below it.
  const isShownBelow = (line: string) =>
    files.some((path) => line.endsWith(path)) ||
    verification?.findings.some(({ severity, message }) => severity === "warning" && line.includes(message));
  const lines = answer.split("\n").filter((line) => !(verification && isShownBelow(line)) && !isTerminalAdvice(line));
  const text = files.reduce((shown, path) => shown.replaceAll(path, () => nameOf(path)), lines.join("\n"));
  // The answer tells the user to load a copy named after the routine's command, so that is the file name to offer.
  const routine = nameOf(files.find((path) => path.endsWith(".lsp") && lines.join().includes(path)) ?? "main.lsp");
  const change = changeOf(index);
  const isInDrawing = change && ["pending", "accepted"].includes(fateOf(change).state);
  const others = verification ? [] : names.filter((name) => name !== project.value?.name);
  return (
    <div class={`card result ${status}`}>
      <span class="badge">{status === "answered" ? words().answered : words().verdicts[status]}</span>
      <Prose text={text} />
      {verification && <Reservations {...verification} />}
      <Effects index={index} />
      <div class="row">
        {delivery && names.includes("main.lsp") && <Button onClick={save(routine)}>{words().downloadRoutine}</Button>}
        {verification && <Button onClick={save("report.html")}>{words().downloadReport}</Button>}
        {delivery && verification && !isInDrawing && !project.value?.pending && (
          <Button disabled={isBusy.value} onClick={() => attempt(() => tellProject("run/delivery", { event: index }))}>
            {words().run}
          </Button>
        )}
        {others.map((name) => (
          <Button key={name} onClick={save(name)}>
            ↓ {name}
          </Button>
        ))}
      </div>
    </div>
  );
}

function Approval({ event, later }: { event: AgentEvent & { type: "approval" }; later: AgentEvent[] }): JSX.Element {
  const { id, action, reason } = event;
  const decision = later.filter((other) => other.type === "decided").find((other) => other.id === id);
  const waits = !decision && isAgentWorking.value && later.every(({ type }) => type !== "start");
  const state = decision ? (decision.approved ? "allowed" : "refused") : "unanswered";
  return (
    <div class={`card approval ${waits ? "asking" : state}`}>
      <b>{waits ? words().needsApproval : words().approvals[state]}</b>
      <pre>{action}</pre>
      <p>{reason}</p>
      {waits && (
        <div class="row">
          <Button onClick={() => respond("approve", { id, approved: true })}>{words().allow}</Button>
          <Button onClick={() => respond("approve", { id, approved: false })}>{words().refuse}</Button>
        </div>
      )}
    </div>
  );
}

export function EventView({ event, index }: { event: AgentEvent; index: number }): JSX.Element | null {
  const later = events.value.slice(index + 1);
  const ledNowhere = later.find(({ type }) => type !== "message")?.type === "done";
  const waits = isAgentWorking.value && later.length === 0;
  switch (event.type) {
    case "start":
      return (
        <p class="request prose">
          {event.request}
          {sentImages.get(`${event.conversation} ${index}`)?.map((image, at) => (
            <Picture key={at} image={image} name={words().image} />
          ))}
        </p>
      );
    case "step":
      return event.step === "start" || ledNowhere ? null : (
        <p class="step">{translated(stepNames(), event.step, `${event.agent}: ${event.step}`)}</p>
      );
    case "message":
      // The model's last message is hidden here, since the answer or the refusal that follows repeats it.
      return later[0]?.type === "done" || later[0]?.type === "sent-back" ? null : <Prose text={event.text} />;
    case "tool-start": {
      const end = later.find((other) => other.type === "tool-end" && other.id === event.id) as
        | (AgentEvent & { type: "tool-end" })
        | undefined;
      if (SHOWN_OTHERWISE.includes(event.name) && end?.ok !== false) return null;
      return (
        <details class={`tool ${end?.ok === false ? "refused" : ""}`}>
          <summary>
            {event.summary ?? event.name} {end?.problem}
          </summary>
          <pre>{end?.output ?? words().working}</pre>
          {end?.image && <Picture image={end.image} name={event.name} />}
        </details>
      );
    }
    case "draft":
      return (
        <details class="tool">
          <summary>{event.name}</summary>
          <Listing source={event.text} />
        </details>
      );
    case "verdict":
      return <Attempt number={event.attempt} result={event.result} />;
    case "notice":
      return <p class="muted">{event.text}</p>;
    case "retry":
      return (
        <p class="muted">
          {words().retrying} {event.reason}
        </p>
      );
    case "sent-back": {
      const claim = events.value[index - 1];
      return (
        <details class="muted">
          <summary>{words().sentBack}</summary>
          {claim?.type === "message" && <pre>{claim.text}</pre>}
          <Prose text={event.reason} />
        </details>
      );
    }
    case "approval":
      return <Approval event={event} later={later} />;
    case "questions": {
      if (waits) return <QuestionForm id={event.id} questions={event.questions} />;
      // The tool's reply is shown only if it holds the user's answers, and so starts with a question's label.
      const [next] = later;
      const labels = event.questions.map(({ label }) => label);
      const reply = next?.type === "tool-end" && next.name === "ask_user" ? next.output : undefined;
      const isAnswered = labels.some((label) => reply?.startsWith(`${label} `));
      return (
        <p class="card prose">
          {isAnswered ? reply : labels.join("\n")} {reply && !isAnswered && <b class="advice">{words().skipped}</b>}
        </p>
      );
    }
    case "done":
      return <Result result={event.result} index={index} />;
    case "error":
      if (event.error.code === "cancelled") return <p class="muted">{words().stopped}</p>;
      return (
        <div class="card failed" role="alert">
          <b>{event.error.message}</b> <span class="advice">{describeError(event.error).suggestion}</span>
          <ChangeFate id={changeOf(index)?.id} />
        </div>
      );
    default:
      return null;
  }
}
