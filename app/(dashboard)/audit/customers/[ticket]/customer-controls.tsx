import { RiDownloadLine } from "@remixicon/react";
import { ButtonLink, FormDialog, TextField } from "@/app/_components";
import { erase, hold } from "../../actions";

export function CustomerControls({
  id,
  ticket,
  mayErase,
  isHeld,
}: {
  id: string;
  ticket: string;
  mayErase: boolean;
  isHeld: boolean;
}) {
  return (
    <>
      <ButtonLink href={`/api/v1/customer-exports/${ticket}`}>
        <RiDownloadLine aria-hidden />
        Export their data
      </ButtonLink>
      {mayErase && (
        <FormDialog
          action={hold}
          hidden={{ customerId: id }}
          trigger="Place a hold"
          title="Place a legal hold on this customer"
          submit="Place the hold"
        >
          <TextField name="matter" label="Matter" required hint="Such as a case number." />
        </FormDialog>
      )}
      {mayErase && !isHeld && (
        <FormDialog
          action={erase}
          hidden={{ ticket }}
          trigger="Erase"
          title="Erase this customer"
          description="Their ids, inputs and any opt-out go from every quote and imported log, and files waiting to be imported are discarded. Their prices stay in the trail but can no longer be replayed. This cannot be undone."
          submit="Erase for good"
          variant="danger"
        >
          <TextField name="typed" label="Type the customer’s id to confirm" required autoComplete="off" />
        </FormDialog>
      )}
    </>
  );
}
