import { messageOf } from "@/lib/core/errors";
import { truncate } from "@/lib/core/format";
import { maskHomePaths } from "@/lib/core/mask/home-paths";
import { maskShortened } from "@/lib/core/mask/secrets";
import type { Alert } from "@/lib/db/client";
import { guardedFetch } from "@/lib/web/fetch";
import type { Webhook } from "./webhook-setting";

export const POST_TIMEOUT_MS = 15_000;
const MAX_TEXT_LENGTH = 3000;

export type Message = Pick<Alert, "id" | "kind" | "title" | "body" | "href" | "createdAt">;

export interface PostFailure {
  reason: string;
  /** The receiver refused the message itself, so sending it again would not help. */
  isFinal: boolean;
  retryAfterMs: number;
}

/** Slack reads `<!channel>` and `<url|label>` in text, and a watched page must not be able to write those. */
const escaped = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

function payloadOf({ id, kind, href, createdAt, ...message }: Message, appUrl: string | null): object {
  const [title = "", body = ""] = [message.title, message.body].map((text) =>
    maskHomePaths(maskShortened(text)),
  );
  const url = appUrl && appUrl.replace(/\/+$/, "") + href;
  const lines = [
    `*${escaped(title)}*`,
    escaped(truncate(body, MAX_TEXT_LENGTH)),
    url && `<${url}|Open in Debrief>`,
  ];
  return { text: lines.filter(Boolean).join("\n"), unfurl_links: false, id, kind, url, createdAt };
}

/** Null when the receiver accepted the message. */
export async function postToWebhook(webhook: Webhook, message: Message): Promise<PostFailure | null> {
  try {
    const { status, headers } = await guardedFetch(webhook.url, {
      timeoutMs: POST_TIMEOUT_MS,
      post: {
        body: JSON.stringify(payloadOf(message, webhook.appUrl)),
        headers: { "content-type": "application/json", "idempotency-key": message.id },
      },
    });
    if (status >= 200 && status < 300) return null;
    return {
      reason: `The webhook answered with HTTP ${status}.`,
      isFinal: status < 500 && status !== 408 && status !== 429,
      retryAfterMs: 1000 * (Number(headers["retry-after"]) || 0),
    };
  } catch (error) {
    return { reason: messageOf(error), isFinal: false, retryAfterMs: 0 };
  }
}
