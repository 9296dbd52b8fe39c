import { TZDate } from "@date-fns/tz";
import { type Command, Option } from "commander";
import type { InputOf } from "@/lib/auth/verb";
import { formatCompact, formatCount, truncate } from "@/lib/core/format";
import { listSessions, SESSION_SORTS, type SessionRow } from "@/lib/sessions/list-sessions";
import { allTokens } from "@/lib/transcript/requests";
import { integerBetween } from "../arguments";
import { withContext } from "../context";
import { inputOf, isFiltered, withFilterOptions } from "../filter-options";
import { formatTable, type JsonOption, report } from "../output";
import { costColumn, countColumn } from "../usage-columns";

type Options = JsonOption & InputOf<typeof listSessions> & { timezone?: string };

function textOf({ title, match }: SessionRow): string {
  if (!match) return truncate(title ?? "", 60);
  const before =
    match.before.length > 25 ? `…${match.before.slice(-25).replace(/^\S*\s/, "")}` : match.before;
  return truncate(`#${match.event} ${before}${match.hit}${match.after}`, 90);
}

function describe(sessions: SessionRow[], total: number, options: Options): string {
  const { search, failed, timezone } = options;
  if (total === 0)
    return search || failed || isFiltered(options)
      ? "No session matches these filters."
      : "There are no sessions yet. Run debrief import to read your logs.";
  const table = formatTable<SessionRow>(sessions, [
    { title: "Id", cell: ({ id }) => id },
    {
      title: "Started",
      cell: ({ startedAt }) => new TZDate(startedAt, timezone).toISOString().slice(0, 16).replace("T", " "),
    },
    { title: "Source", cell: ({ source }) => source },
    { title: "Project", cell: ({ projectName }) => truncate(projectName, 24) },
    countColumn("Prompts", ({ prompts }) => prompts),
    countColumn("Calls", ({ toolCalls }) => toolCalls),
    countColumn("Failed", ({ failedToolCalls }) => failedToolCalls),
    {
      title: "Tokens",
      align: "right",
      cell: ({ tokens, requests }) => (requests > 0 ? formatCompact(allTokens(tokens)) : "-"),
    },
    costColumn,
    { title: search ? "Match" : "Title", cell: textOf },
  ]);
  return sessions.length < total
    ? `${table}\n\n${formatCount(sessions.length)} of ${formatCount(total)} sessions.`
    : table;
}

export function register(program: Command): void {
  const command = withFilterOptions(program.command("sessions").description("list or search sessions"))
    .option("--search <text>", 'words or "phrases" in prompts, replies, commands and errors')
    .option("--failed", "only sessions with a failed tool call")
    .addOption(
      new Option("--sort <key>", "what to sort by, highest first").choices(SESSION_SORTS).default("started"),
    )
    .option("--limit <count>", "at most this many (default: all)", integerBetween(0, 1e9))
    .option("--json", "print JSON")
    .action((options: Options) =>
      withContext(async (context) => {
        const list = await listSessions(context, {
          ...(await inputOf(context, options)),
          limit: options.limit ?? null,
        });
        report(options, list, ({ sessions, total }) => describe(sessions, total, options));
      }),
    );

  command
    .command("delete")
    .description("delete a session for good; its log stays, and is not imported again")
    .argument("<id>", "the session's id, or the client's own id for it")
    .option("--json", "print JSON")
    .action((id: string) =>
      withContext(async (context) => {
        const { deleteSession } = await import("@/lib/sessions/delete-session");
        report(
          command.opts(),
          await deleteSession(context, { id }),
          (deleted) => `Deleted session ${deleted.id}.`,
        );
      }),
    );
}
