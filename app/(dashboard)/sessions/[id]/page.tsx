import type { Metadata } from "next";
import { cache, type ReactNode } from "react";
import { load, type PageProps } from "@/app/_doors/page";
import { DeleteSessionButton } from "@/components/sessions/delete-session-button";
import { SessionFacts } from "@/components/sessions/session-facts";
import { titleOf } from "@/components/sessions/session-link";
import { SessionView } from "@/components/sessions/session-view";
import { eventAskedFor, openingRange } from "@/components/transcript/event-pages";
import { Page } from "@/components/ui/page";
import { getSession } from "@/lib/sessions/get-session";
import { locateEvent } from "@/lib/sessions/locate-event";
import { readEvents } from "@/lib/sessions/read-events";

const loadSession = cache((id: string) => load(getSession, { id }));

export async function generateMetadata({ params }: PageProps<{ id: string }>): Promise<Metadata> {
  return { title: titleOf((await loadSession((await params).id)).session) };
}

export default async function SessionPage({
  params,
  searchParams,
}: PageProps<{ id: string }>): Promise<ReactNode> {
  const detail = await loadSession((await params).id);
  const { session, project } = detail;
  const { key, event } = await searchParams;
  const located =
    typeof key === "string" ? { key, ...(await load(locateEvent, { id: session.id, key })) } : null;
  const selected = eventAskedFor(located?.number ?? event, session.events);
  const { events } = await load(readEvents, { id: session.id, ...openingRange(selected) });
  return (
    <Page
      width="full"
      title={titleOf(session)}
      parents={[{ label: project.name, href: `/projects/${project.id}` }]}
      description={<SessionFacts {...detail} />}
      actions={<DeleteSessionButton session={session} />}
    >
      <SessionView key={session.id} detail={detail} located={located} opening={events} />
    </Page>
  );
}
