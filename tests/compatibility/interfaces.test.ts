import fs from "node:fs";
import { expect, it } from "vitest";
import { describeInterfaces } from "./interfaces";
import { linesOf, RELEASES, sampleOf } from "./release";

it.each(fs.readdirSync(RELEASES))(
  "keeps the commands, flags, JSON, routes and MCP tools of %s",
  async (version) => {
    const today = new Set(await describeInterfaces(sampleOf(version)));
    expect(linesOf(version, "interfaces.txt").filter((line) => !today.has(line))).toEqual([]);
  },
);
