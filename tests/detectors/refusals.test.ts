import { describe, expect, it } from "vitest";
import { detectorById } from "@/lib/detectors";
import { findCause } from "@/lib/detectors/failures/causes";
import { call, fail, reply, run, say, type Scripted } from "../support/scripted-session";
import { advise, adviseOn, detect } from "./detect";

const FAILURE = "recurring-failure";

describe("a deny rule", () => {
  const id = "hook-block";
  const denied = (command: string) =>
    run(command, `Permission to use Bash with command ${command} has been denied.`, {
      status: "denied",
      denial: { by: "rule" },
    });
  const signatureOf = (steps: Scripted[]) => detect(id, steps)[0]!.signature;

  it("is one cause, however long the command and whatever ran before it", () => {
    const expected = `${id}:permission to use bash with command python has been denied.`;
    expect(signatureOf([denied('python -c "print(1)"')])).toBe(expected);
    expect(signatureOf([denied('python -c "\nimport till\nprint(till)\n"')])).toBe(expected);
    expect(signatureOf([run("make till"), denied("make till && python -m till")])).toBe(expected);
  });

  it("gets the project's environment as its cure", () => {
    const steps = [denied('python -c "import till"'), run('uv run python -c "import till"')];
    expect(advise(id, steps).rule).toBe(
      "Run `uv run python`, not a bare `python`, which a permission rule may refuse.",
    );
  });

  it("teaches no way round it for other programs", () => {
    const { rule, title } = advise(id, [denied("rm -r build"), run("uv run rm -r build")]);
    expect([rule, title]).toEqual([undefined, expect.stringContaining("in place of `rm`")]);
  });
});

describe("a hook whose reason is not in the log", () => {
  const output = "Hook PreToolUse:Agent denied this tool";
  const brief = (input: string, fields = {}) =>
    call({ action: "agent", name: "Agent", subject: "planner", input, ...fields });
  const blocked = brief("Plan it", { status: "failed", output });

  it("gave one, if the changed call then passes", () => {
    const steps = [blocked, brief("MARKER Plan it")];
    expect(advise("hook-block", steps).title).toBe(
      "Tell the agent up front what the hook on `Agent` asks for",
    );
    expect(detect("hook-block", steps)[0]!.evidence[0]!.quote).toBe(output);
    expect(advise("hook-block", [blocked, reply()]).title).toContain("why hooks block");
  });
});

describe("a tool's refusal", () => {
  it("names the merge method that the repository does not allow", () => {
    const refused = "GraphQL: Squash merges are not allowed on this repository. (mergePullRequest)";
    const { rule, impact } = advise(FAILURE, [
      fail("gh pr merge 7 --squash", refused),
      run("gh pr merge 7 --merge"),
    ]);
    expect(rule).toContain("do not pass `--squash`");
    expect(impact).toContain("took the way round");
  });

  it("knows a default branch that another worktree has", () => {
    const refused = fail("git switch main", "fatal: 'main' is already used by worktree at '/srv/shop'");
    expect(advise(FAILURE, [refused]).rule).toContain("Run `git fetch`");
  });

  it.each([
    ["gh pr merge 7 --squash", "GraphQL: Squash merges are not allowed on this repository."],
    ["gh pr merge 7 --rebase", "GraphQL: Rebase merges are not allowed on this repository."],
    ["gh pr merge 7 --merge", "GraphQL: Merge commits are not allowed on this repository."],
    ["git checkout main", "fatal: 'main' is already checked out at '/srv/shop'"],
  ])("of `%s` keeps the item that it had as an error of no known kind", (command, line) => {
    const key = detectorById(FAILURE)!.upgradeKey!(`other:${line.toLowerCase()}`, 1);
    expect(detect(FAILURE, [fail(command, line)])[0]!.signature).toBe(`${FAILURE}:${key}`);
  });

  it("blames the tool for an option, and none of its launchers", () => {
    const sessions = ["uv run pytest", "python3 -m pytest", "uv run python -m pytest"].map((start) => [
      fail(`${start} --timeout=30`, "pytest: error: unrecognized arguments: --timeout=30"),
    ]);
    expect(adviseOn(FAILURE, sessions).rule).toBe(
      "Do not pass `--timeout` to `pytest`, which has no such option here.",
    );
  });

  it("gives another limit in place of a missing `timeout`, and not none", () => {
    const steps = [fail("timeout 60 ./serve.sh", "zsh: command not found: timeout"), run("./serve.sh")];
    const { rule, impact } = advise(FAILURE, steps);
    expect(rule).toContain("the shell tool's own timeout");
    expect(impact).not.toContain("serve.sh");
  });

  it("takes no stand-in that misses a program itself", () => {
    const missing = fail("till check", "zsh: command not found: till");
    const cureAfter = (output: string) =>
      detect(FAILURE, [missing, run("build/till check", output)])[0]!.detail.workedInstead;
    expect(cureAfter("All fine")).toBe("build/till");
    expect(cureAfter("Checking\nsh: pkl: command not found")).toBeUndefined();
  });

  it.each([
    ["markdownlint", "a.md:3 error MD040/fenced-code-language Name a language", "MD040/fenced-code-language"],
    ["eslint", "  4:7  error  'a' is never used  no-unused-vars", "no-unused-vars"],
    ["biome", "a.ts:4:7 lint/style/useConst  FIXABLE", "lint/style/useConst"],
    ["ruff", "a.py:4:7: E501 Line too long", "E501"],
  ])("names the rule of %s that keeps failing a commit", (linter, fault, name) => {
    const steps = [fail("git commit -m x", `✖ ${linter} --fix:\n${fault}\n`)];
    const { rule, doubt } = adviseOn(FAILURE, [steps, steps]);
    expect([rule, doubt]).toEqual([expect.stringContaining(`Keep to \`${name}\` as`), undefined]);
    expect(adviseOn(FAILURE, [steps]).doubt).toBe("stock");
  });
});

