import { describe, expect, it } from "vitest";
import { examine } from "@/lib/detectors";
import type { ToolEvent } from "@/lib/logs/transcript/events";
import {
  call,
  fail,
  miss,
  RATES,
  run,
  say,
  type Scripted,
  session,
  thread,
} from "../support/scripted-session";
import { advise, adviseOn, detect } from "./detect";

const FAILURE = "recurring-failure";
const REFUSED = fail("shipit plan --wide", "unknown flag: --wide");
const SKILL = call({ action: "skill", subject: "ship" });
const SLASH: Scripted = { event: { kind: "prompt", origin: "command", text: "/ship", command: "ship" } };

describe("where a failure arose", () => {
  it.each([
    ["a skill", [say("Go"), SKILL, REFUSED], "ship"],
    ["a slash command", [SLASH, REFUSED], "ship"],
    ["a skill whose file was read", [run("cat .agents/skills/ship/SKILL.md"), REFUSED], "ship"],
    ["no skill that is being written", [run("cat src/ship/SKILL.md"), REFUSED], undefined],
    ["no skill of an earlier turn", [SKILL, say("Now the cart"), REFUSED], undefined],
    ["no skill that came later", [say("Go"), REFUSED, SKILL], undefined],
  ])("names %s", (_, steps, during) => {
    expect(detect(FAILURE, steps)[0]!.detail.during).toBe(during);
  });

  it("names the subagent, and the command that started it", () => {
    const child = thread([miss("src/cart.ts")], { sourceId: "child", firstNumber: 3 });
    const steps = [SLASH, call({ action: "agent", subject: "Explore", childThread: "child" })];
    const [finding] = detect("wrong-path", steps, { subagents: [child] });
    expect(finding!.detail).toMatchObject({ during: "ship", inSubagent: "Explore" });
  });

  it("puts a line about a subagent's failure into its brief", () => {
    const subagents = [thread([REFUSED], { sourceId: "child", firstNumber: 2 })];
    const steps = [call({ action: "agent", subject: "Explore", childThread: "child" })];
    const { rule, action } = advise(FAILURE, steps, { subagents });
    expect(rule).toContain("brief of any subagent");
    expect(action).toContain(rule);
    expect(advise(FAILURE, [REFUSED]).rule).not.toContain("subagent");
  });

  it("is told where two thirds of the sessions share it", () => {
    const usual = adviseOn(FAILURE, [[SKILL, REFUSED], [SLASH, REFUSED], [REFUSED]]);
    expect(usual.detail.during).toBe("ship");
    expect(usual.impact).toContain("mostly happened while the skill or command `ship` was running");
    expect(adviseOn(FAILURE, [[SKILL, REFUSED], [REFUSED]]).detail.during).toBeUndefined();
  });
});

describe("what a failure wastes", () => {
  const ONE_MORE_REQUEST = 400_000 * RATES.cacheRead + 50 * RATES.output;
  const REWRITING = { ...REFUSED, usage: { cacheRead: 0, cacheWrite5m: 400_000 } };

  it("leaves out a rewrite of the cache", () => {
    expect(detect(FAILURE, [REWRITING])[0]!.waste.nanos).toBe(ONE_MORE_REQUEST);
  });

  it("leaves out the other calls of its request", () => {
    const transcript = session([REWRITING, run("git status")]);
    const [first, second] = transcript.main.events as ToolEvent[];
    second!.requestKey = first!.requestKey;
    const finding = examine(transcript).findings.find(({ detector }) => detector === FAILURE);
    expect(finding!.waste.nanos).toBe(ONE_MORE_REQUEST / 2);
  });
});
