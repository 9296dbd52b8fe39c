import { beforeEach, describe, expect, it } from "vitest";
import { adviseProject } from "@/lib/advice/reports/advise-project";
import { wasOneEpisode } from "@/lib/advice/reports/has-stopped";
import { allItems, rankedItems } from "@/lib/advice/reports/types";
import type { Context } from "@/lib/platform/auth/use-case";
import { markFixed } from "@/lib/review/inbox/mark-fixed";
import { syncItems } from "@/lib/review/inbox/sync-items";
import { testContext } from "@/tests/support/database";
import { call, edit, fail, reply, run, say, times } from "@/tests/support/scripted-session";
import { CLEAN, corrected, FAILING, seed, seedMany } from "./seed";

let context: Context;
beforeEach(async () => void (context = await testContext()));

const advise = async () => (await adviseProject(context, { id: "shop" })).advice;
const afterWork = (text: string, file = "src/till/total.ts") => [
  ...[say("Go"), edit(file), reply()],
  ...[say(text), edit(file), reply()],
];

describe("the first five", () => {
  it("put an order that was given once before what the agent gets past by itself", async () => {
    await seedMany(context.db, 8, CLEAN);
    await seedMany(context.db, 3, FAILING);
    await seed(context.db, corrected("never squash the vendor commits"));
    expect(rankedItems(await advise()).map(({ detector }) => detector)).toEqual([
      "repeated-correction",
      "recurring-failure",
    ]);
  });

  it.each([
    [10, true],
    [4, false],
  ])("keep a place for a quirk of the shell that trips many sessions: %i", async (count, hasPlace) => {
    const glob = fail("git add app/[id]/view.tsx", "zsh: no matches found: app/[id]/view.tsx");
    await seedMany(context.db, 2, CLEAN);
    const reports = ["lint", "typecheck", "build", "tests", "e2e"].map((check) => `${check} failed`);
    await seedMany(context.db, count, [say("Go"), glob, run("git add 'app/[id]/view.tsx'"), reply()]);
    await seedMany(context.db, 4, [
      say("Go"),
      ...reports.flatMap((text) => [edit("src/a.ts"), reply(), say(text)]),
    ]);
    const advice = await advise();
    expect(allItems(advice).some(({ detail }) => detail.name === "zsh-glob")).toBe(true);
    expect(rankedItems(advice).some(({ detail }) => detail.name === "zsh-glob")).toBe(hasPlace);
  });

  it("leave out a “never” that specifies the feature at hand", async () => {
    const rest = "It should come from the coupon's own record, as the receipt does. ".repeat(3);
    await seed(context.db, corrected(`Never take the discount from the basket. ${rest}`));
    expect(allItems(await advise())).toMatchObject([{ setAside: "rare" }]);
  });

  it("leave out what people may do on purpose, even where there is room", async () => {
    await seedMany(context.db, 20, CLEAN);
    await seedMany(context.db, 6, [say("Go"), edit("src/a.ts"), reply(), say("commit")]);
    const advice = await advise();
    expect(allItems(advice).some(({ detail }) => detail.endings)).toBe(true);
    expect(rankedItems(advice).some(({ detail }) => detail.endings)).toBe(false);
  });

  it("name the folder whose work keeps coming back", async () => {
    await seed(context.db, afterWork("The total is still not correct"));
    await seed(context.db, afterWork("The receipt still doesn't show"));
    await seed(context.db, afterWork("The menu still hangs", "src/menu/list.ts"));
    const [item] = rankedItems(await advise());
    expect(item!.title).toBe("Fixes keep coming back broken, most often in `src/till/`");
    expect(item!.why).toContain("In 2 of these sessions");
  });
});

it("a tool's fault of environment is told apart from what the sandbox refuses it", async () => {
  const steps = [
    say("Go"),
    fail("go test ./...", 'compile: version "go1.1" does not match go tool version "go1.2"'),
    fail("go test ./...", "open /var/cache/go-build/a1: operation not permitted"),
    reply(),
  ];
  await seedMany(context.db, 3, steps, { source: "codex" });
  const detectors = rankedItems(await advise()).map(({ detector }) => detector);
  expect(detectors.toSorted()).toEqual(["recurring-failure", "sandbox-friction"]);
});

