import { correlationWithinDays, effectiveSize, varianceOf } from "./clustering";
import { daysIn, meanOf, quantile, type Interval, type Measure, type Observation } from "./observation";

/** Amounts are capped at this quantile of those above zero, so that one runaway session decides nothing. */
const AMOUNT_CAP = 0.9;
/** Amounts that barely vary would otherwise turn a change of a percent into a verdict. */
const MIN_RELATIVE_SPREAD = 0.25;

type Sample = readonly Observation[];

/** The interval for `later - earlier` at `z` standard errors. Neither sample may be empty. */
export function differenceInterval(measure: Measure, earlier: Sample, later: Sample, z: number): Interval {
  return measure === "share" ? shareInterval(earlier, later, z) : amountInterval(earlier, later, z);
}

/** Newcombe's method, which unlike the textbook interval keeps its width at shares of 0 and 1. */
function shareInterval(earlier: Sample, later: Sample, z: number): Interval {
  const correlation = correlationWithinDays([earlier, later]);
  const from = wilsonMargins(meanOf(earlier), effectiveSize(earlier, correlation), z);
  const to = wilsonMargins(meanOf(later), effectiveSize(later, correlation), z);
  const difference = meanOf(later) - meanOf(earlier);
  return [
    Math.max(-1, difference - Math.hypot(to.below, from.above)),
    Math.min(1, difference + Math.hypot(to.above, from.below)),
  ];
}

function wilsonMargins(share: number, size: number, z: number): { below: number; above: number } {
  const centre = (share * size + z ** 2 / 2) / (size + z ** 2);
  const half = (z * Math.sqrt(size * share * (1 - share) + z ** 2 / 4)) / (size + z ** 2);
  return { below: share - (centre - half), above: centre + half - share };
}

function amountInterval(rawEarlier: Sample, rawLater: Sample, z: number): Interval {
  const amounts = [...rawEarlier, ...rawLater].map(({ value }) => value).filter((value) => value > 0);
  const cap = quantile(amounts, AMOUNT_CAP);
  const capped = (sample: Sample): Sample =>
    sample.map((one) => ({ ...one, value: Math.min(cap, one.value) }));
  const earlier = capped(rawEarlier);
  const later = capped(rawLater);
  const both = [...earlier, ...later];

  // A short sample tends to miss the rare large amounts, so neither side may look steadier than both together.
  const pooled = (varianceOf(earlier) * earlier.length + varianceOf(later) * later.length) / both.length;
  const floor = Math.max(pooled, (MIN_RELATIVE_SPREAD * meanOf(both)) ** 2);
  const correlation = correlationWithinDays([earlier, later]);
  const squaredError = (sample: Sample): number =>
    Math.max(floor, varianceOf(sample)) / effectiveSize(sample, correlation);

  const degrees = Math.max(1, daysIn(earlier) + daysIn(later) - 2);
  const margin = studentQuantile(z, degrees) * Math.sqrt(squaredError(earlier) + squaredError(later));
  const difference = meanOf(later) - meanOf(earlier);
  return [difference - margin, difference + margin];
}

/** The Cornish-Fisher expansion of Student's t around the normal quantile `z`. */
function studentQuantile(z: number, degrees: number): number {
  return z + (z ** 3 + z) / (4 * degrees) + (5 * z ** 5 + 16 * z ** 3 + 3 * z) / (96 * degrees ** 2);
}
