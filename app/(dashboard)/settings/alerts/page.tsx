import type { Metadata } from "next";
import type { ReactNode } from "react";
import { load } from "@/app/_doors/page";
import { WebhookForm } from "@/components/alerts/webhook-form";
import { Card } from "@/components/ui/card";
import { getWebhook } from "@/lib/alerts/manage-webhook";

export const metadata: Metadata = { title: "Alerts" };

export default async function AlertSettingsPage(): Promise<ReactNode> {
  return (
    <Card
      title="Webhook"
      description="Posts news from the inbox and from watches to Slack, or to anything that takes the same JSON. What was sent shows under Watches."
    >
      <WebhookForm webhook={await load(getWebhook, {})} />
    </Card>
  );
}
