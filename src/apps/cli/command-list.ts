const GROUPS: Record<string, Record<string, string>> = {
  "Start here:": {
    demo: "Watch a silent failure being caught; needs no model",
    setup: "Choose the model, CAD release and host; trust a folder",
    serve: "Start the web workbench and the HTTP API",
    chat: "Talk to the agent in the terminal",
    doctor: "Check and repair the set-up",
  },
  "AutoLISP, with no model:": {
    verify: "Verify task folders",
    lisp: "Run AutoLISP, or start a REPL",
    script: "Run a .scr script",
    lint: "Find faults in AutoLISP files without running them",
    format: "Indent AutoLISP files",
    health: "Try every command of a Lisp library, and report which run",
    lsp: "Serve AutoLISP to an editor, as a language server",
    debug: "Debug AutoLISP from an editor, as a debug adapter",
    funlib: "Search built-ins, your Lisp library and verified routines",
  },
  "The agent:": {
    ask: "Give a plain request to the agent",
    code: "Have a model write, check, repair and deliver a routine",
    design: "Have a model draw, check and review something",
    analyze: "Report on a drawing, or write a schedule",
    review: "Lint, try and review AutoLISP",
    compare: "List, picture and explain how two drawings differ",
    "test-generate": "Write checks for existing AutoLISP, scored by mutation",
    diagnose: "Find out why a run failed",
    knowledge: "Keep preferences, file routines as skills, draft specialists",
    all: "Split a task among the specialists",
    workflow: "Run the steps of a workflow file",
    history: "List stored conversations",
    usage: "Show token and run statistics",
  },
  "Folders, servers and tests:": {
    each: "Run a routine, script, batch or task on many drawings",
    worker: "Take drawings from a queue that `each` fills",
    mcp: "Serve the drawing verbs to an agent over MCP",
    conformance: "Compare the engine with a real CAD program",
    eval: "Score the verifier, or a model, on the benchmark tasks",
  },
};

/** The commands that are not drawing verbs. Each is in `commands/<name>.ts`, and is loaded only when it is run. */
export const COMMANDS: ReadonlyMap<string, { group: string; summary: string }> = new Map(
  Object.entries(GROUPS).flatMap(([group, commands]) =>
    Object.entries(commands).map(([name, summary]) => [name, { group, summary }]),
  ),
);
