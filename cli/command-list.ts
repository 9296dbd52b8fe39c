import type { Command } from "commander";
import { DebriefError } from "@/lib/core/errors";

interface CommandModule {
  register(program: Command): void;
}

const NAMES =
  "serve import usage projects sessions advise effect apply export lint agents start-guide operation watch mcp demo login push worker db backup restore doctor".split(
    " ",
  );

async function loadCommand(name: string): Promise<CommandModule | undefined> {
  try {
    return await import(`./commands/${name}.ts`);
  } catch (error) {
    if (!String(error).includes("Module not found in bundle")) throw error;
  }
}

/** Loads only the command that is called, so that `lint` does not wait for the database code. */
export async function registerCommands(program: Command, called: string | undefined): Promise<void> {
  const named = called !== undefined && !called.startsWith("-") && called !== "help";
  if (named && !NAMES.includes(called))
    throw new DebriefError("invalid", `There is no command "${called}"; run debrief --help for the list.`);
  for (const name of named ? [called] : NAMES) (await loadCommand(name))?.register(program);
}
