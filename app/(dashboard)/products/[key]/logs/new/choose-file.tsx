import { ButtonLink, Columns, Section } from "@/app/_components";
import { UploadBox } from "./upload-box";

export function ChooseFile({ productKey }: { productKey: string }) {
  return (
    <Columns aside>
      <Section
        title="Import a log"
        description="You will see a preview and confirm what each column means before anything is imported."
      >
        <UploadBox productKey={productKey} />
      </Section>
      <Section title="What the file needs">
        <ul className="list-disc space-y-1.5 pl-4 text-muted">
          <li>
            One row for each price shown,{" "}
            <strong className="font-medium text-ink">including offers that did not sell</strong>.
          </li>
          <li>A column for the price, and one for whether it sold.</li>
          <li>If you have them: the customer, the time, and facts such as the region.</li>
        </ul>
        <p className="text-muted">Title rows, currency signs and decimal commas can stay as they are.</p>
        <ButtonLink small href="/api/v1/samples/log">
          Download a simulated sample
        </ButtonLink>
      </Section>
    </Columns>
  );
}
