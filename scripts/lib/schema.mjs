import fs from "node:fs";
import { inRoot } from "./project.mjs";

export const PROVIDERS = ["sqlite", "postgresql"];

/** The contents of a folder's files that end in `suffix`, joined in name order. */
export function joinFiles(folder, suffix) {
  if (!fs.existsSync(inRoot(folder))) return "";
  const names = fs.readdirSync(inRoot(folder)).filter((name) => name.endsWith(suffix));
  return names
    .sort()
    .map((name) => fs.readFileSync(inRoot(folder, name), "utf8"))
    .join("");
}

export const readSchema = () => joinFiles("prisma/schema", ".prisma");

export const withProvider = (schema, provider) =>
  schema.replace('provider = "sqlite"', `provider = "${provider}"`);
