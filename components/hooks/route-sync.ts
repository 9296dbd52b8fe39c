import { usePathname, useRouter, useSearchParams } from "next/navigation";
import { useEffect, useLayoutEffect, useSyncExternalStore, useTransition } from "react";

/*
 * Next's router must not hear of a new URL, or of another refresh, while a refresh is under way: it would
 * return to the old URL or load the whole page again. So both wait here, and components meanwhile read the
 * new URL from here.
 */

/** What the address bar shows and the router does not have yet. */
let ahead: URL | null = null;
let refresh: { from: string; again: boolean } | null = null;
let startRefresh: (() => void) | null = null;
const listeners = new Set<() => void>();

const routeOf = ({ pathname, searchParams }: Pick<URL, "pathname" | "searchParams">): string =>
  `${pathname}?${searchParams}`;

function setAhead(url: URL | null): void {
  ahead = url;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Goes to another query of the same page, with no call to the server. */
export function showUrl(url: URL, method: "pushState" | "replaceState"): void {
  // Next takes no notice of an entry that carries its own state.
  window.history[method](refresh ? window.history.state : null, "", url);
  setAhead(url);
}

/** Has the server draw the page again. */
export function refreshRoute(): void {
  if (refresh) refresh.again = true;
  else if (startRefresh) {
    refresh = { from: routeOf(new URL(window.location.href)), again: false };
    startRefresh();
  }
}

/** The URL's query, with every change from the moment it is made. */
export function useUrlParams(): URLSearchParams {
  const [pathname, params] = [usePathname(), useSearchParams()];
  const url = useSyncExternalStore(
    subscribe,
    () => ahead,
    () => null,
  );
  return url?.pathname === pathname ? url.searchParams : params;
}

/** Runs the refreshes, and passes on what waited for them. The shell holds the one instance. */
export function RouteSync(): null {
  const router = useRouter();
  const route = routeOf({ pathname: usePathname(), searchParams: useSearchParams() });
  const [isRefreshing, startTransition] = useTransition();

  useLayoutEffect(() => {
    startRefresh = () => startTransition(() => router.refresh());
    return () => void (startRefresh = refresh = null);
  }, [router]);

  useEffect(() => {
    const forget = (): void => setAhead(null);
    window.addEventListener("popstate", forget);
    return () => window.removeEventListener("popstate", forget);
  }, []);

  useLayoutEffect(() => {
    if (isRefreshing) return;
    const ended = refresh;
    refresh = null;
    // On any other route a link was followed meanwhile, and that wins.
    if (ahead && ended?.from === route && routeOf(ahead) !== route) showUrl(ahead, "replaceState");
    else setAhead(null);
    if (ended?.again) refreshRoute();
  }, [route, isRefreshing]);

  return null;
}
