import type { Metadata } from "next";
import type { ReactNode } from "react";
import { load } from "@/app/_doors/page";
import { DetectorRow } from "@/components/inbox/detector-row";
import { Card } from "@/components/ui/card";
import { listDetectors } from "@/lib/review/list-detectors";

export const metadata: Metadata = { title: "Detectors" };

export default async function DetectorsPage(): Promise<ReactNode> {
  const detectors = await load(listDetectors, {});
  return (
    <Card
      flush
      title="Detectors"
      description="Acceptance rates come from verdicts in the inbox. A detector that is off leaves advice and the inbox; its findings are kept."
    >
      <ul className="divide-y">
        {detectors.map((detector) => (
          <DetectorRow key={detector.id} detector={detector} />
        ))}
      </ul>
    </Card>
  );
}
