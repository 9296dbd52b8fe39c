import { fetchJson } from "@/components/hooks/fetch-json";

export function postJson<Output>(path: string, input: object, signal?: AbortSignal): Promise<Output> {
  const headers = { "content-type": "application/json" };
  return fetchJson<Output>(path, { method: "POST", headers, body: JSON.stringify(input), signal });
}
