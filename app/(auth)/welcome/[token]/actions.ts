"use server";

import { publicAction } from "@/app/_server/form-action";
import { readForm } from "@/app/_server/read-form";
import { createFirstAdmin } from "@/lib/server/accounts/first-admin";
import { setPasswordByLink } from "@/lib/server/accounts/set-password";

export const setUp = publicAction((form) => createFirstAdmin(readForm(form)));

export const choosePassword = publicAction((form) => setPasswordByLink(readForm(form)));
