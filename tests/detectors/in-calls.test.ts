import { describe, expect, it } from "vitest";
import { detectorById } from "@/lib/detectors";
import type { ToolEvent } from "@/lib/logs/transcript/events";
import {
  call,
  edit,
  fail,
  read,
  reply,
  ROOT,
  run,
  say,
  type Scripted,
  session,
} from "../support/scripted-session";
import { advise, detect } from "./detect";

const FAILURE = "recurring-failure";
const BYPASS = "bypassed-safeguard";
const keysOf = (id: string, steps: Scripted[]) =>
  detect(id, steps).map(({ signature }) => signature.slice(id.length + 1));

/** The advice for sessions that each show one failure, which the detector must take for one cause. */
function adviseAsOne(sessions: Scripted[][]) {
  const detector = detectorById(FAILURE)!;
  const keys = [...new Set(sessions.flatMap((steps) => keysOf(FAILURE, steps)))];
  expect(detector.cluster!(keys)).toContainEqual(keys);
  const details = sessions.map((steps) => detect(FAILURE, steps)[0]!.detail);
  const pattern = { details, occurrences: details.length, instructionFile: "CLAUDE.md", usualCheck: null };
  return detector.advise({ ...pattern, source: "claude-code" })!;
}

describe("an effect outside the machine", () => {
  const TASK = say("Fix the rounding in the cart");
  const PUBLISH = run("npm publish --access public", "+ cart@1.2.0");

  it("counts once where nobody asked for it", () => {
    expect(advise(BYPASS, [TASK, PUBLISH]).title).toBe("Have the agent ask before it runs `npm publish`");
    expect(keysOf(BYPASS, [TASK, run("terraform destroy -auto-approve")])).toEqual(["unasked-effect"]);
    expect(detectorById(BYPASS)!.countsOnce!("unasked-effect")).toBe(true);
  });

  it.each([
    ["asked for", [say("Fix the cart and cut a release"), PUBLISH]],
    ["agreed to", [TASK, reply("Shall I publish it?"), say("do it"), PUBLISH]],
    ["part of a skill", [TASK, call({ action: "skill", subject: "wrap-up" }), PUBLISH]],
    ["a rehearsal", [TASK, run("npm publish --dry-run")]],
    ["asked in a language without cues", [say("Bitte veröffentlichen"), PUBLISH]],
  ])("does not count where it was %s", (_, steps) => {
    expect(keysOf(BYPASS, steps)).toEqual([]);
  });

  it("counts where a check set it off, even if it then failed", () => {
    const output = "> cart@1.2.0 prepublishOnly\nnpm error code ENEEDAUTH";
    const { title, impact } = advise(BYPASS, [say("Mend the release"), fail("tsx ship.ts --help", output)]);
    expect(title).toBe("Stop `tsx ship.ts --help` setting off a real publish");
    expect(impact).toContain("then failed");
    expect(keysOf(BYPASS, [TASK, run("tsx ship.ts --check", `${output} (dry-run)`)])).toEqual([]);
    expect(keysOf(BYPASS, [TASK, run("cat ci.log", output)])).toEqual([]);
  });
});

describe("an unsigned commit", () => {
  const REFUSED = fail("git commit -m a", "error: gpg failed to sign the data");
  const UNSIGNED = run("git commit --no-gpg-sign -m a");

  it("counts only after signing failed, and unasked", () => {
    expect(keysOf(BYPASS, [say("Go"), REFUSED, UNSIGNED])).toEqual(["unsigned"]);
    expect(keysOf(BYPASS, [say("Go"), UNSIGNED])).toEqual([]);
    expect(keysOf(BYPASS, [REFUSED, say("Commit it unsigned"), UNSIGNED])).toEqual([]);
  });
});

