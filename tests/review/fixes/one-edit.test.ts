import { beforeEach, describe, expect, it } from "vitest";
import { CLEAN, seed, seedMany } from "@/tests/advice/reports/seed";
import { edit, fail, reply, run, say } from "@/tests/support/scripted-session";
import { commit, context, firstItem, freshCheckout, itemFor } from "./checkout";

beforeEach(freshCheckout);

const REQUEST = "repeated-request";
const CORRECTION = "repeated-correction";
const WORKED = [say("Go"), edit("src/cart.ts"), reply()];

describe("a CLAUDE.md that only points to AGENTS.md", () => {
  const POINTER = "See [AGENTS.md](./AGENTS.md) for the rules.\n";
  const IMPORT = "See @AGENTS.md for the rules.\n";

  it("is one item, however many problems it causes", async () => {
    const rules = "- Always use the PR template.\n- Update the changelog with each change.\n";
    commit({ "CLAUDE.md": POINTER, "AGENTS.md": rules });
    const steps = [
      ...WORKED,
      say("Update the changelog"),
      edit("CHANGELOG.md"),
      reply(),
      say("Open it using the PR template"),
    ];
    const { item, all, texts } = await itemFor(REQUEST, steps);
    expect(all.filter(({ detail }) => detail.replacement)).toEqual([item]);
    expect(item.why).toMatch(/changelog/);
    expect(item.why).toMatch(/template/);
    expect(texts).toEqual({ "CLAUDE.md": IMPORT });
  });

  it("gets the import, and AGENTS.md the new line", async () => {
    commit({ "CLAUDE.md": POINTER, "AGENTS.md": "- Round down.\n" });
    const { texts } = await itemFor(REQUEST, [...WORKED, say("Run a code review")]);
    expect(texts).toEqual({ "CLAUDE.md": IMPORT, "AGENTS.md": expect.stringContaining("code review") });
  });
});

describe("a preference", () => {
  const REMARKS = ["No need for backwards compatibility", "Drop the legacy fallback", "不需要兼容"];
  const seedRemarks = async () => {
    for (const text of REMARKS) await seed(context.db, [...WORKED, say(text)]);
  };

  it("is one item in three wordings", async () => {
    commit({ "CLAUDE.md": "- Round down.\n" });
    await seedRemarks();
    const { item, texts } = await firstItem(CORRECTION);
    expect(item).toMatchObject({ sessionCount: 3, setAside: null });
    expect(texts["CLAUDE.md"]).toContain("backward compatibility");
  });

  it("is not drafted against the instructions", async () => {
    commit({ "CLAUDE.md": "- Preserve backward compatibility.\n" });
    await seedRemarks();
    const { item, manual } = await firstItem(CORRECTION);
    expect(item.action).toMatch(/^Keep line 1 of CLAUDE.md/);
    expect(manual).toContain("exception");
  });

  it("adds a person's own rule to the project's line", async () => {
    commit({ "CLAUDE.md": "- Keep the API non-breaking unless a field is unreleased.\n" });
    await seedRemarks();
    const own = "Anything in a beta can be hard deprecated";
    await seed(context.db, [...WORKED, say(REMARKS[0]!), reply(), say(`${own}, maybe note that.`)]);
    expect((await firstItem(CORRECTION)).item.action).toBe(
      `Keep line 1 of CLAUDE.md, and add to it the rule that a person gave: “${own}”.`,
    );
  });
});

it("a command that the project has is not asked for again", async () => {
  commit({ ".claude/commands/release.md": "Tag it.\n" });
  expect((await itemFor(REQUEST, [say("Cut a new release")])).item.setAside).toBe("covered");
});

it("a cure that names one person's folder is not offered", async () => {
  commit({});
  const { item, texts } = await itemFor("recurring-failure", [
    fail("pytest", "ModuleNotFoundError: No module named 'till'"),
    run("PYTHONPATH=~/work/till pytest", "3 passed"),
  ]);
  expect(item.action).not.toContain("~/work");
  expect(texts).toEqual({});
});

it("nor is one that runs a single test", async () => {
  commit({});
  const { item } = await itemFor("recurring-failure", [
    fail("cargo test", "error: unexpected argument 'rounds_up' found"),
    run("cargo test rounds_down", "test result: ok. 1 passed"),
  ]);
  expect(item.action).not.toContain("rounds_down");
});

it("work that was only built is uncertain, also where other sessions run tests", async () => {
  commit({});
  await seedMany(context.db, 4, [edit("src/cart.ts"), run("npm test"), reply()]);
  const { item, texts } = await itemFor("unchecked-edits", [
    edit("src/cart.ts"),
    run("npm run build"),
    reply(),
  ]);
  expect(item.why).toContain("4 other sessions");
  expect(item.action).toContain("run the tests that cover them (`npm test`)");
  expect([item.setAside, texts]).toEqual(["uncertain", {}]);
});

it("a cheap slip of two sessions takes no place, even a spare one", async () => {
  commit({});
  const steps = [fail("tillctl sync --fast", "Error: unknown flag: --fast"), run("tillctl sync")];
  await seedMany(context.db, 9, CLEAN);
  await seed(context.db, steps);
  await seedMany(context.db, 9, CLEAN);
  await seed(context.db, steps);
  expect((await firstItem("recurring-failure")).item).toMatchObject({ sessionCount: 2, setAside: "rare" });
});
