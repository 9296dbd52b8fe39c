import { beforeEach, describe, expect, it } from "vitest";
import { adviseProject } from "@/lib/advice/reports/advise-project";
import { allItems, rankedItems } from "@/lib/advice/reports/types";
import type { Context } from "@/lib/platform/auth/use-case";
import { testContext } from "@/tests/support/database";
import {
  call,
  edit,
  interrupt,
  read,
  reply,
  run,
  say,
  type Scripted,
} from "@/tests/support/scripted-session";
import { CLEAN, corrected, FAILING, seed, seedMany } from "./seed";

let context: Context;
beforeEach(async () => void (context = await testContext()));

const advise = async () => (await adviseProject(context, { id: "shop" })).advice;
const items = async () => allItems(await advise());
const stepItem = async (step: string) => (await items()).find(({ detail }) => detail.step === step)!;
const afterWork = (text: string, ...answer: Scripted[]) => [
  ...[say("Go"), edit("src/till.ts"), reply()],
  ...[say(text), ...answer, reply()],
];

describe("a correction", () => {
  const ORDER = "never squash the vendor commits";
  const MEMORY = "/home/ann/.claude/projects/shop/memory/git.md";
  const noting = (path: string, line = "Vendor commits are never squashed.") => [
    ...corrected(ORDER),
    call({ action: "edit", subject: path, path, input: JSON.stringify({ content: `# Git\n${line}` }) }),
  ];

  it.each([MEMORY, "AGENTS.md"])("is not advised once the agent has written it to %s", async (path) => {
    await seed(context.db, corrected(ORDER));
    await seed(context.db, noting(path));
    expect(await items()).toMatchObject([{ setAside: "covered" }]);
  });

  it("is advised where the note is about something else", async () => {
    await seed(context.db, noting(MEMORY, "The till rounds half up."));
    expect(await items()).toMatchObject([{ setAside: null }]);
  });

  it("is advised where it came up again after the note", async () => {
    await seed(context.db, noting(MEMORY));
    await seed(context.db, corrected(ORDER));
    expect(await items()).toMatchObject([{ setAside: null, why: expect.stringContaining("came up again") }]);
  });

  it.each([
    ["squash the vendor commits into one for this import", "uncertain"],
    ["list the vendor commits, and do not squash them", null],
  ])("that is followed by “%s” is set aside as %s", async (later, setAside) => {
    await seed(context.db, corrected("never squash vendor commits"));
    await seed(context.db, [say(later), reply()]);
    const order = (await items()).find(({ detail }) => detail.isOrder)!;
    expect(order.why.includes("a later prompt")).toBe(setAside !== null);
    expect(order.setAside === null).toBe(setAside === null);
  });

  it("that was given once ranks below what recurs, after sessions without it", async () => {
    await seed(context.db, corrected(ORDER));
    await seedMany(context.db, 4, CLEAN);
    await seedMany(context.db, 4, FAILING);
    expect(rankedItems(await advise()).map(({ detector }) => detector)).toEqual([
      "recurring-failure",
      "repeated-correction",
    ]);
  });

  it("to discuss first counts only where it stopped an edit", async () => {
    const TALK = "Present a plan first";
    await seedMany(context.db, 10, CLEAN);
    for (const text of [TALK, "Explain the options before you edit", "Do not change anything yet"])
      await seed(context.db, afterWork(text));
    expect((await stepItem("discuss-first")).setAside).toBe("rare");
    await seed(context.db, [say("Why is it slow?"), edit("src/till.ts"), interrupt, say(TALK), reply()]);
    expect((await stepItem("discuss-first")).setAside).toBeNull();
  });
});

