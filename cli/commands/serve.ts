import { type Command, Option } from "commander";
import { DebriefError } from "@/lib/core/errors";
import { prepareDatabase } from "@/lib/db/prepare";
import { integerBetween } from "../arguments";
import { print } from "../output";
import { runInBackground } from "../server/background";
import { listen } from "../server/listen";
import { openBrowser } from "../server/open-browser";
import { isLoopback } from "../server/request-guard";

const DEFAULT_PORT = 4517;

interface ServeOptions {
  port: number;
  host: string;
  open: boolean;
  dev?: boolean;
}

async function serve({ port, host, open, dev = false }: ServeOptions): Promise<void> {
  if (!isLoopback(host))
    throw new DebriefError(
      "invalid",
      `Without sign-in, anyone who can reach ${host} could read your transcripts; add --team or use 127.0.0.1.`,
    );
  await prepareDatabase();
  const url = await listen({ host, port, dev, publicUrlFor: () => null });
  runInBackground();
  print(`Debrief is ready at ${url}`);
  if (open && process.stdout.isTTY) openBrowser(url);
}

export function register(program: Command): void {
  program
    .command("serve", { isDefault: true })
    .description("serve the dashboard and import logs as they grow")
    .option("--port <number>", "the port; 0 picks a free one", integerBetween(0, 65535), DEFAULT_PORT)
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .option("--no-open", "do not open a browser")
    .addOption(new Option("--dev").hideHelp())
    .action(serve);
}
