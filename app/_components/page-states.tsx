"use client";

import { RiErrorWarningLine, RiLockLine, RiSearchLine } from "@remixicon/react";
import { usePathname, useRouter, useSearchParams } from "next/navigation";
import { startTransition, type ReactNode } from "react";
import { Button, ButtonLink } from "./button";
import { Section } from "./page-parts";
import { EmptyState } from "./status";

export function PageLoading() {
  return (
    <div role="status" aria-label="Loading" className="space-y-6 motion-safe:animate-pulse">
      <div className="h-8 w-56 rounded-md bg-line" />
      <div className="h-4 w-2/3 rounded-md bg-line" />
      <div className="h-72 rounded-lg border bg-surface" />
    </div>
  );
}

function Notice({
  title,
  icon,
  action,
  children,
}: {
  title: string;
  icon: ReactNode;
  action?: ReactNode;
  children: ReactNode;
}) {
  return (
    <Section>
      <EmptyState
        icon={icon}
        title={
          <span role="heading" aria-level={1}>
            {title}
          </span>
        }
        action={
          <>
            {action}
            <ButtonLink href="/">Go to the portfolio</ButtonLink>
          </>
        }
      >
        {children}
      </EmptyState>
    </Section>
  );
}

export function PageNotFound({ message = "There is no page at this address" }: { message?: string }) {
  return (
    <Notice title="Not found" icon={<RiSearchLine />}>
      {message}.
    </Notice>
  );
}

/** In production only an error's digest reaches the browser, so a refusal carries its kind and message there. */
export function PageError({ error, reset }: { error: Error & { digest?: string }; reset: () => void }) {
  const router = useRouter();
  const pathname = usePathname();
  const filtered = useSearchParams().size > 0;
  const [, kind, message] = /^refusal:([\w-]+):(.*?)\.?$/s.exec(error.digest ?? "") ?? [];
  if (kind === "not-found") return <PageNotFound message={message} />;
  if (kind === "forbidden")
    return (
      <Notice title="No access" icon={<RiLockLine />}>
        {message}. An admin can change your roles.
      </Notice>
    );

  const retry = () =>
    startTransition(() => {
      router.refresh();
      reset();
    });
  const action =
    kind && filtered ? (
      <Button variant="primary" onClick={() => location.assign(pathname)}>
        Clear the filters
      </Button>
    ) : (
      <Button variant="primary" onClick={retry}>
        Try again
      </Button>
    );
  return (
    <Notice title="This page could not be shown" icon={<RiErrorWarningLine />} action={action}>
      {message ?? `The server's log has the cause${error.digest ? `, under ${error.digest}` : ""}`}.
    </Notice>
  );
}
