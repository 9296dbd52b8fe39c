import type { FindingDetail } from "@/lib/detectors/finding";
import type { Reword } from "./absent-files";
import type { AgentTexts } from "./agent-texts";
import type { Sighting } from "./cured-since";

/** What an item is held against. */
export interface Setting {
  texts: AgentTexts;
  /** The clients of the sessions that show the item. */
  sources: string[];
  /** The start of the newest of them, which is when it loaded its instructions. */
  lastStartedAt: string;
  /** Such as "9 of 12 sessions". */
  frequency: string;
  sightings: Sighting[];
  reword: Reword;
}

export const text = (value: FindingDetail[string] | undefined): string =>
  typeof value === "string" ? value : "";
