/** A name that is safe as a file's on every system. */
export const NEW_NAME = /^[\p{L}\p{N}][\p{L}\p{N} _-]{0,59}$/u;
export const NEW_NAME_RULE = 'must be up to 60 letters, digits, spaces, - and _';
