import { describe, expect, it } from "vitest";
import { call, compact, deny, fail, read, run, say, times } from "../support/scripted-session";
import { advise, detect } from "./detect";

describe("repeated request", () => {
  const id = "repeated-request";

  it("takes a substantial or specific prompt as a candidate", () => {
    expect(
      detect(id, [say("Bump the version and write release notes"), say("deploy staging")]),
    ).toMatchObject([{ detail: { candidate: true } }, { detail: { candidate: true } }]);
  });

  it("sees one request in different links and words", () => {
    const [a, b] = [
      "Analyse https://git.test/o/r/issues/1 for me",
      "https://git.test/o/r/issues/22 investigate why it crashes",
    ].map((text) => detect(id, [say(text)])[0]!);
    expect(a!.signature).toBe(b!.signature);
  });

  it("picks a standing instruction out of a longer prompt", () => {
    const found = detect(id, [say("Add coupons to the cart. Never touch the vendor folder.")]);
    expect(found.find(({ detail }) => detail.standing)?.detail.prompt).toBe("Never touch the vendor folder.");
  });

  it("does not fire on everyday words, commands or text that a program wrote", () => {
    const everyday = [
      "yes",
      "1",
      "commit this",
      "commit and push",
      "run the tests",
      "continue",
      "Tool loaded.",
      "提交代码",
    ].map((text) => say(text));
    expect(
      detect(id, [
        ...everyday,
        say("review the payment module", "command"),
        say("Summarise the nightly report", "headless"),
      ]),
    ).toEqual([]);
  });
});

describe("repeated procedure", () => {
  const id = "repeated-procedure";

  it("takes three project commands in order as a candidate", () => {
    const steps = ["make db-reset", "ls", "npx prisma migrate dev", "./scripts/seed.sh demo"].map((command) =>
      run(command),
    );
    expect(advise(id, steps).detail.steps).toEqual([
      "make db-reset",
      "npx prisma migrate dev",
      "./scripts/seed.sh demo",
    ]);
  });

  it("does not fire on git, checks, browsing or PowerShell expressions", () => {
    const ordinary = [
      "git add .",
      "git commit -m x",
      "npm test",
      "npm run lint",
      "ls",
      "gh pr create",
      'Join-Path a b | Out-Null; "x"; $y.Count',
    ];
    expect(
      detect(
        id,
        ordinary.map((command) => run(command)),
      ),
    ).toEqual([]);
  });
});

describe("sandbox friction", () => {
  const id = "sandbox-friction";
  const refused = fail("uv sync", "error: failed to open `/home/dev/.cache/uv/x`: Operation not permitted");

  it("names the thing refused and the setting, and leaves it to no other detector", () => {
    const { title, action } = advise(id, [refused], { source: "codex" });
    expect(title).toBe("Allow writing to `~/.cache/uv` in the sandbox");
    expect(action).toContain("writable_roots");
    expect(detect("recurring-failure", [refused], { source: "codex" })).toEqual([]);
  });

  it("fires on approvals that are always given, and on a constant prefix", () => {
    expect(advise(id, times(3, run("go test ./...", "ok", { escalated: true }))).title).toBe(
      "Allow `go test` without asking",
    );
    expect(advise(id, times(4, run("GOCACHE=/tmp/go go build"))).detail.prefix).toBe("GOCACHE=/tmp/go");
  });

  it("does not fire without a sandbox, on approvals that are refused, or for dangerous commands", () => {
    expect(detect(id, [refused])).toEqual([]);
    const declined = run("go test", "no", { escalated: true, status: "denied", denial: { by: "person" } });
    expect(detect(id, [...times(3, run("go test", "ok", { escalated: true })), declined])).toEqual([]);
    expect(
      detect(
        id,
        ["git push", "rm -rf out"].flatMap((command) => times(3, run(command, "ok", { escalated: true }))),
      ),
    ).toEqual([]);
  });
});

describe("hook block", () => {
  const id = "hook-block";

  it("groups by the hook's message, also when the client logs a success", () => {
    const denied = run("grep a", "Use rg instead", {
      status: "denied",
      denial: { by: "hook", reason: "Use rg instead" },
    });
    const logged = run("grep b", "PreToolUse:Bash hook error: [guard.sh]: Use rg instead");
    expect(detect(id, [denied, logged])).toMatchObject([
      { occurrences: 2, detail: { message: "Use rg instead" } },
    ]);
  });

  it("does not fire on a person's refusal or on a file about hooks", () => {
    expect(
      detect(id, [deny("git push", "not yet"), read("hooks.md", { output: "BLOCKED: an example" })]),
    ).toEqual([]);
  });
});

describe("compaction mid-task", () => {
  const id = "compaction-mid-task";
  const reads = [read("a.ts"), read("b.ts")];

  it("fires when dropped files are read again", () => {
    expect(detect(id, [...reads, compact(), ...reads])).toMatchObject([
      { detail: { files: ["a.ts", "b.ts"] } },
    ]);
  });

  it("does not fire on a manual compaction or between tasks", () => {
    expect(detect(id, [...reads, compact("manual"), ...reads])).toEqual([]);
    expect(detect(id, [...reads, compact(), say("Next task"), ...reads])).toEqual([]);
  });
});

describe("repeated denial", () => {
  const id = "repeated-denial";

  it("keys on the command and the reason, typed with it or next", () => {
    const steps = [
      deny("git push origin a", "pushes go through review"),
      deny("git push origin b"),
      say("Pushes go through review!"),
    ];
    expect(detect(id, steps)).toMatchObject([{ occurrences: 2, detail: { command: "git push" } }]);
  });

  it("does not fire on a rejected plan or a refusal that means wait", () => {
    const plan = call({
      action: "plan",
      subject: "plan",
      status: "denied",
      denial: { by: "person", reason: "use a queue" },
    });
    expect(detect(id, [plan, deny("git push", "wait, the server is restarting"), deny("git push")])).toEqual(
      [],
    );
  });
});
