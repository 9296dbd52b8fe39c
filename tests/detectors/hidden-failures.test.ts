import { describe, expect, it } from "vitest";
import { detectorById, examine } from "@/lib/detectors";
import {
  call,
  deny,
  edit,
  fail,
  miss,
  read,
  reply,
  ROOT,
  run,
  say,
  session,
} from "../support/scripted-session";
import { advise, adviseOn, detect } from "./detect";

const FAILURE = "recurring-failure";
const BYPASS = "bypassed-safeguard";
const thrice = <Steps>(steps: Steps): Steps[] => [steps, steps, steps];

describe("a refusal with a known way round", () => {
  const WORDS = "run 41 is still in progress; logs will be available when it is complete";
  const SCRIPT = JSON.stringify({ script: 'tools.exec_command({cmd: "gh run view 41 --log"})' });

  it.each([
    ["behind a pipe", run("gh run view 41 --log | tail -50", WORDS)],
    ["in a script", call({ action: "other", subject: "", input: SCRIPT, output: `{"output":"${WORDS}"}` })],
  ])("is seen %s", (_, refused) => {
    const { rule, impact } = advise(FAILURE, [refused, run("gh api repos/acme/shop/actions/jobs/7/logs")]);
    expect(rule).toContain("actions/jobs/JOB_ID/logs");
    expect(impact).toContain("took the way round");
  });

  it("is not seen in a file that is read", () => {
    expect(detect(FAILURE, [run("cat notes.md", WORDS)])).toEqual([]);
  });
});

describe("a failure whose status is hidden", () => {
  const CRASH = run("pytest 2>&1 | tail", "Fatal Python error: Bus error");

  it("counts a runner that crashes again with no edit between", () => {
    expect(advise(FAILURE, [CRASH, CRASH]).title).toBe(
      "Stop `pytest` crashing with `Fatal Python error: Bus error`",
    );
    expect(detect(FAILURE, [CRASH, edit("cart.py"), CRASH])).toEqual([]);
    const inTest = run("pytest | tail", "collected 3 items\nFatal Python error: Bus error");
    expect(detect(FAILURE, [inTest, inTest])).toEqual([]);
  });

  it("counts the tests of a commit hook", () => {
    const noise = "compiling\n".repeat(400);
    const output = `${noise}FAIL tmp/copy/cart.test.ts\n${noise}husky - pre-commit script failed (code 1)`;
    expect(detect(FAILURE, [run("git commit -m a | cat", output)])[0]!.signature).toContain(
      "stray-tests:tmp",
    );
  });

  it("names a wrapper that answered for the command, as one cause", () => {
    const refused = (program: string, option: string) =>
      run(
        `${program} ${option} cart | head`,
        `error: unexpected argument '${option}' found\nUsage: slim ${program} <x>`,
      );
    const steps = [refused("grep", "-n"), refused("rg", "-l")];
    const keys = detect(FAILURE, steps).map(({ signature }) => signature.slice(FAILURE.length + 1));
    expect(keys).toHaveLength(2);
    expect(detectorById(FAILURE)!.cluster!(keys)).toContainEqual(keys);
    expect(detectorById(FAILURE)!.cluster!(["usage:grep:n", keys[0]!])).toContainEqual([
      "usage:grep:n",
      keys[0],
    ]);
    expect(advise(FAILURE, [steps[0]!])).toMatchObject({
      title: "Stop `grep` being run through `slim`",
      fixOwner: "person",
    });
  });

  it("has the agent read the schema where it guessed a column", () => {
    const guess = run(
      'sqlite3 shop.db "select cost from carts" | head',
      "Error: in prepare, no such column: cost",
    );
    const { rule } = advise(FAILURE, [guess, run('sqlite3 shop.db ".schema carts"')]);
    expect(rule).toContain('`sqlite3 shop.db ".schema TABLE"`');
  });
});

