import path from "node:path";
import type { Command } from "commander";

interface Options {
  dir: string;
  project?: string;
}

export function register(program: Command): void {
  program
    .command("mcp")
    .description("serve advice, past sessions and the start guide to a coding agent, over stdio")
    .option("--dir <folder>", "the folder that the agent works in", ".")
    .option("--project <id>", "share only this project, by its id or name")
    .action(async ({ dir, project }: Options) => {
      const { serveMcp } = await import("../mcp/server");
      await serveMcp({ dir: path.resolve(dir), only: project });
    });
}
