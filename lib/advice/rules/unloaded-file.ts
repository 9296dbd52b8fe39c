import { type AgentTexts, loadedBy } from "@/lib/advice/checkout/agent-texts";
import { firstLine, placeOf, wordsOf } from "@/lib/advice/checkout/find-lines";
import { sendsToShared } from "@/lib/advice/checkout/pointer-file";
import { unloadedRules } from "@/lib/advice/checkout/unloaded-rules";
import { aboutTokens, code } from "@/lib/detectors/text/phrases";
import { maskSecrets } from "@/lib/platform/secrets/secrets";
import { formatCount, plural } from "@/lib/platform/utils/format";
import { capitalise, oneLine } from "@/lib/platform/utils/text";
import { estimateTokens } from "@/lib/platform/utils/tokens";
import { readInside } from "@/lib/repository/rules/history/read-checkout";
import { isHandedOn } from "@/lib/advice/checkout/sections";
import { type Draft, familiesIn, fileFaultFields, type RuledSession } from "./draft";
import { STALE_RULE } from "./kinds";

const SHARED = "AGENTS.md";
const MIN_SESSIONS = 2;
const MAX_QUOTED = 2;
const MAX_COPIED = 5;

/** AGENTS.md has rules that CLAUDE.md lacks and does not import, in a project that mostly uses Claude Code. */
export function unloadedFileItems(texts: AgentTexts, sessions: RuledSession[]): Draft[] {
  const claudes = sessions.filter(({ source }) => source === "claude-code");
  const [shown, total] = [familiesIn(claudes), familiesIn(sessions)];
  const loaded = loadedBy(texts, "claude-code");
  // Without such a file, today's Claude Code reads AGENTS.md by itself.
  const own = loaded.find(({ path }) => /^(?:\.claude\/)?claude\.md$/i.test(path));
  const shared = texts.instructions.get(SHARED);
  if (shown < MIN_SESSIONS || shown * 2 <= total || !own || !shared || shared.linkTo) return [];
  // A hook may print it at the start.
  const isHooked = readInside(texts.folder, ".claude/settings.json")?.text.includes(SHARED);
  if (isHooked || isHandedOn(shared.text) || loaded.some(({ path }) => path === SHARED)) return [];
  const { missing, opposed, isMostlyRepeated } = unloadedRules({ path: SHARED, text: shared.text }, loaded);
  if (missing.length === 0) return [];

  const pointer = firstLine([own], sendsToShared);
  const cause = pointer
    ? `${capitalise(placeOf(pointer))} only names ${SHARED}, so Claude Code starts without it.`
    : `Claude Code loads ${own.path}, which does not import ${SHARED}.`;
  const quotes = missing.slice(0, MAX_QUOTED).map((rule) => `Line ${rule.line} says ${wordsOf(rule)}`);
  const imported = own.path.includes("/") ? `@../${SHARED}` : `@${SHARED}`;
  const fix = (): Pick<Draft, "action" | "detail"> => {
    if (opposed)
      return {
        action: `Settle ${placeOf(opposed)}, which ${own.path} limits or goes against. Then add the line ${code(imported)} to ${own.path}.`,
        detail: { change: "merge-files" },
      };
    if (!isMostlyRepeated)
      return {
        action: `Add the line ${code(imported)} to ${own.path}. It adds about ${aboutTokens(estimateTokens(shared.text))} to each request.`,
        detail: { change: "add-import", instructionFile: own.path, replacement: imported },
      };
    if (missing.length > MAX_COPIED || missing.some(({ text }) => text.includes("```")))
      return {
        action: `The two files mostly repeat each other. Keep what they share in ${SHARED} alone, and add the line ${code(imported)} to ${own.path}.`,
        detail: { change: "merge-files" },
      };
    const lines = missing.toSorted((a, b) => a.line - b.line).map(({ text }) => maskSecrets(oneLine(text)));
    return {
      action: `The two files mostly repeat each other, so copy only the ${plural(lines.length, "missing rule")} to ${own.path}.`,
      detail: { change: "copy-rules", instructionFile: own.path, missingRules: lines },
    };
  };
  const { action, detail } = fix();
  return [
    {
      ...fileFaultFields(claudes),
      signatures: [`${STALE_RULE}:${SHARED} unloaded`],
      // Two files that disagree may have been kept apart on purpose.
      ...(opposed && { severity: "low" }),
      sessionTotal: total,
      frequency: `${formatCount(shown)} of ${plural(total, "session")} are Claude Code's`,
      title: `Give Claude Code the rules of ${code(SHARED)}, which it does not load`,
      why: `${cause} That file has rules that ${own.path} lacks. ${quotes.join(" ")}`,
      action,
      pattern: `Claude Code does not load ${code(SHARED)}.`,
      weight: 6,
      detail: { ...detail, unloadedFile: SHARED },
    },
  ];
}
