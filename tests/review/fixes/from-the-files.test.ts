import { beforeEach, describe, expect, it } from "vitest";
import { readAgentTexts } from "@/lib/advice/checkout/agent-texts";
import type { Item } from "@/lib/advice/reports/types";
import type { RuledSession } from "@/lib/advice/rules/draft";
import { longFileItems } from "@/lib/advice/rules/long-file";
import { unloadedFileItems } from "@/lib/advice/rules/unloaded-file";
import { withoutDisputed } from "@/lib/advice/rules/without-disputed";
import { withoutTraced } from "@/lib/advice/rules/without-traced";
import { checkoutFolder, commit, freshCheckout } from "./checkout";
import { item, planOf, textsOf } from "./workspace";

const sessionsOf = (...sources: string[]): RuledSession[] =>
  sources.map((source, index) => ({
    ...{ id: `s${index}`, witnessId: `s${index}`, ownerId: "ada", source },
    ...{ title: null, startedAt: new Date(0), counts: {}, files: [] },
  }));
const CLAUDES = sessionsOf("claude-code", "claude-code", "codex");

function checkoutOf(files: Record<string, string>) {
  commit(files);
  return readAgentTexts(checkoutFolder());
}

describe("an AGENTS.md that Claude Code does not load", () => {
  beforeEach(freshCheckout);
  const OWN = "# Shop\n\n## Layout\n\n- The till is in the back.\n- Prices are whole cents.\n";
  const FORMAT = "- Always format with `tidyfmt`.\n";

  it("is imported, and a rule that CLAUDE.md lacks is quoted", async () => {
    const files = { "CLAUDE.md": OWN, "AGENTS.md": `# Agents\n\n${FORMAT}` };
    const found = unloadedFileItems(checkoutOf(files), CLAUDES);
    expect(found).toMatchObject([{ sessionCount: 2, why: expect.stringContaining("`tidyfmt`") }]);
    const texts = await textsOf(item("stale-rule", found[0]!.detail), files);
    expect(texts).toEqual({ "CLAUDE.md": OWN.replace("## Layout", "@AGENTS.md\n\n## Layout") });
    expect(unloadedFileItems(checkoutOf(texts), CLAUDES)).toEqual([]);
    const traced = item("recurring-failure", { replacement: "See @AGENTS.md" }, null, { setAside: null });
    expect(withoutTraced(found, [traced])).toEqual([]);
  });

  it("gives only its missing rules where the files mostly repeat each other", async () => {
    const files = { "CLAUDE.md": OWN, "AGENTS.md": OWN + FORMAT };
    const [found] = unloadedFileItems(checkoutOf(files), CLAUDES);
    const texts = await textsOf(item("stale-rule", found!.detail), files);
    expect(texts["CLAUDE.md"]).toContain(`\n${FORMAT}`);
    expect(texts["CLAUDE.md"]).not.toContain("@AGENTS.md");
  });

  it("does not miss a rule whose names CLAUDE.md uses", () => {
    const shared = "- Always return cents from `priceOf()`; never call `roundUp` there.\n";
    const itemsBeside = (own: string) =>
      unloadedFileItems(checkoutOf({ "CLAUDE.md": OWN + own, "AGENTS.md": shared }), CLAUDES);
    expect(itemsBeside("- `priceOfAll` is slow.\n")).toHaveLength(1);
    expect(itemsBeside("- **`priceOf` gives raw amounts.**\n")).toEqual([]);
  });

  it.each([
    ["- **Do NOT run `make pack` (or `make audit`) unless asked.** It is slow.", "merge-files"],
    ["- Run `make audit` only when asked.", "merge-files"],
    ["- Never push without `make audit`.", "add-import"],
    ["- Use `make audit`, not `audit.sh`.", "add-import"],
  ])("beside “%s” leads to %s", (own, change) => {
    const files = {
      "CLAUDE.md": `${OWN}${own}\n`,
      "AGENTS.md": `${FORMAT}- Before PR: run \`make audit\`.\n`,
    };
    expect(unloadedFileItems(checkoutOf(files), CLAUDES)).toMatchObject([{ detail: { change } }]);
  });

  it("is no item where it adds nothing, or most sessions load it", () => {
    expect(unloadedFileItems(checkoutOf({ "CLAUDE.md": OWN, "AGENTS.md": OWN }), CLAUDES)).toEqual([]);
    const mixed = sessionsOf("claude-code", "claude-code", "codex", "codex");
    expect(unloadedFileItems(checkoutOf({ "AGENTS.md": FORMAT }), mixed)).toEqual([]);
  });
});

