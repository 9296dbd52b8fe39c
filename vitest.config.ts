import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: ["tests/**/*.test.ts"],
    globalSetup: ["tests/support/build-cli.ts"],
    setupFiles: ["tests/support/isolate.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
