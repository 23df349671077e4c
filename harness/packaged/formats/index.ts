import { appImage } from './appimage.ts';
import { deb } from './deb.ts';
import { dmg } from './dmg.ts';
import { executable } from './executable.ts';
import { folder } from './folder.ts';
import type { Format } from './format.ts';
import { html } from './html.ts';
import { nsis } from './nsis.ts';
import { tar } from './tar.ts';
import { zip } from './zip.ts';

/** The first that recognises an artifact unpacks it. */
export const FORMATS: Format[] = [folder, deb, appImage, nsis, dmg, zip, tar, html, executable];
