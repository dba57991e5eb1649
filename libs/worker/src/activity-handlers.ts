import { ACTIVITY_QUEUES, SAFETY_NET_QUEUES } from '@cis/workflows';
import { MetadataScanner } from '@nestjs/core';
import { ACTIVITY_NAME, type ActivityHandler } from './activity';

export interface FoundHandler {
  activity: string;
  /** This names the class and the method, as in `AudioActivities.transcribeAudio`. */
  location: string;
  handler: ActivityHandler;
}

/** Lists the `@Activity` methods of these providers. A class that two modules provide counts once. */
export function findHandlers(providers: unknown[]): FoundHandler[] {
  const scanner = new MetadataScanner();
  const byMethod = new Map<ActivityHandler, FoundHandler>();
  for (const provider of providers as (Record<string, ActivityHandler> | undefined)[]) {
    if (!provider) continue;
    for (const methodName of scanner.getAllMethodNames(Object.getPrototypeOf(provider) as object)) {
      const method = provider[methodName];
      const activity = method && (Reflect.getMetadata(ACTIVITY_NAME, method) as string | undefined);
      if (!activity) continue;
      const location = `${provider.constructor.name}.${methodName}`;
      byMethod.set(method, { activity, location, handler: method.bind(provider) });
    }
  }
  return [...byMethod.values()];
}

/**
 * Says what to change for each of a queue's activities that has no handler, or more than one. Either fault
 * would otherwise show only when a run reached that activity. A queue that `ACTIVITY_QUEUES` does not name
 * belongs to another program, and is not checked. A worker written before the safety net has none of its
 * activities, so they are required only where the net is on. Nor has it `recall_media`, which only a retry needs.
 */
export function handlerProblems(taskQueue: string, handlers: FoundHandler[], safetyNet = false): string[] {
  return Object.entries(ACTIVITY_QUEUES).flatMap(([activity, queue]) => {
    const locations = handlers.filter((found) => found.activity === activity).map(({ location }) => location);
    if (queue !== taskQueue || locations.length === 1) return [];
    const isOptional = activity === 'recall_media' || (!safetyNet && activity in SAFETY_NET_QUEUES);
    if (locations.length === 0 && isOptional) return [];
    return locations.length === 0
      ? `${activity} has no handler on ${taskQueue}. Put @Activity('${activity}') on a method and list its class in a module's providers, or give the activity another queue in libs/workflows/src/activities.ts.`
      : `${activity} has ${locations.length} handlers: ${locations.join(', ')}. Keep @Activity('${activity}') on one of them.`;
  });
}
