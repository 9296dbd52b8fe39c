import { expect, it } from "vitest";
import { wrap } from "@/cli/output";
import { writeLog, correctedSession } from "../support/advice-model";
import { runCli, runJson } from "../support/cli";
import { tempDir } from "../support/temp";

it.each([
  ["usage --jsn", "Unknown option '--jsn'; did you mean --json?"],
  ["usage --by week", '--by cannot be "week"; use one of source, day, model, project.'],
  ["usage --timezone Mars", '--timezone cannot be "Mars"; give a time zone such as Europe/Paris.'],
  ["usage --from 2026-05-01 --to 2026-01-01", "--from 2026-05-01 is later than --to 2026-01-01; swap them."],
  ["projects all", "Unexpected argument 'all'; see debrief projects --help."],
  ["advise project", "Missing required argument 'project'; see debrief advise project --help."],
  ["help nope", 'There is no command "nope"; run debrief --help for the list.'],
])("answers debrief %s with one sentence", async (call, sentence) => {
  expect(await runCli(call.split(" "))).toEqual({ status: 2, stdout: "", stderr: `${sentence}\n` });
});

it("takes a folder for a project, and tells an empty filter from an empty database", async () => {
  const [home, cwd] = [tempDir("home"), tempDir("shop")];
  expect((await runCli(["usage"], { home })).stdout).toContain("Run debrief import");
  const sourceId = writeLog(home, 1, correctedSession("Use cents"), { cwd });
  writeLog(home, 2, correctedSession("Use cents"));
  await runJson(["import"], { home });

  const here = { home, cwd };
  expect(await runJson(["sessions", "--project", "."], here)).toMatchObject({ sessions: [{ sourceId }] });
  expect(await runJson(["advise", "project", "."], here)).toMatchObject({ stats: { sessionCount: 1 } });
  expect((await runCli(["usage", "--model", "none"], here)).stdout).toBe("No usage matches these filters.\n");
});

it("wraps at a terminal's edge, between words", () => {
  expect(wrap("  Why: one two three four", 7, 16)).toBe("  Why: one two\n       three\n       four");
});
