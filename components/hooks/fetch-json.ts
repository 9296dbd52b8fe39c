import { DebriefError } from "@/lib/core/errors";
import { failureBodySchema } from "@/lib/core/result";

export type Query = Record<string, string | number | boolean | readonly string[] | null | undefined>;

/** Empty values are left out, and a list becomes a repeated key. */
export function withQuery(path: string, query: Query = {}): string {
  const pairs = Object.entries(query).flatMap(([key, value]) =>
    [value ?? ""].flat().flatMap((entry) => (entry === "" ? [] : [[key, String(entry)]])),
  );
  return pairs.length > 0 ? `${path}?${new URLSearchParams(pairs)}` : path;
}

/** Calls one of our own routes, and throws its failure. */
export async function fetchResponse(url: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init).catch((error: unknown) => {
    if (init?.signal?.aborted) throw error;
    throw new DebriefError("failed", "Debrief's server does not answer; check that it is still running.");
  });
  if (response.ok) return response;
  const failure = failureBodySchema.safeParse(await response.json().catch(() => null)).data?.error;
  throw new DebriefError(
    failure?.code ?? "failed",
    failure?.message ?? `The server answered ${response.status}.`,
  );
}

/** `Output` is the route's verb's, from the same build, so it is not parsed. */
export async function fetchJson<Output>(url: string, init?: RequestInit): Promise<Output> {
  return (await fetchResponse(url, init)).json();
}

export function postJson<Output>(path: string, input: object, signal?: AbortSignal): Promise<Output> {
  const headers = { "content-type": "application/json" };
  return fetchJson<Output>(path, { method: "POST", headers, body: JSON.stringify(input), signal });
}
