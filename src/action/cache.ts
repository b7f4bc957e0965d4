import type * as Cache from '@actions/cache';
import type { Job } from './job.ts';

/** Undefined where the runner offers no cache. */
export async function cacheClient({ env }: Job): Promise<typeof Cache | undefined> {
  return env.ACTIONS_CACHE_URL || env.ACTIONS_CACHE_SERVICE_V2 ? import('@actions/cache') : undefined;
}
