import { beforeEach, describe, expect, it } from "vitest";
import { detectorById } from "@/lib/detectors";
import { CLEAN, seed, seedMany } from "@/tests/advice/reports/seed";
import { advise, detect } from "@/tests/detectors/detect";
import { call, edit, fail, reply, run, say, type Scripted, times } from "@/tests/support/scripted-session";
import { commit, context, firstItem, freshCheckout, itemFor } from "./checkout";

beforeEach(freshCheckout);

const REQUEST = "repeated-request";
const FAILURE = "recurring-failure";
const WORKED = [say("Go"), edit("src/cart.ts"), reply()];
const stepsIn = (steps: Scripted[]) => detect(REQUEST, steps).filter(({ detail }) => detail.step);
const toolError = (name: string, output: string) =>
  call({ action: "mcp", name, subject: name, status: "failed", output });

describe("a turn is wasted only if the fix would save it", () => {
  it.each([
    ["Update the changelog too", 1],
    ["Commit that and update the changelog", 0],
    ["Yes, build the export on a feature branch", 0],
    ["Look into https://git.test/o/r/issues/4", 0],
  ])("%s", (text, turns) => {
    const findings = detect(REQUEST, [...WORKED, say(text)]);
    expect(findings.length).toBeGreaterThan(0);
    expect(Math.max(...findings.map(({ waste }) => waste.turns))).toBe(turns);
  });

  it.each([
    ["a first prompt that names a branch", [say("Create a branch for the coupon work")]],
    ["a yes to an offer", [...WORKED, say("Why is it 8?"), reply(), say("Yes, add that to the README")]],
    [
      "keeping a plan current",
      [...WORKED, say("Update docs/plans/coupons.md"), edit("docs/plans/coupons.md"), reply()],
    ],
  ])("and %s is no forgotten step", (_, steps) => expect(stepsIn(steps)).toEqual([]));
});

describe("the draft fits how people ask", () => {
  it("a command where they open sessions for the changelog", async () => {
    commit({ "NEWS.md": "" });
    const { texts } = await itemFor(REQUEST, [say("Update the release notes for 2.4"), edit("NEWS.md")]);
    expect(texts).toEqual({ ".claude/commands/update-changelog.md": expect.stringContaining("`NEWS.md`") });
  });

  it("a rule that names each file which they then have changed", async () => {
    commit({ "README.md": "", "config/schema.json": "" });
    const steps = [...WORKED, say("Update the docs"), edit("README.md"), edit("config/schema.json")];
    expect((await itemFor(REQUEST, steps)).texts["CLAUDE.md"]).toContain(
      "`README.md` and `config/schema.json`",
    );
  });

  it("the pull request too, where they ask for it with the branch", async () => {
    commit({});
    const steps = [say("What is slow?"), reply(), say("Fix it on a feature branch and open a PR")];
    expect((await itemFor(REQUEST, steps)).texts["CLAUDE.md"]).toMatch(/branch.*open a pull request/);
  });

  it("the reply, where they ask for it later", async () => {
    commit({});
    const steps = [
      say("Triage https://git.test/o/r/issues/4"),
      reply(),
      say("Do it, and reply on the issue"),
    ];
    const { texts } = await itemFor(REQUEST, steps);
    expect(texts[".claude/commands/investigate-issue.md"]).toContain("When you are asked to reply");
  });

  it("one item for the orders that are pasted under different tasks", async () => {
    commit({});
    const block = "- Never start the simulator twice\n- Use the profiler subagent for timing questions";
    for (const task of ["Why does the till freeze?", "给购物车加上优惠券", "Round the totals"])
      await seed(context.db, [say(`${task}\n\n${block}`)]);
    const { all, texts } = await firstItem(REQUEST);
    expect(all).toHaveLength(1);
    expect(texts["CLAUDE.md"]).toBeUndefined();
    expect(texts[".claude/commands/usual-orders.md"]).toContain(
      "simulator twice\n- Use the profiler subagent for timing questions",
    );
  });

  it("but none for a pasted log", () => {
    const found = detect(REQUEST, [say("It crashes\n\nWarning: socket closed by the remote payment host")]);
    expect(found.filter(({ detail }) => detail.lines)).toEqual([]);
  });
});

describe("one person's set-up stays out of shared files", () => {
  const OWN = { item: { fixOwner: "person", action: expect.stringContaining("your own") }, texts: {} };
  const REFUSED = [toolError("mcp__oracle__ask", "Error: the 'tiny-2' model is not supported on this plan")];

  it("a skill that already does the job gets no rival", async () => {
    commit({});
    const steps = [say("Address the review comments"), run("cat ~/.codex/skills/pr-helper/SKILL.md")];
    const found = await itemFor(REQUEST, steps);
    expect(found).toMatchObject(OWN);
    expect(found.item.action).toContain("`pr-helper`");
    expect(found.manual).toContain("one person's");
  });

  it("a program that only a plugin's script needs", async () => {
    commit({});
    const script = "~/.codex/plugins/notes/sync.py";
    const steps = [fail(`python ${script}`, "zsh: command not found: python"), run(`python3 ${script}`)];
    expect((await itemFor(FAILURE, steps)).manual).toContain("one person's");
  });

  it("a server, until the repository declares it", async () => {
    commit({});
    expect(await itemFor(FAILURE, REFUSED)).toMatchObject({ ...OWN, manual: expect.any(String) });
    commit({ ".mcp.json": '{"mcpServers": {"oracle": {"command": "oracle"}}}' });
    expect((await firstItem(FAILURE)).texts["CLAUDE.md"]).toContain("Do not pass `tiny-2`");
  });
});

