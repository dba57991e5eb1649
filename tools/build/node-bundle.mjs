/** The apps and the client package are bundled alike, since they share their libraries. */
export const NODE_BUNDLE = {
  bundle: true,
  packages: 'external',
  platform: 'node',
  target: 'node24',
  format: 'cjs',
  keepNames: true,
  metafile: true,
  logLevel: 'warning',
};
