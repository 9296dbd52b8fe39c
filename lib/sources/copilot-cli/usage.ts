import { z } from "zod";
import { count, maybe, parsed, type Fields } from "../common/lenient";
import type { Line } from "./state";

const metricsSchema = maybe(
  z.record(
    z.string(),
    z.object({
      usage: maybe(
        z.object({
          inputTokens: count,
          cacheReadTokens: count,
          cacheWriteTokens: count,
          outputTokens: count,
        }),
      ),
    }),
  ),
);

/** A message states its output and nothing else. The rest comes with the shutdown, if there is one. */
export function countMessage(
  model: string,
  output: number,
  { sink, state, session, thread, identity }: Line,
): void {
  if (state.reported.length === 0) sink.facts(session, { usageGap: "output-only" });
  const reported = new Map(state.reported);
  state.reported = [...reported.set(model, (reported.get(model) ?? 0) + output)];
  const usage = { input: 0, cacheRead: 0, cacheWrite5m: 0, cacheWrite1h: 0, output };
  if (output > 0) sink.request(thread, { ...identity, model, usage });
}

/** The totals run on over resumes, so each shutdown adds what is new. A drop means that they started afresh. */
export function countShutdown(data: Fields, { sink, state, session, identity }: Line): void {
  const totals = new Map(state.totals);
  const reported = new Map(state.reported);
  for (const [model, { usage }] of Object.entries(parsed(metricsSchema, data.modelMetrics) ?? {})) {
    if (!usage) continue;
    const now = [usage.inputTokens, usage.cacheReadTokens, usage.cacheWriteTokens, usage.outputTokens];
    const added = now.map((sum, index) => sum - (totals.get(model)?.[index] ?? 0));
    const [input = 0, cacheRead = 0, cacheWrite5m = 0, output = 0] = added.some((one) => one < 0)
      ? now
      : added;
    totals.set(model, now);
    sink.facts(session, { usageGap: null });
    const rest = {
      input: Math.max(0, input - cacheRead - cacheWrite5m),
      cacheRead,
      cacheWrite5m,
      cacheWrite1h: 0,
      output: Math.max(0, output - (reported.get(model) ?? 0)),
    };
    if (Object.values(rest).some(Boolean))
      sink.request(session, {
        key: `${identity.key}:${model}`,
        at: identity.at,
        model,
        usage: rest,
        purpose: "rollup",
      });
  }
  state.totals = [...totals];
  state.reported = [];
}
