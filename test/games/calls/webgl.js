// The WebGL calls of a random program: three textures with framebuffers, a fourth framebuffer, and the canvas.
import { element, hash, pick, SIZE } from './shared.js';

const VERTEX = `attribute vec2 corner; uniform vec3 at; varying vec2 uv;
void main() { uv = corner; gl_Position = vec4(corner + at.xy, at.z, 1); }`;
const PLAIN = 'precision highp float; uniform vec4 tint; void main() { gl_FragColor = tint; }';
const TEXTURED = `precision highp float; uniform vec4 tint; uniform sampler2D maps[2]; varying vec2 uv;
void main() { gl_FragColor = tint * 0.2 + texture2D(maps[0], uv) * 0.5 + texture2D(maps[1], uv * 3.) * 0.3; }`;

function link(gl, program, fragment) {
  for (const shader of gl.getAttachedShaders(program)) gl.detachShader(program, shader);
  for (const [kind, source] of [
    [gl.VERTEX_SHADER, VERTEX],
    [gl.FRAGMENT_SHADER, fragment],
  ]) {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.bindAttribLocation(program, 0, 'corner');
  gl.linkProgram(program);
  return program;
}

export function webglCalls({ version, ...attributes }, canvases, isUntouched) {
  const canvas = element();
  const gl = canvas.getContext(version === 2 ? 'webgl2' : 'webgl', attributes);
  const { FRAMEBUFFER, TEXTURE_2D, RGBA, UNSIGNED_BYTE, COLOR_ATTACHMENT0, RENDERBUFFER } = gl;
  const COLOR = gl.COLOR_BUFFER_BIT;
  const ALL = COLOR | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT;
  const vertexArrays = gl.getExtension('OES_vertex_array_object');
  const instancing = gl.getExtension('ANGLE_instanced_arrays');
  const multi = gl.getExtension('WEBGL_multi_draw');
  const bindArray = (array) => (vertexArrays ? vertexArrays.bindVertexArrayOES(array) : gl.bindVertexArray(array));
  const programs = [PLAIN, TEXTURED].map((fragment) => link(gl, gl.createProgram(), fragment));
  let program = programs[0];
  gl.useProgram(program);

  // One array for every upload, as a compiled game has.
  const heap = new Float32Array(2048);
  const bytes = new Uint8Array(SIZE * SIZE * 4);
  const arrays = [1, 0.5].map((size) => {
    const array = vertexArrays?.createVertexArrayOES() ?? gl.createVertexArray();
    bindArray(array);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([0, 0, size, 0, 0, size]), gl.DYNAMIC_DRAW);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Uint8Array([0, 1, 2]), gl.STATIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
    return array;
  });

  function newTexture() {
    const texture = gl.createTexture();
    gl.bindTexture(TEXTURE_2D, texture);
    gl.texImage2D(TEXTURE_2D, 0, RGBA, SIZE, SIZE, 0, RGBA, UNSIGNED_BYTE, null);
    gl.texParameteri(TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    return texture;
  }
  function newRenderbuffer(format, samples, size = SIZE) {
    const renderbuffer = gl.createRenderbuffer();
    gl.bindRenderbuffer(RENDERBUFFER, renderbuffer);
    if (samples) gl.renderbufferStorageMultisample(RENDERBUFFER, samples, format, size, size);
    else gl.renderbufferStorage(RENDERBUFFER, format, size, size);
    return renderbuffer;
  }
  const textures = [0, 1, 2].map(newTexture);
  const depths = [SIZE, 8].map((size) => newRenderbuffer(gl.DEPTH_STENCIL, 0, size));
  const framebuffers = [0, 1, 2, 3].map((at) => {
    const framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(FRAMEBUFFER, framebuffer);
    if (at < 2) gl.framebufferRenderbuffer(FRAMEBUFFER, gl.DEPTH_STENCIL_ATTACHMENT, RENDERBUFFER, depths[0]);
    if (at < 3) gl.framebufferTexture2D(FRAMEBUFFER, COLOR_ATTACHMENT0, TEXTURE_2D, textures[at], 0);
    else {
      const color = version === 2 ? newRenderbuffer(gl.RGBA8, 4) : newRenderbuffer(gl.RGBA4);
      gl.framebufferRenderbuffer(FRAMEBUFFER, COLOR_ATTACHMENT0, RENDERBUFFER, color);
    }
    return framebuffer;
  });
  const inspector = gl.createFramebuffer();
  gl.bindFramebuffer(FRAMEBUFFER, null);
  const target = (n) => pick(n, null, null, ...framebuffers);
  const uniform = (name) => gl.getUniformLocation(program, name);

  const calls = {
    bind: (a) => gl.bindFramebuffer(FRAMEBUFFER, target(a)),
    glClear(a, b) {
      gl.clearColor(a / 255, b / 255, 0.5, pick(b, 1, 0.5));
      gl.clear(pick(a, ALL, ALL, COLOR, gl.DEPTH_BUFFER_BIT, COLOR | gl.DEPTH_BUFFER_BIT, ALL + 1));
    },
    triangle(a, b, c, d) {
      heap.set([a / 255, b / 255, c / 255, 0.7], 8);
      if (version === 2) gl.uniform4fv(uniform('tint'), heap, 8, 4);
      else gl.uniform4fv(uniform('tint'), heap.subarray(8, 12));
      gl.uniform3fv(uniform('at'), [a / 170 - 1, b / 170 - 1, c / 255]);
      const instanced = instancing?.drawArraysInstancedANGLE.bind(instancing) ?? gl.drawArraysInstanced.bind(gl);
      pick(
        d,
        () => gl.drawArrays(gl.TRIANGLES, 0, 3),
        () => gl.drawElements(gl.TRIANGLES, 3, UNSIGNED_BYTE, 0),
        () => instanced(gl.TRIANGLES, 0, 3, 2),
        () => multi.multiDrawArraysWEBGL(gl.TRIANGLES, [0], 0, [3], 0, 1),
      )();
    },
    // What an engine does for a shadow map or an effect.
    pass(a, b, c, d) {
      calls.bind(a);
      calls.glClear(0, b);
      calls.use(c);
      calls.triangle(b, c, d, a);
    },
    effect(a, b, c, d) {
      calls.pass(2 + (a % 3), b, 0, c);
      gl.activeTexture(gl.TEXTURE0 + (b % 3));
      gl.bindTexture(TEXTURE_2D, textures[a % 3]);
      if (c % 2) calls.mipmap();
      calls.use(1);
      gl.uniform1iv(uniform('maps'), [b % 3, b % 3]);
      calls.pass(pick(d, 0, 2 + ((a + 1) % 3)), c, 1, d);
      calls.pass(2 + (a % 3), d, 0, b);
    },
    use(a) {
      program = pick(a, ...programs);
      gl.useProgram(program);
    },
    sample(a, b, c) {
      if (c % 2) gl.uniform1iv(uniform('maps'), [a % 3, pick(b, 0, 1, 2, 999)]);
      else gl.uniform1i(uniform(`maps[${b % 2}]`), a % 3);
    },
    texture(a, b) {
      gl.activeTexture(gl.TEXTURE0 + pick(a, 0, 1, 2, 0, 999));
      gl.bindTexture(pick(b >> 2, TEXTURE_2D, TEXTURE_2D, TEXTURE_2D, gl.TEXTURE_CUBE_MAP), pick(b, ...textures, null));
    },
    vertices(a, b) {
      bindArray(pick(a, ...arrays));
      heap.set([b / 200, a / 400], 20);
      if (version === 2) gl.bufferSubData(gl.ARRAY_BUFFER, 8, heap, 20, 2);
      else gl.bufferSubData(gl.ARRAY_BUFFER, 8, heap.subarray(20, 22));
    },
    // Large enough for the memory of its copy to be used again.
    batch(a, b) {
      bindArray(pick(a, ...arrays));
      for (const size of [1, 0.5]) {
        heap.set([0, 0, (size * b) / 200, a / 400, a / 300, size], 30);
        const length = 600 + ((a * 7) % 1000);
        if (version === 2) gl.bufferData(gl.ARRAY_BUFFER, heap, gl.DYNAMIC_DRAW, 30, length);
        else gl.bufferData(gl.ARRAY_BUFFER, heap.subarray(30, 30 + length), gl.DYNAMIC_DRAW);
        gl.drawArrays(gl.TRIANGLES, 0, 3);
      }
    },
    toggle(a, b) {
      const capability = pick(a, gl.BLEND, gl.DEPTH_TEST, gl.STENCIL_TEST, gl.SCISSOR_TEST, gl.RASTERIZER_DISCARD ?? 0);
      if (b % 2 && (a % 5 < 4 || b % 3 === 0)) gl.enable(capability);
      else gl.disable(capability);
      gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
      gl.stencilFunc(gl.GEQUAL, 1, 255);
      gl.stencilOp(gl.KEEP, gl.KEEP, gl.INCR);
    },
    scissor: (a) => gl.scissor(...pick(a, [0, 0, SIZE, SIZE], [0, 0, SIZE, 20], [9, 0, 99, 99], [0, 0, 99, -1])),
    viewport: (a) => gl.viewport(0, pick(a, 0, 0, 4.5), SIZE, pick(a >> 2, SIZE, SIZE, -1)),
    mask(a, b, c) {
      gl.colorMask(true, a % 4 > 0, true, true);
      gl.depthMask(b % 4 > 0);
      gl.stencilMask(pick(c, 255, 255, 255, 2));
    },
    upload(a, b) {
      const data = pick(b, bytes.fill(a), new ImageData(new Uint8ClampedArray(bytes.buffer), SIZE));
      gl.texSubImage2D(TEXTURE_2D, 0, 0, 0, ...pick(b, [SIZE, 9], []), RGBA, UNSIGNED_BYTE, data);
    },
    uploadCanvas(a, b) {
      const source = pick(a, canvases[0], canvases[0], ...canvases, canvas);
      if (b % 3) gl.texImage2D(TEXTURE_2D, 0, RGBA, RGBA, UNSIGNED_BYTE, source);
      else gl.texSubImage2D(TEXTURE_2D, 0, 0, 0, RGBA, UNSIGNED_BYTE, source);
    },
    flip: (a) => gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, a % 2),
    copy(a) {
      if (a % 4) gl.copyTexSubImage2D(TEXTURE_2D, 0, 0, 0, 0, 0, SIZE, pick(a >> 2, SIZE, SIZE, 9));
      else gl.copyTexImage2D(TEXTURE_2D, 0, RGBA, 0, 0, SIZE, SIZE, 0);
    },
    mipmap() {
      gl.generateMipmap(TEXTURE_2D);
      gl.texParameteri(TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST_MIPMAP_NEAREST);
    },
    attach(a, b) {
      if (a % 2) gl.framebufferTexture2D(FRAMEBUFFER, COLOR_ATTACHMENT0, TEXTURE_2D, pick(b, ...textures), 0);
      else gl.framebufferRenderbuffer(FRAMEBUFFER, gl.DEPTH_STENCIL_ATTACHMENT, RENDERBUFFER, pick(b, null, ...depths));
    },
    renew(a) {
      gl.deleteTexture(textures[a % 3]);
      textures[a % 3] = newTexture();
    },
    relink: (a) => void link(gl, programs[a % 2], pick(a, PLAIN, TEXTURED)),
    glResize(a) {
      canvas.width = pick(a, SIZE, SIZE, 24);
    },

    blit(a, b, c) {
      if (version === 1) return;
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, pick(a, framebuffers[3], target(a >> 1)));
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, pick(b, ...framebuffers));
      const box = [0, 0, SIZE, pick(c, SIZE, SIZE, 9)];
      // The probe keeps a blit apart from other draws, without which software WebGL gets it wrong.
      const fence = () => isUntouched && gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
      fence();
      gl.blitFramebuffer(...box, ...box, COLOR, gl.NEAREST);
      fence();
    },
    clearBuffer: (a, b) => gl.clearBufferfv?.(pick(a, gl.COLOR, gl.DEPTH), pick(b, 0, 0, 1), [a / 255, b / 255, 0, 1]),
    drawBuffers(a) {
      const isCanvas = !gl.getParameter(gl.FRAMEBUFFER_BINDING);
      if (!isCanvas) gl.drawBuffers?.([pick(a, gl.NONE, COLOR_ATTACHMENT0, COLOR_ATTACHMENT0)]);
    },

    glRead() {
      const pixels = new Uint8Array(SIZE * SIZE * 4);
      gl.readPixels(0, 0, SIZE, SIZE, RGBA, UNSIGNED_BYTE, pixels);
      return hash(pixels);
    },
    glAsk: () => [
      gl.getParameter(gl.ACTIVE_TEXTURE),
      [...gl.getParameter(gl.SCISSOR_BOX), ...gl.getParameter(gl.VIEWPORT), gl.isEnabled(gl.BLEND)],
      programs.indexOf(gl.getParameter(gl.CURRENT_PROGRAM)),
      framebuffers.indexOf(gl.getParameter(gl.FRAMEBUFFER_BINDING)),
      textures.indexOf(gl.getParameter(gl.TEXTURE_BINDING_2D)),
      gl.getContextAttributes().preserveDrawingBuffer,
    ],
    glAskMore: () => [
      ...gl.getParameter(gl.COLOR_CLEAR_VALUE),
      gl.getParameter(gl.COLOR_WRITEMASK),
      gl.isEnabled(gl.SCISSOR_TEST),
    ],
    glMisuse: (a) => gl[pick(a, 'bindTexture', 'drawArrays', 'uniform4fv', 'bufferData')](1, pick(a >> 2, 2, {})),
  };

  function look() {
    const bindings = [FRAMEBUFFER, gl.READ_FRAMEBUFFER].slice(0, version);
    const bound = [gl.FRAMEBUFFER_BINDING, gl.READ_FRAMEBUFFER_BINDING]
      .slice(0, version)
      .map((name) => gl.getParameter(name));
    gl.bindFramebuffer(FRAMEBUFFER, inspector);
    const hashes = textures.map((texture) => {
      gl.framebufferTexture2D(FRAMEBUFFER, COLOR_ATTACHMENT0, TEXTURE_2D, texture, 0);
      return calls.glRead();
    });
    gl.framebufferTexture2D(FRAMEBUFFER, COLOR_ATTACHMENT0, TEXTURE_2D, null, 0);
    gl.bindFramebuffer(FRAMEBUFFER, null);
    hashes.push(calls.glRead());
    for (const [at, binding] of bindings.entries()) gl.bindFramebuffer(binding, bound[at]);
    return hashes;
  }
  return { canvas, calls, look, close: () => gl.getExtension('WEBGL_lose_context').loseContext() };
}
