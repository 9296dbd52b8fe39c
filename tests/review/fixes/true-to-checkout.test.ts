import { spawnSync } from "node:child_process";
import { beforeEach, describe, expect, it } from "vitest";
import { lineRequiring } from "@/lib/advice/checkout/find-lines";
import { generatedBlocks } from "@/lib/advice/checkout/generated-lines";
import { widerCommands } from "@/lib/advice/checkout/wider-commands";
import { withHeldInside } from "@/lib/advice/rules/with-held";
import { GUARD_PROGRAM } from "@/lib/agent-files/lint/guard-files";
import { referencesIn } from "@/lib/repository/rules/text/references";
import { withRule } from "@/lib/review/fixes/append";
import { seedMany } from "@/tests/advice/reports/seed";
import { call, edit, fail, reply, ROOT, run, say, times } from "@/tests/support/scripted-session";
import { tempDir, writeFiles } from "@/tests/support/temp";
import { commitAll } from "../inbox/logs";
import { commit, context, firstItem, freshCheckout, itemFor } from "./checkout";
import { item, planOf, textsOf } from "./workspace";

const REQUEST = "repeated-request";
const FAILURE = "recurring-failure";
const WORKED = [say("Go"), edit("src/cart.ts"), reply()];
const GATE = "Before every commit, run:\n\n```sh\nmake fmt  # Layout\nmake lint\n```";

const inRepository = (files: Record<string, string>) =>
  [files, ["claude-code"], commitAll(writeFiles(tempDir("repo"), files))] as [typeof files, string[], string];

