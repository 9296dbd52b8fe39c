import { writeSessions } from "@/lib/demo/generate/write-sessions";
import { runJson } from "../support/cli";
import { tempDir } from "../support/temp";
import { expect, expectAccessible, test } from "./fixtures";

test.use({ timezoneId: "Asia/Tokyo" });

/** Sessions that all run the wrong test command, starting within two hours of that time. */
async function importFailures(home: string, count: number, time: string) {
  const from = Date.parse(time);
  writeSessions({
    home,
    seed: time,
    count,
    from,
    to: from + 7_200_000,
    problems: { "recurring-failure": 1 },
  });
  await runJson(["import", "--home", home], { home });
}

test("cuts advice by the browser's days, and keeps each report", async ({ page, serve }) => {
  const home = tempDir("home");
  await importFailures(home, 2, "2026-03-02T03:00Z");
  // The same day in UTC, but the next in Tokyo.
  await importFailures(home, 3, "2026-03-02T16:00Z");
  const { url } = await serve({ home });
  const shows = (frequency: string) =>
    expect(page.getByRole("article").getByText(frequency, { exact: true })).toBeVisible();

  await page.goto(url);
  await page.getByRole("link", { name: /Run pnpm test/ }).click();
  await shows("5 of 5 sessions");
  await expectAccessible(page);

  await page.getByRole("radio", { name: "Day" }).click();
  await shows("3 of 3 sessions");
  await expect(page.getByLabel("Date")).toHaveValue("2026-03-03");
  await page.getByRole("button", { name: "Previous day" }).click();
  await shows("2 of 2 sessions");

  await importFailures(home, 2, "2026-03-02T06:00Z");
  await page.reload();
  await expect(page.getByText("Out of date")).toBeVisible();
  await shows("2 of 2 sessions");
  await page.getByRole("button", { name: "Analyse again" }).click();
  await shows("4 of 4 sessions");
  await expect(page.getByText("Out of date")).toBeHidden();
  await expect(page.getByLabel("Report history").getByRole("option")).toHaveCount(2);
  await page.getByLabel("Report history").selectOption({ index: 1 });
  await shows("2 of 2 sessions");
});
