import type { ReactNode } from "react";
import { load, pageContext } from "@/app/_doors/page";
import { Shell } from "@/components/shell/shell";
import { ViewerProvider } from "@/components/shell/viewer";
import { getImportProgress } from "@/lib/ingest/get-import-progress";

export default async function DashboardLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { actor } = await pageContext();
  const progress = await load(getImportProgress, {});
  return (
    <ViewerProvider actor={actor}>
      <Shell drawnAt={progress}>{children}</Shell>
    </ViewerProvider>
  );
}
