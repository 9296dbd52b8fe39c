import { beforeEach, describe, expect, it } from "vitest";
import { fail, reply, run, say } from "@/tests/support/scripted-session";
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
