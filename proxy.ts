import { NextResponse, type NextRequest } from "next/server";
import { pageHeaders } from "@/lib/server/accounts/page-headers";

export function proxy(request: NextRequest): NextResponse {
  const security = pageHeaders({
    nonce: btoa(crypto.randomUUID()),
    https: process.env.NEXTAUTH_URL?.startsWith("https:") ?? false,
    dev: process.env.NODE_ENV === "development",
  });
  const headers = new Headers(request.headers);
  // Next reads the nonce for its own scripts from here.
  headers.set("Content-Security-Policy", security["Content-Security-Policy"]);
  headers.set("x-floorline-path", request.nextUrl.pathname + request.nextUrl.search);
  return NextResponse.next({ request: { headers }, headers: security });
}

export const config = { matcher: "/((?!_next/static/).*)" };
