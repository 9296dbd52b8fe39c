import { describe, expect, it } from "vitest";
import { FOLLOW_UPS } from "@/lib/detectors/text/follow-ups";
import { tempDir, writeFiles } from "@/tests/support/temp";
import { commitAll, git } from "../inbox/logs";
import { item, planOf, textsOf } from "./workspace";

const REQUEST = "repeated-request";
const repository = (files: Record<string, string>) => commitAll(writeFiles(tempDir("repo"), files));

describe("a line that says too little", () => {
  const guessed = (rule: string) => item("recurring-failure", { kind: "guessed-usage" }, rule);
  const remark = (sessionCount: number) => item("repeated-correction", {}, "Never squash.", { sessionCount });

  it.each([
    [
      guessed("Do not pass `-q` to `till sum`. There is no `till void`."),
      guessed("Do not pass `-q` to `till sum`; use `--brief`. There is no `till void`."),
      "not the ones that work",
    ],
    [remark(1), remark(2), "One person said this"],
  ])("is withheld, unlike its sound twin: %#", async (weak, sound, reason) => {
    expect(await planOf(weak, {})).toEqual({ manual: expect.stringContaining(reason) });
    expect(await textsOf(sound, {})).toEqual({ "CLAUDE.md": `- ${sound.rule}\n` });
  });
});

it("points to the project's own review loop, with its limit", async () => {
  const files = { ".claude/commands/deep-review.md": "Repeat the steps until all pass, at most 3 rounds.\n" };
  const stock = FOLLOW_UPS.find(({ id }) => id === "review-again")!.rule!("");
  const asked = item(
    REQUEST,
    { step: "review-again" },
    `${stock} Use the \`deep-review\` skill if you have it.`,
  );
  expect((await textsOf(asked, files, ["claude-code"], repository(files)))["CLAUDE.md"]).toMatch(
    /as `.claude\/commands\/deep-review.md` says, without being asked. Keep to its limit of 3 rounds.\n$/,
  );
});

it("cleans up after squash merges by asking the host, or not at all", async () => {
  const root = repository({ "README.md": "Shop\n" });
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  git(root, ...identity, "commit", "--allow-empty", "--message", "Add a till (#12)");
  const planFor = (detail: object) =>
    planOf(item(REQUEST, { step: "clean-up-branches", ...detail }), {}, ["claude-code"], root);
  expect(await planFor({})).toEqual({ manual: expect.stringContaining("squashes its merges") });
  expect(JSON.stringify(await planFor({ usesGh: true }))).toContain("gh pr list --state merged");
});

describe("a command for a link", () => {
  const fixing = item(REQUEST, { task: "fix a linked ticket", opener: "acme show NUMBER" });

  it("names the other test command beside the required checks", async () => {
    const steps =
      "1. Run `make lint` before committing\n2. Use `make e2e FILE` for one flow\n3. Never run `make test-live`";
    const texts = await textsOf(fixing, { "CLAUDE.md": `## Checks\n\n${steps}\n` });
    expect(texts[".claude/commands/fix-ticket.md"]).toContain(
      "`make lint`. Where they cover the change, also run `make e2e FILE`.",
    );
  });

  it.each<[Record<string, string>, string]>([
    [
      { "CLAUDE.md": "## Key commands\n\nIn `src/`: `go test ./...`\n" },
      "from “Key commands” in `CLAUDE.md`,",
    ],
    [
      { "package.json": '{"scripts": {"test": "x", "dev": "y"}}', "yarn.lock": "" },
      "such as `yarn run test`,",
    ],
  ])("takes its checks from %j where the sessions show none", async (files, checks) => {
    const texts = await textsOf(fixing, files, ["claude-code"], repository(files));
    expect(texts[".claude/commands/fix-ticket.md"]).toContain(checks);
  });

  it("holds its steps once for two clients, and claims no more of a command than was seen", async () => {
    expect(await textsOf(fixing, {}, ["claude-code", "codex"])).toEqual({
      ".agents/skills/fix-ticket/SKILL.md": expect.stringContaining(
        "1. Start with `acme show NUMBER`. Read all",
      ),
      ".claude/commands/fix-ticket.md": expect.stringContaining("Read `.agents/skills/fix-ticket/SKILL.md`"),
    });
  });

  it("is withheld for a review that has no way to its diff", async () => {
    const plan = await planOf(item(REQUEST, { task: "review a linked ticket" }), {});
    expect(plan).toEqual({ manual: expect.stringContaining("get the diff") });
  });
});
