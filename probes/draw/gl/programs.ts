// Which texture units a program samples. Engines leave old textures bound, so "all of them" would keep every frame.
import * as GL from './constants.ts';

const SAMPLER_TYPES: [target: number, types: number[]][] = [
  [GL.TEXTURE_2D, [0x8b5e, 0x8b62, 0x8dca, 0x8dd2]],
  [GL.TEXTURE_CUBE_MAP, [0x8b60, 0x8dc5, 0x8dcc, 0x8dd4]],
  [GL.TEXTURE_3D, [0x8b5f, 0x8dcb, 0x8dd3]],
  [GL.TEXTURE_2D_ARRAY, [0x8dc1, 0x8dc4, 0x8dcf, 0x8dd7]],
];

export interface Sampler {
  program: Program;
  target: number;
  unit: number;
  /** The next element of its array. */
  next?: Sampler;
}

/** A program as one successful link left it. */
export class Program {
  readonly samplers: Sampler[] = [];
  readonly byName = new Map<string, Sampler>();

  constructor(gl: WebGL2RenderingContext, handle: WebGLProgram) {
    const count: number = gl.getProgramParameter(handle, gl.ACTIVE_UNIFORMS);
    for (let index = 0; index < count; index++) {
      const uniform = gl.getActiveUniform(handle, index);
      const target = SAMPLER_TYPES.find(([, types]) => uniform && types.includes(uniform.type))?.[0];
      if (uniform && target) this.add(uniform, target);
    }
  }

  private add({ name, size }: WebGLActiveInfo, target: number): void {
    const stem = name.replace(/\[0\]$/, '');
    let next: Sampler | undefined;
    for (let element = size - 1; element >= 0; element--) {
      next = { program: this, target, unit: 0, next };
      this.samplers.push(next);
      this.byName.set(`${stem}[${element}]`, next);
      if (element === 0) this.byName.set(stem, next);
    }
  }
}

/** Why a program did not link: its own log, which often only blames a shader, and its shaders'. */
export function linkLog(gl: WebGL2RenderingContext, handle: WebGLProgram): string {
  const shaders = gl.getAttachedShaders(handle) ?? [];
  const logs = [gl.getProgramInfoLog(handle), ...shaders.map((shader) => gl.getShaderInfoLog(shader))];
  const lines = logs.map((log) => log?.replaceAll('\0', '').trim()).filter(Boolean);
  return lines.join('\n') || 'the program did not link';
}
