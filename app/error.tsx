"use client";

import type { ComponentProps } from "react";
import { Centered } from "./_components/centered";
import { PageError } from "./_components/page-states";

export default function RootError(props: ComponentProps<typeof PageError>) {
  return (
    <Centered>
      <PageError {...props} />
    </Centered>
  );
}
