import { describe, expect, it } from "vitest";
import { detectorById } from "@/lib/detectors";
import type { FindingDetail } from "@/lib/detectors/finding";
import {
  call,
  edit,
  read,
  reply,
  run,
  say,
  type Scripted,
  type SessionOptions,
  thread,
} from "../support/scripted-session";
import { detect } from "./detect";

const REQUEST = "repeated-request";
const CORRECTION = "repeated-correction";
const REPORTED = "reported-failure";
const WORKED = [say("Go"), edit("src/cart.ts"), reply()];
const keys = (id: string, steps: Scripted[], options?: SessionOptions) =>
  detect(id, steps, options).map(({ signature }) => signature.slice(id.length + 1));
const stepsIn = (steps: Scripted[], options?: SessionOptions) =>
  detect(REQUEST, steps, options).flatMap(({ detail }) => detail.step ?? []);
const wordingOf = (details: FindingDetail[]) =>
  detectorById(REQUEST)!.advise({
    details,
    occurrences: details.length,
    source: "claude-code",
    instructionFile: "CLAUDE.md",
    usualCheck: null,
  })!;
const detailsOf = (texts: string[], before: Scripted[] = []) =>
  texts.map((text) => detect(REQUEST, [...before, say(text)])[0]!.detail);

describe("a request for a step", () => {
  it.each([
    ["Update the docs", edit("docs/coupons.md"), "update-the-docs"],
    ["Do we need to add tests?", edit("src/cart.test.ts"), "add-tests"],
    ["Try it in the browser", run("npm run dev"), "try-it-for-real"],
    ["Run the linter", run("npm run lint"), "run-the-checks"],
    ["Put it on a new branch", run("git switch -c coupons"), "work-on-a-branch"],
    ["You forgot to push", run("git push"), "push-the-work"],
    ["Go through the new reviews by greptile", run("gh pr view 4 --comments"), "address-review-feedback"],
    ["按照模板提交pr", run("gh pr create --fill"), "use-the-template"],
  ])("counts only if the agent then takes it: %s", (text, deed, step) => {
    expect(stepsIn([...WORKED, say(text), deed, reply()])).toEqual([step]);
    expect(stepsIn([...WORKED, say(text), edit("src/cart.ts"), reply()])).toEqual([]);
  });

  it("does not count if the agent had taken it", () => {
    const asked = [reply(), say("Add tests"), edit("src/cart.test.ts"), reply()];
    expect(stepsIn([say("Go"), edit("src/cart.test.ts"), edit("src/cart.ts"), ...asked])).toEqual([]);
    expect(stepsIn([say("Start"), edit("src/cart.test.ts"), reply(), ...WORKED, ...asked])).toEqual([
      "add-tests",
    ]);
  });

  it("that checks up on the agent needs only the step to be missing", () => {
    const asked = [say("Did you push?"), reply("No.")];
    expect(stepsIn([...WORKED, ...asked])).toEqual(["push-the-work"]);
    expect(stepsIn([...WORKED, run("git push"), reply(), ...asked])).toEqual([]);
  });

  it("is borne out by a subagent's work, or taken at its word where that is not logged", () => {
    const steps = [
      ...WORKED,
      say("Add tests"),
      call({ action: "agent", subject: "coder", childThread: "sub" }),
      reply(),
    ];
    const editing = (file: string) => ({
      subagents: [thread([edit(file)], { sourceId: "sub", firstNumber: 7 })],
    });
    expect(stepsIn(steps, editing("src/cart.test.ts"))).toEqual(["add-tests"]);
    expect(stepsIn(steps, editing("src/cart.ts"))).toEqual([]);
    expect(stepsIn(steps)).toEqual(["add-tests"]);
  });

  it("at the end of the log counts as an order, but not as a question", () => {
    expect(stepsIn([...WORKED, say("Add tests")])).toEqual(["add-tests"]);
    expect(stepsIn([...WORKED, say("Should we add tests?")])).toEqual([]);
  });

  it.each(["How do I run the e2e suite", "I ran a smoke test", "Rename test-e2e to test:e2e"])(
    "is not “%s”",
    (text) => expect(stepsIn([...WORKED, say(text), run("npm run test:e2e"), reply()])).toEqual([]),
  );

  it("that comes with the go-ahead wastes no turn", () => {
    const steps = [...WORKED, say("Use a new branch"), run("git switch -c cart"), reply()];
    expect(detect(REQUEST, steps)).toMatchObject([{ waste: { turns: 0 } }]);
  });

  it("gets no second step on one session's word", () => {
    const details = detailsOf(
      ["Did you push? Update the ticket too.", "Did you push?", "Have you pushed?"],
      WORKED,
    );
    expect(wordingOf(details).rule).not.toContain("ticket");
  });
});

