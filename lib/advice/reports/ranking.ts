import { detectorById } from "@/lib/detectors";
import { type Category, SEVERITIES, type Severity } from "@/lib/detectors/categories";
import { SHELL_QUIRKS } from "@/lib/detectors/failures/shell-quirks";
import type { Waste } from "@/lib/detectors/finding";
import { severityOfCost } from "@/lib/detectors/session/findings";
import { isWithheld } from "@/lib/detectors/typed-text";
import { nanosToUsd } from "@/lib/platform/pricing/requests";
import { compareText } from "@/lib/platform/utils/text";
import { type Reach, stakeOf, STAKES } from "./stake";
import type { Advice, Item } from "./types";
import type { Worded } from "./wording";

export const TOP_ITEMS = 5;
const MAX_ALIKE_AT_TOP = 2;
const MAX_RESERVED = 3;
const MANY_SESSIONS = 10;
const MIN_QUIRK_SESSIONS = 5;
const MIN_GENERIC_SHARE = 0.03;
const MIN_GENERIC_NANOS = 5e7;
const MIN_MEDIUM_SHARE = 0.02;
const DOLLARS_PER_TURN = 2;

export interface Spending {
  nanos: number;
  tokens: number;
}

export function shareOf(waste: Waste, spent: Spending): number {
  return waste.nanos > 0 ? waste.nanos / spent.nanos : waste.tokens / Math.max(spent.tokens, 1);
}

/** Advice that fits any project must at least point at a real part of the bill. */
export function isNegligible(
  { generic, minShare = MIN_GENERIC_SHARE }: Worded,
  waste: Waste,
  spent: Spending,
): boolean {
  const cents = waste.nanos > 0 && waste.nanos < MIN_GENERIC_NANOS;
  return generic && (cents || shareOf(waste, spent) < minShare);
}

export function projectSeverity(worded: Worded, reach: Reach, spent: Spending): Severity {
  const { sessions, total, waste, stopped } = reach;
  const { certainty, generic, words } = worded;
  const stake = stakeOf(worded, reach);
  const widespread = total >= 10 && sessions * 2 >= total;
  const common = sessions / total >= 0.05 || sessions >= 10;
  if (stopped || isWithheld(words) || stake === "choice") return "low";
  if (words.category === "cost" && words.foundBy === "detector") {
    const byMoney = certainty < 0.5 ? "low" : severityOfCost(waste.nanos, spent.nanos);
    const matters = !generic && sessions >= 3 && common && shareOf(waste, spent) >= MIN_MEDIUM_SHARE;
    return byMoney === "low" && matters ? "medium" : byMoney;
  }
  if (stake === "slip" && !worded.severity) return "low";
  const sure = (detectorById(words.detector)?.certainty ?? 0) >= 0.8;
  if (sure && (widespread || (waste.turns >= 5 && sessions >= 5 && common))) return "high";
  if (worded.severity) return worded.severity;
  if (stake === "past") return worded.weighs === "order" ? "low" : "medium";
  // An order is soon written down, and is no cause for alarm.
  if (stake === "grave") return worded.weighs === "order" ? "medium" : "high";
  if (certainty < 0.5) return widespread ? "medium" : "low";
  if (stake === "people" && certainty >= 0.7 && Math.max(sessions, waste.turns) >= 3) return "medium";
  return common && sessions >= (certainty >= 0.8 ? 2 : certainty >= 0.7 ? 3 : 5) ? "medium" : "low";
}

/** Money and turns count by their logarithm, so that a large bill cannot bury a sure one-minute fix. */
export function weightOf(worded: Worded, reach: Reach): number {
  const { certainty, ease, words } = worded;
  const { sessions, total, waste, stopped } = reach;
  // Words that a person keeps typing are a burden also where they cost no turn, unless they set the task.
  const isBurden = words.detector === "repeated-request" && !words.detail.task;
  const turns = isBurden ? Math.max(waste.turns, sessions) : waste.turns;
  const size = Math.log2(1 + nanosToUsd(waste.nanos) + turns * DOLLARS_PER_TURN) + Math.log2(1 + sessions);
  const weight = STAKES[stakeOf(worded, reach)] * certainty * ease * size * (0.5 + sessions / total);
  return Number((stopped ? weight / 10 : weight).toFixed(4));
}

export function compareItems(a: Item, b: Item): number {
  return (
    Number(a.setAside !== null) - Number(b.setAside !== null) ||
    Number(b.detail.curesSeveral === true) - Number(a.detail.curesSeveral === true) ||
    SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
    Number(a.stopped) - Number(b.stopped) ||
    b.weight - a.weight ||
    compareText(a.id, b.id)
  );
}

/** The sorts of advice of which a third item tells a reader little. */
function sortOf({ category, detector, rule }: Item): string | undefined {
  if (category === "cost" && detectorById(detector)?.generic) return "generic";
  return detector === "repeated-request" && rule === null ? "command" : undefined;
}

/** A program or a skill is missing in a sixth of the sessions. It costs little each time, but nothing is plainer. */
export function isPlainlyMissing({ detail }: Pick<Item, "detail">, sessions: number, total: number): boolean {
  return /^(?:missing-program|skill)$/.test(String(detail.kind)) && sessions >= 3 && sessions * 6 >= total;
}

/** A known quirk of the shell, whose line gives the form that works, trips a fifth of the sessions. */
function isCommonQuirk({ detail, sessionCount, sessionTotal }: Item): boolean {
  const isKnown = detail.kind === "shell" && SHELL_QUIRKS.some(({ id }) => id === detail.name);
  return isKnown && sessionCount >= MIN_QUIRK_SESSIONS && sessionCount * 5 >= sessionTotal;
}

/** One sure line or setting ends it, and it costs too little each time for its weight to show that. */
function hasPlace(item: Item): boolean {
  const { detail, sessionCount, sessionTotal, fixOwner } = item;
  if (detail.check === "generated" || detail.check === "only-in-ci") return sessionCount >= 3;
  if (fixOwner === "person" && sessionCount < MANY_SESSIONS) return false;
  return isPlainlyMissing(item, sessionCount, sessionTotal) || isCommonQuirk(item);
}

/** The first five that are not set aside, with at most two of one sort and those that have a place, and the rest. */
export function splitTop<T extends Item>(items: T[]): { top: T[]; more: T[] } {
  const top: T[] = [];
  const more: T[] = [];
  const sorted = items.toSorted(compareItems);
  const reserved = new Set(sorted.filter((item) => !item.setAside && hasPlace(item)).slice(0, MAX_RESERVED));
  for (const item of sorted) {
    reserved.delete(item);
    const sort = sortOf(item);
    const alike = sort ? top.filter((other) => sortOf(other) === sort).length : 0;
    const fits = !item.setAside && top.length + reserved.size < TOP_ITEMS && alike < MAX_ALIKE_AT_TOP;
    (fits ? top : more).push(item);
  }
  return { top, more };
}

export function withRanks<T extends Item>(items: T[], first = 1): T[] {
  return items.map((item, index) => ({ ...item, rank: first + index }));
}

export function byCategory(items: Item[]): Advice["categories"] {
  const of = (category: Category): Item[] => items.filter((item) => item.category === category);
  return {
    cost: of("cost"),
    accuracy: of("accuracy"),
    context: of("context"),
    skills: of("skills"),
    workflow: of("workflow"),
  };
}
