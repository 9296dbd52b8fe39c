import { beforeEach, describe, expect, it } from "vitest";
import { withoutTraced } from "@/lib/advice/rules/without-traced";
import { seed } from "@/tests/advice/reports/seed";
import { edit, fail, miss, read, reply, run, say, times } from "@/tests/support/scripted-session";
import { commit, context, firstItem, freshCheckout, itemFor } from "./checkout";

beforeEach(freshCheckout);

describe("the line that causes a problem is corrected, and none is added", () => {
  const MISSING = [say("Go"), miss("docs/old/plan.md"), reply()];

  it("in a subagent's file, which no log records", async () => {
    const header = "---\nname: planner\ndescription: Plans the work.\n---\n\n";
    commit({ ".claude/agents/planner.md": `${header}- Read \`docs/old/plan.md\`.\n- Be brief.\n` });
    const { item, texts } = await itemFor("wrong-path", MISSING);
    expect(item).toMatchObject({
      setAside: null,
      why: expect.stringContaining("line 6 of .claude/agents/planner.md"),
    });
    expect(texts).toEqual({ ".claude/agents/planner.md": `${header}- Be brief.\n` });
  });

  it("keeping the other paths on its line", async () => {
    commit({ "CLAUDE.md": "Read `docs/old/plan.md` and `docs/api.md`.\n", "docs/api.md": "" });
    expect((await itemFor("wrong-path", MISSING)).texts).toEqual({ "CLAUDE.md": "Read `docs/api.md`.\n" });
  });

  it("where it puts a wrapper before every command", async () => {
    commit({
      "CLAUDE.md": "Test with `pnpm test`.\n\nPut `slim` before every command. It is always safe.\n",
    });
    const steps = [fail("slim pnpm test", "error: unrecognized subcommand 'pnpm'"), run("pnpm test")];
    expect((await itemFor("recurring-failure", steps)).texts).toEqual({
      "CLAUDE.md":
        "Test with `pnpm test`.\n\nPut `slim` before every command. The exception is `pnpm`, which `slim` does not know: run it directly, as in `pnpm test`.\n",
    });
  });

  it("where a recipe has left the root", async () => {
    const recipe =
      "---\ndescription: Ship it.\n---\n\n```sh\ncd web && npm test\ngit add web/package.json\n```\n";
    commit({ ".claude/commands/ship.md": recipe });
    const { texts } = await itemFor("recurring-failure", [
      fail("git add web/package.json", "fatal: pathspec 'web/package.json' did not match any files"),
      run("cd /home/dev/shop && git add web/package.json"),
    ]);
    expect(texts).toEqual({
      ".claude/commands/ship.md": recipe.replace(
        "git add",
        () => 'cd "$(git rev-parse --show-toplevel)" && git add',
      ),
    });
  });

  it("where it asks for the check without the formatter", async () => {
    commit({ "CLAUDE.md": "Finish with:\n\n```sh\nnpm run lint\n```\n" });
    const steps = [fail("npm run lint", "Code style issues found in 2 files."), run("npm run format")];
    expect((await itemFor("recurring-failure", steps)).texts).toEqual({
      "CLAUDE.md": "Finish with:\n\n```sh\nnpm run format && npm run lint\n```\n",
    });
  });

  it("but not one that only describes the command, or forbids something else", async () => {
    const text =
      "```sh\nmake test  # go test\n```\nWe support `go test` and more, all through one task, and never by hand.\n";
    commit({ "CLAUDE.md": text });
    const steps = [fail("go test", "sh: 1: go: not found"), run("mise exec -- go test")];
    expect((await itemFor("recurring-failure", steps)).texts["CLAUDE.md"]).toContain(
      `${text}\n- \`go\` is not`,
    );
  });

  it("unless the path exists by now", async () => {
    commit({ "CLAUDE.md": "Read `docs/old/plan.md`.\n", "docs/old/plan.md": "" });
    expect(await itemFor("wrong-path", MISSING)).toMatchObject({ item: { setAside: "covered" }, texts: {} });
  });
});

describe("a rule that the checkout has", () => {
  const ASKED = [
    say("Go"),
    edit("src/cart.ts"),
    reply(),
    say("Use a feature branch"),
    run("git switch -c cart"),
  ];
  const LINE = "- Never commit to main.\n";

  it("is set aside if it came after the last such session, also in a stored report", async () => {
    commit({ "CLAUDE.md": "# Shop\n" });
    expect((await itemFor("repeated-request", ASKED)).item.setAside).toBeNull();
    commit({ "CLAUDE.md": `# Shop\n${LINE}` }, "2026-06-01T12:00:00Z");
    expect(await firstItem("repeated-request")).toMatchObject({ item: { setAside: "covered" }, texts: {} });
  });

  it("is named, and not repeated, if it was there all along", async () => {
    commit({ "CLAUDE.md": LINE });
    const { item, texts } = await itemFor("repeated-request", ASKED);
    expect(item).toMatchObject({
      setAside: null,
      why: expect.stringContaining("Line 1 of CLAUDE.md says “Never commit to main.”"),
    });
    expect(texts).not.toHaveProperty(["CLAUDE.md"]);
  });

  it("is pointed to if it stands in a document that no client loads", async () => {
    commit({ "CLAUDE.md": "See [the guide](docs/guide.md).\n", "docs/guide.md": LINE });
    const { texts } = await itemFor("repeated-request", ASKED);
    expect(texts["CLAUDE.md"]).toMatch(/create a branch.*`docs\/guide.md` has the details/);
  });
});

