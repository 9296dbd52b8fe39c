import type { ReactNode } from "react";

export interface Stat {
  label: string;
  value: ReactNode;
  note?: ReactNode;
}

/** A row of headline figures that wraps on a narrow screen. */
export function Stats({ stats }: { stats: Stat[] }): ReactNode {
  return (
    <dl className="flex flex-wrap gap-px overflow-hidden rounded-lg border bg-line">
      {stats.map(({ label, value, note }) => (
        <div key={label} className="min-w-0 flex-1 basis-36 bg-surface px-4 py-3">
          <dt className="text-xs text-muted">{label}</dt>
          <dd className="mt-0.5 text-xl font-semibold tracking-tight">{value}</dd>
          {note && <dd className="text-xs text-muted">{note}</dd>}
        </div>
      ))}
    </dl>
  );
}
