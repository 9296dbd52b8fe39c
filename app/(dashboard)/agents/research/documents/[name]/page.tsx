import type { Metadata } from "next";
import type { ReactNode } from "react";
import { load, type PageProps } from "@/app/_doors/page";
import { DocumentReader } from "@/components/research/document-reader";
import { getDocument } from "@/lib/research/manage-documents";

export const metadata: Metadata = { title: "Document" };

export default async function DocumentPage({
  params,
  searchParams,
}: PageProps<{ name: string }>): Promise<ReactNode> {
  const [{ name }, { page, passage }] = await Promise.all([params, searchParams]);
  return (
    <DocumentReader {...await load(getDocument, { id: name, page, passage })} current={Number(passage)} />
  );
}
