// A canvas on the page with a WebGL 2 context, in which `dot(x)` draws a red square.

export function dots(attributes = {}) {
  const canvas = document.body.appendChild(Object.assign(document.createElement('canvas'), { width: 64, height: 64 }));
  const gl = canvas.getContext('webgl2', attributes);
  const program = gl.createProgram();
  for (const [kind, source] of [
    [
      gl.VERTEX_SHADER,
      'attribute float x; varying float twice; void main() { twice = x * 2.; gl_Position = vec4(x, 0, 0, 1); gl_PointSize = 8.; }',
    ],
    [gl.FRAGMENT_SHADER, 'void main() { gl_FragColor = vec4(1, 0, 0, 1); }'],
  ]) {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.transformFeedbackVaryings(program, ['twice'], gl.SEPARATE_ATTRIBS);
  gl.linkProgram(program);
  gl.useProgram(program);

  const dot = (x) => {
    gl.vertexAttrib1f(0, x);
    gl.drawArrays(gl.POINTS, 0, 1);
  };
  /** Plays frames that each clear the canvas and draw. */
  const frames = (count, draw = () => dot(0)) => {
    for (let frame = 0; frame < count; frame++) {
      gl.clear(gl.COLOR_BUFFER_BIT);
      draw(frame);
      drawing.endFrame();
    }
  };
  return { canvas, gl, program, dot, frames };
}
