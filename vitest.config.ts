import { defineConfig } from "vitest/config";

// Loading the engine takes longer than most of these files' tests, so they share processes.
// They must put back whatever they change in a module or in the environment.
const SHARING = "tests/{autocad,drawing,editing,formats,geometry,lisp,render,storage,text,verbs,verify}/**/*.test.ts";

const common = { setupFiles: "tests/support/environment.ts", testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    globalSetup: "tests/support/build.ts",
    // The default leaves a core idle, which on two cores doubles the wait.
    maxWorkers: "100%",
    projects: [
      { test: { ...common, name: "core", include: [SHARING], isolate: false } },
      { test: { ...common, name: "isolated", include: ["tests/**/*.test.{ts,tsx}"], exclude: [SHARING] } },
    ],
  },
});
