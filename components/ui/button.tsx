import { LoaderCircle, type LucideIcon } from "lucide-react";
import Link from "next/link";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";

const VARIANTS = {
  primary: "bg-accent text-on-accent shadow-xs hover:bg-accent/90",
  secondary: "border border-line-strong/70 bg-surface shadow-xs hover:bg-subtle",
  ghost: "text-muted hover:bg-subtle hover:text-ink",
  danger: "border border-danger/40 text-danger hover:bg-danger/10",
};

const SIZES = { sm: "h-7 gap-1.5 px-2 text-xs", md: "h-8 gap-1.5 px-3" };

interface Look {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  icon?: LucideIcon;
  className?: string;
}

/** For something that must look like a button, such as a download link. */
export function buttonClass({ variant = "secondary", size = "md", className }: Look = {}): string {
  return cn(
    "inline-flex shrink-0 items-center justify-center rounded-md font-medium whitespace-nowrap transition-colors disabled:pointer-events-none disabled:opacity-50 [&>svg]:size-3.5 [&>svg]:shrink-0",
    VARIANTS[variant],
    SIZES[size],
    className,
  );
}

export type ButtonProps = ComponentProps<"button"> & Look & { pending?: boolean };

export function Button({
  variant,
  size,
  className,
  icon: Icon,
  pending,
  disabled,
  children,
  ...props
}: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={buttonClass({ variant, size, className })}
      disabled={disabled || pending}
      {...props}
    >
      {pending ? <LoaderCircle className="animate-spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

export function ButtonLink({
  variant,
  size,
  className,
  icon: Icon,
  children,
  ...props
}: ComponentProps<typeof Link> & Look): ReactNode {
  return (
    <Link className={buttonClass({ variant, size, className })} {...props}>
      {Icon && <Icon />}
      {children}
    </Link>
  );
}

export function IconButton({
  label,
  size = "md",
  className,
  ...props
}: ButtonProps & { label: string; icon: LucideIcon }): ReactNode {
  const square = size === "sm" ? "w-7 px-0" : "w-8 px-0 [&>svg]:size-4";
  return (
    <Button
      variant="ghost"
      size={size}
      aria-label={label}
      title={label}
      className={cn(square, className)}
      {...props}
    />
  );
}
