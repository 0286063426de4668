import { Callout, TextLink } from "@/app/_components";
import { actorNames } from "@/lib/server/accounts/queries";
import type { AssessedLaunch } from "@/lib/server/launches/assess-launches";
import { readObjections } from "@/lib/server/launches/queries";

export async function Objections({ launch, live }: { launch: AssessedLaunch; live: AssessedLaunch | null }) {
  const objections = await readObjections(launch, live);
  const names = await actorNames(objections.map(({ userId }) => userId));
  return objections.map(({ launchId, number, userId, text }) => (
    <Callout
      key={`${launchId} ${userId}`}
      tone="warn"
      title={
        launchId === launch.id
          ? `${names[userId]} objects`
          : `${names[userId]} objected to another request for this product`
      }
      action={launchId !== launch.id && <TextLink href={`/launches/${launchId}`}>Launch {number}</TextLink>}
    >
      <p className="whitespace-pre-wrap">{text}</p>
    </Callout>
  ));
}
