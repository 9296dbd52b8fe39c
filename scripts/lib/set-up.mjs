import { ensureCli, ensureClients, ensureWebApp } from "./build.mjs";
import { ensurePackages, ensureSqliteDriver } from "./install.mjs";

/** Installs and builds whatever is missing or out of date. */
export async function setUp({ web = true, driver = true } = {}) {
  await ensurePackages();
  if (driver) ensureSqliteDriver();
  await ensureClients();
  await ensureCli();
  if (web) await ensureWebApp();
}
