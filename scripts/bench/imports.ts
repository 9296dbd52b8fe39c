import { deepStrictEqual } from "node:assert";
import path from "node:path";
import { formatBytes, plural } from "@/lib/core/format";
import { ccusage } from "./ccusage";
import { MB, writeLongLines } from "./corpus";
import { type Figure, inSeconds, median, repeated } from "./figure";
import { debrief } from "./processes";
import { bytesBelow, GROWTH, type Imported, type Workspace } from "./workspace";

const ROUNDS = 3;
const MAX_MEMORY = 600 * MB;

const medianWall = (runs: { wallMs: number }[]): number => median(runs.map(({ wallMs }) => wallMs));

function memory(what: string, { peakBytes, wallMs }: Imported): Figure {
  return {
    measure: `Peak memory, ${what}`,
    result: `${Math.round(peakBytes / MB)} MB (import in ${inSeconds(wallMs)})`,
    target: `under ${MAX_MEMORY / MB} MB`,
    met: peakBytes < MAX_MEMORY,
  };
}

function size(label: string, { home, data }: Imported): Figure {
  const [stored, logged] = [bytesBelow(data), bytesBelow(home)];
  return {
    measure: `Database size at ${label}`,
    result: `${((100 * stored) / logged).toFixed(1)}% (${formatBytes(stored)})`,
    target: "at most 15% of the logs",
    met: stored <= 0.15 * logged,
  };
}

const smallImports = new WeakMap<Workspace, Imported[]>();

async function importSmall(workspace: Workspace): Promise<Imported[]> {
  const home = await workspace.corpus();
  const runs = smallImports.get(workspace) ?? (await repeated(ROUNDS, () => workspace.firstImport(home)));
  smallImports.set(workspace, runs);
  return runs;
}

export async function* firstImport(workspace: Workspace): AsyncGenerator<Figure> {
  const runs = await importSmall(workspace);
  const [first] = runs;
  if (!first) return;
  yield size(workspace.label(), first);
  const peer = await repeated(ROUNDS, () => ccusage(workspace, first.home));
  deepStrictEqual(JSON.parse((await debrief(first, "usage")).stdout).totals.tokens, peer[0]?.tokens);
  const [ours, theirs] = [medianWall(runs), medianWall(peer)];
  yield {
    measure: `First import of ${workspace.label()} (${plural(first.sessions, "session")})`,
    result: `${(ours / theirs).toFixed(1)} times (${inSeconds(ours)}, ${inSeconds(first.cpuMs)} of CPU; ccusage ${inSeconds(theirs)})`,
    target: "at most 5 times ccusage",
    met: ours <= 5 * theirs,
  };
}

export async function* growth(workspace: Workspace): AsyncGenerator<Figure> {
  const small = medianWall(await importSmall(workspace));
  const large = await workspace.importedLarge();
  yield {
    measure: `Growth to ${workspace.label(GROWTH)} (${plural(large.sessions, "session")})`,
    result: `${(large.wallMs / small).toFixed(1)} times (${inSeconds(large.wallMs)})`,
    target: "at most 11 times",
    met: large.wallMs <= 11 * small,
  };
  yield memory(workspace.label(GROWTH), large);
  yield size(workspace.label(GROWTH), large);
}

export async function* nothingNew(workspace: Workspace): AsyncGenerator<Figure> {
  const large = await workspace.importedLarge();
  const ours = median(
    await repeated(
      5,
      async () => (await debrief(large, "import")).wallMs + (await debrief(large, "usage")).wallMs,
    ),
  );
  const theirs = (await ccusage(workspace, large.home)).wallMs;
  yield {
    measure: `\`import\` with nothing new, then \`usage\`, at ${workspace.label(GROWTH)}`,
    result: `${(theirs / ours).toFixed(1)} times as fast (${inSeconds(ours)}; ccusage ${inSeconds(theirs)})`,
    target: "at least 10 times as fast as ccusage",
    met: theirs >= 10 * ours,
  };
}

export async function* bigFiles(workspace: Workspace): AsyncGenerator<Figure> {
  const home = writeLongLines(path.join(workspace.newFolder(), "home"), 23 * MB);
  yield memory("lines of 23 MB", await workspace.firstImport(home));
  yield memory(`one file of ${workspace.label(2)}`, await workspace.firstImport(await workspace.longLog(2)));
}
