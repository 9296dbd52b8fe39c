import type { Category } from "@/lib/core/categories";
import type { Transcript } from "@/lib/transcript/transcript";
import type { Examination } from "./finding";

export const DETECTORS: readonly {
  id: string;
  label: string;
  description: string;
  category: Category;
  version: number;
  exposure: string | null;
}[] = [];

export const DETECTOR_VERSIONS: Record<string, number> = Object.fromEntries(
  DETECTORS.map(({ id, version }) => [id, version]),
);

export function examine(_transcript: Transcript): Examination {
  return { findings: [], detectorVersions: DETECTOR_VERSIONS, exposures: [] };
}