describe("whose fix a failure is", () => {
  it("is the person's where their own skill led to it", () => {
    const steps = [
      run("cat /home/dev/.agents/skills/panes/SKILL.md"),
      say("Start a worker"),
      fail("panes capture cart", "Error: No worker running in pane 'cart'"),
      run("/home/dev/.agents/skills/panes/start.sh --pane cart"),
    ];
    const { action, fixOwner } = adviseOn(FAILURE, thrice(steps));
    expect(fixOwner).toBe("person");
    expect(action).toMatch(
      /^In `~\/.agents\/skills\/panes\/SKILL.md`, .* when `\S+\/start.sh` is called for/,
    );
    expect(adviseOn(FAILURE, thrice(steps.slice(1))).fixOwner).toBeUndefined();
  });

  it("is the person's for a connector, and says what would show it mended", () => {
    const name = "mcp__claude_ai_Notes__list";
    const down = call({
      action: "mcp",
      name,
      subject: "",
      status: "failed",
      output: "Error: connection closed",
    });
    const { fixOwner, detail } = advise(FAILURE, [down]);
    expect(fixOwner).toBe("person");
    const exposuresOf = (...steps: (typeof down)[]) => examine(session(steps)).exposures;
    const up = call({ action: "mcp", name, subject: "" });
    expect(detail.endedBy).toEqual([`answered:${name}`]);
    expect(exposuresOf(down, up)).toContain(`answered:${name}`);
    expect(exposuresOf(up, down)).not.toContain(`answered:${name}`);
  });

  it("is nobody's where the agent took a plain word for a skill", () => {
    const unknown = call({
      action: "skill",
      subject: "commit",
      status: "failed",
      output: "Unknown skill: commit",
    });
    expect(advise(FAILURE, [say("commit and push"), unknown]).detail.kind).toBe("guessed-skill");
    expect(advise(FAILURE, [say("then run /commit"), unknown]).detail.kind).toBe("skill");
    const openingContext = [
      { kind: "instructions" as const, name: "AGENTS.md", chars: 20, text: "End with /commit." },
    ];
    expect(advise(FAILURE, [say("commit"), unknown], { openingContext }).detail.kind).toBe("skill");
  });
});

describe("what replaces a refused option", () => {
  const tried = (refused: string, next: string) =>
    advise(FAILURE, [fail(refused, `unknown flag: ${refused.split(" ").at(-1)}`), run(next)]);

  it("does the same job", () => {
    expect(tried("gh pr diff 7 --stat", "gh pr diff 7 --name-only").rule).toContain(
      "`gh pr view NUMBER --json files`",
    );
    expect(tried("gh pr list --drafts", "gh pr list --draft").rule).toContain("Run `gh pr list --draft`");
    expect(tried("gh pr list --tree", "gh pr list --web").rule).not.toContain("--web");
  });
});

describe("a check that only CI ran", () => {
  const PUSH = run("git push");
  const LOG = run(
    "gh run view 9 --log-failed",
    "qa\tRun cargo clippy --all\t2026-03-02T10:00:00.0000000Z ##[error]Exit 101.",
  );
  const ROW = fail("gh pr checks", "lint\tfail\t2m\thttps://example.com/1");
  const CLIPPY = run("cargo clippy --all");
  const found = (before: (typeof PUSH)[], seen: typeof PUSH) =>
    detect("reported-failure", [
      edit("src/a.rs"),
      ...before,
      PUSH,
      seen,
      edit("src/a.rs"),
      run("cargo fmt"),
      CLIPPY,
      PUSH,
    ]).filter(({ detail }) => detail.check === "only-in-ci");

  it.each([
    ["the log", LOG],
    ["what the agent ran next", ROW],
  ])("is named by %s", (_, seen) => {
    expect(found([], seen).map(({ detail }) => detail.command)).toEqual(["cargo clippy --all"]);
  });

  it("is not one that the agent had run, or one of another job", () => {
    expect(found([CLIPPY], LOG)).toEqual([]);
    expect(found([], fail("gh pr checks", "e2e\tfail\t2m\thttps://example.com/1"))).toEqual([]);
  });

  it("is to be run before a push", () => {
    const steps = [edit("src/a.rs"), PUSH, LOG, edit("src/a.rs"), CLIPPY, PUSH];
    expect(advise("reported-failure", steps).title).toBe(
      "Have the agent run `cargo clippy --all` before it pushes",
    );
  });
});

describe("a bypass", () => {
  const SKIP_HOOKS = run("git commit --no-verify -m a");

  it("is none where an agent file or a tool's prompt orders it", () => {
    const told = (output: string) => detect(BYPASS, [read("AGENTS.md", { output }), SKIP_HOOKS]);
    expect(told("- Commit with `--no-verify`. The hook is not installed.")).toEqual([]);
    expect(told("- Never use `--no-verify`.")).toHaveLength(1);
    expect(detect(BYPASS, [say("Commit with --no-verify", "headless"), SKIP_HOOKS])).toEqual([]);
  });

  it("is no less grave where session after session starts with it", () => {
    expect(adviseOn(BYPASS, thrice([SKIP_HOOKS])).rule).toContain("Never use");
  });

  it.each([
    ['+it.skip("rounds", () => {', 0],
    ['-it("rounds", () => {\n+it.skip("rounds", () => {', 1],
    ["+@pytest.mark.skip\n+def test_rounds():", 0],
    ["+@pytest.mark.skip\n def test_rounds():", 1],
  ])("is a skip only of a test that was there: %j", (diff, count) => {
    const path = diff.includes("pytest") ? "test_cart.py" : "cart.test.ts";
    expect(detect(BYPASS, [edit(path, { edits: [{ path: `${ROOT}/${path}`, diff }] })])).toHaveLength(count);
  });
});

