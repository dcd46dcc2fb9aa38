/** @jsxImportSource preact */
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { ModelSettings } from "../http/workbench/types.ts";
import { api } from "./api.ts";
import { Dialog, submitted } from "./controls.tsx";
import { attempt, describeError, dialog, useSettings } from "./project-state.ts";
import { words } from "./words.ts";

const COMMON_TARGETS = [
  "autocad-2014",
  "autocad-2018",
  "autocad-2021",
  "autocad-2025",
  "autocad-lt-2024",
  "bricscad",
  "zwcad",
  "gstarcad",
];

function SettingsForm({ loaded }: { loaded: ModelSettings }): JSX.Element {
  const note = useSignal({ text: "", tone: "" });
  const hasKey = useSignal(loaded.hasKey);
  const models = useSignal<string[]>([]);
  const lastSent = useRef<Record<string, unknown>>({ ...loaded });
  const { provider = "", model, baseUrl, target, providers } = loaded;
  const save = async (values: FormData, { submitter }: SubmitEvent) => {
    note.value = { text: words().working, tone: "" };
    // Only what the user changed is sent, so that a setting saved elsewhere meanwhile stays.
    const changed = [...values].filter(
      ([name, value]) => name === "apiKey" || value !== (lastSent.current[name] ?? ""),
    );
    try {
      const reply = await api<ModelSettings & { keyDropped: boolean }>("PUT", "/settings", Object.fromEntries(changed));
      lastSent.current = Object.fromEntries(values);
      hasKey.value = reply.hasKey;
      useSettings(reply);
      if (reply.keyDropped) note.value = { text: words().keyDropped, tone: "unverified" };
      else if (submitter?.id !== "test") dialog.value = undefined;
      else {
        // A failure to list models is ignored. Not every service lists them, and the test button reports one that is down.
        api<{ models: string[] }>("GET", "/settings/models").then(
          (listed) => (models.value = listed.models),
          () => {},
        );
        await api("POST", "/settings/test");
        note.value = { text: words().modelWorks, tone: "verified" };
      }
    } catch (error) {
      const { message, suggestion } = describeError(error);
      note.value = { text: `${message}\n${suggestion}`, tone: "failed" };
    }
  };
  return (
    <form onSubmit={submitted(save)}>
      <label>
        {words().provider}
        <select name="provider">
          {["", ...providers].map((name) => (
            <option key={name} value={name} selected={name === provider}>
              {name || words().byAddress}
            </option>
          ))}
        </select>
      </label>
      <label>
        {words().model}
        <input name="model" defaultValue={model} list="models" />
        <datalist id="models">
          {models.value.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
      </label>
      <label>
        {words().baseUrl}
        <input name="baseUrl" defaultValue={baseUrl} />
      </label>
      <label>
        {words().apiKey}
        <input name="apiKey" type="password" autocomplete="off" placeholder={hasKey.value ? words().keySaved : ""} />
      </label>
      <label>
        {words().target}
        <input name="target" defaultValue={target} placeholder="autocad-2014" list="targets" />
        <datalist id="targets">
          {COMMON_TARGETS.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
      </label>
      {note.value.text && (
        <p class={`card prose ${note.value.tone}`} role="status">
          {note.value.text}
        </p>
      )}
      <div class="row">
        <button type="submit" class="primary">
          {words().save}
        </button>
        <button type="submit" id="test">
          {words().test}
        </button>
      </div>
    </form>
  );
}

export function SettingsDialog(): JSX.Element {
  const loaded = useSignal<ModelSettings | undefined>(undefined);
  // The settings are reloaded, since the agent may have saved the CAD release after the page was loaded.
  useEffect(() => void attempt(async () => (loaded.value = await api<ModelSettings>("GET", "/settings"))), []);
  return <Dialog title={words().setUpModel}>{loaded.value && <SettingsForm loaded={loaded.value} />}</Dialog>;
}
