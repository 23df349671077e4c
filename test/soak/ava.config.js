import usual from '../../ava.config.js';

export default { ...usual, files: ['test/soak/*.ts'], timeout: '20m' };
