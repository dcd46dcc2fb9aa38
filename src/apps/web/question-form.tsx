/** @jsxImportSource preact */
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Answers, Question } from "../../agent/events.ts";
import { Button, submitted } from "./controls.tsx";
import { respond } from "./conversation-state.ts";
import { words } from "./words.ts";

function Field({ question }: { question: Question }): JSX.Element {
  const { id, label, type, options = [], default: preset = "" } = question;
  if (type === "confirm") {
    return (
      <label class="option">
        <input type="checkbox" name={id} defaultChecked={/^(true|yes|y)$/i.test(preset)} /> {label}
      </label>
    );
  }
  if (type === "text" || type === "number") {
    return (
      <label>
        {label}
        <input type={type as "text"} step="any" name={id} defaultValue={preset} />
      </label>
    );
  }
  return (
    <fieldset>
      <legend>{label}</legend>
      {options.map((option) => (
        <label key={option} class="option">
          <input
            type={type === "choice" ? "radio" : "checkbox"}
            name={id}
            value={option}
            defaultChecked={option === preset}
          />{" "}
          {option}
        </label>
      ))}
    </fieldset>
  );
}

/** Reads the form's answers. Blank ones are left out, so that the model does not take a blank for an answer. */
function answersOf(questions: readonly Question[], values: FormData): Answers {
  const answers = questions.flatMap(({ id, type }): [string, Answers[string]][] => {
    const given = values
      .getAll(id)
      .map((value) => String(value).trim())
      .filter(Boolean);
    if (type === "confirm") return [[id, given.length > 0]];
    if (given.length === 0) return [];
    return [[id, type === "choices" ? given : type === "number" ? Number(given[0]) : String(given[0])]];
  });
  return Object.fromEntries(answers);
}

/** Shows the agent's questions as a form. The model supplies only their types and words, never markup. */
export function QuestionForm({ id, questions }: { id: string; questions: Question[] }): JSX.Element {
  const isBlank = useSignal(false);
  const send = (values: FormData) => {
    const answers = answersOf(questions, values);
    isBlank.value = Object.keys(answers).length === 0;
    if (!isBlank.value) void respond("answer", { id, answers });
  };
  return (
    <form class="card asking" onSubmit={submitted(send)} onInput={() => (isBlank.value = false)}>
      {questions.map((question) => (
        <Field key={question.id} question={question} />
      ))}
      {isBlank.value && <p class="finding warning">{words().answerOrSkip}</p>}
      <div class="row">
        <button type="submit" class="primary">
          {words().submit}
        </button>
        <Button onClick={() => respond("answer", { id })}>{words().skip}</Button>
      </div>
    </form>
  );
}
