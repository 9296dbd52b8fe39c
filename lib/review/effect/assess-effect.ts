import { plural } from "@/lib/core/format";
import { chooseBaseline } from "./baseline";
import { coincidingChanges } from "./caveats";
import { judge } from "./judge";
import { totalWaste, type Waste, type Witness, type Witnesses } from "./load-witnesses";
import { affectedIn, clustersOf, daysIn, meanOf, type Interval, type Observation } from "./observation";
import { findRelapse } from "./relapse";
import type { DayPoint, Effect, Side, Unit } from "./types";

type Sample = (Witness & Observation)[];

const CHART_DAYS = 90;
const THIN_BASELINE = 10;

export function assessEffect(witnesses: Witnesses, isCost: boolean, since: Date): Effect {
  const unit = isCost ? costUnit([...witnesses.before, ...witnesses.after]) : "share";
  const measure = unit === "share" ? unit : "amount";
  const observe = (witness: Witness): Sample[number] => ({
    ...witness,
    value: unit === "share" ? Number(witness.affected) : witness.waste[unit],
  });
  const before = chooseBaseline(witnesses.before.map(observe));
  const after = witnesses.after.map(observe);

  const { verdict, interval, looks, needs, hasBaseline } = judge(measure, before, after);
  const latest = looks.at(-1);
  const firstWin = looks.find((look) => look.verdict === "helped");
  const found = firstWin ? findRelapse(measure, before, after, firstWin.sessions) : null;
  const relapse = found && {
    since: new Date(Math.min(...found.window.map(({ at }) => at))).toISOString(),
    recent: sideOf(found.window),
    earlier: sideOf(found.reference),
  };

  const caveats = [
    relapse && `The problem has come back since ${relapse.since.slice(0, 10)}.`,
    baselineCaveat(before, hasBaseline),
    witnesses.unexamined > 0 &&
      `Left out: ${plural(witnesses.unexamined, "later session")} not examined for this problem.`,
    // A fix that only stopped agents from running the tests must not pass unnoticed.
    witnesses.unexposed > after.length &&
      `Left out: ${plural(witnesses.unexposed, "later session")} in which the problem could not occur.`,
    ...coincidingChanges(before, after),
  ].filter((caveat) => typeof caveat === "string");

  return {
    ...{ verdict, before: sideOf(before), after: sideOf(after), interval, caveats },
    since: since.toISOString(),
    unit,
    look: latest ? { sessions: latest.sessions, confidence: latest.confidence } : null,
    needs,
    unexposed: witnesses.unexposed,
    avoided: verdict === "helped" && !relapse ? avoidedWaste(before, after, interval) : null,
    relapse,
    days: [...dayPoints(before, "before"), ...dayPoints(after, "after")],
  };
}

/** Money, unless some of the waste has no price. A cost item with no amounts at all falls back to its share. */
function costUnit(witnesses: Witness[]): Unit {
  const wastes = witnesses.map(({ waste }) => waste).filter(({ usd, tokens }) => usd > 0 || tokens > 0);
  if (wastes.length === 0) return "share";
  return wastes.every(({ usd }) => usd > 0) ? "usd" : "tokens";
}

function sideOf(sample: Sample): Side {
  return {
    sessions: sample.length,
    affected: affectedIn(sample).length,
    days: daysIn(sample),
    mean: meanOf(sample),
  };
}

function baselineCaveat(before: Sample, hasBaseline: boolean): string | null {
  const size = `${plural(before.length, "session")} on ${plural(daysIn(before), "day")}`;
  if (!hasBaseline)
    return `Before the fix there is too little to compare with (${size}); import older logs, or give a later time.`;
  return before.length < THIN_BASELINE
    ? `With only ${size} before the fix, nothing but a large change can show.`
    : null;
}

/** The fall that the interval allows, as a part of what these sessions would have wasted at the old rate. */
function avoidedWaste(before: Sample, after: Sample, [low, high]: Interval): Effect["avoided"] {
  const wasted = totalWaste(before.map(({ waste }) => waste));
  const fall = (change: number): number => Math.min(1, -change / meanOf(before));
  const range = (unit: keyof Waste): Interval => {
    const atOldRate = (wasted[unit] / before.length) * after.length;
    return [fall(high) * atOldRate, fall(low) * atOldRate];
  };
  return { usd: range("usd"), tokens: range("tokens"), turns: range("turns") };
}

function dayPoints(sample: Sample, side: DayPoint["side"]): DayPoint[] {
  return clustersOf(sample.map((one) => ({ ...one, cluster: one.day })))
    .slice(-CHART_DAYS)
    .map((sessions) => ({ ...sideOf(sessions), day: sessions[0]?.day ?? "", side }));
}