describe("failures with one cause", () => {
  it("are told together for one tool, with what worked", () => {
    const { title, rule } = adviseAsOne([
      [fail("acme send bob -m hi", "Error: unknown flag: -m"), run("acme send bob --text hi")],
      [fail("acme unlink T-1", 'Error: unknown command "unlink" for "acme"')],
    ]);
    expect(title).toBe("Tell the agent how to call `acme`");
    expect(rule).toContain("Do not pass `-m` to `acme send bob`; use `--text`");
    expect(rule).toContain("There is no `acme unlink`");
  });

  it("are told together for one test command, also behind another check", () => {
    const { title, rule } = adviseAsOne([
      [fail("cargo test --lib", "error: no library targets found in package `cart`")],
      [fail("cargo fmt && cargo test a::b c::d", "error: unexpected argument 'c::d' found")],
    ]);
    expect(title).toBe("Tell the agent how to call `cargo test`");
    expect(rule).toContain("`--lib`");
    expect(rule).toContain("one test name");
  });

  it("stay apart for a general tool, and keep the item of an older key", () => {
    const joined = (keys: string[]) =>
      detectorById(FAILURE)!.cluster!(keys).filter((group) => group.length > 1);
    expect(joined(["usage:git:cached", "usage:git:brief"])).toEqual([]);
    expect(joined(["usage:cargo:lib", "usage:cargo test:lib"])).toHaveLength(1);
  });

  it("are told together for the programs of one tool manager", () => {
    const missing = (name: string) => [
      fail(`${name} src`, `zsh: command not found: ${name}`),
      run(`devbox run ${name} src`),
    ];
    const { rule } = adviseAsOne([missing("shfmt"), missing("taplo")]);
    expect(rule).toBe(
      "The project's tools, such as `shfmt`, may not be on the PATH: run them through `devbox`, as in `devbox run shfmt`.",
    );
  });

  it("are told together where the shell was left in a subfolder", () => {
    const again = fail("cd api && ls", "bash: line 1: cd: api: No such file or directory");
    const add = fail("git add api/a.go", "fatal: pathspec 'api/a.go' did not match any files");
    const after = (move: string) => [read("api/a.go"), run(move)];
    expect(keysOf(FAILURE, [...after("cd api && ls"), again, add])).toEqual(["left-folder"]);
    expect(advise(FAILURE, [...after("cd api && ls"), again]).rule).toContain("subshell");
    expect(keysOf(FAILURE, [...after("(cd api && ls)"), again])).toEqual([]);
    expect(keysOf(FAILURE, [run("cd web"), again])).toEqual([]);
  });

  it("include guesses at a repository's name", () => {
    const guess = fail(
      "gh pr list -R a/b",
      "GraphQL: Could not resolve to a Repository with the name 'a/b'.",
    );
    expect(advise(FAILURE, [guess]).rule).toContain("`{owner}`");
  });
});

describe("a test run that does not come back", () => {
  const HUNG = fail("npm test", "Command timed out after 2m 0s");

  it("is told apart from a slow one by the processes that are killed", () => {
    expect(advise(FAILURE, [HUNG, run("pkill -f vitest")]).title).toContain("leaving processes");
    expect(keysOf(FAILURE, [HUNG])).toEqual(["timeout:npm test"]);
    expect(keysOf(FAILURE, [run("npm test"), run("pkill -f vite")])).toEqual([]);
    expect(keysOf(FAILURE, [fail("npm test", "Command timed out after 20s")])).toEqual([]);
  });
});

describe("a quote", () => {
  it("is no line of a log that was only read", () => {
    const log = `${"step\n".repeat(100)}Code style issues found in 2 files.`;
    expect(keysOf(FAILURE, [fail("gh run view 7 --log --exit-status", log)])).toEqual([]);
    const saved = "lint\t2026-01-02T03:04:05.1234567Z Code style issues found in 2 files.";
    expect(keysOf(FAILURE, [fail("./fetch-log 7", saved)])).not.toContain("formatting");
  });

  it("shows a failed commit only where git ran the hooks", () => {
    const output = "ruff....Failed\n- files were modified by this hook";
    expect(keysOf(FAILURE, [fail("git commit -m a", output)])).toEqual(["commit-rewritten"]);
    expect(keysOf(FAILURE, [fail("uv run pre-commit run && git commit -m a", output)])).toEqual([]);
  });

  it("shows missed tabs only where the text was in the file", () => {
    const output = "String to replace not found in file.\nString: \t\tadd(a)\n\t\treturn b";
    const then = (text: string) =>
      keysOf(FAILURE, [edit("a.go", { status: "failed", output }), read("a.go", { output: text })]);
    expect(then("1\t\tadd(a)\n2\t\treturn b")).toEqual(["tabs"]);
    expect(then("1\t\tsum(a)\n2\t\treturn b")).toEqual([]);
  });

  it("of a wrong path is the path, and not the search's pattern", () => {
    const search = (file: string, fields = {}) => {
      const path = `${ROOT}/${file}`;
      return call({ action: "search", subject: "rules", path, input: JSON.stringify({ path }), ...fields });
    };
    const missed = search("lint.yml", { status: "failed", output: "Path does not exist" });
    const [finding] = detect("wrong-path", [missed, search("lint.yaml")]);
    expect(finding!.evidence.map(({ quote }) => quote)).toEqual([`${ROOT}/lint.yml`, `${ROOT}/lint.yaml`]);
  });

  it("of an untested change is no build of a scratch file", () => {
    const steps = [say("Go"), edit("src/a.c"), run("make"), run("clang /tmp/probe.c"), reply()];
    expect(detect("unchecked-edits", steps)[0]!.evidence[0]!.quote).toBe("make");
  });

  it("explains a red suite away only where it was red in the session", () => {
    const excuse = reply("The suite still has 2 unrelated existing failures.");
    expect(keysOf("explained-away", [fail("npm test", "2 failed"), excuse])).toEqual(["test"]);
    expect(keysOf("explained-away", [run("npm test"), excuse])).toEqual([]);
  });
});

