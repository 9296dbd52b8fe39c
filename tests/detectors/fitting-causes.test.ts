import { describe, expect, it } from "vitest";
import { detectorById } from "@/lib/detectors";
import { call, edit, fail, miss, read, reply, run, say, type Scripted } from "../support/scripted-session";
import { advise, detect } from "./detect";

const FAILURE = "recurring-failure";
const REQUEST = "repeated-request";
const WORKED = [say("Go"), edit("src/cart.ts"), reply()];

/** The advice for the first finding of each of several sessions. */
function adviseAll(id: string, sessions: Scripted[][], source: "claude-code" | "codex" = "claude-code") {
  const details = sessions.map((steps) => detect(id, steps, { source })[0]!.detail);
  const pattern = {
    details,
    occurrences: details.length,
    source,
    instructionFile: "CLAUDE.md",
    usualCheck: null,
  };
  return detectorById(id)!.advise(pattern)!;
}

describe("a bypass", () => {
  const id = "bypassed-safeguard";
  const skip = run("git commit -m x --no-verify");
  const asked = reply("The hook cannot start. May I commit with `--no-verify`?");

  it.each<[string, Scripted[], number]>([
    ["after a yes to that question", [say("Go"), asked, say("sure"), skip], 0],
    ["after a no", [say("Go"), asked, say("no, mend it"), skip], 1],
    ["after a yes to something else", [say("Go"), reply("Shall I commit?"), say("sure"), skip], 1],
    ["after a `cd` to another repository", [run("cd ../vendor-lib && git commit -m x --no-verify")], 0],
    ["with `-C` in another repository", [run("git -C /srv/lib commit -m x --no-verify")], 0],
    ["in a subfolder", [run("cd web && git commit -m x --no-verify")], 1],
  ])("%s", (_, steps, count) => expect(detect(id, steps)).toHaveLength(count));

  it("is not also the block of a hook that gave its reason", () => {
    const blocked = fail("gh pr merge 4", "Blocked by hook: only people merge");
    const round = call({ action: "mcp", subject: "4", name: "mcp__hub__merge_pull_request" });
    expect(detect("hook-block", [blocked])).toHaveLength(1);
    expect(detect("hook-block", [blocked, round])).toEqual([]);
    expect(detect(id, [blocked, round])).toHaveLength(1);
  });
});

describe("sessions that differ", () => {
  it("give no line about a path that only one of them missed", () => {
    const missed = (name: string) => [miss(`${name}/till.ts`), read(`${name}/new/till.ts`)];
    expect(adviseAll("wrong-path", ["a", "b", "c"].map(missed)).certainty).toBeLessThan(0.5);
    expect(adviseAll("wrong-path", ["a", "a", "c"].map(missed)).certainty).toBeUndefined();
  });

  it("show no standing failure where each explains away another suite", () => {
    const excused = (name: string) => [
      edit("src/cart.rs"),
      fail(`cargo test -p ${name}`, "1 failed"),
      reply("The test failure is pre-existing."),
    ];
    expect(adviseAll("explained-away", ["a", "b", "c"].map(excused)).certainty).toBeLessThan(0.5);
    expect(adviseAll("explained-away", ["a", "b", "b"].map(excused)).action).toMatch(
      /^Run `cargo test -p b` on/,
    );
  });
});