describe("what an item says of the checkout", () => {
  beforeEach(freshCheckout);
  const DOCS = [...WORKED, say("Update the docs"), edit("docs/till.md")];

  it("takes a line about one document for no rule about another", async () => {
    const line = "- Update this CLAUDE.md when you add a till, to keep documentation current\n";
    commit({ "CLAUDE.md": line, "docs/till.md": "" });
    const { item, texts } = await itemFor(REQUEST, DOCS);
    expect(item.why).not.toContain("CLAUDE.md");
    expect(texts["CLAUDE.md"]).toContain("update `docs/till.md`");
  });

  it("knows that a rule for the full suite covers the tests", () => {
    const files = [{ path: "CLAUDE.md", text: GATE.replace("make lint", "make lint\nmake test-all") }];
    expect(lineRequiring(files, "make test")).toMatchObject({ line: 6 });
    expect(lineRequiring(files, "make e2e")).toBeUndefined();
  });

  it("drafts no line for documents that the instructions ask for as a whole", async () => {
    const line = "- **Docs go in the same commit.** See `docs/layout.md` first.\n";
    commit({ "CLAUDE.md": line, "docs/till.md": "" });
    const { item, texts } = await itemFor(REQUEST, DOCS);
    expect([item.why, texts]).toEqual([expect.stringContaining("Line 1 of CLAUDE.md"), {}]);
  });

  it("takes a slow suite's command from the manifest", async () => {
    const scripts = { test: "vitest run", "test:e2e": "playwright test" };
    commit({ "CLAUDE.md": "# Shop\n", "package.json": JSON.stringify({ scripts }), "yarn.lock": "" });
    const steps = [...WORKED, say("The e2e tests are failing"), edit("src/cart.ts")];
    expect((await itemFor("reported-failure", steps)).texts["CLAUDE.md"]).toContain("`yarn run test:e2e`");
  });

  it("keeps a remembered ban open while the instructions order that program", async () => {
    commit({ "CLAUDE.md": "- Open pull requests with `stacker submit`.\n" });
    const memory = call({
      action: "edit",
      subject: "memory",
      path: "/home/dev/.claude/projects/shop/memory/tools.md",
      input: "Do not use stacker",
    });
    const steps = [...WORKED, say("Don't use stacker."), memory];
    const { item, texts } = await itemFor("repeated-correction", steps);
    expect(item.why).toMatch(/saved it to its memory.*But line 1 of CLAUDE.md says/);
    expect([item.setAside, texts]).toEqual([null, {}]);
    commit({ "CLAUDE.md": "- Never run `stacker submit` twice.\n" });
    expect((await firstItem("repeated-correction")).item.setAside).toBe("covered");
  });

  it("tells a missing variable once, though the agent also explains it away", async () => {
    commit({ "CLAUDE.md": "# Shop\n" });
    const excuse = reply("The only failure is pre-existing: that test needs TILL_URL.");
    const { item, all } = await itemFor(FAILURE, [
      ...WORKED,
      fail("npm test", "error: Missing TILL_URL"),
      excuse,
    ]);
    expect(item.title).toContain("provide `TILL_URL`");
    expect(all.map(({ detector }) => detector)).not.toContain("explained-away");
  });

  it("is unsure of a cure whose script has gone", async () => {
    commit({ "CLAUDE.md": "# Shop\n" });
    const steps = [fail("./till.rb db:seed", 'Unknown command "db:seed"'), run("./till.rb db_seed")];
    expect((await itemFor(FAILURE, steps)).item.setAside).toBe("uncertain");
    commit({ "till.rb": "", "CLAUDE.md": "# The shop\n" });
    expect((await firstItem(FAILURE)).item.setAside).toBeNull();
  });

  it("offers to trim an instruction file only if it is long", async () => {
    const steps = [
      say("Go"),
      reply("ok", { usage: { cacheRead: 0, cacheWrite5m: 45_000 } }),
      ...times(10, reply()),
    ];
    const skills = Object.fromEntries(
      Array.from({ length: 40 }, (_, n) => [
        `.claude/skills/s${n}/SKILL.md`,
        `---\nname: s${n}\ndescription: ${"Counts tills. ".repeat(50)}\n---\n`,
      ]),
    );
    commit({ "CLAUDE.md": "Prices are whole cents.\n".repeat(300), ...skills });
    expect((await itemFor("opening-context", steps)).item.title).not.toContain("CLAUDE.md");
    commit({ "CLAUDE.md": "Prices are whole cents.\n".repeat(2000) });
    expect((await firstItem("opening-context")).item.title).toContain("Trim `CLAUDE.md`");
  });

  it("knows which scripts include a check", () => {
    const scripts = {
      unit: "tap spec/unit",
      test: "tap spec/unit spec/tools && tsc",
      gate: "npm run unit && eslint",
      quick: "tap spec/unit --grep=fast",
      other: "tap spec/tools",
    };
    const folder = writeFiles(tempDir("repo"), { "package.json": JSON.stringify({ scripts }) });
    expect(widerCommands(folder, "npm run unit")).toEqual(["npm run test", "npm run gate"]);
  });

  it("drafts no line for a check that the usual ones include", async () => {
    const scripts = { "test:unit": "vitest run", test: "pnpm run test:unit && playwright test" };
    const own = "- Standard checks: `pnpm run lint && pnpm run test`.\n";
    commit({ "CLAUDE.md": own, "package.json": JSON.stringify({ scripts }) });
    const steps = [...WORKED, say("The tests are failing"), edit("src/cart.ts"), run("pnpm run test:unit")];
    const { item, texts } = await itemFor("reported-failure", steps);
    expect(item.detail).toMatchObject({ command: "pnpm run test:unit", heldBy: "CLAUDE.md" });
    expect(texts["CLAUDE.md"]).toBeUndefined();
    commit({ "CLAUDE.md": own.replace("Standard", "Required") }, "2026-06-01T12:00:00Z");
    expect(await firstItem("reported-failure")).toMatchObject({
      item: {
        setAside: "covered",
        why: expect.stringContaining("Line 1 of CLAUDE.md, which was added since"),
      },
      manual: expect.stringContaining("already says this"),
    });
  });

  const NO_PYTHON = [fail("python till.py", "zsh: command not found: python")];

  it("drafts no ban on a missing program that has no replacement", async () => {
    commit({ "CLAUDE.md": "# Shop\n" });
    const { texts, manual } = await itemFor(FAILURE, NO_PYTHON);
    expect([texts, manual]).toEqual([{}, expect.stringContaining("what works in its place")]);
  });

  it("only imports the file that gives a missing program's runner", async () => {
    commit({ "AGENTS.md": "To start a tool, use `poetry run ...`.\n" });
    expect((await itemFor(FAILURE, NO_PYTHON)).texts).toEqual({ "CLAUDE.md": "@AGENTS.md\n" });
  });

  it("does not forbid the marks that the instructions provide for", async () => {
    commit({ "CLAUDE.md": "- Where it is meant, add `//nolint:dupl` with a reason.\n" });
    const adding = (file: string, diff: string) =>
      edit(file, { edits: [{ path: `${ROOT}/${file}`, diff }] as never });
    const { item, texts } = await itemFor("bypassed-safeguard", [
      say("Go"),
      fail("golangci-lint run", "till.go:3:1: weak random number (gosec)"),
      adding("till.go", "+x() //nolint:gosec"),
    ]);
    expect([item.setAside, item.why, texts]).toEqual([
      "uncertain",
      expect.stringContaining("provides for"),
      {},
    ]);
  });

  it("offers no second command for reviews", async () => {
    commit({ ".claude/commands/reviewer.md": "Review the change.\n" });
    const { item, texts } = await itemFor(REQUEST, [say("Please review this branch")]);
    expect([item.setAside, texts]).toEqual(["covered", {}]);
  });

  it("names no file that the checkout lacks", async () => {
    commit({});
    const { item } = await itemFor(REQUEST, DOCS);
    expect(item.title + item.action).not.toContain("till.md");
  });

  it("takes a ban for the opposite of the step that it names", async () => {
    commit({ "CLAUDE.md": "- Do not update the changelog: the release does.\n" });
    const { item, manual } = await itemFor(REQUEST, [...WORKED, say("Update the changelog too")]);
    expect(item.action).toMatch(/^Decide whether line 1 of CLAUDE.md still holds/);
    expect(manual).toContain("opposite");
  });

  it("tells as one the items that an unloaded AGENTS.md answers", async () => {
    commit({ "AGENTS.md": "- Never commit to main.\n- Always update the changelog.\n" });
    await seedMany(context.db, 3, [
      ...WORKED,
      say("Use a feature branch"),
      run("git switch -c cart"),
      reply(),
      say("Update the changelog"),
    ]);
    const { all, texts } = await firstItem(REQUEST);
    expect(all).toMatchObject([{ why: expect.stringContaining("The same fix also answers") }]);
    expect(texts).toEqual({ "CLAUDE.md": "@AGENTS.md\n" });
  });

  it("tells an item inside the broken rule that would cure it", () => {
    const rule = item("broken-rule", { ruleFile: "CLAUDE.md", ruleText: "Lint first." }, null, {
      why: "Broken.",
    });
    const held = item(REQUEST, { heldBy: "CLAUDE.md", heldText: "- Lint first." }, null, {
      pattern: "Asked.",
    });
    expect(withHeldInside([held, rule])).toMatchObject([
      { why: "Broken. The same fix also answers this: Asked." },
    ]);
    expect(withHeldInside([held, { ...rule, setAside: "rare" }])).toHaveLength(2);
  });
});

