import type { ReactNode } from "react";

const SERIES_COLORS = 6;

/** The last colour is a grey, for "other". */
export function seriesColor(index: number): string {
  return `var(--color-chart-${Math.min(index + 1, SERIES_COLORS)})`;
}

/** Props for Recharts' axes and grid. */
export const AXIS = {
  tickLine: false,
  axisLine: false,
  niceTicks: "snap125",
  tick: { fill: "var(--color-muted)", fontSize: 11 },
} as const;
export const GRID = { vertical: false, stroke: "var(--color-line)" } as const;

export interface LegendEntry {
  label: string;
  color: string;
  value?: string;
}

export function Swatch({ color }: { color: string }): ReactNode {
  return <span className="size-2 shrink-0 rounded-xs" style={{ background: color }} />;
}

export function ChartLegend({ entries }: { entries: LegendEntry[] }): ReactNode {
  return (
    <ul className="flex flex-wrap gap-x-4 gap-y-1 text-xs text-muted">
      {entries.map(({ label, color, value }) => (
        <li key={label} className="flex items-center gap-1.5">
          <Swatch color={color} />
          {label}
          {value && <span className="font-medium text-ink">{value}</span>}
        </li>
      ))}
    </ul>
  );
}

export function ChartTooltip({ title, entries }: { title: ReactNode; entries: LegendEntry[] }): ReactNode {
  return (
    <div className="min-w-40 space-y-1 rounded-lg border bg-surface px-3 py-2 text-xs shadow-lg">
      <div className="font-medium">{title}</div>
      {entries.map(({ label, color, value }) => (
        <div key={label} className="flex items-center gap-1.5">
          <Swatch color={color} />
          <span className="flex-1 pr-3 text-muted">{label}</span>
          {value}
        </div>
      ))}
    </div>
  );
}
