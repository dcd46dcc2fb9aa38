/** @jsxImportSource preact */
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Image } from "../../agent/events.ts";
import { dialog, problem } from "./project-state.ts";
import { words } from "./words.ts";

interface ButtonProps {
  onClick(): unknown;
  children: ComponentChildren;
  primary?: boolean;
  pressed?: boolean;
  disabled?: boolean;
  label?: string;
  hint?: string;
}

export function Button({ onClick, children, primary, pressed, disabled, label, hint }: ButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={primary ? "primary" : undefined}
      aria-pressed={pressed}
      aria-label={label}
      title={hint ?? label}
      disabled={disabled}
      onClick={() => onClick()}
    >
      {children}
    </button>
  );
}

export function FileButton(props: {
  accept?: string;
  onFiles(files: File[]): unknown;
  children: string;
  primary?: boolean;
}): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    props.onFiles([...(currentTarget.files ?? [])]);
    currentTarget.value = "";
  };
  return (
    <>
      <input ref={input} type="file" accept={props.accept} multiple hidden onChange={take} />
      <Button primary={props.primary} onClick={() => input.current?.click()}>
        {props.children}
      </Button>
    </>
  );
}

export function Attachments(props: {
  names: readonly string[];
  onRemove(name: string, index: number): unknown;
}): JSX.Element {
  return (
    <>
      {props.names.map((name, index) => (
        <Button key={index} hint={words().remove} onClick={() => props.onRemove(name, index)}>
          {name} ×
        </Button>
      ))}
    </>
  );
}

export function Picture({ image, name }: { image: Image; name: string }): JSX.Element {
  return <img alt={name} src={`data:${image.mediaType};base64,${image.base64}`} />;
}

export function Dialog({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  useEffect(() => element.current?.showModal(), []);
  const close = () => {
    dialog.value = undefined;
    problem.value = undefined;
  };
  return (
    <dialog ref={element} onClose={close} aria-label={title}>
      <div class="row">
        <h2 class="grow">{title}</h2>
        <Button onClick={close}>{words().close}</Button>
      </div>
      {problem.value && (
        <p class="finding error">
          {problem.value.message} <span class="muted">{problem.value.suggestion}</span>
        </p>
      )}
      {children}
    </dialog>
  );
}

/** Makes a form's submit handler, which passes the form's values to `handle`. */
export function submitted(handle: (values: FormData, event: SubmitEvent) => unknown): (event: SubmitEvent) => void {
  return (event) => {
    event.preventDefault();
    handle(new FormData(event.currentTarget as HTMLFormElement), event);
  };
}