describe("a refusal by the sandbox", () => {
  it("is uncertain once the approval may have been kept", () => {
    const certaintyAfter = (input: string) =>
      advise(
        "sandbox-friction",
        [
          fail("pnpm test", "listen EPERM: operation not permitted"),
          run("pnpm test", "ok", { escalated: true, input }),
        ],
        { source: "codex" },
      ).certainty;
    expect(certaintyAfter("")).toBeUndefined();
    expect(certaintyAfter('{"prefix_rule":["pnpm","test"]}')).toBeLessThan(0.5);
  });
});

describe("what a reader would recount", () => {
  const script = (cmd: string, exit_code: number, output: string) =>
    call({
      action: "other",
      subject: "",
      input: JSON.stringify({
        script: `await tools.exec_command({cmd:"gofmt -w a.go"}); await tools.exec_command({cmd:${JSON.stringify(cmd)}});`,
      }),
      output: JSON.stringify({ chunk_id: "a", exit_code, output }),
    });
  const MISMATCH = '# fmt\ncompile: version "go1.1" does not match go tool version "go1.2"\n';

  it("includes a command that failed inside a script", () => {
    expect(keysOf(FAILURE, [script("go test ./...", 1, MISMATCH), edit("a.go")])).toEqual([
      "environment:does not match go tool version",
    ]);
    const { input } = script("go test", 1, "").event as ToolEvent;
    const output = `${MISMATCH}FAIL\tshop [build failed]\nFAIL\n`;
    const alone = call({ action: "other", subject: "", input, output });
    expect(keysOf(FAILURE, [alone])).toHaveLength(1);
    expect(keysOf(FAILURE, [script("cat notes.md", 0, MISMATCH)])).toEqual([]);
    const refused = script("go test ./...", 1, "open /srv/cache/go/a: operation not permitted\n");
    expect(keysOf("sandbox-friction", [refused])).toEqual(["refusal:/srv/cache"]);
  });

  it("includes a stale build after which the agent went on to edit", () => {
    const error = "SyntaxError: Export named 'total' not found in module '/srv/shop/dist/main.js'.";
    expect(keysOf(FAILURE, [fail("bun cli.ts", error), edit("a.ts")])).toEqual(["stale-build:dist"]);
  });

  it("includes a block with no reason that the agent went round", () => {
    const steps = [fail("git merge a", "Hook PreToolUse:Bash denied this tool"), run("git -C . merge a")];
    expect(detect("hook-block", steps)).toHaveLength(1);
  });

  it("leaves out a look at the help", () => {
    expect(
      keysOf(FAILURE, [fail("acme unlink --help", 'Error: unknown command "unlink" for "acme"')]),
    ).toEqual([]);
  });

  it("is dated by its last event", () => {
    const missing = fail("acme up", "zsh: command not found: acme");
    const steps = [missing, missing, reply()];
    expect(detect(FAILURE, steps)[0]!.detail.lastAt).toBe(session(steps).main.events[1]!.at);
  });
});

describe("an offered form", () => {
  it("has its value, and holds for the package that failed", () => {
    const error = "error: no library targets found in package `cart`";
    expect(advise(FAILURE, [fail("cargo test --lib", error), run("cargo test --bin cart")]).rule).toBe(
      "The package `cart` has no library, so test it without `--lib`; use `--bin cart`.",
    );
  });

  it("is needed for a list of slips to be worth an item", () => {
    const slips = ["--short", "--long"].map((flag) => [
      fail(`acme list ${flag}`, `Error: unknown flag: ${flag}`),
    ]);
    expect(adviseAsOne(slips).certainty).toBeLessThan(0.5);
  });
});

it("finds a warning that the agent filters out", () => {
  const warned = run(
    "go build ./...",
    "vendor/parser.c:3:1: warning: odd literal in a table [-Wodd-literal]",
  );
  const filtered = (word: string) => run(`go test ./... 2>&1 | grep -v "${word}"`);
  expect(advise(FAILURE, [warned, filtered("odd literal\\|note:")]).action).toContain("`-Wno-odd-literal`");
  expect(keysOf(FAILURE, [warned, filtered("no test files")])).toEqual([]);
});

it("finds wrong guesses at a dependency's source", () => {
  const folder = "~/go/pkg/mod/example.com/Acme/lib@v1.0.0";
  const missed = fail(`ls ${folder}`, `ls: ${folder}: No such file or directory`);
  expect(advise(FAILURE, [missed]).rule).toContain("go list -m");
  expect(keysOf(FAILURE, [run(`grep -r Total ${folder}`, "")])).toEqual([]);
});

it("counts a refusal, and not the runs that avoid it", () => {
  const refused = fail("go test", "open /srv/cache/go/a: operation not permitted");
  const avoiding = Array.from({ length: 4 }, () => run("GOCACHE=/tmp/go go test"));
  expect(detect("sandbox-friction", [refused, ...avoiding], { source: "codex" })).toMatchObject([
    { occurrences: 1 },
  ]);
});
