import type { Worded } from "@/lib/advice/reports/wording";
import { aboutTokens, code, listed } from "@/lib/detectors/text/phrases";
import { sum } from "@/lib/platform/utils/collections";
import { plural } from "@/lib/platform/utils/format";
import { estimateTokens } from "@/lib/platform/utils/tokens";
import type { AgentText, AgentTexts } from "./agent-texts";
import { ADVISED_TOKENS, spareSections } from "./spare-sections";

/** With less than this share of the excess, the repository is not where to start. */
const TEAM_SHARE = 1 / 3;

/** Only a helper's header is loaded before it is used. */
const headerOf = ({ text }: AgentText): string => /^description:.*(?:\n[ \t].*)*/m.exec(text)?.[0] ?? "";

/** Splits the opening context into the repository's part and a person's own. */
export async function withOpeningParts(
  worded: Worded,
  loaded: AgentText[],
  texts: AgentTexts,
): Promise<Worded> {
  const { helpers } = texts;
  const { words } = worded;
  const files = loaded.map(({ path, text }) => ({ path, text, tokens: estimateTokens(text) }));
  const [largest] = files.sort((a, b) => b.tokens - a.tokens);
  if (!largest) return worded;
  const headers = sum(helpers.map((helper) => estimateTokens(headerOf(helper))));
  const parts = [
    ...files.slice(0, 3).map(({ path, tokens }) => `${code(path)} (${aboutTokens(tokens)})`),
    ...(headers > 0
      ? [
          `the descriptions of ${plural(helpers.length, "subagent, command or skill", "subagents, commands and skills")} (${aboutTokens(headers)})`,
        ]
      : []),
  ];
  const own = headers + sum(files.map(({ tokens }) => tokens));
  const why = `${words.why} The repository's part is about ${aboutTokens(own)}: ${listed(parts)}. The rest comes from the client and each person's own plugins, servers and instructions.`;
  if (own < Number(words.detail.excess) * TEAM_SHARE)
    return { ...worded, words: { ...words, why, fixOwner: "person", executor: "manual", actionable: false } };
  // Trimming a short file would save little, wherever the rest of the tokens come from.
  if (largest.tokens < Math.max(ADVISED_TOKENS, headers)) return { ...worded, words: { ...words, why } };
  const spare = await spareSections(texts, largest);
  return {
    ...worded,
    certainty: 0.7,
    words: {
      ...words,
      why: spare ? `${why} ${spare.why}` : why,
      detail: { ...words.detail, longFile: largest.path, ...(spare && { change: "trim-file" }) },
      title: `Trim ${code(largest.path)}, which adds about ${aboutTokens(largest.tokens)} to every request`,
      action:
        spare?.action ??
        `Move the reference material of ${largest.path} into skills, and keep its rules where they are.`,
      fixOwner: "team",
      executor: words.executor === "manual" ? "claude" : words.executor,
      actionable: true,
    },
  };
}
