/** @jsxImportSource preact */
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Image } from "../../agent/events.ts";
import type { Change } from "../http/workbench/types.ts";
import { encodeFile } from "./api.ts";
import { Attachments, Button, FileButton } from "./controls.tsx";
import { ask, events, isAgentWorking, streamed } from "./conversation-state.ts";
import { EventView } from "./event-view.tsx";
import { keptSignal } from "./kept-signal.ts";
import { attempt, dialog, isBusy, project, settings, stopWork, tab, tellProject } from "./project-state.ts";
import { words } from "./words.ts";

const message = keptSignal("message", "");
const images = signal<(Image & { name: string })[]>([]);
/** The user's choice for the pending change with this id: whether the next request replaces it or builds on it. */
const chosen = signal<{ change: string; replace: boolean } | undefined>(undefined);

/** Whether the next request replaces the pending change. By default it replaces only a delivered routine's change. */
const willReplace = ({ id, source }: Change): boolean =>
  chosen.value?.change === id ? chosen.value.replace : source === "delivery";

export function attachImage(file: File): Promise<boolean> {
  tab.value = "ask";
  return attempt(async () => {
    const image = { ...(await encodeFile(file)), mediaType: file.type };
    images.value = [...images.value, image];
  });
}

/** Sends the request. If no model is set, the text stays in its box while the user sets one up. */
async function send(): Promise<void> {
  if (!message.value.trim() || isBusy.value) return;
  if (!settings.value?.hasModel) {
    dialog.value = "settings";
    return;
  }
  const pending = project.value?.pending;
  const choice = pending ? { [willReplace(pending) ? "replaces" : "continues"]: pending.id } : {};
  if (!(await ask(message.value, images.value, choice))) return;
  message.value = "";
  images.value = [];
}

function NeedsModel(): JSX.Element {
  return (
    <div class="intro">
      <p>{words().needsModel}</p>
      <Button primary onClick={() => (dialog.value = "settings")}>
        {words().setUpModel}
      </Button>
    </div>
  );
}

function Introduction(): JSX.Element {
  return (
    <div class="intro">
      <p>{words().askIntro}</p>
      {words().examples.map((example) => (
        <Button key={example} onClick={() => (message.value = example)}>
          {example}
        </Button>
      ))}
    </div>
  );
}

function PendingChoice({ change }: { change: Change }): JSX.Element {
  return (
    <div class="row choice">
      <span class="muted">{words().nextRequest}</span>
      {[true, false].map((replace) => (
        <label key={String(replace)} class="option">
          <input
            type="radio"
            checked={willReplace(change) === replace}
            onChange={() => (chosen.value = { change: change.id, replace })}
          />
          {replace ? words().replacesPending : words().buildsOnPending}
        </label>
      ))}
    </div>
  );
}

export function AskPanel(): JSX.Element {
  const log = useRef<HTMLDivElement>(null);
  const atEnd = useRef(true);
  const isShown = tab.value === "ask";
  useEffect(() => {
    if (atEnd.current && isShown) log.current?.scrollTo({ top: log.current.scrollHeight });
  });
  const asksUser = ["questions", "approval"].includes(events.value.at(-1)?.type ?? "");
  const { pending, conversation } = project.value ?? {};
  const onScroll = ({ currentTarget }: { currentTarget: HTMLElement }) => {
    const { scrollHeight, scrollTop, clientHeight } = currentTarget;
    atEnd.current = scrollHeight - scrollTop - clientHeight < 60;
  };
  const onKeyDown = (event: KeyboardEvent) => {
    // Enter does not send while a Chinese input method is using it to confirm a word.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    void send();
  };
  const onPaste = ({ clipboardData }: ClipboardEvent) => {
    for (const file of clipboardData?.files ?? []) if (file.type.startsWith("image/")) void attachImage(file);
  };
  return (
    <>
      <div class="scroll" role="log" ref={log} onScroll={onScroll}>
        {events.value.length === 0 && settings.value?.hasModel && <Introduction />}
        {events.value.map((event, index) => (
          <EventView key={index} event={event} index={index} />
        ))}
        {isAgentWorking.value && !asksUser && <p class="prose muted">{streamed.value || words().working}</p>}
        {!settings.value?.hasModel && <NeedsModel />}
      </div>
      <div class="composer">
        {pending && !isBusy.value && <PendingChoice change={pending} />}
        <textarea
          rows={2}
          value={message}
          placeholder={words().askPlaceholder}
          onInput={(event) => (message.value = event.currentTarget.value)}
          onKeyDown={onKeyDown}
          onPaste={onPaste}
        />
        <div class="row">
          <FileButton accept="image/png,image/jpeg,image/webp,image/gif" onFiles={(files) => files.map(attachImage)}>
            {words().attach}
          </FileButton>
          {conversation && (
            <Button disabled={isBusy.value} onClick={() => attempt(() => tellProject("new-conversation"))}>
              {words().newConversation}
            </Button>
          )}
          <Attachments
            names={images.value.map(({ name }) => name)}
            onRemove={(_, index) => (images.value = images.value.toSpliced(index, 1))}
          />
          <span class="grow" />
          {isAgentWorking.value ? (
            <Button onClick={stopWork}>{words().stop}</Button>
          ) : (
            <Button primary disabled={!message.value.trim() || isBusy.value} onClick={send}>
              {words().send}
            </Button>
          )}
        </div>
      </div>
    </>
  );
}
