import type { Tx } from "@/lib/db/client";
import type { Usage } from "@/lib/transcript/requests";
import { usageOf } from "./backends/backend";
import { estimateTokens } from "./size";

export function estimatedUsage(promptBytes: number, outputTokens: number): Usage {
  return usageOf({ input: estimateTokens(promptBytes), output: outputTokens });
}

/** Prices one model's calls in nanodollars, or null if it has no price. */
export async function loadPricer(_db: Tx, _model: string): Promise<(usage: Usage) => number | null> {
  return () => null;
}
