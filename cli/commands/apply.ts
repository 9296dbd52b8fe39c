import { Option, type Command } from "commander";
import { plainText } from "@/lib/agent-files/text";
import type { Written } from "@/lib/fixes/apply-fix";
import { applyInCheckout } from "@/lib/fixes/apply-in-checkout";
import { patchOf } from "@/lib/fixes/patch";
import { undoFix } from "@/lib/fixes/undo-fix";
import { withContext } from "../context";
import { report, type JsonOption } from "../output";

interface ApplyOptions extends JsonOption {
  dir?: string;
  dryRun?: boolean;
  redraft?: boolean;
  undo?: boolean;
}

function show(id: string, { root, writes }: Written, options: ApplyOptions): void {
  const patch = patchOf(
    writes.map(({ path, from, to }) => ({ path, base: from, text: plainText(to ?? ""), addition: false })),
  );
  const files = writes.map(({ path, from, to }) => ({
    path,
    change: from === null ? "created" : to === null ? "deleted" : "edited",
  }));
  const done = options.undo
    ? `Undid the fix in ${root}.`
    : `Applied the fix in ${root}. To take it back: debrief apply ${id} --undo`;
  const outcome = { root, written: !options.dryRun, files, patch };
  report(options, outcome, () => `${patch}\n${options.dryRun ? `Nothing was written to ${root}.` : done}`);
}

export function register(program: Command): void {
  program
    .command("apply")
    .description("write an item's fix into this checkout")
    .argument("<item>", "an item's id, from the inbox or `advise project`")
    .option("--dir <folder>", "a folder in the checkout (default: the current one)")
    .option("--dry-run", "show the diff and write nothing")
    .option("--redraft", "replace the item's draft with a new one from its template")
    .addOption(new Option("--undo", "take the item's latest fix out again").conflicts(["dir", "redraft"]))
    .option("--json", "print JSON")
    .action(async (id: string, options: ApplyOptions) => {
      const { dir: folder = process.cwd(), dryRun, redraft } = options;
      const written = await withContext((context) =>
        options.undo
          ? undoFix(context, { id, dryRun })
          : applyInCheckout(context, { id, folder, dryRun, redraft }),
      );
      show(id, written, options);
    });
}
