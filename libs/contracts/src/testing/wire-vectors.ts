import vectors from './fixtures/wire.json';

/** Run ids, URL projections, fingerprints and signatures, as a producer in Python computed them. */
export const WIRE_VECTORS = vectors;
