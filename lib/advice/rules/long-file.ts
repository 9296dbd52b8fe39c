import { type AgentTexts, loadedBy } from "@/lib/advice/checkout/agent-texts";
import { ADVISED_TOKENS, spareSections } from "@/lib/advice/checkout/spare-sections";
import { CODEX_LIMIT_BYTES } from "@/lib/agent-files/lint/dialects/instructions";
import { aboutTokens, code } from "@/lib/detectors/text/phrases";
import { plural } from "@/lib/platform/utils/format";
import { estimateTokens } from "@/lib/platform/utils/tokens";
import { type Draft, familiesIn, fileFaultFields, type RuledSession } from "./draft";
import { STALE_RULE } from "./kinds";

const MIN_SESSIONS = 2;
const FOR_CLAUDE = {
  tokens: 2 * ADVISED_TOKENS,
  basis: "Every request carries all of it.",
};
const FOR_OTHERS = { tokens: CODEX_LIMIT_BYTES / 4, basis: "That is more than Codex reads by default." };

/** Files that most sessions load, that are far too long, and of which a real share is of no use to a task. */
export async function longFileItems(texts: AgentTexts, sessions: RuledSession[]): Promise<Draft[]> {
  const sources = [...new Set(sessions.map(({ source }) => source))];
  const loads = sources.flatMap((source) => loadedBy(texts, source).map((file) => ({ ...file, source })));
  const items: Draft[] = [];
  for (const file of new Map(loads.map((one) => [one.path, one])).values()) {
    const readers = loads.flatMap(({ path, source }) => (path === file.path ? source : []));
    const loading = sessions.filter(({ source }) => readers.includes(source));
    const [shown, total] = [familiesIn(loading), familiesIn(sessions)];
    const limit = readers.includes("claude-code") ? FOR_CLAUDE : FOR_OTHERS;
    const tokens = estimateTokens(file.text);
    if (tokens <= limit.tokens || shown < MIN_SESSIONS || shown * 2 <= total) continue;
    const spare = file.path.includes(".local.") ? null : await spareSections(texts, file);
    if (!spare) continue;
    items.push({
      ...fileFaultFields(loading),
      signatures: [`${STALE_RULE}:${file.path} length`],
      sessionTotal: total,
      frequency: `a file for the clients of ${plural(shown, "session")}`,
      title: `Trim ${code(file.path)}, which adds about ${aboutTokens(tokens)} to every request`,
      why: `${file.path} has about ${aboutTokens(tokens)}. ${limit.basis} ${spare.why}`,
      action: spare.action,
      pattern: `${code(file.path)} is far too long.`,
      weight: Number(((10 * spare.tokens) / tokens).toFixed(4)),
      detail: { change: "trim-file", longFile: file.path },
    });
  }
  return items;
}
