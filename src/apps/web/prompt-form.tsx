/** @jsxImportSource preact */
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { AnsweredPrompt, Gesture, WaitingPrompt } from "../http/workbench/types.ts";
import { Button, submitted } from "./controls.tsx";
import { tab } from "./project-state.ts";
import { answerPrompt, clickRefused } from "./routine-state.ts";
import { shortNumber, translated, words } from "./words.ts";

/** Translates one of the engine's own prompts or refusals. Its options and default are left as they are. */
export function cadText(text: string): string {
  const [, stem = text, rest = ""] = /^(.*?)((?: or)?\s*[[<].*|:)?$/s.exec(text) ?? [];
  const known = translated(words().cadTexts, text, "") || translated(words().cadTexts, stem, "");
  if (!known) return words().cadPattern(text);
  return Object.hasOwn(words().cadTexts, text) ? known : known + rest.replace(/^ or/, "");
}

function answerText(answer: Gesture): string {
  if (typeof answer === "string") return answer || "↵";
  if ("cancel" in answer) return "Esc";
  return answer.handle ? `#${answer.handle}` : answer.click.map(shortNumber).join(",");
}

export function Answered({ prompts }: { prompts: readonly AnsweredPrompt[] }): JSX.Element {
  return (
    <>
      {prompts.map(({ prompt, answer, refusal }, index) => (
        <p key={index} class="muted answered">
          {cadText(prompt)} <b>{answerText(answer)}</b> {refusal && <span class="refusal">{cadText(refusal)}</span>}
        </p>
      ))}
    </>
  );
}

/** The form for answering a routine's prompts. It stays on the page between prompts, so that typing ahead is not lost. */
export function PromptForm({ prompt }: { prompt: WaitingPrompt }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const { kind, text, keywords, selected, number } = prompt;
  useEffect(() => input.current?.focus(), [number, tab.value]);
  const send = () => {
    if (!input.current) return;
    answerPrompt(input.current.value);
    input.current.value = "";
  };
  // As in a CAD, the space bar ends any answer but text.
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== " " || event.isComposing || kind === "text") return;
    event.preventDefault();
    send();
  };
  return (
    <form class="card asking" data-prompt={number} onSubmit={submitted(send)}>
      <label>
        {kind === "command" ? words().chooseCommand : cadText(text)}
        <input ref={input} autocomplete="off" placeholder={words().promptHints[kind]} onKeyDown={onKeyDown} />
      </label>
      {selected && <p role="status">{words().selected(selected.length)}</p>}
      {clickRefused.value && <p class="finding warning">{words().typeInstead}</p>}
      <div class="row">
        {keywords.map(({ label, answer }) => (
          <Button key={answer} onClick={() => answerPrompt(answer)}>
            {label}
          </Button>
        ))}
        <span class="grow" />
        <button type="submit" class="primary">
          Enter
        </button>
        <Button onClick={() => answerPrompt({ cancel: true })}>Esc</Button>
      </div>
    </form>
  );
}
