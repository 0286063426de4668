import { expectTypeOf } from "vitest";
import type * as Client from "../../lib/client/types";
import type { Problem } from "../../lib/server/api/problem";
import type * as Server from "../../lib/server/serving/schemas";

type Flat<Shape> = { [Key in keyof Shape]: Shape[Key] };

expectTypeOf<
  Flat<Omit<Client.QuoteRequest, "requestId"> & { requestId: string }>
>().toEqualTypeOf<Server.QuoteRequest>();
expectTypeOf<Client.Quote>().toEqualTypeOf<Server.Quote>();
expectTypeOf<Client.QuoteStatus>().toEqualTypeOf<Server.QuoteStatus>();
expectTypeOf<Client.Payment>().toEqualTypeOf<Server.Payment>();
expectTypeOf<Client.Validation>().toEqualTypeOf<Server.Validation>();
expectTypeOf<Client.OutcomeReport>().toEqualTypeOf<Server.OutcomeReport>();
expectTypeOf<Client.RefundReport>().toEqualTypeOf<Server.RefundReport>();
expectTypeOf<Client.Acknowledgement>().toEqualTypeOf<Server.Acknowledgement>();
expectTypeOf<Client.Problem>().toEqualTypeOf<Problem>();
