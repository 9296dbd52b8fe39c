// npm run migration -- new NAME   writes the next migration for both databases
// npm run migration -- reset      replaces all migrations with one; only before the first release
import fs from "node:fs";
import { inRoot } from "./lib/project.mjs";
import { diffToSchema } from "./lib/schema-engine.mjs";
import { joinFiles, PROVIDERS, readSchema } from "./lib/schema.mjs";

const SNAPSHOT = inRoot("prisma/migrations/snapshot.prisma");

async function writeMigration(name, extraSqlFor = () => "") {
  const schema = readSchema();
  const previous = fs.existsSync(SNAPSHOT) ? fs.readFileSync(SNAPSHOT, "utf8") : undefined;
  for (const provider of PROVIDERS) {
    const folder = inRoot("prisma/migrations", provider);
    fs.mkdirSync(folder, { recursive: true });
    const number = String(fs.readdirSync(folder).length + 1).padStart(4, "0");
    const { sql } = await diffToSchema({ provider, schema, previous });
    fs.writeFileSync(`${folder}/${number}_${name}.sql`, sql + extraSqlFor(provider));
    console.log(`Wrote ${provider}/${number}_${name}.sql. Read it: nothing warns of lost data.`);
  }
  fs.writeFileSync(SNAPSHOT, schema);
}

const [command, name] = process.argv.slice(2);
if (command === "new" && /^\w+$/.test(name ?? "")) await writeMigration(name);
else if (command === "reset") {
  fs.rmSync(inRoot("prisma/migrations"), { recursive: true, force: true });
  await writeMigration("initial", (provider) => joinFiles("prisma/extras", `.${provider}.sql`));
} else {
  console.error("Usage: npm run migration -- new NAME");
  process.exit(2);
}
process.exit(0);
