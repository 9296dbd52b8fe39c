import type { Context } from "@/lib/auth/verb";
import { repeat } from "@/lib/system/repeat";
import type { StopService } from "@/lib/system/service";
import { deliverNextAlert } from "./deliver-alerts";

const POLL_MS = 2000;

/** Sends pending alerts to the webhook. */
export async function startDeliveringAlerts({ db }: Context): Promise<StopService> {
  return repeat("Delivering alerts", POLL_MS, async (signal) => {
    while (!signal.aborted && (await deliverNextAlert(db)));
  });
}
