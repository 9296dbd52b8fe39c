import { PenLine, Sparkles, Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { z } from "zod";
import { draftFixAction } from "@/app/(dashboard)/inbox/actions";
import { useAction } from "@/components/hooks/use-action";
import { useRefresh } from "@/components/hooks/use-refresh";
import { JobProgress } from "@/components/jobs/job-progress";
import { useCan } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
import { InlineCode } from "@/components/ui/inline-code";
import { Notice } from "@/components/ui/notice";
import type { Item } from "@/lib/advice/types";
import type { ItemFixes } from "@/lib/fixes/get-fixes";
import { isActive, type JobView } from "@/lib/jobs/job-view";

type Author = "template" | "model" | "hand";

export interface Drafting {
  start(by: Author): void;
  /** Who is drafting now. */
  busy: Author | null;
  job: JobView | null;
  /** Why the last attempt gave no draft. */
  manual: string | undefined;
  error: string | undefined;
}

const manualSchema = z.object({ manual: z.string() });

export function useDrafting(id: string, { draft, draftJob }: ItemFixes): Drafting {
  const request = useAction(draftFixAction, { inlineError: true });
  const isRunning = draftJob !== null && isActive(draftJob);
  // What an earlier visit's job said matters only while there is no draft.
  const job = isRunning || (request.variables ? request.variables.by === "model" : !draft) ? draftJob : null;
  return {
    start: (by) => request.mutate({ id, by, replaces: draft?.tag ?? null }),
    busy: request.isPending ? (request.variables.by ?? null) : isRunning ? "model" : null,
    job,
    manual: manualSchema.safeParse(job?.result ?? request.data).data?.manual,
    error: request.error?.message,
  };
}

export function DraftingProgress({ drafting: { job, manual, error } }: { drafting: Drafting }): ReactNode {
  const refresh = useRefresh();
  return (
    <>
      {job && job.status !== "done" && <JobProgress jobId={job.id} onSettled={refresh} />}
      {error && <Notice tone="danger">{error}</Notice>}
      {manual && (
        <div role="status">
          <Notice tone="warning">
            <strong>This one needs a person.</strong> <InlineCode text={manual} />
          </Notice>
        </div>
      )}
    </>
  );
}

export function StartDraft({
  advice,
  fixes,
  drafting,
}: {
  advice: Item;
  fixes: ItemFixes;
  drafting: Drafting;
}): ReactNode {
  const { start, busy } = drafting;
  const { hasModel, applied } = fixes;
  const main = hasModel ? "model" : "template";
  const canReview = useCan("review:write");
  return (
    <section aria-label="Draft" className="space-y-3 rounded-lg border bg-canvas px-4 py-3">
      {applied.length === 0 && (
        <p className="text-base wrap-anywhere">
          <InlineCode text={advice.action} />
        </p>
      )}
      <p className="text-muted">
        {applied.length > 0 && "If that is not enough, draft a further fix. "}
        {hasModel ? "Your model writes" : "A template turns the evidence into"} a diff of the project&apos;s
        agent files. Nothing is written until you apply it.
      </p>
      {canReview && (
        <div className="flex flex-wrap gap-2">
          <Button
            variant={applied.length > 0 ? "secondary" : "primary"}
            icon={hasModel ? Sparkles : Wrench}
            pending={busy === main}
            disabled={busy !== null}
            onClick={() => start(main)}
          >
            Draft a fix
          </Button>
          {hasModel && (
            <Button
              icon={Wrench}
              pending={busy === "template"}
              disabled={busy !== null}
              onClick={() => start("template")}
            >
              Use the template
            </Button>
          )}
          <Button
            variant="ghost"
            icon={PenLine}
            pending={busy === "hand"}
            disabled={busy !== null}
            onClick={() => start("hand")}
          >
            Write it yourself
          </Button>
        </div>
      )}
    </section>
  );
}