describe("a drafted line", () => {
  beforeEach(freshCheckout);

  it("leaves a generated block alone", async () => {
    const block = "<!-- wrap v1 -->\n## Wrap\n\nAlways prefix commands with `wrap`.\n<!-- /wrap -->\n";
    commit({ "CLAUDE.md": `# Shop\n\n${block}` });
    const steps = [fail("wrap bun run test", "error: unrecognized subcommand 'bun'"), run("bun run test")];
    const { item, texts } = await itemFor(FAILURE, steps);
    expect(item.why).toContain("generated block `wrap`");
    expect(texts["CLAUDE.md"]?.split(block)[1]).toContain("run `bun` directly");
  });

  it("does not go into a generated file", async () => {
    commit({ "CLAUDE.md": "<!-- Generated by rulekit. -->\n# Shop\n" });
    expect((await itemFor(REQUEST, [...WORKED, say("Use a feature branch")])).manual).toContain(
      "A tool writes",
    );
  });

  it("keeps what the person said to do instead", async () => {
    commit({});
    const said = "Never round prices in the template. Use the formatter in money.ts. It looks odd otherwise.";
    const { texts } = await itemFor("repeated-correction", [...WORKED, say(said)]);
    expect(texts["CLAUDE.md"]).toBe("- Never round prices in the template. Use the formatter in money.ts.\n");
  });

  it("names the project's script for a check that refuses commits", async () => {
    const scripts = { "md:fix": "markdownlint --fix .", md: "markdownlint ." };
    commit({ "package.json": JSON.stringify({ scripts }), "pnpm-lock.yaml": "" });
    const { texts } = await itemFor(FAILURE, [fail("git commit -m Docs", "✖ markdownlint --fix:\nMD040")]);
    expect(texts["CLAUDE.md"]).toContain("run `pnpm run md` and");
  });
});

