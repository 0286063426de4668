import { useSyncExternalStore } from "react";

const never = () => () => {};

/** False until the page's handlers are attached. */
export function useHydrated(): boolean {
  return useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
}

/** A control with a handler is disabled until that is attached, since React drops what was clicked or typed before. */
export function useDisabled(props: { disabled?: boolean; onClick?: unknown; onChange?: unknown }): boolean {
  const hydrated = useHydrated();
  return !!props.disabled || (!hydrated && !!(props.onClick ?? props.onChange));
}

/** Keeps a display preference where the server can read it. */
export function rememberPreference(name: "theme" | "time-zone", value: string): void {
  const secure = location.protocol === "https:" ? "; Secure" : "";
  document.cookie = `${name}=${encodeURIComponent(value)}; Path=/; Max-Age=31536000; SameSite=Lax${secure}`;
}
