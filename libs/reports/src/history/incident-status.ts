import { type Evidence, type Notification, severityRank } from '@cis/contracts';
import { instantMs } from '@cis/contracts/core';
import type { Reading } from '../conversation/envelope';
import type { NotificationDraft } from '../output/draft-parts';
import { readReference, tidy } from '../output/references';
import { continuesHome, shareChat, shareMessage } from './home-concerns';
import { incidentIdOf, type PriorIncident } from './prior-incidents';

/** A notification as the rules see it. */
export interface Sighting extends Pick<
  Notification,
  'category' | 'severity' | 'child_role' | 'concerns_home'
> {
  /** It has the ids of the request, and the earliest message of the period comes first. */
  evidence: Evidence[];
  /** The child's day of that message. */
  day: string;
  /** The model takes it for the incident of this alias. */
  continues: string;
}

export type IncidentFields = Required<Pick<Notification, 'incident_id' | 'incident_status'>>;

type Link = (sighting: Sighting, prior: PriorIncident) => boolean;

const sameCategory: Link = ({ category }, prior) => prior.categories.has(category);

/** The surest come first. Another category is never merely ongoing, since nobody has been told of that danger. */
const LINKS: Link[] = [
  (sighting, prior) => sameCategory(sighting, prior) && shareMessage(sighting, prior),
  (sighting, prior) => sameCategory(sighting, prior) && sighting.continues === prior.alias,
  (sighting, prior) =>
    sameCategory(sighting, prior) &&
    shareChat(sighting, prior) &&
    (prior.roles.has(sighting.child_role) || prior.roles.has(undefined)),
  (sighting, prior) =>
    sighting.continues === prior.alias && shareChat(sighting, prior) && severityRank(sighting) > prior.peak,
];

export function sightingOf(
  draft: NotificationDraft,
  { conversations, rendering, homeConcerns, today }: Reading,
): Sighting {
  const cited = draft.evidence
    .map(readReference)
    .flatMap(({ alias, ordenChat }) => {
      const conversation = conversations.get(alias);
      const message = conversation?.messages[ordenChat - 1];
      if (!conversation || !message) return [];
      const instant = instantMs(message.timestamp);
      const isInside = rendering.placementOf(instant) === 'inside';
      return { chat_id: conversation.chat.id, message_id: message.id, instant, isInside };
    })
    .sort((left, right) => Number(right.isInside) - Number(left.isInside) || left.instant - right.instant);
  const [first] = cited;
  const day = first?.isInside ? rendering.clock.dateAt(first.instant) : (today ?? '');
  const sighting = { ...draft, evidence: cited, day, continues: tidy(draft.continues ?? '') };
  return { ...sighting, concerns_home: draft.concerns_home || continuesHome(sighting, homeConcerns) };
}

/** Gives each sighting its incident. A prior one goes to one sighting only, the most severe that fits. */
export function incidentsOf(
  sightings: Sighting[],
  priors: PriorIncident[],
  childId: string,
): IncidentFields[] {
  const bySeverity = sightings.toSorted((left, right) => severityRank(right) - severityRank(left));
  const linked = new Map<Sighting, PriorIncident>();
  const free = new Set(priors);
  for (const link of LINKS) {
    for (const sighting of bySeverity.filter((each) => !linked.has(each))) {
      // The guardians and the other reader have each been told only of their own incidents.
      const prior = [...free].find((each) => each.home === sighting.concerns_home && link(sighting, each));
      if (prior && free.delete(prior)) linked.set(sighting, prior);
    }
  }

  const taken = new Set(priors.map(({ id }) => id));
  return sightings.map((sighting) => {
    const prior = linked.get(sighting);
    if (prior)
      return {
        incident_id: prior.id,
        incident_status: severityRank(sighting) > prior.peak ? 'escalated' : 'ongoing',
      };
    // Two reports that know nothing of each other give one id to what they both see in a chat on one day.
    const { category, concerns_home, evidence, day } = sighting;
    let incident_id = incidentIdOf(childId, category, concerns_home, evidence[0]?.chat_id ?? null, day);
    while (taken.has(incident_id)) incident_id = incidentIdOf(incident_id);
    taken.add(incident_id);
    return { incident_id, incident_status: 'new' };
  });
}
