import type { Metadata } from "next";
import type { ReactNode } from "react";
import { load } from "@/app/_doors/page";
import { AddDocumentButton } from "@/components/research/add-document";
import { DocumentList } from "@/components/research/document-list";
import { Page } from "@/components/ui/page";
import { listDocuments } from "@/lib/research/manage-documents";

export const metadata: Metadata = { title: "Documents" };

export default async function DocumentsPage(): Promise<ReactNode> {
  return (
    <Page
      title="Documents"
      parents={[{ label: "Research", href: "/agents/research" }]}
      actions={<AddDocumentButton variant="primary" />}
    >
      <DocumentList documents={await load(listDocuments, {})} />
    </Page>
  );
}
