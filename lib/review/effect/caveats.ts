import { quantile } from "./observation";

/** What else about a session could explain a change. */
export interface Circumstances {
  source: string;
  model: string | null;
  clientVersion: string | null;
  events: number;
}

/** A mix has changed when this share of sessions would have to move to make both sides alike. */
const MIX_SHIFT = 0.4;
const LENGTH_RATIO = 1.5;

type Side = readonly Circumstances[];

/** Sentences about what changed at the same time as the fix. */
export function coincidingChanges(before: Side, after: Side): string[] {
  if (before.length === 0 || after.length === 0) return [];
  return [
    mixChange("The coding agent", before, after, ({ source }) => source),
    mixChange("The model", before, after, ({ model }) => model),
    mixChange("The client version", before, after, ({ clientVersion }) => clientVersion),
    lengthChange(before, after),
  ].filter((caveat) => caveat !== null);
}

function mixChange(
  subject: string,
  before: Side,
  after: Side,
  pick: (session: Circumstances) => string | null,
): string | null {
  const from = sharesOf(before.map(pick));
  const to = sharesOf(after.map(pick));
  const gains = [...new Set([...from.keys(), ...to.keys()])]
    .map((name) => ({ name, gain: (to.get(name) ?? 0) - (from.get(name) ?? 0) }))
    .sort((a, b) => a.gain - b.gain);
  const shift = gains.reduce((total, { gain }) => total + Math.max(0, gain), 0);
  if (from.size === 0 || shift < MIX_SHIFT) return null;
  return `${subject} changed at about the same time, from ${gains[0]?.name} to ${gains.at(-1)?.name}.`;
}

function sharesOf(values: (string | null)[]): Map<string, number> {
  const known = values.filter((value) => value !== null);
  const shares = new Map<string, number>();
  for (const value of known) shares.set(value, (shares.get(value) ?? 0) + 1 / known.length);
  return shares;
}

function lengthChange(before: Side, after: Side): string | null {
  const median = (side: Side): number =>
    quantile(
      side.map(({ events }) => events),
      0.5,
    );
  const from = median(before);
  const to = median(after);
  if (Math.max(from, to) <= LENGTH_RATIO * Math.min(from, to)) return null;
  return `Session length changed too: a median of ${from} events before and ${to} after.`;
}
