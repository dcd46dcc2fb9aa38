// The messages about the model service, the network, `setup`, `doctor` and the queue.

import { problem } from "../problem.ts";
import { counted } from "./grammar.ts";

export const model = {
  noModel: "No model is set.",
  howToSet:
    "Run `cadproof setup`, or set CADPROOF_PROVIDER, CADPROOF_MODEL and CADPROOF_API_KEY. " +
    "For any OpenAI-compatible server, set CADPROOF_BASE_URL and CADPROOF_MODEL.",
  needsBaseUrl: (provider: string) => `The provider ${provider} needs a base URL.`,
  needsModelName: (provider: string) => `No model name is set for ${provider}.`,
  needsKey: (provider: string) => `No key is set for ${provider}.`,
  notListed: (name: string, models: string[]) => `The service does not list ${name}. It lists: ${models.join(", ")}.`,
  chooseModel: (models: string[]) => `Choose a model with \`cadproof setup --model\`: ${models.join(", ")}.`,
  answered: (host: string, status: number, said: string) => `${host} answered ${status}: ${said}`,
  noCompleteReply: (host: string, cause: string) => `${host} gave no complete reply: ${cause}`,
  endedEarly: "the stream ended early",
  contextFull: "The model's context is full.",
  filtered: "The service's content filter stopped the reply.",
  silent: (seconds: number) => `The model sent nothing for ${seconds} s.`,
  cancelled: "The run was cancelled.",
  switchingTo: (name: string) => `Switching to ${name}.`,
  summarised: "The conversation was summarised to fit the model's context.",
  noImagesShown: "This model takes no images, so it was not shown any.",
  ollamaContextTooSmall: (tokens: number, needed: number) =>
    problem(
      `Ollama gives this model a context of ${tokens} tokens and silently drops the rest, but about ${needed} are needed.`,
      "Start Ollama with OLLAMA_CONTEXT_LENGTH=32768 or more, or raise the context length in its app.",
    ),
  advice: {
    auth: "Check the key (CADPROOF_API_KEY), or run `cadproof setup`.",
    region: "The service is not offered in your country or region. Choose another provider with `cadproof setup`.",
    forbidden: "The service may not be offered in your region, or your account or network may not allow this model.",
    filtered:
      "The service's content filter objects to the request or to text in the drawing. Reword it, or use another provider.",
    quota: "Check the account's balance and limits.",
    "not-found": "Check the model name and the base URL. `cadproof doctor` lists the service's models.",
    "rate-limit": "Try again later, or set fallbackModel.",
    server: "Try again later, or set fallbackModel.",
    network: "Check the base URL, the proxy and the connection. `cadproof doctor` tests them.",
    idle: "Raise idleSeconds if the model is slow.",
    "context-overflow": "Lower contextTokens, or start a new conversation.",
    "no-images": "Set vision to false.",
    refused: "Check the model's settings; it must be able to call tools.",
  },

  badProxyVariable: (name: string) =>
    problem(`Bad ${name}. It must be an http://, https:// or socks5:// address.`, "Or set the proxy setting."),
  untrustedCertificate: (host: string, cause: string) =>
    problem(
      `The certificate of ${host} is not trusted: ${cause}`,
      "If your office inspects traffic, set NODE_EXTRA_CA_CERTS to a PEM file of its root certificate.",
    ),
  proxyNeedsLogin: problem(
    "The proxy asks for a user name and password (407).",
    "Give them in its address: http://USER:PASSWORD@HOST:PORT. A Windows sign-in (NTLM) needs a local relay such as px.",
  ),
  proxyRefused: (host: string, status: number) =>
    problem(`The proxy refused to connect to ${host} (${status}).`, "Ask its administrator to allow that address."),
  mcpFailed: (name: string, cause: string) => problem(`MCP server ${name}: ${cause}`, "The next call connects again."),
  mcpGivenUp: "it could not be reached, and is given up",
  mcpTimedOut: "connecting timed out",
  sandboxOff: "the sandbox setting is off",

  setup: {
    provider: "Model provider",
    address: "Address",
    keyOrKeep: "Key (hidden; Enter keeps the current one): ",
    keyOrNone: "Key (hidden; Enter for none): ",
    notListed: (cause: string) => `The service's models could not be listed. ${cause}`,
    model: "Model",
    release: "Your CAD release: autocad-YYYY, autocad-lt-YYYY, autocad-mac-YYYY, bricscad, zwcad or gstarcad",
    host: "Where code runs; embedded needs no CAD",
    saved: (path: string) => `Saved in ${path}. \`cadproof doctor\` tries the model.`,
    needsTerminal: problem(
      "The wizard needs a terminal.",
      "Give the values as options instead; add --help to see them.",
    ),
    offer: "No model is set. Set one up now?",
  },

  doctor: {
    states: { ok: "ok       ", repaired: "repaired ", warning: "warning  ", problem: "problem  " },
    target: (target: string) => `Code is written for ${target}.`,
    noTarget: (target: string) => `Code is written for ${target}, since no release is set.`,
    noFolder: (folder: string) => `There is no folder ${folder}.`,
    writable: (folder: string) => `${folder} can be written.`,
    madePrivate: (path: string) => `${path} may hold a key, and others could read it. Now only you can.`,
    noModel: "None is set; only the agents need one.",
    modelWorks: (name: string, host: string) => `${name} answers at ${host}, and calls tools.`,
    callsNoTool: (name: string) =>
      `${name} answers, but did not call the tool that it was asked to. The agents need a model, and a server, that call tools.`,
    engineRuns: "The embedded engine runs.",
    engineFailed: (cause: string) => `The embedded engine failed: ${cause}`,
    hostAnswers: (host: string, program: string, details: string) => `${host}: ${program} answers (${details}).`,
    guard: (guard: string) => `Its guard is set to ${guard}.`,
    consoleWouldUse: (program: string) => `--host console would use ${program}.`,
    hostInUse: (host: string) =>
      `The host in use is ${host}. The console, live and mcp hosts have not yet been run against a real CAD program.`,
    noSandbox: (cause: string) => `Each shell command will need your approval: ${cause}.`,
    sandboxed: "Shell commands are sandboxed.",
    fontsIn: (folder: string, count: number) => `${folder} holds ${counted(count, "font")}.`,
    fontsLoad: "The bundled Latin and Chinese fonts load.",
    toolsOffered: (server: string, count: number) => `${server} offers ${counted(count, "tool")}.`,
    kept: (path: string, what: string) => `${path} is ${what}; read-only mode keeps it.`,
    removed: (path: string, what: string) => `Removed ${path}, ${what}.`,
    remove: (path: string) => `Remove ${path}`,
    interruptedSave: "left by an interrupted save",
    abandonedLock: "the lock of a process that has ended",
    staleLock: "a lock that you said is stale",
    heldOpen:
      "Something holds this drawing open, or crashed while it did. Remove the lock only if nothing has it open.",
    noLocks: "No stale locks in this folder.",
  },

  queue: {
    notInstalled: problem(
      "The queue needs two packages that are not installed.",
      "Install them beside cadproof: npm install bullmq@6 ioredis@5 (with -g if cadproof is global).",
    ),
    badQueue: problem("The queue must be a redis:// or rediss:// URL.", "Try redis://localhost:6379."),
    unreachable: (host: string, cause: string) =>
      problem(`Cannot use Redis at ${host}: ${cause}`, "Start it, or check the URL."),
    tooOld: (host: string, version: string, oldest: number) =>
      problem(
        `Redis at ${host} is version ${version}, and the queue needs ${oldest} or later.`,
        "Update it. On Windows, use Memurai, or Redis under WSL.",
      ),
    lost: (host: string) => `Lost Redis at ${host}; waiting for it.`,
    back: (host: string) => `Redis at ${host} is back.`,
    noWorker: (host: string) =>
      `Waiting for a worker with the ${host} host. Start one with: cadproof worker --queue URL`,
    gaveUp: (reason: string) => `The worker gave up: ${reason}`,
    otherVersion: "The worker and the sender run different versions of cadproof.",
    readOnly: "The worker's settings make drawings read-only.",
    outsideRoot: (path: string) => `${path} is outside the worker's --root.`,
    offer: (host: string, capacity: number) => `${host} jobs, ${capacity} at a time`,
    ready: (offers: string[]) => `Ready for ${offers.join("; ")}. Ctrl-C stops after those in hand.`,
    stopped: (jobs: number) => `Stopped after ${counted(jobs, "job")}.`,
  },
};
