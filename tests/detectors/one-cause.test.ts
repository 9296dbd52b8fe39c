import { describe, expect, it } from "vitest";
import { detectorById } from "@/lib/detectors";
import { call, edit, fail, reply, run, say, type Scripted } from "../support/scripted-session";
import { advise, detect } from "./detect";

const ID = "recurring-failure";
const GO = say("Go");
const keysOf = (steps: Scripted[], id = ID) =>
  detect(id, [GO, ...steps]).map(({ signature }) => signature.slice(id.length + 1));

function adviceFor(sessions: Scripted[][]) {
  const details = sessions.map((steps) => detect(ID, [GO, ...steps])[0]!.detail);
  const pattern = { details, occurrences: details.length, instructionFile: "CLAUDE.md", usualCheck: null };
  return detectorById(ID)!.advise({ ...pattern, source: "claude-code" })!;
}

describe("one error of one program", () => {
  const sessions = [
    ["peek", "cart"],
    ["peek", "till"],
    ["send", "stock"],
  ].map(([verb, name]) => [
    fail(`crew ${verb} ${name}`, `Error: No worker running in pool '${name}'`),
    run(`crew status ${name}`),
    run(`scripts/wake.sh --pool ${name}`),
  ]);

  it("is one item, whatever the subcommand and the name, with what was run next", () => {
    expect(new Set(sessions.flatMap((steps) => keysOf(steps))).size).toBe(1);
    const { title, impact } = adviceFor(sessions);
    expect(title).toBe("Stop `crew` failing with `No worker running in pool '…'`");
    expect(impact).toContain("`scripts/wake.sh`");
  });

  it("may end with a name that has no quotes", () => {
    const missing = (name: string) => keysOf([fail("tally total", `Error: no such column: ${name}`)]);
    expect(missing("price")).toEqual(["said:tally:no such column: …"]);
  });

  it("keeps the item of an older key", () => {
    const keys = [...keysOf(sessions[0]!), "other:error: no worker running in pool 'cart'"];
    expect(detectorById(ID)!.cluster!(keys)).toContainEqual(keys);
  });
});

describe("a tool that is too old", () => {
  it("is one item for its different errors", () => {
    const sessions = [
      [fail("gh pr edit 4 --title x", "GraphQL: Projects (classic) is being deprecated (projectCards)")],
      [fail("gh pr view 4 --json baseRefOid", 'Unknown JSON field: "baseRefOid"')],
    ];
    expect(sessions.flatMap((steps) => keysOf(steps))).toEqual(["too-old:gh", "too-old:gh"]);
    expect(adviceFor(sessions).title).toMatch(/^Upgrade `gh`/);
  });

  it("may say so itself", () =>
    expect(keysOf([fail("crew up", "Error: client version 1.2 is too old")])).toEqual(["too-old:crew"]));

  it("is not blamed for a field that never existed", () =>
    expect(keysOf([fail("gh pr view --json mood", 'Unknown JSON field: "mood"')])).toEqual([
      "usage:gh:mood",
    ]));
});

it("a server that does not answer is to be repaired, whichever tool was called", () => {
  const sessions = ["find", "save"].map((tool) => [
    call({
      action: "mcp",
      name: `mcp__notes__${tool}`,
      subject: "x",
      status: "failed",
      output: "Error: Connection closed",
    }),
  ]);
  const keys = sessions.flatMap((steps) => keysOf(steps));
  expect(detectorById(ID)!.cluster!(keys)).toContainEqual(keys);
  expect(adviceFor(sessions).title).toBe("Repair the tool server `notes`, or turn off its failing tools");
});

it("a missing program names the skill whose script needs it", () => {
  const script = "/home/ann/.codex/skills/triage/scripts/fetch.py";
  const steps = [fail(`python ${script}`, "zsh:1: command not found: python"), run(`python3 ${script}`)];
  expect(adviceFor([steps]).action).toContain("the skill `triage`");
});

it("a generator that must run first is one cause, whatever the build then lacks", () => {
  const steps = (name: string) => [
    edit(`Shop/${name}.swift`),
    fail("xcodebuild build", `Shop/App.swift:3:1: error: cannot find '${name}' in scope`),
    run("xcodegen generate"),
    run("xcodebuild build"),
  ];
  expect(keysOf(steps("Cart"))).toEqual(keysOf(steps("Till")));
  expect(adviceFor([steps("Cart")]).title).toBe("Run `xcodegen generate` before `xcodebuild build`");
});

it("passing tests are noisy by their logs, and not by their number", () => {
  const passing = (line: string) => [run("npm test", `[Job] 2 failed\n${line.repeat(300)}300 passed`)];
  expect(keysOf(passing("[Cart] loaded the prices from the store\n"))).toEqual(["noisy:npm test"]);
  expect(keysOf(passing("✓ adds an item to the cart and totals it\n"))).toEqual([]);
});

it("stale generated files count also in a log that came late", () => {
  const output =
    "lint\t2026-01-02T03:04:05.1234567Z ##[error]'make docs' produced changes. Run it and commit.";
  expect(keysOf([call({ action: "wait", subject: "7", output })], "reported-failure")).toEqual(["generated"]);
});

it("SourceKit's set-up names the project that the session built", () => {
  const build = run("xcodebuild -project Shop.xcodeproj -scheme Shop build");
  const steps = [GO, edit("Cart.swift"), build, reply("The SourceKit errors are spurious.")];
  expect(advise("explained-away", steps).action).toContain("config -project Shop.xcodeproj -scheme Shop");
});

it("a plugin's hook is switched off with its plugin", () => {
  const block = "PreToolUse:Bash hook error: [sh ${CLAUDE_PLUGIN_ROOT}/hooks/warn.sh]: Mind the risks.";
  expect(advise("hook-block", [GO, fail("make", block), run("make")]).action).toContain("enabledPlugins");
});
