"use client";

import { RiComputerLine, RiMoonLine, RiSunLine } from "@remixicon/react";
import { signOut } from "next-auth/react";
import { useState } from "react";
import { rememberPreference } from "@/app/_components/browser";
import { Button } from "@/app/_components/button";

const THEMES = [
  { value: "system", label: "Follow the system's theme", Icon: RiComputerLine },
  { value: "light", label: "Light theme", Icon: RiSunLine },
  { value: "dark", label: "Dark theme", Icon: RiMoonLine },
];

export function ViewerMenu({ name, roles, theme }: { name: string; roles: string[]; theme: string }) {
  const [chosen, setChosen] = useState(theme);
  const roleList = roles.join(", ");
  function choose(value: string) {
    document.documentElement.setAttribute("data-theme", value);
    rememberPreference("theme", value);
    setChosen(value);
  }
  return (
    <div className="border-t p-3">
      <p className="truncate px-2 font-medium">{name}</p>
      {roleList !== name && <p className="truncate px-2 text-xs text-muted">{roleList}</p>}
      <div className="mt-2 flex items-center">
        {THEMES.map(({ value, label, Icon }) => (
          <Button
            key={value}
            variant="ghost"
            small
            aria-label={label}
            title={label}
            aria-pressed={value === chosen}
            className="aria-pressed:border-line aria-pressed:bg-subtle aria-pressed:text-ink"
            onClick={() => choose(value)}
          >
            <Icon aria-hidden />
          </Button>
        ))}
        <Button
          variant="ghost"
          small
          className="ml-auto"
          onClick={() => signOut({ redirect: false }).then(() => location.assign("/sign-in"))}
        >
          Sign out
        </Button>
      </div>
    </div>
  );
}
