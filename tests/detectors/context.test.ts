import { describe, expect, it } from "vitest";
import { clusterByWords } from "@/lib/detectors/text/cluster";
import { contentWords } from "@/lib/detectors/text/content-words";
import {
  call,
  compact,
  deny,
  edit,
  fail,
  interrupt,
  miss,
  read,
  reply,
  run,
  say,
  times,
} from "../support/scripted-session";
import { advise, detect } from "./detect";

describe("wrong path", () => {
  const id = "wrong-path";

  it("keys on the first missing part and names the path that worked", () => {
    const steps = [miss("src/utils/date.ts"), read("src/lib/date.ts")];
    expect(detect(id, steps)).toMatchObject([{ signature: `${id}:src/utils` }]);
    expect(advise(id, steps).rule).toBe("There is no `src/utils/date.ts`; it is at `src/lib/date.ts`.");
  });

  it("gives the same signature through the shell and on Windows", () => {
    const shell = [fail("cd src && cat api/a.ts", "cat: api/a.ts: No such file or directory")];
    const windows = [
      call({
        action: "read",
        subject: "a",
        path: "d:\\shop\\src\\api\\a.ts",
        status: "failed",
        output: "File does not exist.",
      }),
    ];
    const found = [...detect(id, shell), ...detect(id, windows, { root: "D:\\shop" })];
    expect(found.map(({ signature }) => signature)).toEqual([`${id}:src/api/a.ts`, `${id}:src/api/a.ts`]);
  });

  it("points at the instruction that gives the wrong path", () => {
    const openingContext = [
      { kind: "instructions" as const, name: "AGENTS.md", chars: 30, text: "Routes are in src/routes.ts." },
    ];
    expect(advise(id, [miss("src/routes.ts")], { openingContext }).action).toContain("line 1 of AGENTS.md");
  });

  it("does not lump unrelated files, or fire on a file that is then made", () => {
    expect(detect(id, [miss("src/a.ts"), miss("src/b.ts")])).toHaveLength(2);
    expect(detect(id, [miss("src/new.ts"), edit("src/new.ts")])).toEqual([]);
  });
});

describe("repeated correction", () => {
  const id = "repeated-correction";
  const clusters = (...texts: string[]) =>
    clusterByWords(texts.map((text) => contentWords(text).join(" "))).length;

  it.each([
    ["a correction", [reply(), say("No, use pnpm, not npm.")]],
    ["a Chinese correction", [reply(), say("不对，请用中文写注释")]],
    ["a question typed with a denial", [deny("git push", "why push to the release branch?")]],
    [
      "the prompt after an interrupt",
      [say("Add coupons"), reply(), interrupt, say("keep migrations untouched")],
    ],
  ])("takes %s as a candidate", (_, steps) => {
    expect(detect(id, steps)).toMatchObject([{ detail: { candidate: true }, waste: { turns: 1 } }]);
  });

  it("is a problem of its own when it is said twice in one session", () => {
    const steps = [
      reply(),
      say("No, use pnpm, not npm."),
      reply(),
      say("I told you: we use pnpm workspaces here, never npm"),
    ];
    expect(detect(id, steps)[0]!.detail.candidate).toBeUndefined();
    expect(advise(id, steps).rule).toBe("Use pnpm, not npm.");
  });

  it("clusters near-duplicates and keeps different things apart", () => {
    expect(clusters("Don't edit the generated files", "stop editing generated files by hand")).toBe(1);
    expect(clusters("不要修改生成的文件", "我说过了，不要手动修改生成的文件")).toBe(1);
    expect(clusters("don't rename the login button", "don't rename the signup button")).toBe(2);
  });

  it("does not fire on a bare no, on carrying on, on injected text or on a prompt sent again", () => {
    const injected = { event: { kind: "notice", topic: "injected", text: "Never use npm here" } } as const;
    expect(detect(id, [reply(), say("no"), say("wait"), interrupt, say("continue"), injected])).toEqual([]);
    expect(
      detect(id, [
        say("Add cupons to the cart page"),
        reply(),
        interrupt,
        say("Add coupons to the cart page"),
      ]),
    ).toEqual([]);
  });
});

describe("re-reading", () => {
  const id = "re-reading";

  it("fires on the same range read three times", () => {
    expect(detect(id, times(3, run("sed -n 1,80p src/a.ts")))).toMatchObject([
      { signature: `${id}:src/a.ts` },
    ]);
  });

  it("does not fire on paging, or across an edit or a compaction", () => {
    expect(
      detect(
        id,
        ["1+9", "10+9", "20+9"].map((range) => read("a.ts", { range })),
      ),
    ).toEqual([]);
    expect(
      detect(id, [
        read("a.ts"),
        read("a.ts"),
        edit("a.ts"),
        read("a.ts"),
        read("a.ts"),
        compact(),
        read("a.ts"),
      ]),
    ).toEqual([]);
  });
});

describe("rediscovery", () => {
  const id = "rediscovery";

  it("sees a hunt for how to test the project", () => {
    expect(advise(id, [run("grep -n test README.md"), read("Makefile"), run("make test-unit")]).rule).toBe(
      "To test the project, run `make test-unit`.",
    );
  });

  it("does not fire on reading central files, or on searching for what the task names", () => {
    expect(detect(id, [read("package.json"), read("README.md"), run("npm test")])).toEqual([]);
    expect(detect(id, [say("Fix applyCoupon"), run("rg applyCoupon"), read("src/cart.ts")])).toEqual([]);
  });
});
