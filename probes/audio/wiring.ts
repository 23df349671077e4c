import { wrap } from '../patch.ts';
import type { Params } from './params.ts';

/** Which audio nodes feed which: the browser does not tell. */
export class Wiring {
  private readonly outputs = new WeakMap<AudioNode, Set<AudioNode>>();
  /** Parameters that another node's output is added to, as the envelopes of Tone.js are. */
  private readonly driven = new WeakSet<AudioParam>();
  private readonly connectListeners = new WeakMap<AudioNode, () => void>();

  constructor(private readonly params: Params) {
    wrap(AudioNode.prototype, 'connect', (real, node, [target]) => {
      const result = real();
      if (target instanceof AudioNode) this.outputs.set(node, (this.outputs.get(node) ?? new Set()).add(target));
      if (target instanceof AudioParam) this.driven.add(target);
      this.connectListeners.get(node)?.();
      return result;
    });
    wrap(AudioNode.prototype, 'disconnect', (real, node, [target]) => {
      real();
      if (target instanceof AudioNode) this.outputs.get(node)?.delete(target);
      else if (!(target instanceof AudioParam)) this.outputs.delete(node);
    });
  }

  onConnect(node: AudioNode, listener: () => void): void {
    this.connectListeners.set(node, listener);
  }

  isConnected(node: AudioNode): boolean {
    return Boolean(this.outputs.get(node)?.size);
  }

  /** Whether the node's output gets to the speakers, through no gain of zero. */
  isAudible(node: AudioNode, visited = new Set<AudioNode>()): boolean {
    if (node instanceof AudioDestinationNode) return true;
    if (visited.has(node) || (node instanceof GainNode && this.isShut(node.gain))) return false;
    visited.add(node);
    return [...(this.outputs.get(node) ?? [])].some((next) => this.isAudible(next, visited));
  }

  private isShut(gain: AudioParam): boolean {
    return !this.driven.has(gain) && this.params.staysSilent(gain);
  }
}
