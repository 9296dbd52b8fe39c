import { showUrl, useUrlParams } from "./route-sync";

type UrlChanges = Record<string, string | number | null | undefined>;

/** An empty value removes its key. With `push`, the back button undoes the change. */
export function changeUrl(changes: UrlChanges, { push = false } = {}): void {
  const url = new URL(window.location.href);
  for (const [key, value] of Object.entries(changes)) {
    if (value == null || value === "") url.searchParams.delete(key);
    else url.searchParams.set(key, String(value));
  }
  showUrl(url, push ? "pushState" : "replaceState");
}

/** The view that the URL holds. A change reaches client components at once, with no call to the server. */
export function useUrlState(): [URLSearchParams, typeof changeUrl] {
  return [useUrlParams(), changeUrl];
}

/** One key of the URL with a fixed set of values, of which the first is the default. */
export function useUrlChoice<const Value extends string>(
  key: string,
  values: readonly [Value, ...Value[]],
): [Value, (value: Value) => void] {
  const current = useUrlParams().get(key);
  const value = values.find((candidate) => candidate === current) ?? values[0];
  return [value, (chosen) => changeUrl({ [key]: chosen === values[0] ? null : chosen })];
}
