import path from "node:path";
import { parse } from "yaml";
import { z } from "zod";
import type { Survey } from "./build-start-guide";
import { type Checkout, normaliseId } from "./checkout";
import type { Package } from "./find-packages";
import { describeTarget } from "./find-targets";

const YAML_FENCE = /^([ \t]*)(`{3,}|~{3,})[ \t]*ya?ml\b[^\n]*\n([\s\S]*?)^[ \t]*\2/gim;

const blockSchema = z.object({
  subProjectPath: z.string().nullable(),
  command: z.string(),
  cwd: z.string().nullish(),
  port: z.coerce.number().nullish(),
  previewUrl: z.string().nullish(),
});
type Block = z.infer<typeof blockSchema>;

/** The target blocks of a start.md, or null if one of them is broken. Other YAML is the author's own. */
function blocksOf(text: string): Block[] | null {
  try {
    return [...text.matchAll(YAML_FENCE)]
      .map((fence) => fence[3] ?? "")
      .filter((yaml) => yaml.includes("subProjectPath"))
      .flatMap((yaml) => z.array(blockSchema).parse([parse(yaml, { logLevel: "error" })].flat()));
  } catch {
    return null;
  }
}

/** `pnpm dev` and `pnpm run dev` are one command, and so are `npm start` and `npm run start`. */
const canonical = (command: string): string =>
  command
    .trim()
    .replace(/\s+/g, " ")
    .replace(/^(pnpm|yarn|bun) run /, "$1 ")
    .replace(/^npm run start$/, "npm start");

function folderOf(checkout: Checkout, folder: string | null): string {
  return normaliseId(path.relative(checkout.root, path.resolve(checkout.root, normaliseId(folder ?? "."))));
}

async function holds(checkout: Checkout, found: Package, block: Block): Promise<boolean> {
  const script =
    block.command
      .trim()
      .split(/\s+/)
      .at(-1)
      ?.replace(/^['"]|['"]$/g, "") ?? "";
  const name = Object.keys(found.scripts).find(
    (own) => own === script || (found.nxTargets?.[own] && script.endsWith(`:${own}`)),
  );
  if (name === undefined || folderOf(checkout, block.cwd ?? found.id) !== found.id) return false;
  const { command, port } = await describeTarget(checkout, found, name);
  if (canonical(command) !== canonical(block.command)) return false;
  // Where code finds no port, the author may know one.
  return (
    port === null ||
    (block.port === port &&
      URL.parse(block.previewUrl ?? "")?.port === URL.parse(`http://localhost:${port}`)?.port)
  );
}

/** Whether every target has a block, and every block names a script and a port that are really there. */
export async function stillMatches(
  { checkout, packages, targets }: Survey,
  text: string | null,
): Promise<boolean> {
  const blocks = blocksOf(text ?? "");
  if (!blocks?.length) return false;
  const idOf = (block: Block): string => folderOf(checkout, block.subProjectPath);
  for (const block of blocks) {
    const found = packages.find(({ id }) => id === idOf(block));
    if (!found || !(await holds(checkout, found, block))) return false;
  }
  return targets.every(({ id }) => blocks.some((block) => idOf(block) === id));
}
