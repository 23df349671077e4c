import { pinDates } from '../clock/dates.ts';
import { pinRecords } from '../clock/records.ts';
import { holdRequests } from '../clock/requests.ts';
import { holdTasks } from '../clock/tasks.ts';
import { pinTimers } from '../clock/timers.ts';
import { watchConsole } from './console.ts';
import { watchErrors } from './errors.ts';
import { watchLeaks } from './leaks.ts';
import type { Realm } from './realm.ts';
import { leadWorkers } from './workers.ts';

/** Patches what pages, iframes and workers all have. */
export function installCommon(realm: Realm): void {
  watchErrors(realm, typeof window === 'undefined');
  watchConsole(realm);
  realm.random.pin();
  leadWorkers(realm);
  watchLeaks(realm);
  if (realm.config.clock === 'real') return;
  pinTimers(realm);
  pinDates(realm);
  pinRecords(realm);
  holdRequests(realm);
  holdTasks(realm);
}
