// npm run migration -- new NAME   writes the next migration for both databases
import fs from "node:fs";
import { inRoot } from "./lib/project.mjs";
import { diffToSchema } from "./lib/schema-engine.mjs";
import { PROVIDERS, readSchema } from "./lib/schema.mjs";

const SNAPSHOT = inRoot("prisma/migrations/snapshot.prisma");

const [command, name] = process.argv.slice(2);
if (command !== "new" || !/^\w+$/.test(name ?? "")) {
  console.error("Usage: npm run migration -- new NAME");
  process.exit(2);
}

const [schema, previous] = [readSchema(), fs.readFileSync(SNAPSHOT, "utf8")];
for (const provider of PROVIDERS) {
  const folder = inRoot("prisma/migrations", provider);
  const number = String(fs.readdirSync(folder).length + 1).padStart(4, "0");
  const { sql } = await diffToSchema({ provider, schema, previous });
  fs.writeFileSync(`${folder}/${number}_${name}.sql`, sql);
  console.log(`Wrote ${provider}/${number}_${name}.sql. Read it: nothing warns of lost data.`);
}
fs.writeFileSync(SNAPSHOT, schema);
process.exit(0);
