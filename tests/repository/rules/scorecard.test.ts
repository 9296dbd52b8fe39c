import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { deleteProject } from "@/lib/data/delete/delete-project";
import { deleteSession } from "@/lib/data/delete/delete-session";
import { backupPath } from "@/lib/platform/db/backups";
import { snapshotSqlite } from "@/lib/platform/db/sqlite-copy";
import { dismissOccasion } from "@/lib/repository/rules/dismiss-occasion";
import { staleReferenceCheck } from "@/lib/repository/rules/lint-stale";
import { listOccasions } from "@/lib/repository/rules/list-occasions";
import { decideProposal, listProposals } from "@/lib/repository/rules/proposals/review-proposals";
import { proposeJob } from "@/lib/repository/rules/proposals/propose-checks";
import { saveCheck } from "@/lib/repository/rules/save-check";
import { runJobInline } from "@/lib/platform/jobs/run-inline";
import { scriptedModel } from "../../support/model";
import { filesHolding, storedFiles } from "../../support/stored-bytes";
import { writeFiles } from "../../support/temp";
import { code, Shop } from "../support";
import { openRules, TEST_RULE, work } from "./support";

const KEY = ["ghp", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"].join("_");
const VAGUE = "Keep the database safe from resets.";
const NO_RESET = { kind: "never-run" as const, commands: ["make reset"] };

test("judges each session once, by the rules that it had, and follows a rule that is reworded and moved", async () => {
  const shop = new Shop();
  work(shop, "early", { tests: false });
  const added = shop.commit("Add a rule", {
    "CLAUDE.md": `- ${TEST_RULE}\n`,
    "AGENTS.md": "- Never run `git commit`.\n",
  });
  work(shop, "careful", { tests: true });
  work(shop, "hasty", { tests: false });
  const { scorecard } = await openRules(shop);
  const first = await scorecard();
  expect(first.rules).toMatchObject([
    { text: TEST_RULE, state: "measured", followed: 1, broken: 1, sessions: 2, history: [{ commit: added }] },
  ]);
  expect((await scorecard()).judged).toBe(0);

  shop.commit("Move it", {
    "CLAUDE.md": "@docs/rules.md\n",
    "docs/rules.md": "# Rules\n\nAlways run `npm test` before you commit.\n",
  });
  work(shop, "late", { tests: true });
  expect(await scorecard()).toMatchObject({
    judged: 1,
    rules: [{ id: first.rules[0].id, file: "docs/rules.md", line: 3, followed: 2, broken: 1 }],
  });
});

test("a nested file governs only its folder, and a hook that adds a wrapper leaves no break", async () => {
  const shop = new Shop();
  shop.commit("Add rules", {
    "CLAUDE.md": "Always prefix commands with `wrap`.\n\n```sh\nwrap git status\n```\n",
    "api/CLAUDE.md": "Never edit `gen/`.\n",
  });
  shop
    .session("plain")
    .ask("Go")
    .write("gen/a.ts", code("a"))
    .write("api/gen/b.ts", code("b"))
    .run("git status", "");
  const hook = { type: "hook_progress", hookName: "PreToolUse:Bash", command: "/hooks/wrap-rewrite.sh" };
  shop
    .session("hooked")
    .ask("Go")
    .log({ type: "progress", data: hook })
    .run("git status", "")
    .run("wrap git status", "");
  const { rules } = await (await openRules(shop)).scorecard();
  expect(rules.flatMap(({ evidence }) => evidence.map(({ quote }) => quote)).sort()).toEqual([
    "Edited api/gen/b.ts",
    "Ran `git status`",
  ]);
  expect(rules.find(({ file }) => file === "CLAUDE.md")).toMatchObject({ followed: 1, broken: 1 });
});

test("a rule in another client's file or in a linked document is not called removed", async () => {
  const shop = new Shop();
  shop.commit("Add rules", {
    "CLAUDE.md": `- ${TEST_RULE}\n- Never edit \`dist/\`.\n`,
    "docs/GEMINI.md": "- Never run `gh pr merge`.\n",
  });
  shop.commit("Slim down", {
    "CLAUDE.md": "[More](docs/work.md)\n",
    "docs/work.md": `# Work\n\n${TEST_RULE}\n`,
  });
  work(shop, "one", { tests: true });
  const { rules } = await (await openRules(shop)).scorecard(true);
  expect(
    rules.map(({ file, line, inForce, isUnloaded }) => [file, line, inForce, isUnloaded]).sort(),
  ).toEqual([
    ["CLAUDE.md", 2, false, undefined],
    ["docs/GEMINI.md", 1, false, true],
    ["docs/work.md", 3, false, true],
  ]);
  expect(rules.map(({ checkInWords }) => checkInWords)).toContain("Never run `gh pr merge`.");
});

test("a guide's rule judges a session only from where its log shows that rule being read", async () => {
  const shop = new Shop();
  const [reset, seed] = ["- Never run `make reset`.", "- Never run `make seed`."];
  shop.commit("Add rules", {
    "CLAUDE.md": "Read docs/work.md before you start.\n\nThe past is in `docs/old.md`.\n",
    "docs/work.md": `${reset}\n${seed}\n`,
    "docs/old.md": "- Never run `make all`.\n",
  });
  const read = (id: string, file: string, shown: string) =>
    shop
      .session(id)
      .ask("Go")
      .run("make reset EARLY=1", "")
      .call("Read", { file_path: path.join(shop.folder, file) }, () => `     1→${shown}`)
      .run(`make reset BY=${id}`, "")
      .run("make seed", "")
      .run("make all", "");
  read("reader", "docs/work.md", reset);
  read("other", "docs/old.md", "- Never run `make all`.");
  const { rules } = await (await openRules(shop)).scorecard();
  expect(rules.filter(({ check }) => check)).toMatchObject([
    { text: reset.slice(2), sessions: 1, broken: 1, evidence: [{ quote: "Ran `make reset BY=reader`" }] },
    { text: seed.slice(2), sessions: 0, broken: 0 },
  ]);
});

test("a rule that moved to a file which no session loads shows the check that they were judged by", async () => {
  const shop = new Shop();
  shop.commit("Add rules", { "CLAUDE.md": `- ${TEST_RULE}\n` });
  work(shop, "one", { tests: false });
  shop.commit("Move them", { "CLAUDE.md": "A shop.\n", "docs/AGENTS.md": `- ${TEST_RULE}\n` });
  const [rule] = (await (await openRules(shop)).scorecard(true)).rules;
  expect([rule.file, rule.broken, rule.check?.within]).toEqual(["docs/AGENTS.md", 1, undefined]);
});

test("a script or task that never existed is stale, and a tool's own command is not", async () => {
  const shop = new Shop();
  shop.commit("Add", {
    "package.json": JSON.stringify({ scripts: { lint: "eslint" } }),
    "mise.toml": '[tasks.site]\nrun = "true"\n[task_config]\nincludes = ["jobs", "jobs.toml"]\n',
    Makefile: "BINARY = ./shop\nPAGES = $(OUT)/a.html\n$(BINARY):\n\ttrue\n$(PAGES):\n\ttrue\n",
    "jobs.toml": '[seed]\nrun = "true"\n',
    "jobs/db/reset.sh": '#MISE alias="dbr"\n',
  });
  const known = [
    "pnpm lint",
    "pnpm audit",
    "bun test",
    ...["site", "seed", "db:reset", "dbr"].map((name) => `mise run ${name}`),
  ];
  const text = ["pnpm typecheck", "mise run docs", "make docs", "make shop", ...known]
    .map((one) => `- Run \`${one}\`.`)
    .join("\n");
  const found = await staleReferenceCheck()(shop.folder, { path: path.join(shop.folder, "CLAUDE.md"), text });
  expect(found.map(({ line }) => line)).toEqual([1, 2, 3]);
});

test("finds stale, conflicting and repeated rules, and lint finds the stale ones too", async () => {
  const shop = new Shop();
  const text = [
    "- Use pnpm, not npm.",
    "- Use npm, not pnpm.",
    "- Never edit `dist/`.",
    "- Do not modify `dist/` by hand.",
    "- Always run `make docs` to publish.",
    "- Read `src/old.ts` first.",
  ].join("\n");
  shop.commit("Add", {
    "CLAUDE.md": text,
    Makefile: "docs:\n\ttrue\n",
    "src/old.ts": "",
    ".gitignore": "dist/\n",
  });
  fs.rmSync(path.join(shop.folder, "src/old.ts"));
  const commit = shop.commit("Tidy", { Makefile: "site:\n\ttrue\n" });
  work(shop, "one", { tests: true });
  const { rules } = await (await openRules(shop)).scorecard();
  expect(rules[0].conflictsWith).toEqual([rules[1].id]);
  expect(rules[2].repeats).toEqual([rules[3].id]);
  expect(rules.slice(4)).toMatchObject(
    [5, 6].map((line) => ({ line, state: "stale", stale: [{ removedBy: { commit } }] })),
  );
  const diagnostics = await staleReferenceCheck()(shop.folder, {
    path: path.join(shop.folder, "CLAUDE.md"),
    text,
  });
  expect(diagnostics.map(({ line }) => line)).toEqual([5, 6]);
});

test("a person's check is run without the logs, is shared through the repository, and outlasts a broken entry", async () => {
  const shop = new Shop();
  shop.commit("Add rules", { "CLAUDE.md": `- ${VAGUE}\n- ${TEST_RULE}\n` });
  work(shop, "one", { tests: true }).run(`make reset TOKEN=${KEY}`, "");
  const { context, scorecard } = await openRules(shop);
  const rule = (await scorecard()).rules[0].id;
  fs.rmSync(path.join(shop.home, ".claude"), { recursive: true });
  const { file } = await saveCheck(context, { rule, check: NO_RESET, inRepository: true });
  expect((await scorecard()).rules[0]).toMatchObject({ checkOrigin: "repository", broken: 1 });

  const [{ session, eventKey, detail }] = (await listOccasions(context, { rule })).occasions;
  expect(detail).toContain("make reset");
  expect(detail).not.toContain(KEY);
  await dismissOccasion(context, { rule, sessionId: session.id, eventKey, dismissed: true });
  const saved = fs.readFileSync(file!, "utf8");
  writeFiles(shop.folder, { ".debrief/checks.yaml": `\uFEFF${saved}  - rule: [\n`.replaceAll("\n", "\r\n") });
  const { rules, checksFaults } = await scorecard();
  expect(rules).toMatchObject([{ check: NO_RESET, broken: 0 }, { followed: 1 }]);
  expect(checksFaults.map(({ line }) => line >= saved.split("\n").length)).toEqual([true]);
});

test("a model's check is tried on sessions, and counts only once it is confirmed", async () => {
  const shop = new Shop();
  shop.commit("Add rules", { "CLAUDE.md": `- ${VAGUE}\n- Never share ${KEY}.\n- Keep seeds small.\n` });
  work(shop, "one", { tests: true }).run("make reset", "");
  const { context, project, scorecard } = await openRules(shop);
  const [rule, , other] = (await scorecard()).rules.map(({ id }) => id);
  const good = [
    { rule, check: NO_RESET },
    { rule: other, check: { kind: "never-edit", paths: ["src"] } },
  ];
  const bad = [{ rule: "none", check: { kind: "never-run", commands: ["^make\\s"] } }];
  const model = await scriptedModel([{ draft: { checks: bad } }, { draft: { checks: good } }]);
  expect(await runJobInline(context, proposeJob, { projectId: project })).toEqual({ asked: 3, proposed: 2 });
  expect(model.requests[1].text).toMatch(/the id of a rule[^]*no regular expression/);
  expect(model.requests[0].raw).not.toContain(KEY);

  const { proposals } = await listProposals(context, { project });
  expect(proposals[0]).toMatchObject({
    rule: { id: rule },
    broken: 1,
    samples: [{ detail: "Ran `make reset`" }],
  });
  expect((await scorecard()).rules[0].state).toBe("unchecked");
  await decideProposal(context, { rule, confirm: true });
  await decideProposal(context, { rule: other, confirm: false });
  expect((await scorecard()).rules).toMatchObject([{ checkOrigin: "model", broken: 1 }, {}, { check: null }]);
  expect(await runJobInline(context, proposeJob, { projectId: project })).toEqual({ asked: 0, proposed: 0 });
  expect((await listProposals(context, { project })).proposals).toEqual([]);
});

test("deleting a session takes its breaks and the rules that only its log held, and a project takes all", async () => {
  const shop = new Shop();
  shop.commit("Add rules", { "CLAUDE.md": "- Never run `make okapi`.\n" });
  work(shop, "kept", { tests: true });
  const files = [{ path: "/home/ann/.claude/CLAUDE.md", content: "- Keep the zebra safe.\n" }];
  const agent = shop
    .session("private")
    .log({ type: "attachment", attachment: { type: "instructions", files } });
  agent.ask("Go").run("make okapi quagga", "");
  const { context, db, project, scorecard } = await openRules(shop);
  const { rules } = await scorecard();
  const own = rules.find(({ isPersonal }) => isPersonal)!;
  await scriptedModel([
    { draft: { checks: [{ rule: own.id, check: { kind: "never-edit", paths: ["zebra"] } }] } },
  ]);
  await runJobInline(context, proposeJob, { projectId: project });
  const { target } = db;
  if (target.dialect === "sqlite")
    await snapshotSqlite(target.file, backupPath(target.file, "before-restore"));

  await deleteSession(context, { id: rules.flatMap(({ evidence }) => evidence)[0].sessionId });
  expect(filesHolding(await storedFiles(db), ["zebra", "quagga"])).toEqual([]);
  expect((await scorecard()).rules).toMatchObject([{ broken: 0, sessions: 1 }]);
  await deleteProject(context, { id: project });
  expect(filesHolding(await storedFiles(db), ["okapi"])).toEqual([]);
  expect(await db.ruleHistory.count()).toBe(0);
});

test("a committed file that the working tree lacks is not stale", async () => {
  const shop = new Shop();
  shop.commit("Add", { "CLAUDE.md": "- Read `src/big.json` first.\n", "src/big.json": "{}", "src/a.ts": "" });
  work(shop, "one", { tests: false });
  fs.rmSync(path.join(shop.folder, "src/big.json"));
  expect((await (await openRules(shop)).scorecard()).rules).toMatchObject([{ stale: [] }]);
});

test("a path that the repository never had gives no check", async () => {
  const shop = new Shop();
  const paths = ["specs/final/", "old/api/", "out/", "Final/Specs/"];
  shop.commit("Add", { "specs/final/a.txt": "a", "old/api/a.txt": "a", ".gitignore": "out/\n" });
  fs.rmSync(path.join(shop.folder, "old"), { recursive: true });
  shop.commit("Add rules", { "CLAUDE.md": paths.map((one) => `- Never edit \`${one}\`.\n`).join("") });
  work(shop, "one", { tests: false });
  const { rules } = await (await openRules(shop)).scorecard();
  expect(paths.map((one) => rules.find(({ text }) => text.includes(one))?.check?.kind)).toEqual([
    ...Array(3).fill("never-edit"),
    undefined,
  ]);
});
