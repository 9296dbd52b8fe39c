// npm run record-release   records what the version in package.json promises; see docs/compatibility.md
import fs from "node:fs";
import path from "node:path";
import { brotliCompressSync, constants } from "node:zlib";
import { version } from "@/package.json";
import "../support/isolate";
import { writeFiles } from "../support/temp";
import useTempRoot from "../support/temp-root";
import { describeInterfaces } from "./interfaces";
import { makeSample } from "./make-sample";
import { migrationChecksums, RELEASES } from "./release";

const home = process.env.HOME!;
process.on("exit", useTempRoot()).on("exit", () => fs.rmSync(home, { recursive: true }));

const sample = await makeSample();
// A record is published with the repository.
const content = Buffer.from(sample.database, "base64").toString("latin1") + JSON.stringify(sample);
const leaked = [home, process.env.TMPDIR!, path.resolve(RELEASES, "../../..")].find((place) =>
  content.includes(`${place}/`),
);
if (leaked) throw new Error(`The sample names ${leaked}, a folder of this machine. Nothing was written.`);

const folder = writeFiles(path.join(RELEASES, version), {
  "interfaces.txt": `${(await describeInterfaces(sample)).join("\n")}\n`,
  "migrations.txt": `${migrationChecksums().join("\n")}\n`,
  "sample.json.br": brotliCompressSync(JSON.stringify(sample), {
    params: { [constants.BROTLI_PARAM_LGWIN]: 24 },
  }),
});
console.log(`Wrote ${path.relative(".", folder)}.`);
