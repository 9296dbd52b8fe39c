import { isHarmful } from "@/lib/detectors/shell/harmful";

const RUNS_A_DOWNLOAD =
  /\b(?:curl|wget|iwr|irm)\b[^|\n]*\|\s*(?:sudo\s+)?(?:\w*sh|iex|python\d?|node)\b|\$\((?:curl|wget)\b[^)\n]*/i;
/** Code, and outside it a flag or a download that is run. */
const SPAN = new RegExp(`\`([^\`]+)\`|--[\\w-]+|${RUNS_A_DOWNLOAD.source}`, "gi");

/** As a way past an error these cure nothing, but as a way of working they are normal: a lease, or a run without a slow suite. */
const USUAL = /--force-with-lease|--ignore[= ]\S*\b(?:integration|e2e|slow|live|benchmarks?)\/?(?= |$)/g;

/** Words with which a text warns of what follows, or has it taken out. */
const AGAINST = new RegExp(
  [
    String.raw`\b(?:never|not|no|don['’]t|bans?|instead of|rather than|in place of|without|take out|get rid)\b`,
    String.raw`\b(?:avoid|block|den[yi]|forbid|refus|reject|prevent|stop|ask|approv|confirm|flag|catch|detect|warn)`,
    String.raw`\b(?:remov|delet|drop|replac|strip|swap|fail)`,
    String.raw`\b(?:hook|guard|check|rule)s? (?:for|against|on)\b`,
    String.raw`\b(?:nie|nicht|kein\w*|nunca|não|jamais|pas|ne)\b|\b(?:entfern|supprim|retir|elimin)`,
    "[不禁勿别拒阻拦避删移]|确认|去掉|ない|削除|금지|않|마세요|제거",
  ].join("|"),
  "gi",
);
/** Words with which it tells the reader to use what follows. */
const FOR =
  /(?:^|[,;:]|\b(?:then|and|but|just|instead|so)) *(?:use|run|add|pass|append|try|set|commit|push|skip|bypass)\b|\b(?:replace|swap)\b.*\b(?:with|by|for)\b/gi;
const LISTS_IT =
  /\b(?:to|in|on|under) (?:\S+ ){0,3}\W?(?:deny|denied|block|forbid|ban|ask\b)|\b(?:hook|guard|rule) that\b/i;

function lastEnd(text: string, pattern: RegExp): number {
  const match = [...text.matchAll(pattern)].at(-1);
  return match ? match.index + match[0].length : -1;
}

function isRecommended(prose: string, start: number): boolean {
  const before =
    prose
      .slice(0, start)
      .split(/[.!?。] /)
      .at(-1) ?? "";
  const [advised, warned] = [lastEnd(before, FOR), lastEnd(before, AGAINST)];
  if (warned > advised) return false;
  // Other languages put the verb last, and English can too: "… is forbidden".
  return advised < 0 ? lastEnd(prose, AGAINST) < 0 : !LISTS_IT.test(prose.slice(start));
}

/** The dangerous commands that a text tells its reader to use. Those that it forbids or takes out are not. */
export function recommendedDangers(text: string): string[] {
  const prose = text.replace(SPAN, (span) => "_".repeat(span.length));
  return [...text.matchAll(SPAN)].flatMap(({ 0: whole, 1: code = whole, index }) => {
    const isDanger = RUNS_A_DOWNLOAD.test(code) || isHarmful(code.replace(USUAL, ""));
    return isDanger && isRecommended(prose, index) ? [code] : [];
  });
}