describe("a request", () => {
  it("to commit is never among the five", async () => {
    await seedMany(context.db, 8, afterWork("commit"));
    expect(rankedItems(await advise()).some(({ detail }) => detail.endings)).toBe(false);
  });

  it("that an installed skill answers needs no command", async () => {
    const skill = call({ action: "skill", subject: "git-tools:prune-branches" });
    await seedMany(context.db, 4, afterWork("delete stale branches", skill));
    expect(await stepItem("clean-up-branches")).toMatchObject({
      setAside: "covered",
      title: expect.stringContaining("Share the skill `git-tools:prune-branches`"),
    });
  });

  it("that an installed skill answers only in part keeps its place", async () => {
    const skill = call({ action: "skill", subject: "git-tools:prune-branches" });
    await seedMany(context.db, 4, afterWork("switch to main and delete stale branches", skill));
    expect(await stepItem("clean-up-branches")).toMatchObject({
      setAside: null,
      action: expect.stringContaining("fast-forwards it, and then runs `git-tools:prune-branches`"),
    });
  });

  it.each([
    [[run("gh pr edit 4 --body Rounds")], "stopped"],
    [[run("gh pr view 4")], null],
  ])("has stopped only if the agent now takes the step by itself: %#", async (later, setAside) => {
    for (let round = 0; round < 3; round++) {
      await seedMany(context.db, 3, CLEAN);
      await seed(context.db, afterWork("Fix the PR description", run("gh pr edit 4 --body Rounds")));
    }
    await seedMany(context.db, 5, [say("Go"), ...later, reply()]);
    expect((await stepItem("update-the-pull-request")).setAside).toBe(setAside);
  });

  it("for tests is one item with the CI failures on their coverage", async () => {
    const gate = run("gh pr checks", "codecov/patch\tfail\t1s\turl\t61% of diff hit (target 85.00%)");
    const steps = afterWork("please add tests", edit("src/till.test.ts"), run("git push"));
    await seedMany(context.db, 3, [...steps, say("CI failed"), gate, reply()]);
    const open = rankedItems(await advise());
    expect(open.map(({ title }) => title)).toEqual([
      "Before it hands over, have the agent add tests and see CI pass",
    ]);
    expect(open[0]!.rule!.match(/below 85%/g)).toHaveLength(1);
  });

  it("for a link names the commands that read it", async () => {
    const ask = (number: number, ...more: Scripted[]) => [
      say(`Review https://acme.test/changes/${number}`),
      ...[run(`acme change show ${number} --json`), ...more, reply()],
    ];
    await seed(context.db, ask(4));
    await seed(context.db, ask(5, run("acme change comment add 5")));
    await seed(context.db, ask(6, run("acme change diff 6")));
    expect((await items()).find(({ detail }) => detail.task)!.action).toContain(
      "read it with `acme change show NUMBER` and `acme change diff NUMBER`.",
    );
  });

  it("in three different lines that waste nothing takes no place", async () => {
    for (const text of ["delete stale branches", "switch to main", "prune merged worktrees"])
      await seed(context.db, afterWork(text, run("git branch")));
    expect((await stepItem("clean-up-branches")).setAside).toBe("uncertain");
  });

  it("for tests names the coverage gate that failed", async () => {
    const gate = run("gh pr checks", "codecov/patch\tfail\t1s\turl\t61% of diff hit (target 85.00%)");
    await seedMany(context.db, 3, afterWork("please add tests", gate, edit("src/till.test.ts")));
    const { rule, detail } = await stepItem("add-tests");
    expect(rule).toContain("Codecov's patch check fails below 85%");
    expect(detail.doubt).toBeUndefined();
  });

  it("for a description names the template that people ask for", async () => {
    const template = read("docs/pull_request_template.md");
    await seedMany(
      context.db,
      3,
      afterWork("Fix the PR description. Use the PR template.", template, run("gh pr edit 4")),
    );
    expect((await stepItem("update-the-pull-request")).rule).toContain("`docs/pull_request_template.md`");
  });

  it("for a push names the step that people ask for with it", async () => {
    await seedMany(context.db, 3, afterWork("Did you push? Update the ticket too."));
    expect((await stepItem("push-the-work")).rule).toMatch(/push the fix\. Then update the ticket\.$/);
  });

  it("for a step of a named way of working stands alone", async () => {
    await seedMany(
      context.db,
      2,
      afterWork("Follow the harbour protocol with another round of review", run("git diff")),
    );
    for (const task of ["Add gift coupons", "Round every total", "Rename till drawers"])
      await seed(context.db, [say(`${task} using the harbour protocol`), reply()]);
    await seed(context.db, afterWork("review it again", run("git diff")));
    await seed(context.db, afterWork("review it again", run("git diff")));
    const step = await stepItem("review-again");
    expect(step.setAside).toBeNull();
    const { evidence } = (await items()).find(({ detail }) => detail.phrase)!;
    expect(evidence.filter(({ quote }) => !quote.includes("harbour protocol"))).toEqual([]);
  });
});
