"use client";

import { Monitor, Moon, Sun, SunMoon } from "lucide-react";
import { useTheme } from "next-themes";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import { Menu, MenuItem } from "@/components/ui/menu";

export const THEMES = [
  { id: "light", label: "Light theme", icon: Sun },
  { id: "dark", label: "Dark theme", icon: Moon },
  { id: "system", label: "Follow the system", icon: Monitor },
];

export function ThemeMenu(): ReactNode {
  const { setTheme } = useTheme();
  return (
    <Menu trigger={<IconButton icon={SunMoon} label="Theme" />}>
      {THEMES.map(({ id, label, icon }) => (
        <MenuItem key={id} icon={icon} onSelect={() => setTheme(id)}>
          {label}
        </MenuItem>
      ))}
    </Menu>
  );
}
