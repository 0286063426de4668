"use client";

import { RiCloseLine, RiMenuLine } from "@remixicon/react";
import Link from "next/link";
import { useState, type MouseEvent, type ReactNode } from "react";
import { Button } from "@/app/_components/button";
import { Logo } from "@/app/_components/logo";

/** A column on a laptop, and a bar with a menu on a phone. */
export function Sidebar({ children }: { children: ReactNode }) {
  const [open, setOpen] = useState(false);
  const closeOnLink = ({ target }: MouseEvent) => (target as Element).closest("a") && setOpen(false);
  return (
    <header
      onClick={closeOnLink}
      onKeyDown={({ key }) => key === "Escape" && setOpen(false)}
      className="sticky top-0 z-30 flex max-h-dvh flex-col border-b bg-surface lg:fixed lg:inset-y-0 lg:left-0 lg:w-56 lg:border-b-0 print:hidden"
    >
      <div className="flex h-14 shrink-0 items-center justify-between px-4 lg:h-16 lg:px-5">
        <Link href="/" prefetch={false} className="rounded-sm">
          <Logo />
        </Link>
        <Button variant="ghost" className="lg:hidden" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? <RiCloseLine aria-hidden /> : <RiMenuLine aria-hidden />}
          Menu
        </Button>
      </div>
      <div className={`${open ? "flex" : "hidden"} flex-1 flex-col justify-between gap-4 overflow-y-auto lg:flex`}>
        {children}
      </div>
    </header>
  );
}
