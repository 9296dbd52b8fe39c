import { defineConfig } from "@playwright/test";
import { findChromium } from "./scripts/lib/chromium.mjs";

export default defineConfig({
  testDir: "tests/browser",
  globalSetup: "./tests/support/temp-root.ts",
  // Each test starts a server of its own, which is work enough for a small machine.
  workers: 1,
  // These tests race real polling. One that needs a second try is reported as flaky.
  retries: 2,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] },
  },
});
