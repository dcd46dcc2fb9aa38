import { defineConfig } from "vitest/config";

// Loading the engine takes longer than most files' tests, so the files share processes. Each must put back whatever it
// changes in a module. These cannot: they replace a module.
const ALONE = ["tests/agent/powershell.test.ts", "tests/apps/vscode/language.test.ts"];

const common = { setupFiles: "tests/support/environment.ts", testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    globalSetup: "tests/support/build.ts",
    // The default leaves a core idle, which on two cores doubles the wait.
    maxWorkers: "100%",
    projects: [
      { test: { ...common, name: "sharing", include: ["tests/**/*.test.{ts,tsx}"], exclude: ALONE, isolate: false } },
      { test: { ...common, name: "alone", include: ALONE } },
    ],
  },
});
