import {
  type ConditionalPrice,
  findProvider,
  type MatchLogic,
  type ModelInfo,
  type ModelPrice,
} from "@pydantic/genai-prices";

/** The models' own makers. Resellers charge differently, and a log seldom names one. */
const MAKERS = [
  "anthropic",
  "openai",
  "google",
  "deepseek",
  "x-ai",
  "moonshotai",
  "minimax",
  "zai",
  "zhipuai",
  "mistral",
];

/** The library also matches by prefix and substring, which would price a new model as an older one. */
function wholeNames(match: MatchLogic): string[] {
  if ("or" in match) return match.or.flatMap(wholeNames);
  if ("and" in match) return match.and.flatMap(wholeNames);
  if ("equals" in match) return [match.equals];
  return "starts_with" in match ? [match.starts_with] : [];
}

const models = new Map<string, ModelInfo>();
for (const providerId of MAKERS)
  for (const model of findProvider({ providerId })?.models ?? [])
    for (const name of [model.id, ...wholeNames(model.match)])
      if (!models.has(name.toLowerCase())) models.set(name.toLowerCase(), model);

export function catalogueModel(name: string): ModelInfo | undefined {
  return models.get(name);
}

function appliesAt({ constraint }: ConditionalPrice, at: number): boolean {
  if (!constraint) return true;
  if (constraint.type === "start_date") return at >= Date.parse(constraint.start_date);
  const time = new Date(at).toISOString().slice(11, 19);
  const [start, end] = [constraint.start_time.slice(0, 8), constraint.end_time.slice(0, 8)];
  return start <= end ? time >= start && time < end : time >= start || time < end;
}

export function pricesAt({ prices }: ModelInfo, at: number): ModelPrice {
  if (!Array.isArray(prices)) return prices;
  return (prices.findLast((dated) => appliesAt(dated, at)) ?? prices[0])?.prices ?? {};
}
