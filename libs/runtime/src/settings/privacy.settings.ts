import { derivePrivacyProfile, type PrivacyProfile } from '@cis/privacy';
import { Setting } from './setting';

export class PrivacySettings {
  @Setting.choice('`debug_plaintext` puts raw model requests and responses into results.', [
    'protected',
    'debug_plaintext',
  ])
  PRIVACY_MODE: 'protected' | 'debug_plaintext' = 'protected';

  @Setting.text('The policy version that privacy requests must name.')
  PRIVACY_POLICY_VERSION = 'wardian-privacy.v1';

  @Setting.flag(
    'Mask phone numbers, JIDs and e-mail addresses in prompts. Off makes `protected` into `degraded`.',
  )
  PRIVACY_MASK_IDENTIFIERS = true;

  @Setting.flag('Ask providers for zero retention. Off makes `protected` into `degraded`.')
  PRIVACY_PROVIDER_ZERO_RETENTION = true;

  get profile(): PrivacyProfile {
    return derivePrivacyProfile(this.PRIVACY_POLICY_VERSION, {
      captureModelIo: this.PRIVACY_MODE === 'debug_plaintext',
      maskIdentifiers: this.PRIVACY_MASK_IDENTIFIERS,
      zeroRetention: this.PRIVACY_PROVIDER_ZERO_RETENTION,
    });
  }
}
