description: The menu, a run of hits and the end screen look as they did.
note: >
  The baselines are from Debian's Chromium and fonts, and the nightly workflow compares with them.
  Elsewhere, approve your own pictures first. The tests of the project never read these.
tags: [visual]
viewport: 640x360
steps:
  - matchScreenshot: menu
  - tap: Play
  - repeat: { times: 3, steps: [{ tap: Star }, { wait: 100ms }] }
  - matchScreenshot: triple
  - command: finish
  - wait: 500ms
  - matchScreenshot: over
