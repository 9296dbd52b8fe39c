import { keepPreviousData, type UseQueryResult } from "@tanstack/react-query";
import { useApi } from "@/components/hooks/use-api";
import { localTimeZone } from "@/lib/core/time-zone";
import type { UsageSeries } from "@/lib/usage/get-usage-series";

/** Usage by the reader's own days. */
export function useUsage(filter: { project?: string; from?: string }): UseQueryResult<UsageSeries> {
  const timeZone = localTimeZone();
  return useApi<UsageSeries>("/api/usage", { ...filter, timeZone }, { placeholderData: keepPreviousData });
}
