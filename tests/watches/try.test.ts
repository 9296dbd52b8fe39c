import { expect, it } from "vitest";
import { runCli, runJson } from "../support/cli";
import { tempDir, writeFiles } from "../support/temp";

const cwd = writeFiles(tempDir(), {
  "old.html": Buffer.from(
    '<meta charset="iso-8859-1"><nav>A</nav><main><h2>Café<h2>$10</h2><p>3h ago</main>',
    "latin1",
  ),
  "new.html": "<nav>B</nav><main><h2>Café</h2><h2>$8</h2><p>Yesterday</p></main>",
  "ab.txt": "a\nb\n",
  "ba.txt": "\ufeffb\r\na",
});

it("prints marked lines, importance and a summary", async () => {
  const tried = await runJson(["watch", "try", "old.html", "new.html", "--selector", "main"], { cwd });
  expect(tried).toMatchObject({ important: true, summary: "Changed:\n- Café: $10 → $8" });
  expect(tried.lines.map(({ mark, text }: Record<string, string>) => mark! + text)).toEqual([
    " Café",
    "-$10",
    "~3h ago",
    "+$8",
    "~Yesterday",
  ]);
});

it("finds a reordering important only for an intent about order", async () => {
  const tryWith = (intent: string) =>
    runJson(["watch", "try", "ab.txt", "ba.txt", "--intent", intent], { cwd });
  expect(await tryWith("a price drops")).toMatchObject({ important: false, summary: "" });
  expect(await tryWith("the order changes")).toMatchObject({
    important: true,
    summary: expect.stringContaining("moved"),
  });
});

it("names a file that it cannot read", async () => {
  expect(await runCli(["watch", "try", "ab.txt", "gone.txt"], { cwd })).toEqual({
    status: 2,
    stdout: "",
    stderr: "gone.txt cannot be read (it does not exist); give a text or HTML file.\n",
  });
});
