import type { ReactNode } from "react";
import { pageContext } from "@/app/_doors/page";
import { Shell } from "@/components/shell/shell";
import { ViewerProvider } from "@/components/shell/viewer";

export default async function DashboardLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { actor } = await pageContext();
  return (
    <ViewerProvider actor={actor}>
      <Shell>{children}</Shell>
    </ViewerProvider>
  );
}
