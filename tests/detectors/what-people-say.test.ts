import { describe, expect, it } from "vitest";
import { asRule } from "@/lib/detectors/text/as-rule";
import { followUpsIn } from "@/lib/detectors/text/follow-ups";
import { preferencesIn } from "@/lib/detectors/text/preferences";
import { call, edit, interrupt, reply, run, say, type Scripted } from "../support/scripted-session";
import { advise, detect } from "./detect";

const WORKED = [say("Go"), edit("src/cart.tsx"), reply()];
const keys = (id: string, steps: Scripted[]) =>
  detect(id, steps).map(({ signature }) => signature.slice(id.length + 1));

describe("a preference is known in any wording", () => {
  const idsIn = (text: string) => preferencesIn(text).map(({ preference }) => preference.id);

  it.each(["commit it without you as coauthor", "haz el commit sin ti como co-autor"])("hears %s", (text) =>
    expect(idsIn(text)).toEqual(["no-attribution"]),
  );

  it.each([
    ["Please don't check in the design docs", "keep-plans-out-of-git"],
    ["Nobody uses it, so forget about backwards compatibility", "no-backward-compatibility"],
    ["That feels way overengineered", "keep-it-simple"],
    ["Remove the obvious comments", "fewer-comments"],
    ["Don't change anything yet", "discuss-first"],
    ["先不要改代码", "discuss-first"],
    ["I didn't ask you to refactor the till", "stay-in-scope"],
    ["Don't push until I have looked", "commit-when-asked"],
    ["Drop the co-authored-by trailer", "no-attribution"],
    ["That's a hack", "fix-the-cause"],
    ["We already have a rounding helper", "reuse-what-exists"],
  ])("%s", (text, id) => expect(idsIn(text)).toEqual([id]));

  it.each([
    "Is this overkill?",
    "Make sure there are no backward compatibility issues",
    "Don't add comments to the PR",
    "Don't push until the tests pass",
    "Don't commit the plan yet",
    "Don't forget the co-authored-by trailer",
  ])("but not in “%s”", (text) => expect(idsIn(text)).toEqual([]));

  it("and a complaint needs work to be about", () => {
    const complaint = say("The till is too complicated");
    expect(keys("repeated-correction", [complaint])).toEqual([]);
    expect(keys("repeated-correction", [...WORKED, complaint])).toEqual(["keep-it-simple"]);
  });

  it("and its quote holds the point of a long sentence", () => {
    const text = `${"the totals and ".repeat(16)}the coupons are too complicated`;
    const [finding] = detect("repeated-correction", [...WORKED, say(text)]);
    expect(finding!.evidence[0]!.quote).toContain("too complicated");
  });
});

describe("usual steps", () => {
  const idsIn = (text: string) => followUpsIn(text).map(({ followUp }) => followUp.id);

  it.each([
    ["Kick off a code review", ["review-the-change"]],
    ["Open it with the PR template", ["use-the-template"]],
    ["Look at coderabbit's review", ["address-review-feedback"]],
    ["Resolve the merge conflicts", ["resolve-conflicts"]],
    ["Let's cut a patch release", ["make-a-release"]],
    ["Restart the dev server", ["restart-the-app"]],
    ["Bump the version of eslint", []],
    ["Create a release build", []],
    ["Confirm the till still works", ["try-it-for-real"]],
    ["Do not manually edit the prices", []],
    ["I tested it manually", []],
    ["I asked the bot for another review", []],
    ["Add a test user to the seed", []],
    ["When done, checkout latest main", ["clean-up-branches"]],
  ])("%s", (text, ids) => expect(idsIn(text)).toEqual(ids));

  it("asking for the tests counts only if the agent had not run them", () => {
    const asked = say("Run the tests");
    expect(keys("repeated-request", [...WORKED, asked])).toEqual(["run-the-checks"]);
    expect(keys("repeated-request", [...WORKED, run("npm test"), reply(), asked])).toEqual([]);
  });

  it("“continue” counts only where the agent had stopped by itself", () => {
    expect(keys("repeated-request", [...WORKED, say("continue")])).toEqual(["keep-going"]);
    expect(keys("repeated-request", [...WORKED, interrupt, say("continue")])).toEqual([]);
    expect(keys("repeated-request", [...WORKED, reply("You hit your limit"), say("continue")])).toEqual([]);
  });

  it("a way of working is known by its name, whatever the task", () => {
    expect(keys("repeated-request", [say("Load the coupons using the staging mirror")])).toContain(
      "with-stag-mirror",
    );
    expect(keys("repeated-request", [say("Why do we use staging mirrors?")])).not.toContain(
      "with-stag-mirror",
    );
  });

  it("a turn is spent on handing over only if it asks for nothing else", () => {
    expect(keys("repeated-request", [...WORKED, say("ok, commit and push it")])).toEqual(["hand-over"]);
    expect(keys("repeated-request", [...WORKED, say("commit only the styles")])).not.toContain("hand-over");
    expect(keys("repeated-request", [say("commit")])).toEqual([]);
  });
});

