import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";

export default function NotFound(): ReactNode {
  return (
    <>
      <h1 className="sr-only">Page not found</h1>
      <EmptyState
        icon={SearchX}
        title="Nothing here"
        action={<ButtonLink href="/">Go to the overview</ButtonLink>}
      >
        This page does not exist, has been deleted, or is not open to you.
      </EmptyState>
    </>
  );
}
