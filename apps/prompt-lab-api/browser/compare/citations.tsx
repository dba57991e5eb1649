import type { Evidence, Finding } from '@cis/contracts';
import { Badge } from '../ui/badge';
import { Text } from '../ui/text';

export interface Links {
  nameOfChat: (alias: string) => string;
  hrefOfEvidence: (evidence: Evidence) => string;
}

export function Citations({ finding, nameOfChat, hrefOfEvidence }: Links & { finding: Finding }) {
  return (
    <span class="row badges">
      {[...Map.groupBy(finding.evidence, ({ chat_id }) => chat_id)].map(([alias, cited]) => (
        <>
          <Text>{nameOfChat(alias)}</Text>
          {cited.map((one) => (
            <a class="citation" href={hrefOfEvidence(one)}>
              {alias}:{one.message_id}
            </a>
          ))}
        </>
      ))}
      {finding.prior_reports?.map(({ index }) => (
        <Badge>Prior report {index + 1}</Badge>
      ))}
      {finding.evidence_status === 'unverified' && <Badge tone="warning">Unverified</Badge>}
    </span>
  );
}
