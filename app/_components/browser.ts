import { useSyncExternalStore } from "react";

const never = () => () => {};

/** False until the page's handlers are attached. A button that needs them stays disabled, so no click is lost. */
export function useHydrated(): boolean {
  return useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
}

/** Keeps a display preference where the server can read it. */
export function rememberPreference(name: "theme" | "time-zone", value: string): void {
  const secure = location.protocol === "https:" ? "; Secure" : "";
  document.cookie = `${name}=${encodeURIComponent(value)}; Path=/; Max-Age=31536000; SameSite=Lax${secure}`;
}
