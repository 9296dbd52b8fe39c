import { useQuery, type UseQueryOptions, type UseQueryResult } from "@tanstack/react-query";
import { fetchJson, type Query, withQuery } from "./fetch-json";

export function apiKey(path: string, query: Query = {}): [string, Query] {
  return [path, query];
}

/** Reads a GET route. Its key starts with the path, so `[path]` invalidates it for every query. */
export function useApi<Output>(
  path: string,
  query: Query = {},
  options: Omit<UseQueryOptions<Output>, "queryKey" | "queryFn"> = {},
): UseQueryResult<Output> {
  return useQuery({
    queryKey: apiKey(path, query),
    queryFn: ({ signal }) => fetchJson<Output>(withQuery(path, query), { signal }),
    ...options,
  });
}