it.each([
  ["<!-- BEGIN KIT -->", "<!-- END KIT -->", "KIT"],
  ["<!-- kit:start -->", "<!-- kit:end -->", "kit"],
  ["<!-- KIT_START -->", "<!-- KIT_END -->", "KIT"],
  ["<!-- MANUAL ADDITIONS START -->", "<!-- MANUAL ADDITIONS END -->", undefined],
  ["<!-- a remark -->", "<!-- another -->", undefined],
])("knows whether %s opens a tool's block", (start, end, name) => {
  expect(generatedBlocks([start, "Text", end, "Own"]).slice(1)).toEqual([name, name, undefined]);
});

it("adds a rule before the marker of the block that follows its section", () => {
  const block = "\n<!-- BEGIN KIT -->\n## Kit\n<!-- END KIT -->\n";
  const notes = "# Shop\n\n## Notes for agents\n\n- One.\n";
  expect(withRule("AGENTS.md", notes + block, "Two.")).toBe(`${notes}- Two.\n${block}`);
});

describe("a stale reference", () => {
  it("is not one of several kinds of file on offer", () => {
    const namesIn = (text: string) => referencesIn(text).map(({ name }) => name);
    expect(namesIn("Pin versions in `deps.txt` with hashes, or `deps.json`.")).toEqual([]);
    expect(namesIn("Read `notes.md` and `docs/a.md`.")).toEqual(["notes.md", "docs/a.md"]);
  });

  it("stays where another runner has the task now", async () => {
    const stale = item("stale-rule", { ruleFile: "CLAUDE.md", references: ["npm run seed"] });
    const files = { "CLAUDE.md": "- Run `npm run seed` first.\n", justfile: "seed:\n  ./seed.sh\n" };
    expect(await planOf(stale, ...inRepository(files))).toHaveProperty("manual");
  });

  it("takes its description and its emptied heading along, and leaves rules", async () => {
    const stale = item("stale-rule", { ruleFile: "CLAUDE.md", references: ["ci/bot.yml"] });
    const mended = async (list: string) => {
      const text = `# Shop\n\n## Bot\n\n\`ci/bot.yml\` reviews changes\n${list}\n\n## Prices\n\nWhole cents.\n`;
      return (await textsOf(stale, ...inRepository({ "CLAUDE.md": text })))["CLAUDE.md"];
    };
    expect(await mended("- It starts on each push")).toBe("# Shop\n\n## Prices\n\nWhole cents.\n");
    expect(await mended("- Never push to main.")).toContain("## Bot\n\n- Never push to main.");
  });

  it("goes from every client's file, but not from a nested one", async () => {
    const text = "- Keep it short.\n- Run `make audit` weekly (not just on Fridays).\n";
    const names = ["CLAUDE.md", ".github/copilot-instructions.md", "web/AGENTS.md"];
    const stale = item("stale-rule", { ruleFile: "CLAUDE.md", references: ["make audit"] });
    expect(
      await textsOf(stale, ...inRepository(Object.fromEntries(names.map((name) => [name, text])))),
    ).toEqual({
      "CLAUDE.md": "- Keep it short.\n",
      ".github/copilot-instructions.md": "- Keep it short.\n",
    });
  });

  it("is corrected in each, where sessions found the right path", async () => {
    const wrong = item("wrong-path", { path: "lint.yml", workedInstead: "lint.yaml" });
    const files = { "CLAUDE.md": "See `lint.yml`.\n", "GEMINI.md": "See `lint.yml`.\n" };
    expect(await textsOf(wrong, ...inRepository(files))).toEqual({
      "CLAUDE.md": "See `lint.yaml`.\n",
      "GEMINI.md": "See `lint.yaml`.\n",
    });
  });
});