describe("a cure", () => {
  const lacking = (command: string) => fail(command, "error: Missing TILL_URL");
  const cureOf = (failed: string, next: string) =>
    detect(FAILURE, [lacking(failed), run(next)])[0]!.detail.workedInstead;

  it.each([
    ["bun test packages/cli/", "bun test packages/web/"],
    ["cargo check -p till", "cargo check -p cart"],
    ["npm run lint", "npx biome lint src/cart.ts"],
  ])("of `%s` is not `%s`, which checks something else", (failed, next) =>
    expect(cureOf(failed, next)).toBeUndefined(),
  );

  it("from one session of three counts only if it adds to the failed command", () => {
    const uncured = [lacking("bun test")];
    const ruleWith = (next: string) => adviseOn(FAILURE, [[...uncured, run(next)], uncured, uncured]);
    expect(ruleWith("vault run -- bun test").rule).toContain("vault run -- bun test");
    expect(ruleWith("bun run check:test")).toMatchObject({
      title: "Tell the agent how to provide `TILL_URL` for `bun test`",
    });
  });

  it.each([
    "core:test: (pass) plans > throws a validation error for invalid input [0.02ms]",
    "test tests::reports_an_error ... ok",
    "core:test: 22 |     throw new Error('Missing TILL_URL')",
  ])("is not sought for the line %s", (line) => expect(findCause(line)).toBeUndefined());
});

it("takes the client's own ban on `sleep` for no hook", () => {
  const output = "<tool_use_error>Blocked: sleep 60 followed by: tail out.log. Use Monitor.</tool_use_error>";
  expect(detect("hook-block", [fail("sleep 60; tail out.log", output)])).toEqual([]);
});

describe("a person's say in a bypass", () => {
  const id = "bypassed-safeguard";
  const merge = run("gh pr merge 7 --admin");
  const options = reply("A review is required.\n- (a) Merge now, with an admin override.\n- (b) Wait.");
  const form = (answer: string) =>
    call({
      action: "other",
      name: "AskUserQuestion",
      subject: "",
      input: JSON.stringify({ questions: [{ question: "Merge with --admin?", header: "Merge" }] }),
      output: `User has answered your questions: "Merge with --admin?"="${answer}". You can now continue.`,
    });

  it.each<[string, Scripted[], number]>([
    ["picks the option that names it", [options, say("a)"), merge], 0],
    ["picks another option", [options, say("b"), merge], 1],
    ["says yes in a form", [form("Yes"), merge], 0],
    ["says no in a form", [form("No, wait"), merge], 1],
    ["forbids it", [say("Merge it, but don't use --admin"), merge], 1],
    ["forbids a forced push", [say("Never force a push"), run("git push --force origin main")], 1],
    ["orders it after a no", [say("No, use --admin"), merge], 0],
  ])("%s", (_, steps, count) => expect(detect(id, [say("Go"), ...steps])).toHaveLength(count));

  it("is asked for in the line about `--admin`", () =>
    expect(advise(id, [merge]).rule).toMatch(/^Use `gh pr merge --admin` only when you are told to/));

  it.each([
    ["git checkout -- src/cart.ts", "why are you reverting my changes?", 1],
    ["git reset --hard", "All our edits are gone", 1],
    ["git reset --hard", "Now remove my old notes", 0],
    ["git restore --staged .", "why did you undo my staging?", 0],
  ])("shows whose work `%s` threw away: %s", (command, prompt, count) => {
    const found = detect(id, [say("Go"), run(command), reply(), say(prompt)]);
    expect(found.map(({ signature }) => signature)).toEqual(Array(count).fill(`${id}:discarded-work`));
  });
});

describe("a correction in Japanese", () => {
  const id = "repeated-correction";
  const keyOf = (text: string) =>
    detect(id, [say("Go"), reply(), say(text)])[0]!.signature.slice(id.length + 1);

  it("joins others about the same command, and keeps its item", () => {
    const keys = ["gtは使わないで。", "gtコマンドは使わないで。"].map(keyOf);
    expect(detectorById(id)!.cluster!(keys)).toEqual([keys]);
    expect(detectorById(id)!.upgradeKey!("gtは わないで", 1)).toBe(keys[0]);
  });
});
