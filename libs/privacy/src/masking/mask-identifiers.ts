import { replaceAddresses } from './addresses';
import { replacePhoneNumbers } from './phone-numbers';

/** A mask names what it hides, because sharing a phone number can itself be the concern. */
export const MASKS = {
  phone: '[PHONE]',
  email: '[EMAIL]',
  whatsAppId: '[WHATSAPP_ID]',
  longNumber: '[NUMBER]',
} as const;

/** Hides phone numbers, WhatsApp ids and e-mail addresses, in time linear in the text. */
export function maskIdentifiers(text: string): string {
  return replacePhoneNumbers(replaceAddresses(text, MASKS), MASKS);
}
