import { contextSize, tokensIn, totalNanos, type PricedRequest } from "@/lib/platform/pricing/requests";
import { isConversation } from "../find-cache-breaks";
import type { Waste } from "../finding";

export type Charge =
  /** A call that would not have been made, with its share of the request that made it. */
  | { kind: "call"; eventKey: string; request: PricedRequest; share: number }
  /** Tokens that each of these requests would not have held. */
  | { kind: "carried"; requests: PricedRequest[]; tokens: number }
  /** The same for a result, in the requests of its thread that follow it up to a position. */
  | { kind: "result"; requests: PricedRequest[]; tokens: number; after: number; upTo: number }
  /** Whatever these requests held beyond a size. */
  | { kind: "excess"; requests: PricedRequest[]; above: number }
  /** Tokens that were paid for above the cached rate. */
  | { kind: "premium"; request: PricedRequest; tokens: number; nanos: number }
  /** A turn that a person had to take. */
  | { kind: "turn"; eventKey: string };

/** Settles a session's charges so that no token, dollar or turn is wasted twice. The first claim wins. */
export class Ledger {
  private readonly claimed = new Map<PricedRequest, { nanos: number; tokens: number }>();
  private readonly turns = new Set<string>();
  private readonly calls = new Set<string>();

  settle(charges: Charge[]): Waste {
    const waste: Waste = { nanos: 0, tokens: 0, turns: 0 };
    for (const charge of charges) {
      if (charge.kind === "turn") {
        if (!this.turns.has(charge.eventKey)) waste.turns++;
        this.turns.add(charge.eventKey);
      } else if (charge.kind === "call") {
        if (!this.calls.has(charge.eventKey)) this.repeat(waste, charge.request, charge.share);
        this.calls.add(charge.eventKey);
      } else if (charge.kind === "premium") this.claim(waste, charge.request, charge.tokens, charge.nanos);
      else if (charge.kind === "result") {
        for (const request of charge.requests)
          if (request.position > charge.after && request.position <= charge.upTo && isConversation(request))
            this.carry(waste, request, charge.tokens);
      } else
        for (const request of charge.requests)
          this.carry(
            waste,
            request,
            charge.kind === "carried" ? charge.tokens : this.over(request, charge.above),
          );
    }
    return waste;
  }

  /**
   * One more request costs its output and one more read of the context. What it wrote to the cache, or paid afresh
   * after a pause, the next request would have paid without it.
   */
  private repeat(waste: Waste, request: PricedRequest, share: number): void {
    const { usage, rates, cost } = request;
    const read = contextSize(usage) * (rates ? rates.cacheRead || rates.input : 0);
    this.claim(waste, request, tokensIn(usage) * share, Math.round((read + (cost?.output ?? 0)) * share));
  }

  private over(request: PricedRequest, size: number): number {
    return contextSize(request.usage) - size - (this.claimed.get(request)?.tokens ?? 0);
  }

  /** At the cached rate wherever a cache is in use: what a broken cache adds is the cache break's waste. */
  private carry(waste: Waste, request: PricedRequest, wanted: number): void {
    const { usage, rates } = request;
    const tokens = Math.max(0, Math.min(wanted, contextSize(usage)));
    const rate = contextSize(usage) > usage.input ? rates?.cacheRead : rates?.input;
    this.claim(waste, request, tokens, Math.round(tokens * (rate ?? 0)));
  }

  private claim(waste: Waste, request: PricedRequest, wantedTokens: number, wantedNanos: number): void {
    const taken = this.claimed.get(request) ?? { nanos: 0, tokens: 0 };
    const tokens = Math.min(Math.round(wantedTokens), tokensIn(request.usage) - taken.tokens);
    const nanos = Math.min(wantedNanos, totalNanos(request.cost) - taken.nanos);
    taken.nanos += nanos;
    taken.tokens += tokens;
    this.claimed.set(request, taken);
    waste.tokens += tokens;
    waste.nanos += nanos;
  }
}
