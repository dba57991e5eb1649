export { assertWorkerProfile, negotiatePrivacy, unnegotiatedPrivacy, wasNegotiated } from './negotiation';
export { derivePrivacyProfile, type PrivacyProfile } from './profile';
