import type { SessionRow } from "@/lib/sessions/list-sessions";
import { sourceName } from "./source-name";

/** A session that was pushed without its transcript has no title. */
export function titleOf({ title, source }: Pick<SessionRow, "title" | "source">): string {
  return title ?? `${sourceName(source)} session`;
}

/** A search result leads to the event that matched. */
export function hrefOf({ id, match }: Pick<SessionRow, "id" | "match">): string {
  return `/sessions/${encodeURIComponent(id)}${match ? `?event=${match.event}` : ""}`;
}
