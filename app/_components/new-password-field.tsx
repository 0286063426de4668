"use client";

import { useState } from "react";
import { Checkbox, TextField } from "./fields";

export function NewPasswordField({ minLength }: { minLength: number }) {
  const [shown, setShown] = useState(false);
  return (
    <>
      <TextField
        name="password"
        label="New password"
        type={shown ? "text" : "password"}
        autoComplete="new-password"
        required
        hint={`At least ${minLength} characters. A few unrelated words work well.`}
      />
      <Checkbox name="show" label="Show what I type" onChange={({ target }) => setShown(target.checked)} />
    </>
  );
}
