import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";
import { startServer, type TestServer } from "../support/cli";

export { expect };

interface Fixtures {
  /** Starts a server that is stopped when the test ends. */
  serve: typeof startServer;
  /** What the browser's console reported. A test fails unless it is empty at the end. */
  consoleErrors: string[];
}

export const test = base.extend<Fixtures>({
  serve: async ({ page }, use) => {
    const started: TestServer[] = [];
    await use(async (options) => {
      const server = await startServer(options);
      started.push(server);
      return server;
    });
    // An open page would report the server's end as an error.
    await page.goto("about:blank");
    await Promise.all(started.map((server) => server.stop()));
  },
  consoleErrors: [
    async ({ page }, use) => {
      const errors: string[] = [];
      page.on("pageerror", (error) => errors.push(error.message));
      page.on("console", (message) => {
        if (message.type() === "error") errors.push(`${message.text()} (${message.location().url})`);
      });
      await use(errors);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
});

export async function expectAccessible(page: Page) {
  // Next takes the title away for a moment while it refreshes a page, so it gets a check that waits.
  await expect(page).toHaveTitle(/\S/);
  // A toast that is fading in or out would be measured half transparent.
  await page.emulateMedia({ reducedMotion: "reduce" });
  const { violations } = await new AxeBuilder({ page }).disableRules("document-title").analyze();
  await page.emulateMedia({ reducedMotion: null });
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join("\n")}`)).toEqual([]);
}
