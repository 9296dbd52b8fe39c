import { beforeEach, describe, expect, it } from "vitest";
import { call, edit, fail, reply, run, say } from "@/tests/support/scripted-session";
import { commit, firstItem, freshCheckout, itemFor } from "./checkout";

beforeEach(freshCheckout);

describe("a bypass", () => {
  const SKIPS = [say("Go"), run("git commit --no-verify -m till"), reply()];

  it("that the instructions order is laid at that line's door, and gets no opposite one", async () => {
    commit({ "CLAUDE.md": "- Always use `--no-verify` here. The hook is not installed in worktrees.\n" });
    const { item, texts } = await itemFor("bypassed-safeguard", SKIPS);
    expect(item.title).toBe("Decide whether `CLAUDE.md` should still order `--no-verify`");
    expect(item.why).not.toContain("nobody");
    expect(texts).toEqual({});
  });

  it.each(["- Never use `--no-verify`.", "- Use `--no-verify` only if you are told to."])(
    "is the agent's own under %s",
    async (line) => {
      commit({ "CLAUDE.md": `${line}\n` });
      expect((await itemFor("bypassed-safeguard", SKIPS)).item.title).toMatch(/^Stop the agent skipping/);
    },
  );
});

describe("a recipe that goes into one package for its tests", () => {
  const RECIPE = "```sh\ncd web && npm test\n```\n\n```sh\ngit add web/package.json\n```\n";
  const STEPS = [
    run("cd web && npm test"),
    fail("git add web/package.json", "fatal: pathspec 'web/package.json' did not match any files"),
    run("cd /home/dev/shop && git add web/package.json"),
  ];

  it.each([
    ["npm test --workspaces", "cd web && npm test", "npm test"],
    ["vitest run", "git add", "git add"],
  ])("with `%s` at the root is mended at `%s`", async (test, step, rest) => {
    commit({
      ".claude/commands/ship.md": RECIPE,
      "package.json": JSON.stringify({ scripts: { test } }),
      "web/package.json": JSON.stringify({ scripts: { test: "vitest run" } }),
    });
    expect((await itemFor("recurring-failure", STEPS)).texts).toEqual({
      ".claude/commands/ship.md": RECIPE.replace(
        step,
        () => `cd "$(git rev-parse --show-toplevel)" && ${rest}`,
      ),
    });
  });
});

it("a misuse within one command is mended in that command", async () => {
  const step = "Read the change with `gh pr diff $ARGUMENTS`.";
  commit({ "CLAUDE.md": "# Shop\n", ".claude/commands/audit.md": `${step}\n` });
  const { texts } = await itemFor("recurring-failure", [
    call({ action: "skill", subject: "audit" }),
    fail("gh pr diff 4 --stat", "unknown flag: --stat"),
  ]);
  expect(Object.keys(texts)).toEqual([".claude/commands/audit.md"]);
  expect(texts[".claude/commands/audit.md"]).toContain(`${step} Run \`gh pr view NUMBER --json files\``);
});

it("a permission is no rule", async () => {
  commit({});
  const steps = [say("Go"), run("gh pr comment 4"), reply(), say("No, you can skip the release ticket")];
  const { item, texts } = await itemFor("repeated-correction", steps);
  expect([item.rule, texts]).toEqual([null, {}]);
});

it.each([
  ["2025-12-01T12:00:00Z", null],
  ["2026-06-01T12:00:00Z", "covered"],
])("a step that a command has held since %s is set aside as %s", async (date, setAside) => {
  commit({}, "2025-11-01T12:00:00Z");
  commit({ ".claude/commands/audit.md": "Repeat the review until it finds nothing.\n" }, date);
  const steps = [
    say("Go"),
    edit("src/a.ts"),
    reply(),
    say("Review it again"),
    call({ action: "skill", subject: "audit" }),
  ];
  expect((await itemFor("repeated-request", steps)).item.setAside).toBe(setAside);
});

it("a check that only CI ran takes the instructions' options, until they gain it anew", async () => {
  commit({
    "CLAUDE.md":
      "- Leave no warning from `cargo clippy --all-targets`, nor from `cargo clippy --fix --all`.\n",
  });
  const { item } = await itemFor("reported-failure", [
    ...[say("Go"), edit("src/a.rs"), run("git push")],
    fail("gh pr checks 4", "lint\tfail\t1m2s\thttps://git.test/o/r/actions/runs/1/job/2"),
    ...[run("cargo clippy"), edit("src/a.rs"), run("git push")],
  ]);
  expect(item.rule).toMatch(/^Run `cargo clippy --all-targets` before you push/);
  commit({ "CLAUDE.md": "- Run `cargo clippy --workspace`.\n" }, "2026-06-01T12:00:00Z");
  expect((await firstItem("reported-failure")).item.setAside).toBe("covered");
});

it("a line about the changelog names its open section, under the heading for such rules", async () => {
  const rules = "# Shop\n\n## Workflow\n\n### Money\n\nRound down.\n";
  commit({ "CLAUDE.md": rules, "CHANGELOG.md": "# Changes\n\n## [Unreleased]\n" });
  const steps = [say("Go"), edit("src/a.ts"), reply(), say("Update the changelog"), edit("CHANGELOG.md")];
  expect((await itemFor("repeated-request", steps)).texts["CLAUDE.md"]).toMatch(
    /## Workflow\n\n- Record .*`CHANGELOG.md`, under “Unreleased”, .*\n\n### Money/,
  );
});
