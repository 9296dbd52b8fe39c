import type { Alert, Db } from "@/lib/db/client";
import { POST_TIMEOUT_MS, postToWebhook } from "./post-to-webhook";
import { webhookSetting } from "./webhook-setting";

const RETRY_DELAYS_MS = [5, 30, 120, 600, 3600, 6 * 3600].map((seconds) => seconds * 1000);
const MAX_DELAY_MS = Math.max(...RETRY_DELAYS_MS);

/** If the process dies while posting, another takes the alert after this long. */
const LEASE_MS = 4 * POST_TIMEOUT_MS;

type Delivery = Pick<Alert, "delivery" | "nextAttemptAt" | "deliveryError">;

async function attempt(db: Db, alert: Alert, now: number): Promise<Delivery> {
  const webhook = await webhookSetting.read(db);
  if (!webhook) return { delivery: "none", nextAttemptAt: null, deliveryError: null };
  const failure = await postToWebhook(webhook, alert);
  if (!failure) return { delivery: "sent", nextAttemptAt: null, deliveryError: null };
  const delay = RETRY_DELAYS_MS[alert.attempts];
  if (failure.isFinal || delay === undefined)
    return { delivery: "failed", nextAttemptAt: null, deliveryError: failure.reason };
  const nextAttemptAt = new Date(now + Math.min(MAX_DELAY_MS, Math.max(delay, failure.retryAfterMs)));
  return { delivery: "pending", nextAttemptAt, deliveryError: failure.reason };
}

/** Posts the alert that has been due longest; false when none is. Any number of processes may call it at once. */
export async function deliverNextAlert(db: Db, now = Date.now()): Promise<boolean> {
  const due = { nextAttemptAt: { lte: new Date(now) } };
  const alert = await db.alert.findFirst({ where: due, orderBy: { nextAttemptAt: "asc" } });
  if (!alert) return false;
  const { id, attempts } = alert;
  const claim = await db.alert.updateMany({
    where: { id, attempts, ...due },
    data: { attempts: attempts + 1, nextAttemptAt: new Date(now + LEASE_MS) },
  });
  if (claim.count === 1) await db.alert.updateMany({ where: { id }, data: await attempt(db, alert, now) });
  return true;
}
