import { migrate } from "./migrate";
import { configuredTarget } from "./target";

/** Brings the configured database up to date. Every command does this before it connects. */
export async function prepareDatabase(): Promise<void> {
  await migrate(configuredTarget());
}
