"use client";

import { Search } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { UserMenu } from "@/components/accounts/user-menu";
import { useApi } from "@/components/hooks/use-api";
import { useHydrated } from "@/components/hooks/use-hydrated";
import { ImportStatus } from "@/components/sources/import-progress";
import { Kbd } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Logo } from "./logo";
import { type Section, sectionsFor } from "./navigation";
import { ThemeMenu } from "./theme-menu";
import { useViewer } from "./viewer";

function SearchKey(): ReactNode {
  return useHydrated() && <Kbd>{/Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘K" : "Ctrl K"}</Kbd>;
}

function SectionCount({ path }: { path: string }): ReactNode {
  const count = useApi<{ count: number }>(path, {}, { refetchInterval: 15_000 }).data?.count;
  return count ? <span className="ml-auto text-xs text-muted">{count > 99 ? "99+" : count}</span> : null;
}

function SectionLink({ section, onNavigate }: { section: Section; onNavigate?(): void }): ReactNode {
  const { label, href, icon: Icon, countPath } = section;
  const current = `/${usePathname().split("/")[1]}` === href;
  return (
    <Link
      href={href}
      prefetch={false}
      onClick={onNavigate}
      aria-current={current ? "page" : undefined}
      className={cn(
        "flex h-8 items-center gap-2.5 rounded-md px-2 font-medium",
        current ? "bg-ink/7" : "text-muted hover:bg-ink/4 hover:text-ink",
      )}
    >
      <Icon className={cn("size-4", current && "text-accent")} />
      {label}
      {countPath && <SectionCount path={countPath} />}
    </Link>
  );
}

export function Sidebar({ onSearch, onNavigate }: { onSearch(): void; onNavigate?(): void }): ReactNode {
  return (
    <div className="flex h-full w-54 flex-col gap-3 overflow-y-auto border-r bg-canvas p-3">
      <div className="flex items-center justify-between pl-1.5">
        <Link href="/" prefetch={false} onClick={onNavigate}>
          <Logo />
        </Link>
        <ThemeMenu />
      </div>
      <Button icon={Search} onClick={onSearch} className="justify-start gap-2.5 px-2 font-normal text-muted">
        <span className="flex-1 text-left">Search</span>
        <SearchKey />
      </Button>
      <nav aria-label="Main" className="flex-1 space-y-0.5">
        {sectionsFor(useViewer()).map((section) => (
          <SectionLink key={section.href} section={section} onNavigate={onNavigate} />
        ))}
      </nav>
      <UserMenu />
      <ImportStatus className="px-2" />
    </div>
  );
}
