// The values that the probe looks for, as both versions of WebGL define them.

export const DEPTH_BUFFER_BIT = 0x100;
export const STENCIL_BUFFER_BIT = 0x400;
export const COLOR_BUFFER_BIT = 0x4000;
export const ALL_BITS = COLOR_BUFFER_BIT | DEPTH_BUFFER_BIT | STENCIL_BUFFER_BIT;

export const DEPTH_TEST = 0xb71;
export const STENCIL_TEST = 0xb90;
export const SCISSOR_TEST = 0xc11;
export const RASTERIZER_DISCARD = 0x8c89;

export const COLOR = 0x1800;
export const DEPTH = 0x1801;
export const STENCIL = 0x1802;
export const DEPTH_STENCIL = 0x84f9;

export const FRONT = 0x404;
export const BACK = 0x405;
export const FRONT_AND_BACK = 0x408;

export const FRAMEBUFFER = 0x8d40;
export const READ_FRAMEBUFFER = 0x8ca8;
export const DRAW_FRAMEBUFFER = 0x8ca9;
export const COLOR_ATTACHMENT0 = 0x8ce0;
export const DEPTH_ATTACHMENT = 0x8d00;
export const STENCIL_ATTACHMENT = 0x8d20;
export const DEPTH_STENCIL_ATTACHMENT = 0x821a;

export const TEXTURE0 = 0x84c0;
export const TEXTURE_2D = 0xde1;
export const TEXTURE_3D = 0x806f;
export const TEXTURE_2D_ARRAY = 0x8c1a;
export const TEXTURE_CUBE_MAP = 0x8513;
export const TEXTURE_CUBE_MAP_POSITIVE_X = 0x8515;
export const TEXTURE_CUBE_MAP_NEGATIVE_Z = 0x851a;
export const TEXTURE_BASE_LEVEL = 0x813c;
export const TEXTURE_MAX_LEVEL = 0x813d;

export const COMPLETION_STATUS_KHR = 0x91b1;