describe("what a person finds on trying the work", () => {
  const REPORTED = "reported-failure";

  it("a fix that did not hold", () => {
    const report = say("The total still doesn't show");
    expect(keys(REPORTED, [...WORKED, report])).toEqual(["not-fixed"]);
    expect(keys(REPORTED, [say("Why?"), reply(), report])).toEqual([]);
  });

  it.each(["That made no difference", "你剛剛改完，折扣就不見了", "按下去還是會跳兩次"])(
    "a fault in “%s”",
    (text) => expect(keys(REPORTED, [...WORKED, say(text)])).toEqual(["not-fixed"]),
  );

  it("is answered with what ended the reports, or else with a test", () => {
    const reported = [...WORKED, say("The cart is still too slow")];
    const logging = edit("src/cart.tsx", {
      edits: [{ path: "src/cart.tsx", diff: "+console.log(sum)" }] as never,
    });
    const captured = [...reported, logging, reply(), say("see logs/cart.txt"), edit("src/cart.tsx"), reply()];
    expect(advise(REPORTED, captured).rule).toMatch(/^When a second fix has not worked, .* add logging/);
    expect(advise(REPORTED, [...reported, run("npm run bench")]).rule).toContain(
      "Run `npm run bench` before",
    );
    const unended = advise(REPORTED, [...captured, say("Still broken")]);
    expect(unended.rule).toBeUndefined();
    expect(unended.action).toContain("load test");
  });

  it.each(["The coupon field isn't showing", "I tried it and found two problems"])(
    "but not a first report: %s",
    (text) => expect(keys(REPORTED, [...WORKED, say(text), edit("src/cart.tsx")])).toEqual([]),
  );

  it("a session that opens with a fault that outlasted a fix, but not with a new one", () => {
    expect(keys(REPORTED, [say("The export still hangs"), edit("src/export.ts")])).toEqual(["not-fixed"]);
    expect(keys(REPORTED, [say("The export is broken"), edit("src/export.ts")])).toEqual([]);
  });

  it.each([
    "Is it still broken?",
    "Make sure it says so if the till is broken",
    "The cart doesn't load twice\n\nLow Severity",
    "I don't see the point of that",
    "Do not render the coupon twice",
  ])("no fault in “%s”", (text) =>
    expect(keys(REPORTED, [...WORKED, say(text), edit("src/cart.tsx")])).toEqual([]),
  );

  it("the check that failed, whatever else is named like one", () => {
    expect(keys(REPORTED, [...WORKED, say("--- FAIL: TestE2E_Checkout (2s)")])).toEqual(["e2e"]);
    expect(keys(REPORTED, [...WORKED, say("Error: acme/test-shop has no such key")])).toEqual([]);
  });

  it("a screenshot that leads to more edits, unless the agent had looked", () => {
    const after = [reply(), say("The button is cut off\n[image]"), edit("src/cart.tsx")];
    const look = call({ action: "mcp", name: "mcp__playwright__browser_snapshot", subject: "" });
    expect(keys(REPORTED, [say("Go"), edit("src/cart.tsx"), ...after])).toEqual(["screenshot"]);
    expect(keys(REPORTED, [say("Go"), edit("src/cart.tsx"), look, ...after])).toEqual([]);
  });

  it("CI on its own push, but not on other pull requests", () => {
    const talk = [say("Now tell me how the coupons of other shops are rounded"), reply()];
    const pushed = [...WORKED, run("git push"), reply(), ...talk];
    expect(keys(REPORTED, [...pushed, say("fix CI")])).toEqual(["ci"]);
    expect(keys(REPORTED, [...pushed, say("fix CI on the dependabot branches")])).toEqual([]);
  });
});

it.each(["don't touch that", "no reply needed, let's just fix it", "don't deploy yet", "never mind #12"])(
  "“%s” holds for its moment, and is no rule",
  (text) => expect(asRule(text)).toBeUndefined(),
);

it.each([
  ["Can you review the changes in this branch?", ["review-a-branch"]],
  ["review PR 31 for me", ["review-a-branch"]],
  ["review the PR description", []],
  ["Since we updated the docs, the menu has grown", []],
])("“%s” asks for %j", (text, ids) =>
  expect(followUpsIn(text).map(({ followUp }) => followUp.id)).toEqual(ids),
);

it("quotes a short prompt whole, and does not end a sentence at an abbreviation", () => {
  const text = "That feels overengineered. Only the second half, though.";
  expect(detect("repeated-correction", [...WORKED, say(text)])[0]!.evidence[0]!.quote).toBe(text);
  expect(followUpsIn("Add tests, e.g. for coupons")[0]!.sentence).toBe("Add tests, e.g. for coupons");
});
