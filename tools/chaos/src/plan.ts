import { createHash } from 'node:crypto';
import { CONTRACT_VERSIONS } from '@cis/contracts';
import type { FaultKind, Poison } from './history';
import { BROKERS, KAFKA_NODES, LINKED_REPLICAS, PARTITIONS, WORKERS } from './topology';

export type PlannedMedia = 'image' | 'audio' | 'video' | 'document';

export interface PlannedRequest {
  requestId: string;
  tenantId: string;
  version: number;
  media?: PlannedMedia;
  poison?: Poison;
  isNoisy?: boolean;
  isSplit: boolean;
  isOverBudget: boolean;
  /** What the first provider refuses of it. */
  refused?: 'chat' | 'picture';
  byReference: boolean;
  /** The first record, and any duplicates. */
  copies: { delayMs: number; partition: number }[];
  cancelAfterMs?: number;
}

export interface PlannedFault {
  kind: FaultKind;
  target: string;
  durationMs: number;
  /** The index of the request that it precedes, so that a slow machine gets the same faults in the same places. */
  beforeRequest: number;
}

export interface Plan {
  requests: PlannedRequest[];
  faults: PlannedFault[];
}

export interface PlanOptions {
  seed: number;
  requests: number;
  faults: number;
  longestOutageMs?: number;
}

interface FaultType {
  kind: FaultKind;
  targets: string[];
  weight: number;
  shortestMs?: number;
  longestMs: number;
}

const SHORTEST_FAULT_MS = 500;
export const LONGEST_OUTAGE_MS = 180_000;
const FAULTS_IN_A_ROUND = 50;

const FAMILIES = 200;
const MEDIA: PlannedMedia[] = ['image', 'image', 'image', 'audio', 'audio', 'video', 'document'];
/** Once in each stretch of this many requests, the noisy tenant floods one partition. */
const NOISY = { every: 2000, from: 20, requests: 60 };
/** Finding a record that ends its broker takes five deaths, so there are few. */
const POISON_PLACES: Record<Poison, { every: number; at: number }> = {
  throw: { every: 400, at: 100 },
  kill: { every: 4000, at: 150 },
};

/** A freeze can outlast a Kafka session and an activity's heartbeat timeout, and a hang the provider's timeout. */
const SHORT_FAULTS: FaultType[] = [
  { kind: 'kill', targets: BROKERS, weight: 4, longestMs: 3000 },
  { kind: 'freeze', targets: BROKERS, weight: 3, longestMs: 12_000 },
  { kind: 'kill', targets: WORKERS, weight: 4, longestMs: 3000 },
  { kind: 'freeze', targets: WORKERS, weight: 3, longestMs: 14_000 },
  { kind: 'partition', targets: LINKED_REPLICAS, weight: 2, longestMs: 14_000 },
  { kind: 'restart', targets: KAFKA_NODES, weight: 1, longestMs: 2000 },
  { kind: 'kill', targets: KAFKA_NODES, weight: 1, longestMs: 2000 },
  { kind: 'freeze', targets: KAFKA_NODES, weight: 1, longestMs: 14_000 },
  { kind: 'partition', targets: KAFKA_NODES, weight: 1, longestMs: 14_000 },
  { kind: 'restart', targets: ['temporal'], weight: 1, longestMs: 2000 },
  { kind: 'restart', targets: ['s3'], weight: 1, longestMs: 4000 },
  { kind: 'throttle', targets: ['provider'], weight: 2, longestMs: 7000 },
  { kind: 'hang', targets: ['provider'], weight: 1, longestMs: 10_000 },
  { kind: 'failover', targets: ['provider'], weight: 1, longestMs: 12_000 },
  { kind: 'refusal', targets: ['provider'], weight: 1, longestMs: 2000 },
];

/** Each of these holds the whole run up, so it has no weight and comes only once in a round. */
function longFaults(longestMs: number): FaultType[] {
  const lasting = (kind: FaultKind, ms: number) => ({
    kind,
    targets: ['provider'],
    weight: 0,
    shortestMs: Math.floor((ms * 2) / 3),
    longestMs: ms,
  });
  return [lasting('outage', longestMs), lasting('empty_wallet', longestMs / 2)];
}

