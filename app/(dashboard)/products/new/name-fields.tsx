"use client";

import { useState } from "react";
import { FieldRow, TextField } from "@/app/_components";

const keyFor = (name: string) =>
  name
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .slice(0, 63)
    .replace(/^-|-$/g, "");

/** The key follows the name until it is edited. */
export function NameFields() {
  const [name, setName] = useState("");
  const [key, setKey] = useState<string | null>(null);
  return (
    <FieldRow>
      <TextField
        name="name"
        label="Name"
        required
        maxLength={100}
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
      <TextField
        name="key"
        label="Key"
        required
        value={key ?? keyFor(name)}
        onChange={({ target }) => setKey(target.value)}
        hint="What checkout calls it. It cannot be changed later."
      />
    </FieldRow>
  );
}
