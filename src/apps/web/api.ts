import { CadproofError, type ErrorInfo } from "../../base/errors.ts";
import { language, words } from "./words.ts";

const TOKEN_KEY = "cadproof-token";
const OTHER_TABS_MILLISECONDS = 300;

const otherTabs = new BroadcastChannel(TOKEN_KEY);

// A tab that the user opens by hand has no token, so it asks the other tabs by sending an empty message.
otherTabs.onmessage = ({ data }: MessageEvent<string>) => {
  const own = sessionStorage.getItem(TOKEN_KEY);
  if (data) sessionStorage.setItem(TOKEN_KEY, data);
  else if (own) otherTabs.postMessage(own);
};

/** Takes the access token from after the URL's `#`, which a browser never sends, and removes it from the address bar. */
export function takeToken(): void {
  const given = new URLSearchParams(location.hash.slice(1));
  const token = given.get("token");
  if (!token) return;
  sessionStorage.setItem(TOKEN_KEY, token);
  otherTabs.postMessage(token);
  given.delete("token");
  history.replaceState(null, "", given.size ? `#${given}` : location.pathname);
}

export function askOtherTabsForToken(): Promise<void> {
  otherTabs.postMessage("");
  return new Promise((done) => setTimeout(done, OTHER_TABS_MILLISECONDS));
}

export async function request(method: string, path: string, body?: unknown, signal?: AbortSignal): Promise<Response> {
  const token = sessionStorage.getItem(TOKEN_KEY);
  const isFile = body instanceof Blob;
  const headers = {
    "accept-language": language.peek(),
    "content-type": isFile ? "application/octet-stream" : "application/json",
    ...(token && { authorization: `Bearer ${token}` }),
  };
  const response = await fetch(path, { method, headers, signal, body: isFile ? body : JSON.stringify(body) }).catch(
    (error) => {
      throw signal?.aborted ? error : new CadproofError("offline", words().offline);
    },
  );
  if (response.ok) return response;
  const { error } = (await response.json()) as { error: ErrorInfo };
  throw new CadproofError(error.code, error.message, error.suggestion);
}

export async function api<Reply>(method: string, path: string, body?: unknown, signal?: AbortSignal): Promise<Reply> {
  return (await request(method, path, body, signal)).json();
}

export async function* eventsFrom<Event>(path: string, signal: AbortSignal): AsyncGenerator<Event> {
  const { body } = await request("GET", path, undefined, signal);
  const reader = (body ?? new Blob().stream()).pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) if (line.startsWith("data: ") && !signal.aborted) yield JSON.parse(line.slice(6));
  }
}

export async function download(path: string, name: string, body?: unknown): Promise<void> {
  const href = URL.createObjectURL(await (await request(body ? "POST" : "GET", path, body)).blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export interface SentFile {
  name: string;
  base64: string;
}

export function encodeFile(file: File): Promise<SentFile> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, base64: String(reader.result).replace(/^data:[^,]*,?/, "") });
    reader.onerror = () => reject(new CadproofError("unreadable-file", words().unreadable(file.name)));
    reader.readAsDataURL(file);
  });
}
