import { describe, expect, it } from "vitest";
import { detectorById } from "@/lib/detectors";
import { call, edit, fail, interrupt, reply, run, say, type Scripted } from "../support/scripted-session";
import { advise, detect } from "./detect";

const FAILURE = "recurring-failure";
const WORKED = [say("Go"), edit("src/cart.ts"), reply()];
const keysOf = (id: string, steps: Scripted[]) =>
  detect(id, steps).map(({ signature }) => signature.slice(id.length + 1));

function adviseAll(id: string, sessions: Scripted[][]) {
  const details = sessions.map((steps) => detect(id, steps)[0]!.detail);
  const pattern = { details, occurrences: details.length, instructionFile: "CLAUDE.md", usualCheck: null };
  return detectorById(id)!.advise({ ...pattern, source: "claude-code" })!;
}

describe("a failure of CI", () => {
  const id = "reported-failure";
  const PUSHED = [...WORKED, run("git push"), run("gh pr create --fill", "https://git.test/o/r/pull/12")];

  it.each([
    ["gh pr checks", 1],
    ["gh pr checks 12", 1],
    ["gh pr checks 9", 0],
    ["for pr in 12 9; do gh pr checks $pr; done", 0],
  ])("counts only on the session's own pull request: %s", (command, count) => {
    expect(detect(id, [...PUSHED, run(command, "unit\tfail\t40s\turl"), edit("src/a.ts")])).toHaveLength(
      count,
    );
  });

  it("does not count where the person blames something else", () => {
    const told = (text: string) => keysOf(id, [...PUSHED, reply(), say(text)]);
    expect(told("CI is failing.")).toEqual(["ci"]);
    expect(advise(id, [...PUSHED, reply(), say("CI is failing.")]).rule).toContain("`gh pr checks --watch`");
    expect(told("CI is failing. Could be a flaky one")).toEqual([]);
  });

  it("has a line to draft only with the project's command", () => {
    const report = [edit("src/a.ts"), reply(), say("The e2e tests are failing")];
    expect(advise(id, [say("Go"), ...report]).doubt).toBe("stock");
    expect(advise(id, [say("Go"), run("npm run test:e2e"), ...report]).doubt).toBeUndefined();
  });
});

describe("a report of failing tests", () => {
  const id = "reported-failure";

  it.each([
    ["The tests are failing", "test"],
    ["The unit tests fail in CI", "test"],
    ["The integration tests failed", "integration"],
    ["3 browser tests failed", "e2e"],
    ["Two tests failed.\n  at e2e/cart.spec.ts:4", "e2e"],
    ["There is a CI test error on my branch", "ci"],
  ])("counts for its own kind of check: %s", (text, key) => {
    expect(keysOf(id, [...WORKED, say(text)])).toEqual([key]);
  });

  it.each([
    ["The tests are failing", ["npm test", "npm run test:unit"], "npm test"],
    ["The unit tests are failing", ["npm run test:unit", "npm test"], "npm run test:unit"],
    ["The tests are failing", ["npm run test:unit", "npm run test:load"], "npm run test:unit"],
    ["The e2e tests failed", ["npm run test:integration", "npx playwright test --list"], undefined],
    ["test:db failed", ["npm run test:unit"], undefined],
  ])("names no script of another suite: %s, after %j", (text, runs, command) => {
    const [found] = detect(id, [...WORKED, ...runs.map((line) => run(line)), reply(), say(text)]);
    expect(found!.detail.command).toBe(command);
  });
});

describe("a prompt after an interrupt", () => {
  const after = (text: string) => [say("Go"), edit("src/cart.ts"), interrupt, say(text)];

  it("is a request where it only sets a task", () => {
    const steps = after("look into the latest warnings from the licence scanner");
    expect(detect("repeated-correction", steps)).toEqual([]);
    expect(detect("repeated-request", steps)).toHaveLength(1);
  });

  it.each(["check the staging schema first", "use pnpm for installs"])("is a correction: %s", (text) => {
    expect(detect("repeated-correction", after(text))).toHaveLength(1);
  });
});

it.each([
  ["update the README for the new flag", true],
  ["add or update the docs, not only the code", true],
  ["put that tip in a FAQ, or update the README", false],
  ["update the docs, not AGENTS.md", false],
  ["update the README: what else could we add?", false],
])("the docs count as left behind by a change: %s", (text, counts) => {
  expect(keysOf("repeated-request", [...WORKED, say(text)]).includes("update-the-docs")).toBe(counts);
});