it.each([
  [0, "In 3 of 3 sessions"],
  [2, "In at least 3 of 5 sessions"],
])("a count that goes by phrasing is a floor where %i sessions show nothing", async (others, start) => {
  await seedMany(context.db, others, [say("Go"), edit("src/a.ts"), reply()]);
  await seedMany(context.db, 3, corrected("never squash the vendor commits"));
  expect(rankedItems(await advise())[0]!.why).toMatch(new RegExp(`^${start}`));
});

it.each([
  [14, null],
  [20, "rare"],
])("a command for three sessions among %i others is set aside as %s", async (others, setAside) => {
  for (let round = 0; round < 3; round++) {
    await seedMany(context.db, Math.ceil(others / 3), [say("Go"), reply()]);
    await seed(context.db, [say("Generate the weekly ledger export for accounting"), reply()]);
  }
  expect(allItems(await advise())).toMatchObject([{ detector: "repeated-request", setAside }]);
});

it("a tool server has stopped failing once a later session has used it", async () => {
  const tool = { action: "mcp", name: "mcp__notes__list", subject: "" } as const;
  await seedMany(context.db, 3, [
    say("Go"),
    call({ ...tool, status: "failed", output: "Error: connection closed" }),
  ]);
  expect(allItems(await advise())).toMatchObject([{ detail: { kind: "broken-server" }, setAside: null }]);
  await seed(context.db, [say("Go"), call({ ...tool, output: "3 notes" })]);
  expect(allItems(await advise())).toMatchObject([{ setAside: "stopped" }]);
});

it("a check that cannot run comes before a warning that the agent filters out", async () => {
  await seedMany(context.db, 6, [run("go build ./..."), run("go test ./...")]);
  await seedMany(context.db, 4, [
    fail("go test ./...", 'compile: version "go1.1" does not match go tool version "go1.2"'),
    run("mise exec -- go test ./..."),
  ]);
  await seedMany(context.db, 6, [
    run("go build ./...", "lex.c:4:1: warning: null character(s) preserved [-Wnull-character]"),
    ...times(3, run("go build ./... 2>&1 | grep -v null-character")),
  ]);
  expect(rankedItems(await advise()).map(({ detail }) => detail.kind)).toEqual(["environment", "warning"]);
});

it.each([
  [30, 2, true],
  [30, 1, false],
  [600, 2, false],
])(
  "crashes %i minutes apart, with %i quiet sessions since, were one episode: %s",
  (minutes, quiet, expected) => {
    expect(wasOneEpisode({ kind: "crash" }, [0, minutes * 60_000], quiet)).toBe(expected);
    expect(wasOneEpisode({ kind: "usage" }, [0, minutes * 60_000], quiet)).toBe(false);
  },
);

describe("the parts of one routine", () => {
  beforeEach(async () => {
    for (let round = 0; round < 3; round++) {
      await seed(context.db, [...afterWork("run a code review"), run("git diff"), reply()]);
      await seed(context.db, afterWork("did you push?"));
    }
  });
  const steps = async () => allItems(await advise()).filter(({ detail }) => detail.step);

  it("take one place, and each keeps its id and quotes", async () => {
    const [lead, part] = await steps();
    expect(lead!.title).toMatch(/review its change/);
    expect(lead!.title).toMatch(/push its fixes/);
    expect(lead!.rule!.split("\n")).toContain(part!.rule);
    for (const rule of lead!.rule!.split("\n")) expect(lead!.action).toContain(`“${rule}”`);
    expect(lead!.why).toContain(`Besides that: ${part!.pattern}`);
    expect(lead!.evidence.slice(0, 2).map(({ quote }) => quote)).toEqual([
      "run a code review",
      "did you push?",
    ]);
    expect(lead!.sessions).toHaveLength(6);
    expect(part).toMatchObject({ setAside: "joined", sessionCount: 3 });
    expect(part!.evidence).toHaveLength(3);
  });

  it("stand alone again once the first is fixed", async () => {
    const [lead, part] = await steps();
    await syncItems(context.db, "shop");
    await markFixed(context, { item: { id: lead!.id, version: 0 }, at: "2026-06-01T00:00:00Z" });
    await seed(context.db, CLEAN);
    expect((await steps()).find(({ id }) => id === part!.id)).toMatchObject({ setAside: null });
  });
});
