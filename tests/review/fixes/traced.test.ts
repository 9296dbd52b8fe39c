import { beforeEach, describe, expect, it } from "vitest";
import { call, fail, reply, run, say } from "@/tests/support/scripted-session";
import { commit, freshCheckout, itemFor } from "./checkout";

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
