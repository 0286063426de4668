import { PageNotFound } from "@/app/_components/page-states";

export default function NotFound() {
  return <PageNotFound />;
}
