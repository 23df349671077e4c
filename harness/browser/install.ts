import { existsSync } from 'node:fs';
import { HarnessError, messageOf } from '../support/errors.ts';
import { describeExit, spawnOwned } from '../support/process.ts';
import { downloadFolder } from './find.ts';
import { isRoot } from './flags.ts';

/** Ubuntu has this file too, but its Chromium is a snap, which cannot be installed this way. */
export function canUseDebianPackages(): boolean {
  return isRoot() && existsSync('/etc/debian_version') && !existsSync('/etc/lsb-release');
}

export async function installDebianPackages(packages: string[]): Promise<void> {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  for (const args of [['update'], ['install', '--yes', '--no-install-recommends', ...packages]]) {
    const apt = spawnOwned('apt-get', args, { env });
    const exit = await apt.exited;
    if (exit.code !== 0)
      throw new HarnessError(
        'no_browser',
        `apt-get ${args.join(' ')} ${describeExit(exit)}:\n${apt.output().slice(-2000)}`,
      );
  }
}

/** Google's Chrome for Testing, or its headless shell, into the user's cache folder. */
export async function downloadBrowser(headed: boolean): Promise<void> {
  const { Browser, detectBrowserPlatform, install, resolveBuildId } = await import('@puppeteer/browsers');
  const browser = headed ? Browser.CHROME : Browser.CHROMEHEADLESSSHELL;
  try {
    const platform = detectBrowserPlatform();
    if (!platform) throw new Error(`there is no build for ${process.platform} on ${process.arch}`);
    await install({
      browser,
      platform,
      buildId: await resolveBuildId(browser, platform, 'stable'),
      cacheDir: downloadFolder(),
    });
  } catch (error) {
    throw new HarnessError(
      'no_browser',
      `Could not download ${browser}: ${messageOf(error)}. Install Chrome, Chromium or Edge, or set HARNESS_BROWSER.`,
    );
  }
}
