import { z } from "zod";
import { verb } from "@/lib/auth/verb";
import { resolveSession } from "@/lib/sessions/resolve-session";
import { buildSessionAdvice } from "./build-session-advice";
import { type Evidence, type Item, rankedItems } from "./types";

export type SessionMark = Pick<Item, "category" | "severity" | "title"> &
  Omit<Evidence, "sessionId"> & { itemId: string };

/** The events that a session's advice points at, in the transcript's order. */
export const listSessionMarks = verb({
  permission: "data:read",
  input: z.object({ id: z.string().min(1) }),
  async run({ db }, { id }): Promise<SessionMark[]> {
    const advice = await buildSessionAdvice(db, await resolveSession(db, id), { withModel: true });
    return rankedItems(advice)
      .flatMap(({ id: itemId, category, severity, title, evidence }) =>
        evidence.map(({ event, eventKey, quote }) => ({
          event,
          eventKey,
          quote,
          itemId,
          category,
          severity,
          title,
        })),
      )
      .sort((a, b) => a.event - b.event);
  },
});
