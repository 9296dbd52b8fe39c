import { Option, type Command } from "commander";
import { plainText } from "@/lib/agent-files/text";
import type { Context } from "@/lib/auth/verb";
import { DebriefError, isDebriefError } from "@/lib/core/errors";
import type { Written } from "@/lib/fixes/apply-fix";
import { applyInCheckout } from "@/lib/fixes/apply-in-checkout";
import { patchOf } from "@/lib/fixes/patch";
import { undoFix } from "@/lib/fixes/undo-fix";
import { readLogin } from "@/lib/remote/login-file";
import { applyTeamFix, fetchTeamFix, undoTeamFix } from "@/lib/remote/team-fix";
import { withContext } from "../context";
import { report, type JsonOption } from "../output";

interface ApplyOptions extends JsonOption {
  dir?: string;
  dryRun?: boolean;
  redraft?: boolean;
  undo?: boolean;
  local?: boolean;
}

function applyLocally(context: Context, id: string, options: ApplyOptions): Promise<Written> {
  const { dir: folder = process.cwd(), dryRun, redraft } = options;
  return options.undo
    ? undoFix(context, { id, dryRun })
    : applyInCheckout(context, { id, folder, dryRun, redraft });
}

/** An item has the same id here and on a team server, whose reviewed fix comes first. */
async function apply(context: Context, id: string, options: ApplyOptions): Promise<Written> {
  const login = options.local || options.redraft ? null : readLogin();
  if (!login) return applyLocally(context, id, options);
  if (options.undo)
    return (await undoTeamFix(context, login, { id, ...options })) ?? applyLocally(context, id, options);

  const fix = await fetchTeamFix(login, id);
  if (fix) return applyTeamFix(context, login, fix, { id, ...options });
  return applyLocally(context, id, options).catch((error: unknown) => {
    if (!isDebriefError(error) || error.code !== "not-found") throw error;
    throw new DebriefError(
      "not-found",
      `Neither ${login.url} nor this machine has an item "${id}"; copy its id from the inbox.`,
    );
  });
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
    .option("--local", "use this machine's item even when logged in to a team server")
    .option("--json", "print JSON")
    .action(async (id: string, options: ApplyOptions) => {
      show(id, await withContext((context) => apply(context, id, options)), options);
    });
}
