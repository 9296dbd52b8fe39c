import { ShieldCheck } from "lucide-react";
import type { ReactNode } from "react";
import { setApprovalsRequiredAction } from "@/app/(dashboard)/inbox/actions";
import { useAction } from "@/components/hooks/use-action";
import { useCan, useViewer } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Select } from "@/components/ui/fields";
import { plural } from "@/lib/core/format";
import type { FixView } from "@/lib/fixes/get-fixes";

interface ApprovalsProps {
  projectId: string;
  approvals: FixView["approvals"];
  required: number;
  pending: boolean;
  onApprove(approves: boolean): void;
}

export function Approvals({ projectId, approvals, required, pending, onApprove }: ApprovalsProps): ReactNode {
  const viewer = useViewer();
  const canReview = useCan("review:write");
  const canManage = useCan("projects:manage");
  const setRequired = useAction(setApprovalsRequiredAction);
  // For one person, applying is approving.
  if (viewer.role === "local" && required === 0) return null;

  const isMine = approvals.some(({ personId }) => personId === viewer.id);
  const isEnough = approvals.length >= Math.max(1, required);
  return (
    <div
      role="group"
      aria-label="Approvals"
      className="flex flex-wrap items-center gap-2 rounded-lg border px-3 py-2"
    >
      <ShieldCheck className={cn("size-4", isEnough ? "text-success" : "text-muted")} />
      <p className="min-w-0 flex-1 basis-40">
        <span className="font-medium">
          {required > 0
            ? `${approvals.length} of ${plural(required, "approval")}`
            : plural(approvals.length, "approval")}
        </span>{" "}
        <span className="text-muted">{approvals.map(({ personName }) => personName).join(", ")}</span>
        <span className="block text-xs text-muted">Editing the fix clears them.</span>
      </p>
      {canManage && (
        <Select
          aria-label="Approvals that this project requires"
          value={required}
          onChange={(event) => setRequired.mutate({ projectId, count: Number(event.target.value) })}
        >
          {[...new Set([0, 1, 2, 3, 4, 5, required])].map((count) => (
            <option key={count} value={count}>
              Project requires {count || "none"}
            </option>
          ))}
        </Select>
      )}
      {canReview && (
        <Button disabled={pending} onClick={() => onApprove(!isMine)}>
          {isMine ? "Withdraw approval" : "Approve"}
        </Button>
      )}
    </div>
  );
}
