/** The frame that a run's filmstrip, timeline and routine all point at. */
export class Playhead {
  private readonly followers: ((frame: number) => void)[] = [];

  constructor(public frame: number) {}

  follow(follower: (frame: number) => void): void {
    this.followers.push(follower);
    follower(this.frame);
  }

  moveTo(frame: number): void {
    this.frame = frame;
    for (const follower of this.followers) follower(frame);
  }
}
