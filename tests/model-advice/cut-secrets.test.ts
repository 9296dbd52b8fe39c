import { expect, it } from "vitest";
import { maskShortened } from "@/lib/core/mask/secrets";
import { draftFix } from "@/lib/fixes/draft-fix";
import { draftJob } from "@/lib/fixes/model/draft-job";
import { runJobInline } from "@/lib/jobs/run-inline";
import { homeWith } from "../push/logs";
import { scriptedModel } from "../support/model";
import { writeFiles } from "../support/temp";
import { advise, imported } from "./set-up";

const PASSWORD = "Zq7vK2mXw9Lp4RtYb8Nc3Hd6Jf5Gs1Ae0Uo7Zi2Qk9Vm4Xw8Tb3Yn6";

it.each([
  ["Run `psql postgres://app:hunter2sec…` first", "Run `psql …` first"],
  ['Set password="hunter…', 'Set password="…'],
  ["Use ghp_A1b2C3…", "Use …"],
  ["Read src/db/sche… and the instruc…", "Read src/db/sche… and the instruc…"],
  ["不要使用…", "不要使用…"],
])("masks %j as %j", (text, masked) => {
  expect(maskShortened(text)).toBe(masked);
});

it.each([4, 10])("sends no part of a password that a finding cut in two, after %i clauses", async (n) => {
  const correction = `No, always use ${"the staging db ".repeat(n)}postgres://app:${PASSWORD}@db.test/shop`;
  const { context } = await imported((home) => writeFiles(home, homeWith(home, ["a", "b"], { correction })));
  const { id, projectId } = await context.db.inboxItem.findFirstOrThrow({
    where: { detector: "repeated-correction" },
  });
  const server = await scriptedModel(() => ({ draft: { items: [], summary: "None.", rationale: "None." } }));
  await advise(context, { project: projectId, scope: "all" });
  await runJobInline(context, draftJob, { id, replaces: null }).catch(() => undefined);
  await draftFix(context, { id });

  const sent = server.requests.map(({ text }) => text).join();
  expect(sent).toMatch(/Detectors' findings[^]*Items so far[^]*Suggested action/);
  expect(sent + JSON.stringify(await context.db.fixFile.findMany())).not.toContain(PASSWORD.slice(0, 6));
});