class SeededRandom {
  private throws = 0;

  constructor(private readonly seed: string) {}

  below(limit: number): number {
    return createHash('sha256').update(`${this.seed}:${this.throws++}`).digest().readUInt32BE() % limit;
  }

  percent(chance: number): boolean {
    return this.below(100) < chance;
  }

  shuffled<Item>(items: Item[]): Item[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.below(left.length), 1));
  }
}

/** These are sent once and left alone, so that what becomes of them has one cause. */
function troublemakerAt(index: number): Partial<PlannedRequest> | undefined {
  const poison = (['kill', 'throw'] as const).find(
    (kind) => index % POISON_PLACES[kind].every === POISON_PLACES[kind].at,
  );
  if (poison) return { tenantId: 'poisonous', poison };
  const place = (index % NOISY.every) - NOISY.from;
  if (place < 0 || place >= NOISY.requests) return undefined;
  // Each version has a topic of its own, so a flood keeps to one.
  const version = 1 + (Math.floor(index / NOISY.every) % CONTRACT_VERSIONS.length);
  return {
    tenantId: 'noisy',
    media: 'image',
    isNoisy: true,
    version,
    copies: [{ delayMs: 0, partition: 0 }],
  };
}

function planRequest(random: SeededRandom, index: number): PlannedRequest {
  const copyAfter = (delayMs: number) => ({ delayMs, partition: random.below(PARTITIONS) });
  const plain = {
    requestId: `r${index}`,
    tenantId: `family-${random.below(FAMILIES)}`,
    version: 1 + random.below(CONTRACT_VERSIONS.length),
    isSplit: false,
    isOverBudget: false,
    byReference: false,
    copies: [copyAfter(0)],
  };
  const troublemaker = troublemakerAt(index);
  if (troublemaker) return { ...plain, ...troublemaker };

  if (random.percent(10)) plain.copies.push(copyAfter(random.percent(50) ? 0 : random.below(5000)));
  const isSplit = random.percent(3);
  const media = random.percent(isSplit ? 50 : 8) ? MEDIA[random.below(MEDIA.length)] : undefined;
  const hasImage = media === 'image';
  return {
    ...plain,
    media,
    isSplit,
    isOverBudget: isSplit && random.percent(33),
    refused: random.percent(hasImage || isSplit ? 20 : 2) ? (hasImage ? 'picture' : 'chat') : undefined,
    byReference: random.percent(20),
    cancelAfterMs: random.percent(isSplit ? 25 : 6)
      ? random.below(random.percent(50) ? 400 : 5000)
      : undefined,
  };
}

/** In a round each type comes once before any comes again, so that a short run meets them all. */
function planFaults(
  random: SeededRandom,
  { requests, faults, longestOutageMs = LONGEST_OUTAGE_MS }: PlanOptions,
): PlannedFault[] {
  const all = [...SHORT_FAULTS, ...longFaults(longestOutageMs)];
  const weighted = all.flatMap((type) => Array<FaultType>(type.weight).fill(type));
  const types: FaultType[] = [];
  while (types.length < faults) {
    const round = random.shuffled(all);
    while (round.length < FAULTS_IN_A_ROUND) round.push(...random.shuffled(weighted));
    types.push(...round.slice(0, FAULTS_IN_A_ROUND));
  }
  return types
    .slice(0, faults)
    .map(({ kind, targets, shortestMs = SHORTEST_FAULT_MS, longestMs }, index) => ({
      kind,
      target: String(targets[random.below(targets.length)]),
      durationMs: shortestMs + random.below(longestMs - shortestMs),
      beforeRequest: Math.floor(((index + 1) * requests) / (faults + 1)),
    }));
}

export function makePlan(options: PlanOptions): Plan {
  const random = new SeededRandom(`requests:${options.seed}`);
  return {
    requests: Array.from({ length: options.requests }, (_, index) => planRequest(random, index)),
    faults: planFaults(new SeededRandom(`faults:${options.seed}`), options),
  };
}
