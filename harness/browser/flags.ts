const QUIET = [
  '--no-first-run',
  '--no-default-browser-check',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-default-apps',
  '--disable-extensions',
  '--disable-component-extensions-with-background-pages',
  '--disable-client-side-phishing-detection',
  '--disable-search-engine-choice-screen',
  '--disable-breakpad',
  '--disable-dev-shm-usage',
  '--metrics-recording-only',
  '--password-store=basic',
  '--use-mock-keychain',
];

/** The browser must not slow down, drop or give up on a page because of how fast it is driven. */
const UNTHROTTLED = [
  '--allow-pre-commit-input',
  '--disable-background-timer-throttling',
  '--disable-backgrounding-occluded-windows',
  '--disable-renderer-backgrounding',
  '--disable-ipc-flooding-protection',
  '--disable-hang-monitor',
  '--disable-gpu-watchdog',
  '--disable-back-forward-cache',
];

const SAME_PIXELS = [
  '--force-color-profile=srgb',
  '--disable-lcd-text',
  '--font-render-hinting=none',
  // Otherwise hinting depends on the screen's scale, which a new document may learn only after its first text.
  '--disable-font-subpixel-positioning',
  '--disable-partial-raster',
  '--disable-checker-imaging',
  '--disable-smooth-scrolling',
  '--hide-scrollbars',
  // Otherwise a canvas changes its rasterizer, and so its pixels, once it has been read a few times.
  '--disable-accelerated-2d-canvas',
  '--enable-unsafe-swiftshader',
];

const AS_FOR_PLAYERS = [
  '--autoplay-policy=document-user-activation-required',
  // A headless page has no mouse unless it is told so. Animated GIFs, which run on real time, show their first frame.
  // The middle button does not paste, as on Linux it would, what an earlier run has selected.
  '--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4,imageAnimationPolicy=2,selectionClipboardBufferAvailable=false,middleClickPasteAllowed=false',
];

const DISABLED_FEATURES = [
  'Translate',
  'MediaRouter',
  'OptimizationHints',
  'AcceptCHFrame',
  'PaintHolding',
  // It would stall the frame loop until the next real frame, after every key and click.
  'DeferRendererTasksAfterInput',
  // With iframes in the page's own process, they get the probe before their first script.
  'IsolateOrigins',
  'site-per-process',
  'IsolateSandboxedIframes',
  // A document whose headers we added to no longer counts as coming from loopback.
  'LocalNetworkAccessChecks',
];

/** What any Chromium is started with, a packaged app included, so that it plays the same every time. */
export const PLAY_FLAGS: string[] = [
  ...QUIET,
  ...UNTHROTTLED,
  ...SAME_PIXELS,
  ...AS_FOR_PLAYERS,
  '--disable-site-isolation-trials',
  `--disable-features=${DISABLED_FEATURES.join(',')}`,
];

/** For a packaged app's first boot: nothing that changes how it plays, and WebGL on a machine without a GPU. */
export const BOOT_FLAGS: string[] = [...QUIET, '--enable-unsafe-swiftshader', '--ignore-gpu-blocklist'];

/** Chromium refuses to start as root with its sandbox. Nobody else goes without one. */
export function isRoot(): boolean {
  return process.getuid?.() === 0;
}

export function launchFlags(profile: string, headed: boolean): string[] {
  return [
    ...PLAY_FLAGS,
    ...(headed ? [] : ['--headless', '--mute-audio']),
    ...(isRoot() ? ['--no-sandbox'] : []),
    // A screenshot then waits for one real frame, not two.
    '--enable-features=CDPScreenshotNewSurface',
    '--no-startup-window',
    '--remote-debugging-pipe',
    `--user-data-dir=${profile}`,
  ];
}
