"use client";

import type { LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";

interface MenuProps extends ComponentProps<typeof DropdownMenu.Root> {
  /** A button. */
  trigger: ReactNode;
}

export function Menu({ trigger, children, ...props }: MenuProps): ReactNode {
  return (
    <DropdownMenu.Root modal={false} {...props}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="end"
          sideOffset={4}
          collisionPadding={8}
          className="z-50 max-h-(--radix-dropdown-menu-content-available-height) min-w-44 overflow-y-auto rounded-lg border bg-surface p-1 shadow-lg outline-none"
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface MenuItemProps extends ComponentProps<typeof DropdownMenu.Item> {
  icon?: LucideIcon;
  danger?: boolean;
  /** Makes the item a plain link, as for a download. */
  href?: string;
}

export function MenuItem({ icon: Icon, danger, href, children, ...props }: MenuItemProps): ReactNode {
  const content = (
    <>
      {Icon && <Icon className={cn("size-3.5 shrink-0", !danger && "text-muted")} />}
      {children}
    </>
  );
  return (
    <DropdownMenu.Item
      asChild={href !== undefined}
      className={cn(
        "flex min-h-7 cursor-pointer items-center gap-2 rounded px-2 outline-none data-disabled:opacity-50 data-highlighted:bg-subtle",
        danger && "text-danger",
      )}
      {...props}
    >
      {href === undefined ? content : <a href={href}>{content}</a>}
    </DropdownMenu.Item>
  );
}

export function MenuSeparator(): ReactNode {
  return <DropdownMenu.Separator className="-mx-1 my-1 border-t" />;
}