describe("a yes to the agent's own proposal", () => {
  const after = (said: string, text: string) => [say("Go"), edit("src/cart.ts"), reply(said), say(text)];

  it("is no reminder", () => {
    expect(stepsIn(after("Shall I update the changelog?", "Update the changelog"))).toEqual([]);
    expect(stepsIn(after("Shall I go on?", "Update the changelog"))).toEqual(["update-the-changelog"]);
  });

  it("is no preference, in whatever words the agent put it", () => {
    const talk = (said: string) => [
      ...WORKED,
      say("Is it needed?"),
      reply(said),
      say("Remove the legacy fallback"),
    ];
    expect(keys(CORRECTION, talk("The fallback is legacy. Best to remove it."))).toEqual([]);
    expect(keys(CORRECTION, talk("It keeps old carts working."))).toEqual(["no-backward-compatibility"]);
  });

  it("is no correction, but its opposite is one", () => {
    const order = "Never store prices as floats";
    expect(keys(CORRECTION, after("I suggest that we never store prices as floats.", order))).toEqual([]);
    expect(keys(CORRECTION, after("I suggest that we store prices as floats.", order))).toHaveLength(1);
  });
});

it("a prompt that a button sends is neither a request nor a report", () => {
  const steps = [
    ...WORKED,
    run("git push"),
    reply(),
    say("Fix the failing CI actions. I've attached the failure logs."),
  ];
  expect([...keys(REQUEST, steps), ...keys(REPORTED, steps)]).toEqual([]);
});

describe("a reported failure", () => {
  it("counts only where the agent treats it as one", () => {
    const report = [...WORKED, say("The build failed")];
    expect(keys(REPORTED, [...report, run("npm run build"), reply()])).toEqual(["build"]);
    expect(keys(REPORTED, [...report, run("gh run view 7"), reply()])).toEqual(["ci"]);
    expect(keys(REPORTED, [...report, reply("That is the shop's own build.")])).toEqual([]);
  });

  it("is not a question about what would fail", () => {
    expect(keys(REPORTED, [...WORKED, say("Shouldn't the tests be failing?"), edit("src/cart.ts")])).toEqual(
      [],
    );
  });

  it("is known by a linter's pasted output", () => {
    expect(keys(REPORTED, [...WORKED, say("src/cart.ts\n  3:7  error  'sum' is never used")])).toEqual([
      "lint",
    ]);
  });

  it("is never quoted as a bare word", () => {
    const [finding] = detect(REPORTED, [...WORKED, say("test rounds_up ... FAILED")]);
    expect(finding!.evidence[0]!.quote).toBe("test rounds_up ... FAILED");
    expect(keys(REPORTED, [...WORKED, say("FAILED")])).toEqual([]);
  });

  it("of a fix needs the agent to change the code again", () => {
    const report = [...WORKED, say("The total is still not correct")];
    expect(keys(REPORTED, [...report, edit("src/cart.ts"), reply()])).toEqual(["not-fixed"]);
    expect(keys(REPORTED, [...report, read("src/cart.ts"), reply("Reload the page.")])).toEqual([]);
  });
});

it("a review comment is quoted from the start of its sentence", () => {
  const fetched = run("gh pr view 4 --comments", "Looks fine. The sum in cart.ts has an unused parameter");
  const [finding] = detect("review-comments", [...WORKED, fetched, edit("src/cart.ts")]);
  expect(finding!.evidence[0]!.quote).toBe("The sum in cart.ts has an unused parameter");
});

describe("much the same request", () => {
  const groups = (...texts: string[]) =>
    detectorById(REQUEST)!.cluster!(texts.map((text) => keys(REQUEST, [say(text)])[0]!));

  it("is not one that only shares some words", () => {
    expect(groups("Audit the coupon ledger", "Audit the coupon ledger totals")).toHaveLength(1);
    expect(
      groups("Audit the coupon ledger", "Delete old coupon ledger exports, skip the audit"),
    ).toHaveLength(2);
  });

  it("is titled by what all of them say", () => {
    const texts = ["cart", "till", "menu"].map((page) => `Audit the ${page} page for colour contrast`);
    expect(wordingOf(detailsOf(texts)).title).toBe(
      "Make a command of “Audit the … page for colour contrast”",
    );
  });

  it("is any few words that open a session with a link to a report", () => {
    const link = "https://git.test/o/r/issues/4";
    expect(groups(`Is this a duplicate? ${link}`, `Fix ${link}`)).toEqual([
      ["investigate-a-linked-issue", "fix-a-linked-issue"],
    ]);
    expect(keys(REQUEST, [...WORKED, say(`Mention ${link}`)])).not.toContain("investigate-a-linked-issue");
  });

  it("names a way of working also after another one", () => {
    expect(keys(REQUEST, [say("Use the staging mirror and strict rounding")])).toContain("with-strict-round");
  });
});

it("pasted orders that a command already gives need no second command", () => {
  const orders = "- Use the ledger tool for sums\n- Keep every receipt total exact";
  const steps: Scripted[] = [
    call({ action: "skill", subject: "audit" }),
    { event: { kind: "notice", topic: "injected", text: `# Audit\n${orders}` } },
    say(`Go\n\n${orders}`),
  ];
  const { detail } = detect(REQUEST, steps).find((finding) => finding.detail.lines)!;
  expect(wordingOf([detail])).toMatchObject({
    title: "Start tasks with `/audit` instead of pasting its orders",
    fixOwner: "person",
  });
});