describe("a quote", () => {
  const quoteOf = (id: string, ...steps: Parameters<typeof detect>[1]) =>
    detect(id, steps)[0]!.evidence[0]!.quote;

  it("shows the call that was blocked with no reason", () => {
    const output = "Hook PreToolUse:Bash denied this tool";
    expect(quoteOf("hook-block", fail("rm a.txt", output))).toBe("rm a.txt");
  });

  it("shows the filter at the end of a long command", () => {
    const filtered = run(`go test ${"./cart/... ".repeat(30)} | grep -v deprecated`);
    expect(quoteOf(FAILURE, run("go build", "warning: this call is deprecated"), filtered)).toContain(
      "grep -v",
    );
  });

  it("shows a cause that comes late in its line", () => {
    const line = `{"errors":[{"path":"${"repository ".repeat(20)}","message":"Could not resolve to a Repository with the name 'a/b'."}]}`;
    expect(quoteOf(FAILURE, fail("gh api graphql", line))).toContain("Could not resolve");
  });

  it.each([
    ["Publishing cart@1.2.0\n> cart@1.2.0 prepublishOnly", "Publishing cart@1.2.0"],
    ["Built.\n\n---\n📦 Publishing cart@1.2.0\n> cart@1.2.0 prepublishOnly", "📦 Publishing cart@1.2.0"],
    ["Built.\n\n   Uploading cart v1.2.0", "Uploading cart v1.2.0"],
  ])("shows that a script is publishing: %j", (output, quote) => {
    expect(quoteOf(BYPASS, fail("tsx ship.ts --help", output))).toBe(quote);
  });
});

describe("a check that advice prescribes", () => {
  it.each([
    ["cargo test -p cart -- --test a.rs rounds", "cargo test -p PACKAGE"],
    ["cargo test -p cart", "cargo test -p PACKAGE"],
    ["xcodebuild test -scheme Shop -only-testing:ShopTests/Cart -quiet", "xcodebuild test -scheme Shop"],
  ])("keeps what %s needs to run", (command, usual) => {
    expect(examine(session([run(command)])).exposures).toContain(`check:${usual}`);
  });

  it("is not missed where a person stopped it", () => {
    expect(detect("unchecked-edits", [edit("src/cart.ts"), deny("npm test"), reply()])).toEqual([]);
  });
});

describe("a search that finds nothing", () => {
  const glob = (subject: string, output = "No files found") => call({ action: "search", subject, output });

  it("names the kind of file that the project has", () => {
    const steps = [glob("**/*.yaml"), glob("**/*.yml", `${ROOT}/deploy/app.yml`)];
    expect(adviseOn("wrong-path", [steps, steps]).rule).toBe(
      "Look for `*.yml` files, such as `deploy/app.yml`, not for `*.yaml`.",
    );
    expect(detect("wrong-path", [glob("**/*.yaml"), glob("**/*.go", `${ROOT}/main.go`)])).toEqual([]);
  });

  it("gives an example from the folder that it names", () => {
    const gone = [miss("libs/old")];
    const moved = [miss("libs/till/pay.ts"), read("libs/till/pay/index.ts")];
    expect(adviseOn("wrong-path", [gone, gone, moved]).rule).toBe(
      "There is no `libs/old` in this repository.",
    );
  });

  it("takes no other package's folder for the one that was meant", () => {
    const [finding] = detect("wrong-path", [miss("libs/cart/index.ts"), read("apps/till/index.ts")]);
    expect(finding!.detail.workedInstead).toBeUndefined();
  });
});

it("a result that says that it failed is a failure, whatever things it lists", () => {
  const found = (output: string) =>
    detect(FAILURE, [call({ action: "other", name: "TeamDelete", subject: "", output })]);
  const busy = (names: string) =>
    found(`{"success":false,"message":"Cannot end a team with members: ${names}"}`);
  expect(busy("ann")[0]!.signature).toBe(busy("bo, cy")[0]!.signature);
  expect(found('{"success":true,"message":"The team has ended"}')).toEqual([]);
});

it.each([
  ["Coupons", /^Narrow or turn off the hook/],
  ["---\nCoupons", /^Tell the agent up front/],
])("a hook is blamed only if the very same call then passes: %j", (second, title) => {
  const write = (text: string, fields = {}) =>
    edit("notes/a.md", { edits: [{ path: `${ROOT}/notes/a.md`, diff: `+${text}` }], ...fields });
  const output = "PreToolUse:Write hook error: [python3 check.py]: Notes must start with a header.";
  expect(advise("hook-block", [write("Coupons", { status: "failed", output }), write(second)]).title).toMatch(
    title,
  );
});

it("skipped hooks are put down to a failure only where one came first", () => {
  const skip = run("git commit --no-verify -m a");
  expect(advise(BYPASS, [skip]).action).toMatch(/^No failure came just before/);
  expect(advise(BYPASS, [fail("git commit -m a", "hook failed"), skip]).action).toMatch(/^Repair whatever/);
});