describe("a file that is far too long", () => {
  beforeEach(freshCheckout);
  const LAYOUT = `# Shop\n\n## Layout\n\n${"- The till keeps its prices in whole cents, as ever.\n".repeat(400)}\n`;
  const ENTRIES = "- Added a drawer to the till, and mended its bell.\n".repeat(80);
  const itemsOf = (files: Record<string, string>) => longFileItems(checkoutOf(files), CLAUDES);

  it("has its history named, with the safety rule that stays, and no draft", async () => {
    const files = { "CLAUDE.md": `${LAYOUT}## Recent changes\n- Never push to main.\n${ENTRIES}` };
    const [found] = await itemsOf(files);
    expect(found?.why).toContain("“Recent changes” (about 1,000 tokens) is a record of past work");
    expect(found?.why).toMatch(/^CLAUDE.md has about [\d,]+ tokens\. Every request carries /);
    expect(found?.action).toContain("safety rule on line 407");
    expect(await planOf(item("stale-rule", found!.detail), files)).toHaveProperty("manual");
  });

  it("has a list of commands named only while the repository lacks their tools", async () => {
    const commands = "cargo build --all\nkubectl get pods\nterraform plan\n".repeat(80);
    const [found] = await itemsOf({ "CLAUDE.md": `${LAYOUT}## Tools\n\`\`\`sh\n${commands}\`\`\`\n` });
    expect(found?.why).toContain("`cargo`, `kubectl` and `terraform`");
    expect(await itemsOf({ "engine/Cargo.toml": "" })).toEqual([]);
  });

  it("is no item for its length alone, nor for history in a short file", async () => {
    expect(await itemsOf({ "CLAUDE.md": `${LAYOUT}## Changelog\n${ENTRIES}` })).toEqual([]);
    expect(await itemsOf({ "CLAUDE.md": `# Shop\n\n## Recent changes\n${ENTRIES}` })).toEqual([]);
  });
});

describe("a line for a step", () => {
  const REQUEST = "repeated-request";

  it("adds only what the file does not say, and only once", async () => {
    const gate = "Cover the lines that you change before you push: the gate fails below 80%.";
    const rule = `Add or update a test with each fix or feature, in the same commit. ${gate}`;
    const subject = item(REQUEST, { step: "add-tests" }, rule);
    const own = "- Tests ship with the code that they cover.\n";
    const texts = await textsOf(subject, { "CLAUDE.md": own });
    expect(texts).toEqual({ "CLAUDE.md": `${own}- ${gate}\n` });
    expect(await planOf(subject, texts)).toHaveProperty("manual");
  });

  it("names no skill that people go on to refuse", () => {
    const said = (event: number, quote: string, sessions = ["a", "b"]): Partial<Item> => ({
      sessionCount: 2,
      evidence: sessions.map((sessionId) => ({ sessionId, event, eventKey: `k${event}`, quote })),
    });
    const rule = "Review it. Use the `audit` skill if you have it.";
    const request = item(REQUEST, { step: "review-the-change" }, rule, said(1, "Run a review of the branch"));
    const ruleBeside = (sessions: string[]) => {
      const refusal = item("repeated-correction", {}, null, said(9, "Do not post on the branch", sessions));
      return withoutDisputed([request, refusal])[0]?.rule;
    };
    expect([ruleBeside(["a", "b"]), ruleBeside(["c", "d"])]).toEqual(["Review it.", rule]);
  });

  it("orders no pull request while that is undecided", () => {
    const rule = "Branch first. When the work is done, open a pull request, and do not merge it.";
    const branch = item(REQUEST, { step: "work-on-a-branch" }, rule, { title: "Branch" });
    const undecided = item(REQUEST, { endings: ["open a pull request"] });
    expect(withoutDisputed([branch, undecided])[0]?.rule).toBe("Branch first.");
    expect(withoutDisputed([branch])[0]?.rule).toBe(rule);
  });
});
