import { fetchJson } from "@/components/hooks/fetch-json";

export type Way = "sign-in" | "sign-out" | "set-up" | "join" | "oidc";

export function callEntrance<Output>(way: Way, input: object = {}): Promise<Output> {
  const headers = { "content-type": "application/json" };
  return fetchJson(`/api/auth/${way}`, { method: "POST", headers, body: JSON.stringify(input) });
}
