import { createHash } from 'node:crypto';
import { CONTRACT_VERSIONS } from '@cis/contracts';
import type { FaultKind } from './history';
import { BROKERS, PARTITIONS, WORKERS } from './topology';

export interface PlannedRequest {
  requestId: string;
  version: number;
  hasImage: boolean;
  isSplit: boolean;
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
}

interface FaultType {
  kind: FaultKind;
  targets: string[];
  weight: number;
  longestMs: number;
}

const SHORTEST_FAULT_MS = 500;

/** A freeze can outlast a Kafka session and an activity's heartbeat timeout, and a hang the provider's timeout. */
const FAULT_TYPES: FaultType[] = [
  { kind: 'kill', targets: BROKERS, weight: 4, longestMs: 3000 },
  { kind: 'freeze', targets: BROKERS, weight: 3, longestMs: 12_000 },
  { kind: 'kill', targets: WORKERS, weight: 4, longestMs: 3000 },
  { kind: 'freeze', targets: WORKERS, weight: 3, longestMs: 14_000 },
  { kind: 'restart', targets: ['kafka'], weight: 1, longestMs: 2000 },
  { kind: 'restart', targets: ['temporal'], weight: 1, longestMs: 2000 },
  { kind: 'restart', targets: ['s3'], weight: 1, longestMs: 4000 },
  { kind: 'throttle', targets: ['provider'], weight: 2, longestMs: 7000 },
  { kind: 'hang', targets: ['provider'], weight: 1, longestMs: 10_000 },
];

class Dice {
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

function planRequest(dice: Dice, index: number): PlannedRequest {
  const delaysMs = dice.percent(10) ? [0, dice.percent(50) ? 0 : dice.below(5000)] : [0];
  const isSplit = dice.percent(3);
  return {
    requestId: `r${index}`,
    version: 1 + dice.below(CONTRACT_VERSIONS.length),
    hasImage: dice.percent(isSplit ? 50 : 6),
    isSplit,
    byReference: dice.percent(20),
    copies: delaysMs.map((delayMs) => ({ delayMs, partition: dice.below(PARTITIONS) })),
    cancelAfterMs: dice.percent(isSplit ? 25 : 6) ? dice.below(dice.percent(50) ? 400 : 5000) : undefined,
  };
}

/** Each type comes once before any comes again, so that a short run meets them all. */
function planFaults(dice: Dice, { requests, faults }: PlanOptions): PlannedFault[] {
  const weighted = FAULT_TYPES.flatMap((type) => Array<FaultType>(type.weight).fill(type));
  const types = dice.shuffled(FAULT_TYPES);
  while (types.length < faults) types.push(...dice.shuffled(weighted));
  return types.slice(0, faults).map(({ kind, targets, longestMs }, index) => ({
    kind,
    target: String(targets[dice.below(targets.length)]),
    durationMs: SHORTEST_FAULT_MS + dice.below(longestMs - SHORTEST_FAULT_MS),
    beforeRequest: Math.floor(((index + 1) * requests) / (faults + 1)),
  }));
}

export function makePlan(options: PlanOptions): Plan {
  const dice = new Dice(`requests:${options.seed}`);
  return {
    requests: Array.from({ length: options.requests }, (_, index) => planRequest(dice, index)),
    faults: planFaults(new Dice(`faults:${options.seed}`), options),
  };
}
