"use client";

import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";

export default function PageError(): ReactNode {
  return (
    <EmptyState
      icon={TriangleAlert}
      title="This page could not be loaded"
      action={<Button onClick={() => window.location.reload()}>Try again</Button>}
    >
      Nothing was lost. If it happens again, the server&apos;s log has the cause.
    </EmptyState>
  );
}