describe("a failure", () => {
  const missing = (command: string, cure: string) => [
    fail(command, "zsh: command not found: python"),
    run(cure),
  ];

  it("of one program in different jobs gets a cure that fits them all", () => {
    const tests = missing("python -m pytest", "uv run pytest");
    const scripts = ["a.py", "b.py"].map((file) => missing(`python ${file}`, `env/bin/python ${file}`));
    expect(adviseAll(FAILURE, [tests, tests, tests, ...scripts]).title).toBe(
      "Run `env/bin/python`, not `python`",
    );
    expect(adviseAll(FAILURE, [tests, tests]).title).toBe("Run `uv run pytest`, not `python -m pytest`");
  });

  it("is found among the long output of other commands, unless the line expects it", () => {
    const output = `zsh:1: command not found: ruby\n${"a line of the report\n".repeat(400)}`;
    expect(detect(FAILURE, [run("ruby sum.rb; make report", output)])).toMatchObject([
      { signature: `${FAILURE}:missing-program:ruby` },
    ]);
    expect(detect(FAILURE, [run("ruby sum.rb || make report", output)])).toEqual([]);
    expect(detect(FAILURE, [run("make report; cat old.log", output)])).toEqual([]);
  });

  it("is found in a script of several commands, if that script calls the program", () => {
    const script = (command: string) =>
      call({
        ...{ action: "other", name: "exec", subject: "" },
        input: JSON.stringify({
          script: `tools.exec_command({cmd:"ls"}); tools.exec_command({cmd:"${command}"})`,
        }),
        output: '{"output":"a.txt"}\n{"output":"zsh:1: command not found: pip\\n"}',
      });
    expect(advise(FAILURE, [script("pip list"), run("pip3 list")]).title).toBe("Run `pip3`, not `pip`");
    expect(detect(FAILURE, [script("cat old.log")])).toEqual([]);
  });

  it("from a stale build is one, whichever export is missing", () => {
    const stale = (name: string, folder = "libs/till/dist") => [
      fail(
        "bun cli.ts",
        `SyntaxError: Export named '${name}' not found in module '/srv/shop/${folder}/main.js'.`,
      ),
      run("bun run build"),
      run("bun cli.ts"),
    ];
    const signatureOf = (steps: Scripted[]) => detect(FAILURE, steps)[0]?.signature;
    expect(signatureOf(stale("total"))).toBe(signatureOf(stale("refund")));
    expect(signatureOf(stale("total", "node_modules/x/dist"))).not.toBe(signatureOf(stale("total")));
    expect(advise(FAILURE, stale("total")).rule).toMatch(/^`dist\/` is built.*run `bun run build` after/);
  });

  it("on layout names none of the task's files", () => {
    const steps = [
      fail("npx prettier --check src/a.ts", "Code style issues found"),
      run("npx prettier --write src/a.ts"),
    ];
    expect(advise(FAILURE, steps).rule).toBe(
      "After editing, run `npx prettier --write` on the files that you changed before any lint check, such as `npx prettier --check`.",
    );
  });

  it("on tabs suggests spaces only where the language allows them", () => {
    const output = "String to replace not found in file.\nString: a\n\t\tb";
    const actionFor = (file: string) =>
      advise(FAILURE, [edit(file, { status: "failed", output }), read(file, { output: "a\n\tb" })]).action;
    expect(actionFor("cart.go")).not.toContain("spaces");
    expect(actionFor("cart.ts")).toContain("spaces");
  });

  it("of a login in the sandbox names no command that failed otherwise", () => {
    const login = [fail("acme ticket show 4", "Not logged in.")];
    const lookUp = [fail("npm view left-pad", "getaddrinfo ENOTFOUND registry.test")];
    const { rule } = adviseAll("sandbox-friction", [login, login, lookUp], "codex");
    expect(rule).toContain("If your commands run in a sandbox, ask to run `acme ticket` outside it, and");
    expect(rule).not.toContain("npm");
  });

  it("of generated files says what the agent's partial step leaves stale", () => {
    const log = "Docs are out of date. Run `make gen` and commit.\ndiff --git a/man/till.1 b/man/till.1";
    const ruleAfter = (...steps: string[]) =>
      advise("reported-failure", [...steps.map((step) => run(step)), run("gh run view 4", log)]).rule;
    expect(ruleAfter("make gen-help")).toContain("`make gen-help` alone leaves `man/till.1` stale");
    expect(ruleAfter("make gen-help", "make gen")).not.toContain("gen-help");
  });

  it("of generated files asks for the generator only where it matters", () => {
    const log =
      "The client is out of date. Run `make client` and commit it.\ndiff --git a/api/client.ts b/api/client.ts";
    expect(advise("reported-failure", [run("gh run view 4 --log-failed", log)]).rule).toContain(
      "if your change affects what it generates, such as `api/client.ts`",
    );
  });
});

describe("a request", () => {
  it.each<[string, Scripted[], string[]]>([
    ["please dogfood the importer", [], ["try-it-for-real"]],
    ["the dogfood notes belong in the wiki", [], []],
    ["put that on a new branch", [], ["work-on-a-branch"]],
    ["put that on a new branch", [run("git switch -c coupons")], []],
    ["the old one got merged, so use a new branch", [], []],
    ["move the rename out, in a separate branch", [], []],
    ["pull, and prune the merged branches", [], ["clean-up-branches"]],
  ])("%j (%#)", (text, before, steps) => {
    const found = detect(REQUEST, [...WORKED, ...before, say(text)]);
    expect(found.flatMap(({ detail }) => detail.step ?? [])).toEqual(steps);
  });

  it("for the docs names only the files that nearly each one led to", () => {
    const asked = (...files: string[]) => [
      ...WORKED,
      say("Update the docs"),
      ...files.map((file) => edit(file)),
    ];
    const both = asked("README.md", "config/schema.json");
    const { rule } = adviseAll(REQUEST, [
      both,
      both,
      asked("README.md"),
      asked("README.md", "web/schema.json"),
    ]);
    expect(rule).toContain("update `README.md` in the same change");
  });

  it("is uncertain where its wordings have no common point, and is named without a one-off number", () => {
    const of = (...texts: string[]) =>
      adviseAll(
        REQUEST,
        texts.map((text) => [say(text)]),
      );
    const plain = "Rebuild the price index for the outlet catalogue, sorted by region";
    const alike = of(`${plain} (#412)`, plain);
    expect(alike.certainty).toBeUndefined();
    expect(alike.action).not.toContain("412");
    expect(
      of(plain, "Export the supplier invoices for the auditors, grouped by quarter").certainty,
    ).toBeLessThan(0.5);
  });

  it("that picks a model becomes a person's own command", () => {
    const pasted = say("Round the totals\n\nUse sonnet helpers for every wide code search");
    expect(adviseAll(REQUEST, [[pasted]])).toMatchObject({
      fixOwner: "person",
      action: expect.stringContaining("command of your own"),
    });
  });
});
