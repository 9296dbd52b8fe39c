import type { ModelInfo, ModelPrice } from "@pydantic/genai-prices";
import type { ModelRequest } from "@/lib/transcript/requests";
import { pricesAt } from "./catalogue";

const US_ONLY_FACTOR = 1.1;
const BATCH_FACTOR = 0.5;

/** Claude's fast mode, which the library does not list. */
const CLAUDE_FAST_FACTORS: [RegExp, number][] = [
  [/^claude-opus-4-[67]$/, 6],
  [/^claude-opus-(4-8|5|5-\d)$/, 2],
];

/** A long-context tier that the library lacks. */
const MISSING_TIERS: Record<string, { above: number; input: number; output: number }> = {
  "claude-sonnet-4-0": { above: 200_000, input: 2, output: 1.5 },
};

function baseInput({ input_mtok: price }: ModelPrice): number | undefined {
  return typeof price === "object" ? price.base : price;
}

function fastFactor(model: ModelInfo): number {
  const listed = CLAUDE_FAST_FACTORS.find(([pattern]) => pattern.test(model.id));
  if (listed) return listed[1];
  const priority = model.price_variants?.findLast(({ when }) => when.service_tier === "priority");
  if (!priority) return 1;
  const since = priority.constraint?.type === "start_date" ? Date.parse(priority.constraint.start_date) : 0;
  const [fast, standard] = [baseInput(priority.prices), baseInput(pricesAt(model, since))];
  return fast && standard ? fast / standard : 1;
}

/** What multiplies the listed prices of this request's input and output. */
export function surcharges(
  request: ModelRequest,
  model: ModelInfo | undefined,
  context: number,
): { input: number; output: number } {
  const factor =
    (request.fast && model ? fastFactor(model) : 1) *
    (request.usOnly ? US_ONLY_FACTOR : 1) *
    (request.batch ? BATCH_FACTOR : 1);
  const tier = model && MISSING_TIERS[model.id];
  if (!tier || context <= tier.above) return { input: factor, output: factor };
  return { input: factor * tier.input, output: factor * tier.output };
}