describe("one cause is one item", () => {
  const OUTPUT = "error: Cannot find module 'x' from '/home/dev/shop/tmp/a/src/b.test.ts'";
  const STRAY = fail("bun run test", OUTPUT);
  const IGNORED = fail(
    "git add notes",
    "The following paths are ignored by one of your .gitignore files:\nnotes",
  );

  it("skipped hooks are told with the failure that led to them, and its setting is named", async () => {
    commit({ "package.json": '{\n"scripts": {"test": "bun test src/"}\n}', "src/a.test.ts": "" });
    await seed(context.db, [fail("git commit -m x", OUTPUT), run("git commit -m x --no-verify")]);
    const { all, item } = await itemFor(FAILURE, [STRAY]);
    expect(all).toHaveLength(1);
    expect(item.why).toContain("`--no-verify`");
    expect(item.action).toBe("On line 2 of package.json, change `bun test src/` to `bun test ./src/`.");
  });

  it("but not with a failure of other calls", async () => {
    commit({});
    await seed(context.db, [fail("git commit -m x", "hook said no"), run("git commit -m x --no-verify")]);
    expect((await itemFor(FAILURE, [STRAY])).all.map(({ detector }) => detector)).toContain(
      "bypassed-safeguard",
    );
  });

  it("an ignored folder, whether the agent gives up or forces it", async () => {
    commit({ "notes/a.md": "" });
    await seedMany(context.db, 2, [IGNORED, run("git add -f notes/a.md")]);
    const { all, item, texts } = await itemFor(FAILURE, [IGNORED]);
    expect(all).toHaveLength(1);
    expect(item).toMatchObject({ sessionCount: 3, why: expect.stringContaining("`git add -f`") });
    expect(texts["CLAUDE.md"]).toContain("Git ignores `notes`");
  });

  it("which takes over the item of an older version", () => {
    const keys = ["other:the following paths are ignored by one of your", "ignored:notes", "ignored:out"];
    expect(detectorById(FAILURE)!.cluster!(keys)).toEqual([keys.slice(0, 2)]);
  });
});

it("traces a block to its hookify rule, and drafts no copy of that rule", async () => {
  const rule = (action: string, pattern: string, reason: string) =>
    `---\naction: ${action}\npattern: ${pattern}\n---\n\n**Blocked**\n\n${reason}\n`;
  commit({
    ".claude/hookify.a.local.md": rule("warn", "git\\s+rebase", "Think twice before you rebase."),
    ".claude/hookify.b.local.md": rule(
      "block",
      "^git\\s+rebase",
      "Merge the base branch in, and **never** rebase.",
    ),
  });
  const { item, texts } = await itemFor("hook-block", [
    fail("git rebase main", "Hook PreToolUse:Bash denied this tool"),
  ]);
  expect(texts).toEqual({});
  expect(item.why).toContain("The rules in `.claude/hookify.b.local.md` name `git rebase`");
});

it("sets a slip aside that the next call mends, and keeps a check that cannot run", async () => {
  commit({});
  const slip = toolError(
    "mcp__db__find",
    '{"message": "Expected array, received string", "path": ["ids"], "error": 1}',
  );
  const check = [fail("go test", "compile: does not match go tool version"), run("mise exec -- go test")];
  await seedMany(context.db, 14, [...CLEAN, run("go test")]);
  await seedMany(context.db, 3, [slip]);
  await seedMany(context.db, 2, check);
  const { all } = await firstItem(FAILURE);
  expect(all.map(({ detail, setAside }) => [detail.kind, setAside])).toEqual([
    ["environment", null],
    ["tool", "rare"],
  ]);
});

it("offers no line for miscounted tabs", () => {
  const missed = edit("src/a.ts", {
    status: "failed",
    output: "String to replace not found in file.\nString: a\n\t\tb",
  });
  expect(advise(FAILURE, [missed, run("cat src/a.ts", "a\n\tb")])).not.toHaveProperty("rule");
});

it("counts only the polls that a longer wait would save", () => {
  const polls = (limit: number) =>
    times(6, call({ action: "wait", name: "wait", subject: "", input: `{"yield_time_ms":${limit}}` }));
  const [short, long] = [1000, 30_000].map((limit) => detect("idle-requests", polls(limit))[0]!.waste.tokens);
  expect(long! / short!).toBeCloseTo(3 / 5, 1);
  expect(detect("idle-requests", polls(60_000))).toEqual([]);
});
