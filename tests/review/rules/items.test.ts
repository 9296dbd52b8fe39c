import fs from "node:fs";
import path from "node:path";
import { afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import { staleRuleItems } from "@/lib/advice/rules/wording-faults";
import { deleteSession } from "@/lib/data/delete/delete-session";
import { loadedRule } from "@/lib/repository/rules/store/load-rules";
import { applyInCheckout } from "@/lib/review/fixes/apply-in-checkout";
import { adviceOf } from "@/lib/review/inbox/find-item";
import { getEffect } from "@/lib/review/inbox/get-effect";
import { getForecast } from "@/lib/review/inbox/get-forecast";
import { fingerprintOf } from "@/lib/review/fixes/require-confirmed";
import { ShopOnDisk } from "../../repository/shop";
import { INSTRUCTIONS, LINT_RULE, MANIFEST, workDays } from "./days";
import { openShop } from "./open-shop";

const PATHS = "- Routes are in `src/routes.ts`.\n- Prices are whole cents. See `docs/prices.md` for more.\n";
const NPM = "- Use `npm`, not `pnpm`.\n";
const PNPM = "- Use `pnpm`, not `npm`.\n";

describe("rules as advice", () => {
  const shop = new ShopOnDisk();
  let opened: Awaited<ReturnType<typeof openShop>>;
  const rowOf = (detector: string) => opened.db.inboxItem.findFirstOrThrow({ where: { detector } });
  const plan = async (detector: string) =>
    applyInCheckout(opened.context, { id: (await rowOf(detector)).id, folder: shop.folder, dryRun: true });
  const start = `${INSTRUCTIONS}${LINT_RULE}\n\n## Code\n\n${PATHS}\n## Tools\n\n${PNPM}`;

  beforeAll(async () => {
    const files = {
      "src/routes.ts": "export {};\n",
      "docs/prices.md": "# Prices\n",
      "package.json": MANIFEST,
    };
    shop.commit("Add instructions", {
      "CLAUDE.md": start.replace("npm run lint", "make lint"),
      Makefile: "lint:\n\ttrue\n",
      ...files,
    });
    shop.git("rm", "docs/prices.md");
    shop.git("mv", "src", "app");
    shop.commit("Tidy up", { "CLAUDE.md": start.replace("npm run lint", "make lint") + NPM });
    workDays(shop, 5);
    opened = await openShop(shop);
  });
  afterEach(() => vi.useRealTimers());

  it("puts an often broken rule first, with the commits that broke it", async () => {
    const row = await rowOf("broken-rule");
    expect(row).toMatchObject({ rank: 1, chosen: true, severity: "high" });
    expect(adviceOf(row)).toMatchObject({ frequency: "15 of 15 sessions", occurrences: 15 });
    expect(adviceOf(row).evidence[0]?.quote).toMatch(/^git commit -am/);
    expect(await getForecast(opened.context, row)).toMatchObject({ earliest: { sessions: 10, days: 4 } });
  });

  it("counts for a stale path only the sessions since its removal", async () => {
    const rules = (await opened.db.rule.findMany({ where: { inForce: true } })).map(loadedRule);
    const removedAt = Date.parse(rules.flatMap(({ stale }) => stale)[0]!.removedBy!.at);
    const sessions = [1, -1, -2].map((days) => ({
      ...{ id: `s${days}`, witnessId: `s${days}`, title: null, ownerId: "", source: "claude-code" },
      ...{ startedAt: new Date(removedAt + days * 864e5), counts: {}, files: ["CLAUDE.md"] },
    }));
    expect(staleRuleItems(rules, sessions)).toMatchObject([{ sessionCount: 1, sessionTotal: 3 }]);
  });

  it("corrects a path that moved, and removes only the sentence about one that is gone", async () => {
    const { writes } = await plan("stale-rule");
    expect(writes[0]?.to).toContain("- Routes are in `app/routes.ts`.\n- Prices are whole cents.\n\n");
    expect(await getForecast(opened.context, await rowOf("stale-rule"))).toMatchObject({
      reason: "nothing-to-measure",
    });
  });

  it("removes the older of two rules that conflict", async () => {
    const { writes } = await plan("conflicting-rules");
    expect(writes[0]?.to).toBe(writes[0]?.from?.replace(PNPM, ""));
  });

  it("loses a deleted session's quote, and nothing else", async () => {
    const before = await rowOf("broken-rule");
    const { sessionId } = adviceOf(before).evidence[0]!;
    await deleteSession(opened.context, { id: sessionId });
    const after = await rowOf("broken-rule");
    expect(after).toMatchObject({ id: before.id, title: before.title, sessionCount: 14 });
    expect(after.advice).not.toContain(sessionId);
  });

  it("counts a fix only in the sessions that had it, and keeps the item through it", async () => {
    const { id } = await rowOf("broken-rule");
    const confirmed = fingerprintOf((await plan("broken-rule")).writes);
    shop.git("branch", "old");
    vi.useFakeTimers({ toFake: ["Date"], now: shop.wait(60_000).now });
    const { writes } = await applyInCheckout(opened.context, { id, folder: shop.folder, confirmed });
    vi.useRealTimers();
    expect(fs.readFileSync(path.join(shop.folder, writes[0]!.path), "utf8")).toBe(writes[0]?.to);
    workDays(shop, 1);
    shop.commit("Fix the rule");
    shop.git("switch", "old");
    workDays(shop, 2);
    shop.git("switch", "main");
    await opened.sync();
    expect(await getEffect(opened.context, { id })).toMatchObject({
      before: { sessions: 14 },
      after: { sessions: 3 },
      caveats: ["Left out: 6 later sessions not known to have had the change."],
    });
  });
});
