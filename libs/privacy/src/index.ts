export { maskIdentifiers, MASKS } from './masking/mask-identifiers';
export { assertWorkerProfile, negotiatePrivacy, unnegotiatedPrivacy, wasNegotiated } from './negotiation';
export { derivePrivacyProfile, type PrivacyProfile } from './profile';