describe("a drafted skill", () => {
  const skillFor = async (detail: object, instructions = "") => {
    const asked = item(REQUEST, { step: "address-review-feedback", checks: ["make unit"], ...detail });
    return (await textsOf(asked, { "CLAUDE.md": instructions }))[
      ".claude/skills/address-review-feedback/SKILL.md"
    ];
  };

  it("prescribes the checks that the instructions require", async () => {
    expect(await skillFor({}, GATE)).toContain("that CLAUDE.md requires: `make fmt` and `make lint`.");
    expect(await skillFor({})).toContain("`make unit`");
  });

  it("pushes only where the sessions did, and the instructions allow it", async () => {
    expect(await skillFor({})).toContain("ask before you commit and push");
    expect(await skillFor({ pushes: true })).toContain("Then commit and push");
    expect(await skillFor({ pushes: true }, "Ask before you commit.")).toContain(
      "ask before you commit and push",
    );
  });
});

describe("a broken rule's draft", () => {
  const broken = (ruleText: string, check: object) =>
    item("broken-rule", { ruleFile: "CLAUDE.md", ruleText, ruleCheck: JSON.stringify(check) });
  const UNCHECKED = broken(GATE, {
    kind: "run-before",
    commands: ["make fmt", "make lint"],
    before: "commit",
  });

  it.each<[Record<string, string>, boolean]>([
    [{}, false],
    [{ "package.json": "{}", ".husky/pre-commit": "" }, false],
    [{ "package.json": "{}" }, true],
  ])("beside %j holds the guard's program: %s", async (files, hasProgram) => {
    const texts = await textsOf(UNCHECKED, ...inRepository({ "CLAUDE.md": GATE, ...files }));
    expect(GUARD_PROGRAM in texts).toBe(hasProgram);
  });

  it.each([
    ["git status", "exit 1", 0],
    ["git add . && git commit -m Go", "true", 0],
    ["git commit -m Go", "exit 1", 2],
    ["git commit -m Go", "echo tidy >> CLAUDE.md", 2],
  ])("is a hook that ends `%s` with the checks doing `%s` in %i", async (command, check, status) => {
    const repository = inRepository({ "CLAUDE.md": GATE });
    const settings = JSON.parse((await textsOf(UNCHECKED, ...repository))[".claude/settings.json"]!);
    const script = `make() { (${check}); }; ${settings.hooks.PreToolUse[0].hooks[0].command}`;
    const input = JSON.stringify({ tool_input: { command } });
    expect(spawnSync("sh", ["-c", script], { cwd: repository[2], input }).status).toBe(status);
  });

  it("stresses a rule that no plain hook can check, and offers the guard", async () => {
    const rule = "Do not add `console.log`.";
    const banned = broken(rule, { kind: "never-add", texts: ["console.log"] });
    expect(await planOf(banned, ...inRepository({ "CLAUDE.md": rule }))).toEqual({
      summary: expect.stringContaining("debrief rules enforce"),
      texts: { "CLAUDE.md": `**IMPORTANT:** ${rule}` },
    });
  });
});
