// The sample game as a Linux app: a launcher that opens it in a Chromium window, as Electron's executable would.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { repo } from '../project.ts';
import { deb, tree } from './installers.ts';

export const SAMPLE_GAME = path.join(repo, 'design/games/combo');

/** The sample game's files, under a folder. */
export function gameFiles(under = '') {
  return Object.fromEntries(
    readdirSync(SAMPLE_GAME).map((name) => [under + name, readFileSync(path.join(SAMPLE_GAME, name), 'utf8')]),
  );
}

export const WINDOW_LAUNCHER = `#!/bin/sh
here=$(dirname "$(readlink -f "$0")")
chromium=$(command -v chromium || command -v google-chrome || command -v chromium-browser) || {
  echo "The sample package needs Chromium: apt install chromium" >&2
  exit 127
}
exec "$chromium" --app="file://$here/game/index.html" --window-size=1280,720 "$@"
`;

export function sampleDeb(dir) {
  const files = {
    ...gameFiles('opt/combo/game/'),
    'opt/combo/combo': WINDOW_LAUNCHER,
    'usr/share/applications/combo.desktop': '[Desktop Entry]\nType=Application\nName=Combo\nExec=/opt/combo/combo %U\n',
  };
  return deb(tree(dir, files), { depends: 'chromium' });
}
