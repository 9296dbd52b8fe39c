import { describe, expect, it } from "vitest";
import { call, read, reply, say } from "../support/scripted-session";
import { adviseOn, detect } from "./detect";

const REQUEST = "repeated-request";

describe("the questions of a skill", () => {
  const SKILL = call({ action: "skill", subject: "ship" });
  const form = (answers: Record<string, string>) => {
    const questions = Object.keys(answers).map((header) => ({ header, question: `${header} this time?` }));
    const given = questions.map(({ header, question }) => `"${question}"="${answers[header]}"`);
    return call({
      action: "other",
      name: "AskUserQuestion",
      subject: "",
      input: JSON.stringify({ questions }),
      output: `User has answered your questions: ${given.join(", ")}. You can now continue.`,
    });
  };
  const runs = (...forms: Record<string, string>[]) => forms.map((answers) => [SKILL, form(answers)]);

  it("get a default where the answer is mostly the same, however it is worded", () => {
    const { seen, title } = adviseOn(
      REQUEST,
      runs(
        { Tests: "Yes (Recommended)" },
        { Tests: "B: Yes, all of them" },
        { Tests: "No" },
        { Tests: "yes" },
      ),
    );
    expect(seen).toBe("`ship` asked “Tests”, and the answer was mostly “yes”");
    expect(title).toBe("Give `ship` a default for its question “Tests”");
  });

  it("are each quoted with their own answer", () => {
    const findings = detect(REQUEST, [SKILL, form({ Branch: "cart", Tests: "No" })]);
    expect(findings.map(({ evidence }) => evidence[0]!.quote)).toEqual([
      'Branch this time?"="cart',
      'Tests this time?"="No',
    ]);
  });

  it("are left alone where the answers differ", () => {
    const answers = ["Yes", "No", "Yes", "No", "Yes"].map((Tests) => ({ Tests }));
    expect(adviseOn(REQUEST, runs(...answers))).toBeNull();
  });

  it("do not include the agent's own", () => {
    expect(detect(REQUEST, [form({ Tests: "Yes" })])).toEqual([]);
  });
});

describe("documents that have fallen behind", () => {
  const found = (text: string, ...steps: Parameters<typeof detect>[1]) =>
    detect(REQUEST, [say(text), ...steps, reply()]).filter(({ detail }) => detail.step === "update-the-docs");

  it("count as a task of their own, with the files that it is given", () => {
    const [finding] = found("Check whether the docs are stale. See @docs/till.md", read("docs/till.md"));
    expect(finding).toMatchObject({ detail: { files: ["docs/till.md"] }, waste: { turns: 1 } });
  });

  it.each([
    ["the agent looks at none", "Check whether the docs are stale", "src/till.ts"],
    ["they are plans", "Audit the plans for stale docs", "docs/till.md"],
    ["nothing says that they have", "Update the docs with a logo", "docs/till.md"],
  ])("do not count where %s", (_, text, file) => {
    expect(found(text, read(file))).toEqual([]);
  });
});

it("a prompt that sends the agent to a skill's file needs no command", () => {
  const text = "Reconcile the ledger batch against vendor invoices";
  expect(detect(REQUEST, [say(text)])).toHaveLength(1);
  expect(detect(REQUEST, [say(`${text}, following .claude/skills/ledger/SKILL.md`)])).toEqual([]);
});
