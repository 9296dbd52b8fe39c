import { formatCount, formatUsd } from "@/lib/core/format";
import type { UsageFigures } from "@/lib/usage/sums";
import type { Column } from "./output";

export function countColumn<Row>(title: string, count: (row: Row) => number): Column<Row> {
  return { title, align: "right", cell: (row) => formatCount(count(row)) };
}

/** A plus sign marks a cost that leaves out unpriced requests. */
export const costColumn: Column<UsageFigures> = {
  title: "Cost",
  align: "right",
  cell: ({ costUsd, unpricedRequests, requests }) =>
    costUsd === null && requests === 0
      ? "no usage"
      : formatUsd(costUsd) + (costUsd !== null && unpricedRequests > 0 ? "+" : ""),
};
