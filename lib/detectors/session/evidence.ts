import type { PricedRequest } from "@/lib/platform/pricing/requests";
import { maskShortened } from "@/lib/platform/secrets/secrets";
import type { FindingEvidence } from "../finding";
import { sentences } from "../text/content-words";
import { cut } from "../text/phrases";
import type { Charge } from "./ledger";
import type { Step } from "./tool-step";
import type { Call, ThreadView } from "./view";

export const MAX_QUOTE = 200;

const quoteOf = (text: string): string => cut(text.trim(), MAX_QUOTE).trimEnd();

export function openingQuote(event: Step["event"]): string {
  return quoteOf(event.kind === "tool" ? event.subject || event.input || event.output : event.text);
}

/** `span` must be part of the event's text; without it, the event's opening is quoted. Nothing to quote gives none. */
export function cite(step: Step | undefined, span?: string): FindingEvidence[] {
  const quote = step && (span === undefined ? openingQuote(step.event) : quoteOf(span));
  return step && quote ? [{ eventKey: step.event.key, event: step.number, quote }] : [];
}

function withNeighbours(text: string, sentence: string): string | undefined {
  const start = text.indexOf(sentence);
  if (start < 0) return undefined;
  const end = start + sentence.length;
  const before = sentences(text.slice(Math.max(0, start - MAX_QUOTE), start)).at(-1);
  const [after] = sentences(text.slice(end, end + MAX_QUOTE));
  const from = before ? text.lastIndexOf(before, start - before.length) : start;
  const to = after ? text.indexOf(after, end) + after.length : end;
  const spans = [text, text.slice(from, to), text.slice(start, to), text.slice(from, end)];
  return spans.find(({ length }) => length > sentence.length && length < MAX_QUOTE);
}

/**
 * Quotes a sentence so that its point is within the quote, however late it comes. Of a prompt, the sentences next to
 * it are quoted too where they fit, since they may change its meaning.
 */
export function citeAround(step: Step, sentence: string, point: RegExp | string): FindingEvidence[] {
  const wider = step.event.kind === "prompt" && withNeighbours(step.event.text, sentence);
  if (wider) return cite(step, wider);
  const at = typeof point === "string" ? sentence.indexOf(point) : sentence.search(point);
  const isCutOff = sentence.length > MAX_QUOTE && at > MAX_QUOTE / 2;
  return cite(step, isCutOff ? sentence.slice(sentence.lastIndexOf(" ", at - MAX_QUOTE / 4) + 1) : sentence);
}

/** A quote of the full length was cut, with no mark to show it. */
export function maskQuote(quote: string): string {
  return maskShortened(quote.length === MAX_QUOTE ? `${quote}…` : quote);
}

/** A request has no text, so it is shown by the prompt that set it off, or else by the nearest event. */
export function citeRequest({ steps }: ThreadView, { position }: PricedRequest): FindingEvidence[] {
  const before = steps.slice(Math.max(0, position - 4), position).reverse();
  const prompt = before.filter(({ event }) => event.kind === "prompt");
  return [...prompt, ...steps.slice(position, position + 4), ...before]
    .flatMap((step) => cite(step))
    .slice(0, 1);
}

/** These calls would not have been needed. Others that the same request made still would. */
export function wastedCalls(calls: Call[]): Charge[] {
  return calls.flatMap(({ event, request, requestShare }): Charge[] =>
    request ? [{ kind: "call", eventKey: event.key, request, share: requestShare }] : [],
  );
}

export function wastedTurn({ event }: Step): Charge[] {
  return [{ kind: "turn", eventKey: event.key }];
}
