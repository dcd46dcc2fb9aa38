// The VS Code extension's manifest, which scripts/dist/vsix.mjs writes out. `%name%` is a key of the `extension` messages.
import { editor as en } from "../../base/messages/en/editor.ts";
import { editor as zh } from "../../base/messages/zh/editor.ts";

const text = (key: string, type = "string"): object => ({ type, description: `%${key}%` });
// biome-ignore lint/suspicious/noTemplateCurlyInString: the editor fills this in
const OPEN_FILE = "${file}";

const DEBUGGER = {
  type: "cadproof",
  label: "cadproof",
  languages: ["autolisp"],
  configurationAttributes: {
    launch: {
      properties: {
        ...Object.fromEntries(
          ["program", "run", "task", "case", "trial", "target", "cwd"].map((key) => [key, text(key)]),
        ),
        drawing: text("drawingFile"),
        inputs: text("inputs", "array"),
        stopOnEntry: text("stopOnEntry", "boolean"),
        showDrawing: text("showDrawing", "boolean"),
      },
    },
  },
  initialConfigurations: [{ type: "cadproof", request: "launch", name: "cadproof", program: OPEN_FILE, run: "" }],
};

/** What the extension adds to VS Code. Its language id is that of Autodesk's extension, so both serve the same files. */
const CONTRIBUTIONS = {
  languages: [{ id: "autolisp", aliases: ["AutoLISP"], extensions: [".lsp", ".mnl"], configuration: "language.json" }],
  grammars: [{ language: "autolisp", scopeName: "source.cadproof.autolisp", path: "grammar.json" }],
  breakpoints: [{ language: "autolisp" }],
  debuggers: [DEBUGGER],
  commands: [
    { command: "cadproof.debug", category: "cadproof", title: "%debugCommand%", icon: "$(debug-alt)" },
    { command: "cadproof.showDrawing", category: "cadproof", title: "%showDrawing%" },
  ],
  menus: {
    "editor/title/run": [{ command: "cadproof.debug", when: "resourceLangId == autolisp" }],
    commandPalette: [{ command: "cadproof.debug", when: "editorLangId == autolisp" }],
  },
  configuration: {
    title: "cadproof",
    properties: { "cadproof.target": text("target"), "cadproof.encoding": text("encoding") },
  },
  configurationDefaults: {
    "[autolisp]": {
      "editor.quickSuggestions": { strings: "on" },
      // Autodesk's extension sets the same separators, so it does not matter which extension is read last.
      "editor.wordSeparators": "&#^()[]|;'\".",
      "editor.tabSize": 2,
    },
  },
};

const WORD = "[^\\s()'\";]+";
const [BEFORE, AFTER] = ["(?<![^\\s()'])", "(?![^\\s()'\";])"];
const SPECIAL = "and|cond|defun-q|defun|foreach|function|if|lambda|or|progn|quote|repeat|setq|vlax-for|while";

const GRAMMAR = {
  scopeName: "source.cadproof.autolisp",
  patterns: [
    { name: "comment.block", begin: ";\\|", end: "\\|;" },
    { name: "comment.line", match: ";.*" },
    {
      name: "string.quoted.double",
      begin: '"',
      end: '"',
      patterns: [{ name: "constant.character.escape", match: "\\\\." }],
    },
    {
      match: `(?i)(?<=\\()\\s*(defun|defun-q)\\s+(${WORD})`,
      captures: { 1: { name: "keyword.control" }, 2: { name: "entity.name.function" } },
    },
    { name: "keyword.control", match: `(?i)(?<=\\()(${SPECIAL})${AFTER}` },
    { name: "constant.numeric", match: `(?i)${BEFORE}[+-]?\\d+(\\.\\d*)?(e[+-]?\\d+)?${AFTER}` },
    { name: "constant.language", match: `(?i)${BEFORE}(t|nil|pi|pause|:vlax-\\w+)${AFTER}` },
    { name: "support.function", match: `(?<=\\()(?!/\\s)${WORD}` },
  ],
};

const LANGUAGE = {
  comments: { lineComment: ";", blockComment: [";|", "|;"] },
  brackets: [["(", ")"]],
  autoClosingPairs: [
    { open: "(", close: ")" },
    { open: '"', close: '"', notIn: ["string", "comment"] },
  ],
  wordPattern: "[^\\s()'\";.]+",
};

/** Returns the content of each JSON file of the extension, by file name. */
export function manifestFiles(version: string): Record<string, object> {
  return {
    "package.json": {
      name: "cadproof",
      publisher: "cadproof",
      description: "%description%",
      version,
      license: "MIT",
      categories: ["Programming Languages", "Debuggers", "Linters", "Testing"],
      // This is the first VS Code release in which an extension can choose a document's encoding.
      engines: { vscode: "^1.100.0" },
      main: "extension.js",
      activationEvents: ["onLanguage:autolisp", "onDebugResolve:cadproof", "workspaceContains:**/task.{yaml,yml}"],
      contributes: CONTRIBUTIONS,
    },
    "package.nls.json": en.extension,
    "package.nls.zh-cn.json": zh.extension,
    "grammar.json": GRAMMAR,
    "language.json": LANGUAGE,
  };
}
