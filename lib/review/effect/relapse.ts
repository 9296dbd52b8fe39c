import { differenceInterval } from "./interval";
import { affectedIn, daysIn, meanOf, sum, type Measure, type Observation } from "./observation";

const CHECK_EVERY = 5;
/** The checks never end, so each is strict, and most of all for a short window, which two bad days can fill. */
const WINDOWS = [
  { sessions: 10, z: 3.291, wayBack: 0.9 },
  { sessions: 20, z: 2.807, wayBack: 0.7 },
  { sessions: 30, z: 2.576, wayBack: 0.5 },
  { sessions: 60, z: 2.807, wayBack: 0.25 },
];
const MIN_AFFECTED = { sessions: 3, days: 2 };
const REFERENCE_SESSIONS = 120;

export interface Relapse<T extends Observation> {
  /** The sessions that showed it, from when it most likely began. */
  window: T[];
  /** The good sessions after the fix that they were compared with. */
  reference: T[];
}

/**
 * The first time, after a look at `helpedAfter` sessions said "helped", that recent sessions were clearly
 * worse than the good ones and well on the way back to the baseline.
 */
export function findRelapse<T extends Observation>(
  measure: Measure,
  before: readonly T[],
  after: readonly T[],
  helpedAfter: number,
): Relapse<T> | null {
  const baseline = meanOf(before);
  for (let end = helpedAfter + CHECK_EVERY; end <= after.length; end += CHECK_EVERY) {
    for (const { sessions: size, z, wayBack } of WINDOWS) {
      if (end - size < helpedAfter) break;
      const window = after.slice(end - size, end);
      const affected = affectedIn(window);
      if (affected.length < MIN_AFFECTED.sessions || daysIn(affected) < MIN_AFFECTED.days) continue;
      const reference = after.slice(0, Math.min(end - size, REFERENCE_SESSIONS));
      if (meanOf(window) < wayBack * baseline + (1 - wayBack) * meanOf(reference)) continue;
      if (differenceInterval(measure, reference, window, z)[0] > 0)
        return { window: fromOnset(window, reference), reference };
    }
  }
  return null;
}

/** The end of the window that lies furthest, in sum, above the midpoint between the good and the bad rate. */
function fromOnset<T extends Observation>(window: T[], reference: readonly T[]): T[] {
  const midpoint = (meanOf(reference) + meanOf(window)) / 2;
  const excess = window.map((_, from) => sum(window.slice(from).map(({ value }) => value - midpoint)));
  return window.slice(excess.indexOf(Math.max(...excess)));
}
