// Tries the browser and WebGL, on a page of our own.
import path from 'node:path';
import { type BrowserChoice, findBrowser } from '../../browser/find.ts';
import type { RunReport } from '../../model/results.ts';
import { writeWhole } from '../../support/files.ts';
import type { Finding } from './finding.ts';

interface Seen {
  version: string;
  /** Absent when no context could be made. */
  webgl?: { version: string; renderer: string; pixel: string };
}

const GREEN = '0,255,0,255';

const PAGE = `<!doctype html>
<canvas width="8" height="8"></canvas>
<script>
  const seen = { version: /Chrome\\/(\\d+)/.exec(navigator.userAgent)?.[1] };
  const canvas = document.querySelector('canvas');
  const gl = canvas.getContext('webgl2') ?? canvas.getContext('webgl');
  if (gl) {
    const pixel = new Uint8Array(4);
    gl.clearColor(0, 1, 0, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    const renderer = gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
    seen.webgl = { version: gl instanceof WebGLRenderingContext ? '1' : '2', renderer, pixel: pixel.join() };
  }
</script>`;

function webglFinding({ webgl }: Seen): Finding {
  const part = 'WebGL';
  if (!webgl)
    return { part, status: 'failed', detail: 'This browser gives no WebGL context. Try another with --browser.' };
  const made = `WebGL ${webgl.version} on ${webgl.renderer}`;
  if (webgl.pixel === GREEN) return { part, status: 'ok', detail: `${made} drew a pixel and read it back.` };
  return { part, status: 'failed', detail: `${made} drew green and read back ${webgl.pixel}.` };
}

/** `play` starts the project in a folder. */
export async function tryBrowser(
  choice: BrowserChoice,
  folder: string,
  play: (cwd: string) => Promise<RunReport>,
): Promise<[Finding, Finding]> {
  await writeWhole(path.join(folder, 'index.html'), PAGE);
  await writeWhole(path.join(folder, 'harness.yaml'), 'state: seen\noffline: true\n');
  const { result, message, startupMs } = await play(folder);
  if (!result.ok) {
    return [
      { part: 'browser', status: 'failed', detail: message ?? result.outcome.detail },
      { part: 'WebGL', status: 'skipped', detail: 'It needs the browser.' },
    ];
  }
  const seen = result.game.snapshot as unknown as Seen;
  const detail = `${findBrowser(choice)} (version ${seen.version}) opened a page in ${startupMs} ms.`;
  return [{ part: 'browser', status: 'ok', detail }, webglFinding(seen)];
}
