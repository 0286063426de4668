import type { Page } from "@playwright/test";

type Scope = Pick<Page, "getByRole">;

export const button = (scope: Scope, name: string) => scope.getByRole("button", { name, exact: true });

export const press = (scope: Scope, name: string) => button(scope, name).click();
