import { type Command, Option } from "commander";
import { DebriefError } from "@/lib/core/errors";
import { prepareDatabase } from "@/lib/db/prepare";
import { requirePostgres } from "@/lib/db/target";
import { publicUrl } from "@/lib/system/mode";
import { integerBetween } from "../arguments";
import { print } from "../output";
import { runInBackground } from "../server/background";
import { listen } from "../server/listen";
import { openBrowser } from "../server/open-browser";
import { isLoopback } from "@/lib/core/loopback";
import {
  announceTeam,
  checkTeamSettings,
  defaultPublicUrl,
  parsePublicUrl,
  refuseTeamDatabase,
} from "../server/team";

const DEFAULT_PORT = 4517;

interface ServeOptions {
  port: number;
  host: string;
  open: boolean;
  jobs: boolean;
  team?: boolean;
  publicUrl?: string;
  proxies?: number;
  dev?: boolean;
}

async function serve(options: ServeOptions): Promise<void> {
  const { port, host, open, jobs, team, dev = false } = options;
  const givenUrl = options.publicUrl ? parsePublicUrl(options.publicUrl) : null;
  if (!team && (givenUrl || !isLoopback(host)))
    throw new DebriefError(
      "invalid",
      `Without sign-in, anyone who can reach ${givenUrl ?? host} could read your transcripts; add --team or use 127.0.0.1.`,
    );
  process.env.DEBRIEF_TEAM = team ? "1" : "";
  if (team) checkTeamSettings();
  if (!jobs) requirePostgres("--no-jobs");
  await prepareDatabase();
  if (team === undefined) await refuseTeamDatabase();

  const url = await listen({
    host,
    port,
    dev,
    publicUrlFor: (bound) => (team ? (givenUrl ?? defaultPublicUrl(host, bound)) : null),
    // Debrief does not speak TLS itself, so an https address means a proxy.
    proxies: options.proxies ?? (givenUrl?.startsWith("https:") ? 1 : 0),
  });
  runInBackground({ jobs });
  const firstPage = team ? await announceTeam(publicUrl()) : url;
  print(`Debrief is ready at ${url}`);
  if (open && process.stdout.isTTY) openBrowser(firstPage);
}

export function register(program: Command): void {
  program
    .command("serve", { isDefault: true })
    .description("serve the dashboard and import logs as they grow")
    .option("--port <number>", "the port; 0 picks a free one", integerBetween(0, 65535), DEFAULT_PORT)
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .option("--no-open", "do not open a browser")
    .option("--no-jobs", "leave the jobs to debrief worker processes; needs PostgreSQL")
    .option("--team", "turn on sign-in, and leave this machine's logs and files alone")
    .option("--no-team", "serve a team's database with no sign-in, on loopback")
    .addOption(
      new Option("--public-url <url>", "where the team reaches the server").env("DEBRIEF_PUBLIC_URL"),
    )
    .addOption(
      new Option("--proxies <count>", "proxies in front (default: 1 with an https public URL, else 0)")
        .env("DEBRIEF_PROXIES")
        .argParser(integerBetween(0, 10)),
    )
    .addOption(new Option("--dev").hideHelp())
    .action(serve);
}
