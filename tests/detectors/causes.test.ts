import { describe, expect, it } from "vitest";
import { detectorById } from "@/lib/detectors";
import { call, edit, fail, read, reply, run, say, type Scripted } from "../support/scripted-session";
import { advise, detect } from "./detect";

const keysOf = (id: string, steps: Scripted[]) =>
  detect(id, steps).map(({ signature }) => signature.slice(id.length + 1));
const afterWork = (text: string) => [
  say("Round the totals"),
  edit("src/cart.ts"),
  reply(),
  say(text),
  reply(),
];

describe("a failure's real cause", () => {
  const id = "recurring-failure";

  it.each([
    ["grep -r x --include=*.ts .", "zsh:1: no matches found: --include=*.ts", ["shell:zsh-glob"]],
    ["ls docs/*.txt", "zsh:1: no matches found: docs/*.txt", []],
    ["git log -1; echo ====; git status", "(eval):1: === not found", ["shell:zsh-equals"]],
  ])("of %s", (command, output, keys) => {
    expect(keysOf(id, [fail(command, output)])).toEqual(keys);
  });

  it("is found where the log has no status, or gives the output to a later wait", () => {
    const error = "error: no library targets found in package `shop`";
    const started = (output: string) => run("cargo test --lib", output, { status: "unknown" });
    const waited = call({ action: "wait", subject: "7", output: error });
    expect(keysOf(id, [started(error)])).toEqual(["usage:cargo test:lib"]);
    expect(detect(id, [started(""), waited])).toMatchObject([{ evidence: [{ event: 2, quote: error }] }]);
    expect(detectorById(id)!.upgradeKey!(`other:${error}`, 5)).toBe("usage:cargo:lib");
  });

  it("keeps the subcommand in its remedy", () => {
    const steps = [fail("gh pr diff 4 --stat", "unknown flag: --stat"), run("gh pr diff 4 --name-only")];
    expect(advise(id, steps).title).toBe("Run `gh pr view NUMBER --json files`, not `gh pr diff --stat`");
  });

  it("offers no fetch for a bad token", () => {
    const steps = [fail("gh pr create", "HTTP 401: Bad credentials"), run("git fetch"), run("gh pr create")];
    expect(advise(id, steps).action).not.toContain("fetch");
  });

  it("names the parameter that a tool refuses, and quotes the reason", () => {
    const message = "Invalid enum value. Expected 'asc' | 'desc', received 'up'";
    const output = `MCP error: Invalid arguments: [\n{ "path": ["order"], "message": "${message}" }]`;
    const steps = [call({ action: "mcp", name: "mcp__stock__list", subject: "", status: "failed", output })];
    expect(detect(id, steps)[0]!.evidence).toMatchObject([{ quote: message }]);
    expect(advise(id, steps).rule).toBe("In the `stock` tools, `order` takes `'asc' | 'desc'`, not `'up'`.");
  });

  it("is a source file that has outgrown the client, but not a log", () => {
    const output = "File content (30000 tokens) exceeds maximum allowed tokens (25000). Use offset.";
    const tooLarge = (file: string) => read(file, { status: "failed", output });
    expect(keysOf(id, [tooLarge("src/cart.ts"), tooLarge("run.log")])).toEqual(["too-large:src/cart.ts"]);
  });

  it("is the sandbox where a login is hidden, and staging files is no network access", () => {
    const steps = [run("acme ticket show 4", "Not logged in. Run 'acme login'.", { status: "unknown" })];
    expect(advise("sandbox-friction", steps, { source: "codex" }).title).toBe(
      "Have the agent leave the sandbox for `acme ticket`",
    );
    expect(detectorById("sandbox-friction")!.cluster!(["approval:git add", "approval:npm install"])).toEqual([
      ["approval:npm install"],
      ["approval:git add"],
    ]);
  });
});

describe("a reported failure", () => {
  const id = "reported-failure";

  it.each([
    "All clean, the tests that failed are green.",
    "## Review findings\nThe test fails on empty carts.",
  ])("is not %j", (text) => expect(keysOf(id, afterWork(text))).toEqual([]));

  it("of the end-to-end tests is not answered with a unit test", () => {
    const steps = [say("Go"), edit("src/a.ts"), run("npm test"), reply(), say("The e2e tests are failing")];
    expect(advise(id, steps).title).toBe("Have the agent run the end-to-end tests before it finishes");
  });

  it("names the generator whose files CI found stale", () => {
    const log = run(
      "gh run view 4 --log-failed",
      "The schema is out of date. Run `make schema` and commit it.",
    );
    expect(advise(id, [edit("src/a.ts"), run("git push"), log]).rule).toContain(
      "Before you push, run `make schema`",
    );
  });
});

describe("what people ask for in many wordings", () => {
  it.each([
    ["did you try it in the browser?", "try-it-for-real"],
    ["please do a real end-to-end run", "try-it-for-real"],
    ["you forgot the changelog", "update-the-changelog"],
    ["add a word on this to the README", "update-the-docs"],
    ["did you run the linter?", "run-the-checks"],
    ["do that in a new worktree", "work-in-a-worktree"],
    ["move it and use a feature branch", "work-on-a-branch"],
    ["have you pushed?", "push-the-work"],
    ["I want a second round of review", "review-again"],
    ["update the PR description", "update-the-pull-request"],
    ["resolve the review comments", "address-review-feedback"],
    ["no need to update the changelog", undefined],
    ["update the changelog and tag 2.1.0", undefined],
    ["run a review", "review-the-change"],
  ])("%j is %s", (text, step) => {
    // The log ends at the prompt, so its words alone decide.
    const asked = afterWork(text).slice(0, -1);
    const steps = detect("repeated-request", asked).flatMap(({ detail }) => detail.step ?? []);
    expect(steps).toEqual(step ? [step] : []);
  });

  it("includes a correction that was typed as an answer, but not an option that was picked", () => {
    const asked = (answer: string) =>
      call({
        ...{ action: "other", name: "AskUserQuestion", subject: "" },
        input: JSON.stringify({ options: ["Never use floats"] }),
        output: `User has answered your questions: "Which?"="${answer}". You can now continue.`,
      });
    expect(detect("repeated-correction", [say("Go"), asked("Don't store prices as strings")])).toHaveLength(
      1,
    );
    expect(detect("repeated-correction", [say("Go"), asked("Never use floats")])).toEqual([]);
  });

  it("includes a kind of review comment that cost a round", () => {
    const comments = run("gh api repos/a/b/pulls/4/comments", '"body": "This branch has no test coverage."');
    expect(keysOf("review-comments", [edit("src/a.ts"), comments, edit("src/a.test.ts")])).toEqual(["tests"]);
    expect(keysOf("review-comments", [edit("src/a.ts"), comments])).toEqual([]);
  });
});
