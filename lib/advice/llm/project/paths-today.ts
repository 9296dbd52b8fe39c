import { existsIn, loadAgentTexts } from "@/lib/advice/checkout/agent-texts";
import type { Tx } from "@/lib/platform/db/client";
import { ignoreRules } from "@/lib/platform/os/ignore-rules";
import { maskSecrets } from "@/lib/platform/secrets/secrets";
import { readInside } from "@/lib/repository/rules/history/read-checkout";

const RELATIVE_PATH = /(?<=`)[\w.][\w.-]*(?:\/[\w.-]+)+(?=\/?`)/g;
const GIT_REF = /^(?:origin|upstream|refs)\//;
const MAX_PATHS = 30;

/** Whether each path that the texts name exists and is ignored, so that a model proposes nothing that is done. */
export async function describePaths(db: Tx, projectId: string, texts: string[]): Promise<string[]> {
  const named = [...new Set(texts.flatMap((text) => text.match(RELATIVE_PATH) ?? []))];
  const paths = named
    .filter((path) => !path.split("/").includes("..") && !GIT_REF.test(path))
    .slice(0, MAX_PATHS);
  const checkout = paths.length > 0 ? await loadAgentTexts(db, projectId) : null;
  if (!checkout) return [];
  const isIgnored = ignoreRules((file) => readInside(checkout.folder, file)?.text ?? null);
  return paths.map((path) => {
    const ignored = isIgnored(`${path}/`) ? "ignored" : "not ignored";
    return `${maskSecrets(path)}: ${existsIn(checkout, path) ? "exists" : "does not exist"}, ${ignored} by git`;
  });
}
