import "@fontsource-variable/inter/index.css";
import "./globals.css";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { TimeZoneProvider } from "./_components/time";
import { Toasts } from "./_components/toast";
import { viewerTheme, viewerTimeZone } from "./_server/viewer";

export const metadata: Metadata = {
  title: { default: "Floorline", template: "%s · Floorline" },
  robots: { index: false },
};

export const dynamic = "force-dynamic";

export default async function RootLayout({ children }: { children: ReactNode }) {
  return (
    <html lang="en" data-theme={await viewerTheme()}>
      <body>
        <TimeZoneProvider timeZone={await viewerTimeZone()}>
          <Toasts>{children}</Toasts>
        </TimeZoneProvider>
      </body>
    </html>
  );
}