describe("a remedy", () => {
  it("is told without a guess at what other sessions know", () => {
    const steps = [fail("helm list", "zsh: command not found: helm"), run("/opt/bin/helm list")];
    expect(adviseAll(FAILURE, [steps, steps]).impact).toBe("`/opt/bin/helm` worked afterwards.");
  });

  it("is not taken from a line that succeeds either way", () => {
    const after = (line: string) =>
      detect(FAILURE, [fail("helm list", "zsh: command not found: helm"), run(line)])[0]!.detail
        .workedInstead;
    expect(after("/opt/bin/helm list")).toBe("/opt/bin/helm");
    expect(after("/opt/bin/helm list 2>/dev/null || echo none")).toBeUndefined();
  });

  it("names each folder in which the command worked", () => {
    const from = (folder: string) => [
      fail("go vet ./...", "go: cannot find main module"),
      run(`cd ${folder} && go vet ./...`),
    ];
    const { title, rule } = adviseAll(FAILURE, [from("api"), from("api"), from("tools")]);
    expect(title).toBe("Run `go` from the module's own folder, such as `api/` or `tools/`");
    expect(rule).toContain("absolute path");
  });

  it("names each task that refused an option", () => {
    const refused = (task: string) => [fail(`kubectl ${task} --brief`, "Error: unknown flag: --brief")];
    expect(adviseAll(FAILURE, [refused("apply"), refused("drain")]).rule).toContain(
      "`kubectl apply` and `kubectl drain`",
    );
  });

  it("for layout is drafted only if it sufficed in most sessions", () => {
    const failed = [fail("npm run lint", "Code style issues found")];
    const cured = [...failed, run("npm run format")];
    expect(adviseAll(FAILURE, [cured, cured, failed]).doubt).toBeUndefined();
    expect(adviseAll(FAILURE, [cured, cured, failed, failed]).doubt).toBe("unproven");
  });
});

it("counts bad layout only in files that the session edited", () => {
  const lint = fail("npm run lint", "[warn] gen/api/index.ts\nCode style issues found");
  expect(keysOf(FAILURE, [edit("gen/api/index.ts"), lint])).toEqual(["formatting"]);
  expect(keysOf(FAILURE, [edit("src/index.ts"), lint])).toEqual([]);
});

describe("a commit that fails", () => {
  const REWRITTEN = "tidy.....Failed\n- hook id: tidy\n- files were modified by this hook";

  it("to be signed is one problem, whatever the signer says", () => {
    for (const complaint of ["gpg failed to sign the data", "Vault: agent refused the request"])
      expect(
        keysOf(FAILURE, [
          fail("git commit -m x", `error: ${complaint}\nfatal: failed to write commit object`),
        ]),
      ).toEqual(["environment:commit signing"]);
    expect(detectorById(FAILURE)!.upgradeKey!("environment:gpg failed to sign", 9)).toBe(
      "environment:commit signing",
    );
  });

  it("on a hook is one problem for each check, whatever that found", () => {
    const refused = (fault: string) => [
      fail("git commit -m x", `✖ stylelint --fix:\n${fault}\nhusky - pre-commit script failed (code 1)`),
    ];
    expect(keysOf(FAILURE, refused("a.css:3 empty block"))).toEqual(["commit-hook:stylelint"]);
    expect(advise(FAILURE, refused("b.css:9 bad colour")).detail.blocksCommit).toBe(true);
  });

  it("on a hook that rewrites files counts behind a pipe, but running the hooks by hand is the cure", () => {
    const byHand = fail("uv run pre-commit run --all-files", REWRITTEN);
    expect(detect(FAILURE, [byHand])).toEqual([]);
    expect(advise(FAILURE, [run("git commit -m x | tail", REWRITTEN), byHand]).rule).toContain(
      "with `uv run pre-commit run`",
    );
  });
});

describe("a bypass", () => {
  const id = "bypassed-safeguard";
  const push = (branch: string) => [
    run("git push", `remote: Bypassed rule violations for refs/heads/${branch}:`),
  ];

  it("of a working branch's rules is put as a question", () => {
    expect(advise(id, push("main")).rule).toContain("Never push");
    const { title, rule } = advise(id, push("canary"));
    expect([title, rule]).toEqual(["Decide whether the agent may push straight to `canary`", undefined]);
  });

  it("of a hook that gave no reason gets no line to do what it asks", () => {
    const round = call({ action: "mcp", subject: "4", name: "mcp__hub__merge_pull_request" });
    expect(
      advise(id, [fail("gh pr merge 4", "Hook PreToolUse:Bash denied this tool"), round]).rule,
    ).toBeUndefined();
  });
});

describe("what people keep typing", () => {
  it.each([
    ["right, go back to master and pull the latest", "clean-up-branches"],
    ["checkout main", "clean-up-branches"],
    ["the button should go back to the main menu", undefined],
    ["two fresh comments from greptile", "address-review-feedback"],
    ["delegate the migration to haiku", "choose-the-model"],
    ["implement streaming with the opus API", undefined],
    ["open one in ../docs-site using the PR template", undefined],
    ["squash that into the previous commit", "fold-fixes-into-commits"],
    ["the commit title should name the package", "commit-conventions"],
  ])("%s", (text, step) => {
    const found = ["repeated-request", "repeated-correction"].flatMap((id) =>
      detect(id, [...WORKED, say(text)]),
    );
    expect(found.flatMap(({ detail }) => detail.step ?? [])).toEqual(step ? [step] : []);
  });
});
