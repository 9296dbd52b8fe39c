import fs from "node:fs";
import { inRoot } from "./project.mjs";

export const PROVIDERS = ["sqlite", "postgresql"];

/** The schema's files, joined in name order. */
export const readSchema = () =>
  fs
    .readdirSync(inRoot("prisma/schema"))
    .filter((name) => name.endsWith(".prisma"))
    .sort()
    .map((name) => fs.readFileSync(inRoot("prisma/schema", name), "utf8"))
    .join("");

export const withProvider = (schema, provider) =>
  schema.replace('provider = "sqlite"', `provider = "${provider}"`);
