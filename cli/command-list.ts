import type { Command } from "commander";
import { DebriefError } from "@/lib/core/errors";

interface CommandModule {
  register(program: Command): void;
}

/** In the order of `debrief --help`. */
const COMMANDS = new Map<string, () => Promise<CommandModule>>([
  ["serve", () => import("./commands/serve")],
  ["import", () => import("./commands/import")],
  ["usage", () => import("./commands/usage")],
  ["projects", () => import("./commands/projects")],
  ["sessions", () => import("./commands/sessions")],
  ["advise", () => import("./commands/advise")],
  ["effect", () => import("./commands/effect")],
  ["apply", () => import("./commands/apply")],
  ["export", () => import("./commands/export")],
  ["mcp", () => import("./commands/mcp")],
  ["lint", () => import("./commands/lint")],
  ["start-guide", () => import("./commands/start-guide")],
  ["operation", () => import("./commands/operation")],
  ["watch", () => import("./commands/watch")],
  ["demo", () => import("./commands/demo")],
  ["reset-password", () => import("./commands/reset-password")],
  ["worker", () => import("./commands/worker")],
  ["db", () => import("./commands/db")],
  ["login", () => import("./commands/login")],
  ["logout", () => import("./commands/logout")],
  ["push", () => import("./commands/push")],
  ["pushed", () => import("./commands/pushed")],
  ["agents", () => import("./commands/agents")],
  ["backup", () => import("./commands/backup")],
  ["restore", () => import("./commands/restore")],
  ["doctor", () => import("./commands/doctor")],
]);

/** Loads only the command that is called, so that `lint` does not wait for the database code. */
export async function registerCommands(program: Command, called: string | undefined): Promise<void> {
  const named = called !== undefined && !called.startsWith("-") && called !== "help";
  if (named && !COMMANDS.has(called))
    throw new DebriefError("invalid", `There is no command "${called}"; run debrief --help for the list.`);
  for (const [name, load] of COMMANDS) if (!named || name === called) (await load()).register(program);
}