describe("no draft is made", () => {
  it("that names a script which the checkout lacks", async () => {
    commit({ "package.json": JSON.stringify({ scripts: { check: "tsc" } }) });
    const steps = [
      fail("npm run e2e", "Error: connect ECONNREFUSED"),
      run("npm run db:up"),
      run("npm run e2e"),
    ];
    expect((await itemFor("recurring-failure", steps)).manual).toMatch(/out of date.*npm run/);
  });

  it("that holds a message which was cut off", async () => {
    commit({});
    const steps = [
      fail("git push", `PreToolUse:Bash hook error: [x.sh]: ${"Ask a person first. ".repeat(15)}`),
    ];
    expect((await itemFor("hook-block", steps)).manual).toContain("only in part");
  });

  it("of a remark in a conversation", async () => {
    commit({});
    const steps = [say("ok ship the invoice thing and tell accounting"), reply()];
    expect((await itemFor("repeated-request", steps)).manual).toContain("with a model");
  });
});

describe("a command is built from what the agent did", () => {
  it("with a name, an argument, and the commands that most sessions ran", async () => {
    commit({});
    for (const number of [4, 7, 12])
      await seed(context.db, [
        say(`Find and fix the cause of https://tracker.example/tickets/${number} with the acme CLI`),
        run(`acme ticket show ${number}`),
        run(`go test ./cart -run Case${number}`),
        ...(number === 4 ? [run("make lint")] : []),
      ]);
    const { texts } = await firstItem("repeated-request");
    const text = texts[".claude/commands/fix-ticket.md"];
    expect(text).toMatch(
      /argument-hint: <link>[^]*fix the cause of the given link[^]*`acme ticket show NUMBER`[^]*`go test`/,
    );
    expect(text).not.toMatch(/tracker\.example|make lint|Case/);
  });

  it("and one that the agent should start by itself gets a line too", async () => {
    commit({});
    const steps = [
      say("Address the review comments"),
      run("gh pr checks"),
      edit("src/a.ts"),
      run("make lint"),
    ];
    expect((await itemFor("repeated-request", steps)).texts).toEqual({
      ".claude/skills/address-review-feedback/SKILL.md": expect.stringMatching(
        /reviewThreads[^]*`make lint`/,
      ),
      "CLAUDE.md": expect.stringContaining("`address-review-feedback` skill"),
    });
  });
});

it("makes one item of wrong guesses in one folder", async () => {
  const names = ["Cart", "Menu", "Till"];
  commit(Object.fromEntries(names.map((name) => [`app/views/${name}.kt`, ""])));
  for (const name of names) await seed(context.db, [miss(`app/${name}.kt`), read(`app/views/${name}.kt`)]);
  const { item, texts } = await firstItem("wrong-path");
  expect(item).toMatchObject({ title: "Tell the agent how `app/` is laid out", sessionCount: 3 });
  expect(texts["CLAUDE.md"]).toContain("subfolders of `app/`");
});

describe("a large opening context", () => {
  const LARGE = [
    say("Go"),
    reply("ok", { usage: { cacheRead: 0, cacheWrite5m: 45_000 } }),
    ...times(10, reply()),
  ];
  const section = (title: string, line: string, count: number) =>
    `## ${title}\n\n${`${line}\n`.repeat(count)}\n`;

  it("is itemised from the checkout, and its rules stay where they are", async () => {
    const rules = section("Production", "Never touch the live database.", 900);
    commit({ "CLAUDE.md": rules + section("Tables", "The orders table has totals.", 700) });
    const { item, texts } = await itemFor("opening-context", LARGE);
    expect(item).toMatchObject({ title: expect.stringContaining("Trim `CLAUDE.md`"), fixOwner: "team" });
    expect(Object.keys(texts)).toEqual(["CLAUDE.md", ".claude/skills/tables/SKILL.md"]);
    expect(texts["CLAUDE.md"]!.trim()).toBe(rules.trim());
  });

  it("is a person's own where the repository adds little", async () => {
    commit({ "CLAUDE.md": "# Shop\n" });
    const { item, texts } = await itemFor("opening-context", LARGE);
    expect(item).toMatchObject({
      fixOwner: "person",
      why: expect.stringContaining("`CLAUDE.md` (100 tokens)"),
    });
    expect(texts).toEqual({});
  });
});

it("gives no second item for a rule whose line is being corrected", () => {
  const of = (detector: string, detail: Record<string, string | string[]>) => ({
    detector,
    detail,
    setAside: null,
  });
  const traced = of("wrong-path", { instructionFile: "CLAUDE.md", instructionText: "- Read `a/b.md`." });
  const kept = [
    of("broken-rule", { ruleFile: "CLAUDE.md", ruleText: "Never push." }),
    of("stale-rule", { ruleFile: "CLAUDE.md", references: ["a/b.md", "c/d.md"] }),
  ];
  const twins = [
    of("broken-rule", { ruleFile: "CLAUDE.md", ruleText: "Read `a/b.md`." }),
    of("stale-rule", { ruleFile: "CLAUDE.md", references: ["a/b.md"] }),
  ];
  expect(withoutTraced([...kept, ...twins], [traced])).toEqual(kept);
});
