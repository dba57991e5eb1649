import { canonicalSha256 } from '@cis/canonicalization';
import { type Evidence, type RequestPayload, SEVERITIES } from '@cis/contracts';
import { isRecord } from '@cis/contracts/core';
import { evidenceOf, isAboutHome, recordsIn } from './home-concerns';

const INCIDENT_ID = /^[\w.:-]{1,128}$/;

/** All that the prior reports say of one incident. */
export interface PriorIncident {
  id: string;
  /** A model knows it by this, as in `i1`. One about the home has none, since no model is told of it. */
  alias?: string;
  home: boolean;
  categories: Set<unknown>;
  roles: Set<unknown>;
  /** The place in `SEVERITIES` of the highest that it has had. */
  peak: number;
  evidence: Evidence[];
}

export const incidentIdOf = (...facts: unknown[]): string => `inc_${canonicalSha256(facts).slice(0, 24)}`;

const isNotification = (value: Record<string, unknown>) =>
  typeof value.category === 'string' && SEVERITIES.some((severity) => severity === value.severity);

/** A notification from before there were ids has been delivered all the same, so it gets one. */
function idOf({ incident_id, category, evidence, concerns_home }: Record<string, unknown>): string {
  return typeof incident_id === 'string' && INCIDENT_ID.test(incident_id)
    ? incident_id
    : incidentIdOf(category, evidence ?? null, concerns_home === true);
}

export class PriorIncidents {
  private readonly byId = new Map<string, PriorIncident>();

  constructor({ context }: RequestPayload) {
    for (const notification of recordsIn(context?.prior_reports, isNotification)) {
      const id = idOf(notification);
      const incident = this.byId.get(id) ?? {
        id,
        home: false,
        categories: new Set(),
        roles: new Set(),
        peak: 0,
        evidence: [],
      };
      incident.home ||= notification.concerns_home === true;
      incident.categories.add(notification.category);
      incident.roles.add(notification.child_role);
      incident.peak = Math.max(
        incident.peak,
        SEVERITIES.findIndex((severity) => severity === notification.severity),
      );
      for (const cited of evidenceOf(notification)) incident.evidence.push(cited);
      this.byId.set(id, incident);
    }
    this.all.filter(({ home }) => !home).forEach((incident, index) => (incident.alias = `i${index + 1}`));
  }

  get all(): PriorIncident[] {
    return [...this.byId.values()];
  }

  aliasOf(id: string): string | undefined {
    return this.byId.get(id)?.alias;
  }
}

/** Beside a concern at home, an older report may tell of it in any of its texts. Only these fields hold none. */
function factsOf(notification: unknown): unknown {
  if (!isRecord(notification)) return undefined;
  const { category, severity, child_role, evidence, evidence_status, incident_id } = notification;
  return { category, severity, child_role, evidence, evidence_status, incident_id };
}

const REPORT_TEXTS = ['summary', 'conversations', 'contacts', 'interests', 'trends'];
/** These are for other readers, and `resources` is for no model to copy a number from. */
const NOT_FOR_A_MODEL = ['review', 'watch', 'resources'];

/** Removes from CP's records of the past all that a writer of the guardians' texts must not know. */
export function withoutHomeRecords(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutHomeRecords);
  if (!isRecord(value)) return value;
  if (isAboutHome(value)) return undefined;
  const notifications: unknown[] = Array.isArray(value.notifications) ? value.notifications : [];
  const knew = notifications.some(isAboutHome);
  const isOurs = 'notifications' in value || isNotification(value);
  const hidden = [...(isOurs ? NOT_FOR_A_MODEL : []), ...(knew ? REPORT_TEXTS : [])];
  const kept = Object.entries(value).filter(([key]) => !hidden.includes(key));
  return {
    ...Object.fromEntries(kept.map(([key, member]) => [key, withoutHomeRecords(member)])),
    ...(knew && { notifications: notifications.filter((each) => !isAboutHome(each)).map(factsOf) }),
  };
}
