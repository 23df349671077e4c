import { downloadFolder, findBrowser } from '../browser/find.ts';
import { canUseDebianPackages, downloadBrowser, installDebianPackages } from '../browser/install.ts';

export interface InstallBrowserOptions {
  /** A browser with a window, for `--headed` and `record`. */
  headed?: boolean;
  /** Told before anything is installed. */
  say?(message: string): void;
}

function present(headed: boolean): string | undefined {
  try {
    return findBrowser({ headed });
  } catch {
    return undefined;
  }
}

/** Gets a browser unless there is one. Nothing else in the harness installs anything. */
export async function installBrowser({
  headed = false,
  say,
}: InstallBrowserOptions = {}): Promise<{ path: string; installed: boolean }> {
  const path = process.env.HARNESS_BROWSER ? findBrowser({ headed }) : present(headed);
  if (path) return { path, installed: false };
  if (canUseDebianPackages()) {
    const name = headed ? 'chromium' : 'chromium-headless-shell';
    say?.(`No browser was found. Installing Debian's ${name}…`);
    await installDebianPackages([name, 'fonts-liberation']);
  } else {
    say?.(
      `No browser was found. Downloading ${headed ? 'Chrome for Testing' : "Chrome's headless shell"} to ${downloadFolder()}…`,
    );
    await downloadBrowser(headed);
  }
  return { path: findBrowser({ headed }), installed: true };
}
