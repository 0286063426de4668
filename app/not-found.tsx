import { Centered } from "./_components/centered";
import { PageNotFound } from "./_components/page-states";

export default function NotFound() {
  return (
    <Centered>
      <PageNotFound />
    </Centered>
  );
}
